// .import, .export, .global, and the exports that ask for a place in a constructor table.
#include "as65/assembler.h"

enum {
    WIDTH_BITS = 7,
    FORCED = 8, // in a directive's variant, beside its Width
    DEFAULT_PRIORITY = 7,
    TYPE_FOLLOWS = CONSTRUCTOR_TYPE_COUNT, // the variant of .condes
};

static const struct {
    const char *name;
    Width width;
} WIDTH_NAMES[] = {
    {"zp", WIDTH_ZEROPAGE},  {"zeropage", WIDTH_ZEROPAGE}, {"direct", WIDTH_ZEROPAGE},
    {"abs", WIDTH_ABSOLUTE}, {"absolute", WIDTH_ABSOLUTE}, {"near", WIDTH_ABSOLUTE},
    {"far", WIDTH_FAR},      {"long", WIDTH_LONG},         {"dword", WIDTH_LONG},
};

const char *width_name(Width width) {
    return (const char *[]){"", "zero page", "absolute", "far", "long"}[width];
}

// Parses an optional ": zeropage", ": absolute" or the like.
Width parse_width(Assembler *as) {
    if (!accept(as, TOKEN_COLON))
        return WIDTH_UNKNOWN;
    Location where = as->token.where;
    Cpu cpu = as->code.cpu;
    Width most = cpu == CPU_NONE ? WIDTH_LONG : cpu == CPU_65816 ? WIDTH_FAR : WIDTH_ABSOLUTE;
    for (size_t i = 0; i < COUNT_OF(WIDTH_NAMES); i++) {
        if (!accept_word(as, WIDTH_NAMES[i].name))
            continue;
        if (WIDTH_NAMES[i].width > most)
            FAIL(as, where, "the %s has no %s addresses", cpu_name(cpu), WIDTH_NAMES[i].name);
        return WIDTH_NAMES[i].width;
    }
    fail_wanting(as, "'zeropage', 'absolute' or 'far'");
}

void export_entry(Assembler *as, EntryId entry, NameId name, Location where) {
    entry_at(as, entry)->flags |= ENTRY_REFERENCED;
    VECTOR_PUSH(as->arena, &as->symbols.exports, (Export){entry, name, where, false});
}

// To ca65 the width of an export says nothing about uses in its own file.
static EntryId parse_declaration(Assembler *as, Reference *name, bool sets_width, Width *stated) {
    if (!looking_at(as, TOKEN_NAME))
        fail_wanting(as, "a name");
    *name = parse_reference(as);
    Width width = parse_width(as);
    if (!width)
        width = directive_variant(as) & WIDTH_BITS;
    if (stated)
        *stated = width;
    EntryId id = obtain_entry(as, name->scope, name->name, name->where);
    index_use(as, id, 0, name->where);
    Entry *entry = entry_at(as, id);
    // In ca65 an import takes the width of the segment that it stands in.
    if (!width && !as->native && sets_width && entry->kind == ENTRY_UNDEFINED &&
        as->code.segments.at[as->code.segment].width != WIDTH_ABSOLUTE)
        width = as->code.segments.at[as->code.segment].width;
    if (width && entry->width && entry->width != width)
        FAIL(as, name->where, "'%s' was declared %s before", text_of(as, name->name),
             width_name(entry->width));
    as->symbols.tree_epoch++;
    if (width && sets_width)
        entry->width = (uint8_t)width;
    return id;
}

void make_import(Assembler *as, EntryId id) {
    Entry *entry = entry_at(as, id);
    settle_guess(as, id, id);
    entry->kind = ENTRY_IMPORT;
    if (!entry->width && !as->native)
        entry->width = WIDTH_ABSOLUTE;
}

void import_outer_names(Assembler *as, const OuterNames *names) {
    as->symbols.first_outer_name = as->symbols.entries.count;
    FOR_EACH (name, names) {
        EntryId id = obtain_entry(as, TOP_SCOPE, intern_string(as, name->name), name->where);
        entry_at(as, id)->width = name->is_zeropage ? WIDTH_ZEROPAGE : WIDTH_UNKNOWN;
        make_import(as, id);
    }
}

const OuterName *outer_name_of(const Assembler *as, EntryId id) {
    const InlineAssembly *assembly = as->options->inline_assembly;
    uint32_t index = id - as->symbols.first_outer_name;
    return assembly && index < assembly->names.count ? &assembly->names.at[index] : NULL;
}

static void assemble_import(Assembler *as) {
    do {
        Reference name;
        EntryId id = parse_declaration(as, &name, true, NULL);
        if (entry_at(as, id)->kind > ENTRY_IMPORT)
            fail_redefinition(as, name, id);
        make_import(as, id);
        entry_at(as, id)->flags |= name.is_exact ? ENTRY_QUALIFIED : 0;
        entry_at(as, id)->where = name.where;
        if (directive_variant(as) & FORCED)
            entry_at(as, id)->flags |= ENTRY_FORCED;
    } while (accept(as, TOKEN_COMMA));
}

static void assemble_export(Assembler *as) {
    do {
        Reference name;
        Width width;
        EntryId id = parse_declaration(as, &name, as->native, &width);
        if (looking_at(as, TOKEN_ASSIGN))
            entry_at(as, id)->flags |= ENTRY_ADDRESS;
        if (accept(as, TOKEN_EQUAL) || accept(as, TOKEN_ASSIGN))
            define_value(as, name, parse_expression(as));
        export_entry(as, id, name.name, name.where);
        VECTOR_LAST(&as->symbols.exports).width = width;
        if (as->debugging.is_on)
            record_use(as, id, name.where);
    } while (accept(as, TOKEN_COMMA));
}

static void assemble_global(Assembler *as) {
    do {
        Reference name;
        EntryId id = parse_declaration(as, &name, true, NULL);
        entry_at(as, id)->flags |= ENTRY_GLOBAL;
    } while (accept(as, TOKEN_COMMA));
}

static uint32_t parse_constructor_type(Assembler *as) {
    static const char *const NAMES[] = {"constructor", "destructor", "interruptor"};
    expect(as, TOKEN_COMMA, "a comma and the table's type");
    for (uint32_t i = 0; i < COUNT_OF(NAMES); i++)
        if (accept_word(as, NAMES[i]))
            return i;
    return parse_bounded(as, "the table's type", 0, CONSTRUCTOR_TYPE_COUNT - 1);
}

static void assemble_constructor(Assembler *as) {
    if (!looking_at(as, TOKEN_NAME))
        fail_wanting(as, "a name");
    Reference name = parse_reference(as);
    PendingConstructor constructor = {as->symbols.exports.count, (uint32_t)directive_variant(as),
                                      DEFAULT_PRIORITY};
    if (constructor.type == TYPE_FOLLOWS)
        constructor.type = parse_constructor_type(as);
    if (accept(as, TOKEN_COMMA))
        constructor.priority = parse_bounded(as, "the priority", 1, MAX_PRIORITY);
    export_entry(as, obtain_entry(as, name.scope, name.name, name.where), name.name, name.where);
    if (as->debugging.is_on)
        record_use(as, VECTOR_LAST(&as->symbols.exports).entry, name.where);
    FOR_EACH (other, &as->symbols.constructors) {
        if (other->type != constructor.type ||
            as->symbols.exports.at[other->export].name != name.name)
            continue;
        if (other->priority != constructor.priority)
            FAIL(as, name.where, "'%s' was given the priority %u before", text_of(as, name.name),
                 other->priority);
        return;
    }
    VECTOR_PUSH(as->arena, &as->symbols.constructors, constructor);
}

static void assemble_refto(Assembler *as) {
    use_reference(as, parse_reference(as));
}

const Directive LINKAGE_DIRECTIVES[] = {
    {".import", assemble_import, WIDTH_UNKNOWN, ROLE_NONE},
    {".importzp", assemble_import, WIDTH_ZEROPAGE, ROLE_NONE},
    {".forceimport", assemble_import, FORCED, ROLE_NONE},
    {".export", assemble_export, WIDTH_UNKNOWN, ROLE_NONE},
    {".exportzp", assemble_export, WIDTH_ZEROPAGE, ROLE_NONE},
    {".global", assemble_global, WIDTH_UNKNOWN, ROLE_NONE},
    {".globalzp", assemble_global, WIDTH_ZEROPAGE, ROLE_NONE},
    {".constructor", assemble_constructor, 0, ROLE_NONE},
    {".destructor", assemble_constructor, 1, ROLE_NONE},
    {".interruptor", assemble_constructor, 2, ROLE_NONE},
    {".condes", assemble_constructor, TYPE_FOLLOWS, ROLE_NONE},
    {".refto", assemble_refto, 0, ROLE_NONE},
    {".referto", assemble_refto, 0, ROLE_NONE},
    {0},
};
