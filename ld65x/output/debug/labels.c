// The file of -Ln, which gives VICE's monitor the program's labels and breakpoints as commands such
// as `al 000810 .main`. Names that the monitor would refuse are respelled, except where the file
// must be the same as ld65's.
#include "common/linked.h"
#include "common/names.h"
#include "common/spelling.h"
#include "common/text.h"
#include "ld65x/output/debug/writers.h"
#include "ld65x/program/options.h"
#include "ld65x/program/values.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    uint32_t address;
    bool is_verbatim;
} Label;

typedef struct {
    const Link *link;
    NameTable listed; // by name and definition
    VECTOR(Label) labels;
    Spellings names; // by label
} Labeller;

static bool is_new(Labeller *labeller, const char *key) {
    uint32_t count = labeller->listed.names.count;
    return names_intern(&labeller->listed, key, strlen(key)) == count;
}

// VICE refuses an address of more than 16 bits, but the 65816's debuggers need them.
static void add_label(Labeller *labeller, SymbolId id, const char *name, uint32_t address) {
    const Link *link = labeller->link;
    const Symbol *symbol = &link->program.symbols.at[id];
    Label label = {address, is_as_in_ld65(link, symbol->file)};
    if (!label.is_verbatim &&
        (address >= address_space_of(link->conclusions->cpus) ||
         !is_new(labeller, arena_format(link->arena, "=%x %s", address, name))))
        return;
    VECTOR_PUSH(link->arena, &labeller->labels, label);
    VECTOR_PUSH(
        link->arena, &labeller->names,
        (Spelling){name, .turn = symbol->flags & SYMBOL_EXPORTED ? TURN_EXPORT : TURN_PRIVATE});
}

static bool find_address(const Link *link, SymbolId id, uint32_t *address) {
    const Symbol *symbol = &link->program.symbols.at[id];
    if (symbol->kind == SYMBOL_IMPORT || symbol->kind == SYMBOL_STACK ||
        symbol->flags & SYMBOL_EQUATE)
        return false;
    Value value = symbol_value(link, id);
    *address = (uint32_t)value.number;
    return !value.fault;
}

// ld65 leaves out a label with the name and the definition of an earlier one.
static void add_debug_name(Labeller *labeller, const DebugName *name) {
    const Link *link = labeller->link;
    uint32_t address;
    if (!find_address(link, name->symbol, &address))
        return;
    const char *key = arena_format(link->arena, "%x %x %s", address,
                                   unit_of_value(link, name->symbol), name->name);
    if (is_new(labeller, key))
        add_label(labeller, name->symbol, name->name, address);
}

// By file: its native labels that are not exports, or else its debug names.
static const Indexes *group_labels(const Link *link) {
    const Object *program = &link->program;
    Indexes *groups = ARENA_ARRAY(link->arena, Indexes, program->files.count);
    for (SymbolId id = 1; id < program->symbols.count; id++) {
        const Symbol *symbol = &program->symbols.at[id];
        if (program->files.at[symbol->file].is_native && *symbol->name && !symbol_is_global(symbol))
            VECTOR_PUSH(link->arena, &groups[symbol->file], id);
    }
    for (DebugNameId id = program->debug.names.count - 1; id > 0; id--) {
        uint32_t file = program->symbols.at[program->debug.names.at[id].symbol].file;
        if (!program->files.at[file].is_native)
            VECTOR_PUSH(link->arena, &groups[file], id);
    }
    return groups;
}

// The later ld65 replaces each character that VICE cannot read.
static const char *spell_as_ld65(const Link *link, const char *name) {
    if (!link->options->is_newer_ld65)
        return printable(link->arena, name);
    char *spelling = arena_string(link->arena, name, strlen(name));
    for (char *c = spelling; *c; c++)
        if (!isalpha((unsigned char)*c) && !strchr(c == spelling ? "@?" : "0123456789", *c))
            *c = '_';
    return spelling;
}

void write_label_file(Link *link, FILE *stream) {
    Labeller labeller = {.link = link};
    names_init(&labeller.listed, link->arena);
    ShownExports exports = list_exports(link);
    FOR_EACH (export, &exports)
        add_label(&labeller, export->symbol, export->name, export->value);
    Overview overview = survey_link(link);
    const Indexes *groups = group_labels(link);
    FOR_EACH (object, &overview.objects)
        FOR_EACH (id, &groups[object->file]) {
            uint32_t address;
            if (!link->program.files.at[object->file].is_native)
                add_debug_name(&labeller, &link->program.debug.names.at[*id]);
            else if (find_address(link, *id, &address))
                add_label(&labeller, *id, link->program.symbols.at[*id].name, address);
        }
    spell_names(link->arena, &labeller.names, (NameRules){"@?:.", VICE_REGISTERS});
    for (uint32_t i = 0; i < labeller.labels.count; i++) {
        const Label *label = &labeller.labels.at[i];
        const Spelling *name = &labeller.names.at[i];
        fprintf(stream, "al %06X .%s\n", label->address,
                label->is_verbatim ? spell_as_ld65(link, name->name) : name->spelling);
    }
    FOR_EACH (id, &link->order) {
        const Items *items = &link->program.units.at[*id].items;
        for (uint32_t i = 0; link->units[*id].kept && i < items->count; i++)
            if (items->at[i].kind == ITEM_BREAKPOINT && item_address(link, *id, i) < ADDRESS_SPACE)
                fprintf(stream, "break $%04X\n", item_address(link, *id, i));
    }
}
