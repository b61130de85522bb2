#include "lib65/archive.h"

#include "common/modules.h"

#include <ar.h>
#include <string.h>
#include <sys/stat.h>

enum {
    LONGEST_SHORT_NAME = 15,
    INDEX_WORD = 4,
};

typedef struct {
    const char *name;
    uint32_t member;
} IndexEntry;

typedef struct {
    Arena *arena;
    const Members *members;
    VECTOR(IndexEntry) index;
    size_t index_size;
    Bytes long_names;
    Strings name_fields; // by member
    Indexes offsets;     // by member
    size_t size;
} Plan;

// An assembled library file defines nothing, yet the linker must find it by what it declares. A
// member that defines the same name is the better find.
static void offer_declarations(Plan *plan, const Object *object, const NameTable *defined,
                               Strings *offers) {
    bool *has_units = ARENA_ARRAY(plan->arena, bool, object->files.count);
    for (UnitId id = 1; id < object->units.count; id++)
        has_units[object->units.at[id].file] = true;
    FOR_EACH (export, &object->exports) {
        uint32_t file = object->parts.at[export->part].file;
        const char *name = export_name(object, export);
        if (!has_units[file] && !names_find(defined, name, strlen(name)))
            VECTOR_PUSH(plan->arena, &offers[file], name);
    }
}

static void plan_index(Plan *plan, const Object *object) {
    Strings *offers = ARENA_ARRAY(plan->arena, Strings, object->files.count);
    NameTable defined;
    names_init(&defined, plan->arena);
    FOR_EACH (symbol, &object->symbols) {
        if (!symbol_is_offered(symbol))
            continue;
        names_intern(&defined, symbol->name, strlen(symbol->name));
        VECTOR_PUSH(plan->arena, &offers[symbol->file], symbol->name);
    }
    offer_declarations(plan, object, &defined, offers);
    plan->index_size = INDEX_WORD;
    for (uint32_t file = 0; file < object->files.count; file++) {
        FOR_EACH (name, &offers[file]) {
            VECTOR_PUSH(plan->arena, &plan->index, (IndexEntry){*name, file});
            plan->index_size += INDEX_WORD + strlen(*name) + 1;
        }
    }
}

static void plan_names(Plan *plan) {
    FOR_EACH (member, plan->members) {
        const char *field = arena_format(plan->arena, "%s/", member->name);
        if (strlen(member->name) > LONGEST_SHORT_NAME) {
            const char *line = arena_format(plan->arena, "%s\n", field);
            field = arena_format(plan->arena, "/%u", plan->long_names.count);
            bytes_append(plan->arena, &plan->long_names, line, (uint32_t)strlen(line));
        }
        VECTOR_PUSH(plan->arena, &plan->name_fields, field);
    }
    if (plan->long_names.count % 2)
        VECTOR_PUSH(plan->arena, &plan->long_names, '\n');
}

static size_t stored_size(size_t size) {
    return sizeof(struct ar_hdr) + size + size % 2;
}

static void plan_offsets(Plan *plan) {
    plan->size = SARMAG + stored_size(plan->index_size) +
                 (plan->long_names.count ? stored_size(plan->long_names.count) : 0);
    FOR_EACH (member, plan->members) {
        VECTOR_PUSH(plan->arena, &plan->offsets, (uint32_t)plan->size);
        plan->size += stored_size(member->contents.size);
    }
}

// `zero` stands for the date and the two ids.
static void put_header(FILE *stream, const char *name, const char *zero, const char *mode,
                       size_t size) {
    fprintf(stream, "%-16s%-12s%-6s%-6s%-8s%-10zu" ARFMAG, name, zero, zero, zero, mode, size);
}

static void put_big_endian(FILE *stream, uint32_t word) {
    for (int shift = 24; shift >= 0; shift -= 8)
        fputc((uint8_t)(word >> shift), stream);
}

static void put_index(FILE *stream, const Plan *plan) {
    put_header(stream, "/", "0", "0", plan->index_size + plan->index_size % 2);
    put_big_endian(stream, plan->index.count);
    FOR_EACH (entry, &plan->index)
        put_big_endian(stream, plan->offsets.at[entry->member]);
    FOR_EACH (entry, &plan->index)
        fwrite(entry->name, 1, strlen(entry->name) + 1, stream);
    if (plan->index_size % 2)
        fputc('\0', stream);
}

static void put_archive(FILE *stream, const Plan *plan) {
    fputs(ARMAG, stream);
    if (plan->members->count)
        put_index(stream, plan);
    if (plan->long_names.count) {
        put_header(stream, "//", "", "", plan->long_names.count);
        fwrite(plan->long_names.at, 1, plan->long_names.count, stream);
    }
    for (uint32_t i = 0; i < plan->name_fields.count; i++) {
        Contents contents = plan->members->at[i].contents;
        put_header(stream, plan->name_fields.at[i], "0", "644", contents.size);
        fwrite(contents.data, 1, contents.size, stream);
        if (contents.size % 2)
            fputc('\n', stream);
    }
}

static bool save(const char *path, const Plan *plan, Diagnostics *diagnostics) {
    Outputs outputs = {.arena = plan->arena, .diagnostics = diagnostics};
    if (plan->size > MAX_INPUT_SIZE) {
        report_unwritable(&outputs, path, "it would be larger than the limit of 256 MB");
        return false;
    }
    FILE *stream = outputs_open(&outputs, path);
    if (!stream)
        return false;
    struct stat old;
    if (stat(path, &old) == 0 && S_ISREG(old.st_mode))
        fchmod(fileno(stream), old.st_mode & ACCESSPERMS);
    put_archive(stream, plan);
    return outputs_commit(&outputs);
}

// A slash ends a name in the format, and a line break ends a long one.
static bool check_names(const Members *members, Diagnostics *diagnostics) {
    unsigned errors_before = diagnostics->error_count;
    FOR_EACH (member, members)
        if (!*member->name || strpbrk(member->name, "/\n"))
            report_error(diagnostics, NOWHERE, "'%s' has a name that a member cannot have",
                         member->path);
    return diagnostics->error_count == errors_before;
}

bool write_archive(const char *path, const Members *members, Diagnostics *diagnostics) {
    Object object;
    Plan plan = {.arena = diagnostics->arena, .members = members};
    bool is_sound =
        read_objects(&object, members, diagnostics) && check_names(members, diagnostics);
    if (is_sound) {
        plan_index(&plan, &object);
        plan_names(&plan);
        plan_offsets(&plan);
        is_sound = save(path, &plan, diagnostics);
    }
    return is_sound;
}
