// --json of an o65 file.
#include "common/json_values.h"
#include "map65/o65/o65.h"
#include "map65/views.h"

static void add_header(Arena *arena, const O65 *o65, json_t *document) {
    static const char *const KEYS[O65_TEXT_COUNT] = {"name", "tool", "copyright", "date"};
    set_text(arena, document, "kind", o65->identity.alias ? "module" : "o65");
    set_text(arena, document, "alias", o65->identity.alias);
    json_object_set_new(document, "version",
                        o65->identity.alias ? json_integer(o65->identity.version) : json_null());
    json_object_set_new(document, "address",
                        o65->fixed_address ? json_integer(o65->fixed_address) : json_null());
    for (O65Text text = 0; text < O65_TEXT_COUNT; text++)
        set_text(arena, document, KEYS[text], o65->texts[text] ? o65->texts[text] : "");
    set_number(document, "alignment", o65->alignment);
    set_number(document, "mode", o65->mode);
    set_number(document, "stack", o65->stack);
    set_number(document, "file_size", o65->file_size);
    set_number(document, "packed_size", o65->packed_size);
    set_text(arena, document, "checksum",
             !o65->has_checksum ? "none"
             : o65->is_intact   ? "right"
                                : "wrong");
    set_number(document, "chained", o65->unread);
}

void print_o65_json(const Report *report) {
    Arena *arena = report->arena;
    const O65 *o65 = report->o65;
    json_t *document = json_object(), *counts = json_object();
    add_header(arena, o65, document);

    json_t *segments = add_list(document, "segments");
    for (O65SegmentId id = O65_TEXT; id < O65_SEGMENT_COUNT; id++) {
        json_t *record = add_named(arena, segments, O65_SEGMENT_NAMES[id]);
        set_number(record, "address", o65->segments[id].address);
        set_number(record, "size", o65->segments[id].size);
        set_number(record, "relocations", o65->segments[id].relocations);
        set_number(record, "references", o65->segments[id].references);
    }
    set_number(counts, "total", o65_relocation_count(o65));
    for (O65RelocationKind kind = 0; kind < O65_RELOCATION_KIND_COUNT; kind++)
        set_number(counts, O65_RELOCATION_NAMES[kind], o65->relocations[kind]);
    json_object_set_new(document, "relocations", counts);

    json_t *exports = add_list(document, "exports");
    FOR_EACH (export, &o65->exports) {
        json_t *record = add_named(arena, exports, export->name);
        set_text(arena, record, "segment", O65_SEGMENT_NAMES[export->segment]);
        set_number(record, "address", export->address);
    }
    json_t *modules = add_list(document, "dependencies"), *names = add_list(document, "imports");
    FOR_EACH (module, &o65->dependencies)
        json_array_append_new(modules,
                              json_pack("{so sI}", "alias", text_value(arena, module->alias),
                                        "version", (json_int_t)module->version));
    FOR_EACH (name, &o65->imports)
        add_named(arena, names, *name);
    print_document(report->stream, document);
}
