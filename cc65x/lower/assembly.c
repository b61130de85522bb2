// `asm`. All of a file's texts are joined into one source for as65, in which each name of C stands
// for an import. Lowering then turns those imports into the labels that it defines.
//
//         score = ::__entity7          the names that the file's own assembly uses
//         ...                          that assembly
//         .scope __asm0                a statement
//         count = ::__local3_1         its names, which its labels may hide
//         __code .proc
//         ...
//         .endproc
//         .endscope
#include "cc65x/lower/lowering.h"

#include "as65/as65.h"

#include <string.h>

enum {
    MOST_IN_ZERO_PAGE = 4 // bytes of an automatic variable
};

#define STATEMENT_SCOPE "__asm"
#define STATEMENT_PROC "__code"

typedef struct {
    Lowering *lowering;
    Bytes text;
    VECTOR(Location) lines;
    SourceCache *cache;
    OuterNames imports;
    NameTable declared; // at the top of the source
} Source;

static void add_line(Source *source, Location where, const char *text, size_t length) {
    Arena *arena = source->lowering->arena;
    bytes_append(arena, &source->text, text, (uint32_t)length);
    VECTOR_PUSH(arena, &source->text, '\n');
    VECTOR_PUSH(arena, &source->lines, where);
}

// A line that the user did not write has no columns.
PRINTF_LIKE(3) static void make_line(Source *source, Location where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(source->lowering->arena, format, arguments);
    va_end(arguments);
    add_line(source, location_at(where.origin, location_line(where), 0), text, strlen(text));
}

// Text that a macro has made has no columns in the user's line.
static Location place_of_line(const Source *source, Location where, const char *line) {
    const Origin *origin = &source->lowering->object->origins.at[where.origin];
    const char *written = source_line(source->cache, origin, location_line(where));
    uint32_t column = location_column(where);
    bool is_there = written && column && strcspn(written, "\r\n") >= column &&
                    (written[column - 1] == *line || written[column - 1] == '\\');
    return location_at(where.origin, location_line(where), is_there ? column : 0);
}

static void add_text(Source *source, const AsmText *text) {
    uint32_t number = 0;
    for (const char *line = text->text; *line;) {
        size_t length = strcspn(line, "\r\n");
        Location where = number < text->lines.count ? text->lines.at[number] : text->where;
        add_line(source, place_of_line(source, where, line), line, length);
        number += line[length] == '\n';
        line += length + (line[length] != '\0');
    }
}

static const char *import_for(const Lowering *lowering, const Entity *entity) {
    return entity->is_automatic ? arena_format(lowering->arena, "__local%u_%u",
                                               entity->function->number, entity->number)
                                : arena_format(lowering->arena, "__entity%u", entity->number);
}

static bool lies_in_zeropage(const Entity *entity) {
    if (entity->is_automatic && type_size(entity->type) <= MOST_IN_ZERO_PAGE)
        return !entity->attributes.alignment || entity->attributes.alignment == 1;
    return entity->attributes.is_zeropage;
}

static bool is_first_mention(Source *source, const char *name) {
    uint32_t count = source->declared.names.count;
    return names_intern(&source->declared, name, strlen(name)) >= count;
}

// Such a name means the same in assembly, which may even be what defines it.
static bool is_plain_import(const Entity *entity) {
    return entity && entity->linkage == LINKAGE_EXTERNAL && !entity->is_defined &&
           !entity->link_name && !is_named_address(entity) &&
           !is_register_name(entity->name, strlen(entity->name));
}

static void declare_imports(Source *source, const AsmText *text) {
    FOR_EACH (name, &text->names) {
        const Entity *entity = name->entity;
        if (!entity || is_plain_import(entity) || is_named_address(entity))
            continue;
        const char *import = import_for(source->lowering, entity);
        OuterName outer = {import,
                           entity->where,
                           type_size(entity->type),
                           declared_type(entity->type),
                           lies_in_zeropage(entity),
                           is_signed_byte(entity->type)};
        if (is_first_mention(source, import))
            VECTOR_PUSH(source->lowering->arena, &source->imports, outer);
    }
}

static void declare_plain_imports(Source *source, const AsmText *text) {
    FOR_EACH (name, &text->names) {
        if (!is_plain_import(name->entity) || !is_first_mention(source, name->name))
            continue;
        make_line(source, text->where, " .ifndef %s", name->name);
        make_line(source, text->where, " .import%s %s", lies_in_zeropage(name->entity) ? "zp" : "",
                  name->name);
        make_line(source, text->where, " .endif");
    }
}

static void define_names(Source *source, const AsmText *text, bool is_at_top) {
    FOR_EACH (name, &text->names) {
        const Entity *entity = name->entity;
        if (is_plain_import(entity) || (is_at_top && !is_first_mention(source, name->name)))
            continue;
        if (entity && !is_named_address(entity))
            make_line(source, text->where, "%s = ::%s", name->name,
                      import_for(source->lowering, entity));
        else
            make_line(source, text->where, "%s = %lld", name->name,
                      entity ? entity->attributes.address : (long long)name->value);
    }
}

static void add_statement(Source *source, const AsmText *text, uint32_t number) {
    declare_imports(source, text);
    declare_plain_imports(source, text);
    make_line(source, text->where, " .scope " STATEMENT_SCOPE "%u", number);
    define_names(source, text, false);
    make_line(source, text->where, STATEMENT_PROC " .proc in:CODE");
    add_text(source, text);
    make_line(source, text->where, " .endproc");
    make_line(source, text->where, " .endscope");
}

static void write_source(Source *source, const AsmStatements *statements) {
    const TranslationUnit *tree = source->lowering->tree;
    FOR_EACH (text, &tree->assembly) {
        declare_imports(source, *text);
        define_names(source, *text, true);
    }
    FOR_EACH (text, &tree->assembly)
        add_text(source, *text);
    FOR_EACH (text, &tree->assembly)
        declare_plain_imports(source, *text);
    for (uint32_t i = 0; i < statements->count; i++)
        add_statement(source, statements->at[i].text, i);
    VECTOR_PUSH(source->lowering->arena, &source->text, '\0');
}

static void index_symbols(Lowering *lowering) {
    const Object *object = lowering->object;
    for (SymbolId id = 1; id < object->symbols.count; id++) {
        const char *name = object->symbols.at[id].name;
        if (names_intern(&lowering->assembled_names, name, strlen(name)) ==
            lowering->assembled_symbols.count)
            VECTOR_PUSH(lowering->arena, &lowering->assembled_symbols, id);
    }
}

// "__asm0.__code.loop" becomes "main.(asm).loop", for the map and for messages.
static const char *shown_name(const Lowering *lowering, const AsmStatements *statements,
                              const char *name) {
    unsigned number;
    int length = 0;
    if (sscanf(name, STATEMENT_SCOPE "%9u." STATEMENT_PROC "%n", &number, &length) != 1 || // NOLINT
        !length || number >= statements->count)
        return name;
    return arena_format(lowering->arena, "%s.(asm)%s", statements->at[number].function->name,
                        name + length);
}

static SymbolId label_of_statement(const Lowering *lowering, uint32_t number) {
    return assembled_symbol(
        lowering, arena_format(lowering->arena, STATEMENT_SCOPE "%u." STATEMENT_PROC, number));
}

// The file's code and data belong to the first module that its assembly opens.
static void join_module(Lowering *lowering) {
    Object *object = lowering->object;
    for (PartId id = object->parts.count - 1; id; id--)
        if (!object->parts.at[id].is_library)
            lowering->part = id;
    for (UnitId id = 1; id < object->units.count; id++)
        if (!object->units.at[id].part)
            object->units.at[id].part = lowering->part;
}

// A return, or a jump to a routine, would leave the function around it if the statement were put in
// place of its call.
static bool leaves_only_at_end(const Object *object, UnitId id) {
    const Items *items = &object->units.at[id].items;
    FOR_EACH (item, items) {
        Flow flow = item_is_instruction(item) ? INSTRUCTIONS[item->instruction].flow : FLOW_NEXT;
        if (flow == FLOW_RETURN && (item != &VECTOR_LAST(items) || !(item->flags & ITEM_GENERATED)))
            return false;
        if ((flow == FLOW_JUMP || flow == FLOW_BRANCH) && item[-1].kind != ITEM_TRANSITION &&
            (object->symbols.at[item->operand.symbol].unit != id ||
             mode_reads_pointer(INSTRUCTIONS[item->instruction].mode)))
            return false;
    }
    return true;
}

// Such a statement is called, so its return address would be in the way.
static void check_ways_out(const Lowering *lowering, const Entity *function, const Unit *unit) {
    FOR_EACH (item, &unit->items) {
        if (!item_is_instruction(item))
            continue;
        const Instruction *instruction = &INSTRUCTIONS[item->instruction];
        const Symbol *target = &lowering->object->symbols.at[item->operand.symbol];
        bool goes_to_rom = instruction->flow == FLOW_JUMP &&
                           (!item->operand.symbol || target->kind == SYMBOL_CONSTANT);
        if (instruction->mnemonic != OP_RTI && !(goes_to_rom && function->attributes.is_interrupt))
            continue;
        report_error(lowering->diagnostics, item->where, "'asm' cannot end an interrupt");
        report_note(lowering->diagnostics, NOWHERE,
                    "a function with the attribute 'interrupt' returns as its vector requires");
    }
}

// Looks at the instructions before the first jump, and only at those that name a variable: others
// may just save a register, or store to a chip that does not care for the value.
static void check_registers_are_set(const Lowering *lowering, const Unit *unit) {
    RegisterSet unset = REGS_AXY;
    FOR_EACH (item, &unit->items) {
        if (item->kind == ITEM_ENTRY)
            continue;
        const Instruction *instruction = &INSTRUCTIONS[item->instruction];
        if (!item_is_instruction(item) || instruction->flow != FLOW_NEXT)
            return;
        bool names_c = item->operand.symbol &&
                       lowering->object->symbols.at[item->operand.symbol].kind == SYMBOL_IMPORT;
        RegisterSet read = instruction->reads & unset;
        if (read && names_c && instruction->mnemonic != OP_BIT) {
            report_warning(lowering->diagnostics, WARN_UNINITIALIZED, item->where,
                           "this reads %c, which holds nothing where a text of 'asm' begins",
                           read & REG_A   ? 'A'
                           : read & REG_X ? 'X'
                                          : 'Y');
            return;
        }
        unset &= (RegisterSet)~instruction->writes;
    }
}

static void adopt_statements(Lowering *lowering, const AsmStatements *statements) {
    Object *object = lowering->object;
    for (uint32_t i = 0; i < statements->count; i++) {
        const Symbol *label = &object->symbols.at[label_of_statement(lowering, i)];
        Unit *unit = &object->units.at[label->unit];
        if (!label->unit || unit->kind != UNIT_PROC || unit->then) {
            report_error(lowering->diagnostics, statements->at[i].text->where,
                         "this statement is cut short by an .end or an .endproc");
            return;
        }
        check_ways_out(lowering, statements->at[i].function, unit);
        check_registers_are_set(lowering, unit);
        unit->flags &= ~(UnitFlags)UNIT_SEGMENT_NAMED;
        if (leaves_only_at_end(object, label->unit))
            object->procs.at[unit->owner].flags |= PROC_SPLICED;
    }
    FOR_EACH (symbol, &object->symbols)
        symbol->name = shown_name(lowering, statements, symbol->name);
    FOR_EACH (unit, &object->units) {
        unit->name = shown_name(lowering, statements, unit->name);
        if (unit->flags & UNIT_TEST)
            report_error(lowering->diagnostics, unit->where,
                         "in C a test is written with TEST, from <test65.h>");
    }
}

void assemble_file(Lowering *lowering, const AsmStatements *statements, Strings *files) {
    const LowerOptions *options = lowering->options;
    Source source = {.lowering = lowering, .cache = source_cache_create(lowering->arena)};
    names_init(&source.declared, lowering->arena);
    write_source(&source, statements);
    InlineAssembly assembly = {
        .path = options->source,
        .text = (const char *)source.text.at,
        .lines = source.lines.at,
        .line_count = source.lines.count,
        .names = source.imports,
        .target = options->target,
        .cpu = options->cpu,
        .include_folders = options->include_folders,
    };
    as65_assemble(&assembly, lowering->object, files, lowering->diagnostics);
    if (lowering->diagnostics->error_count)
        return;
    lowering->is_assembled = true;
    index_symbols(lowering);
    join_module(lowering);
    adopt_statements(lowering, statements);
}

SymbolId assembled_symbol(const Lowering *lowering, const char *name) {
    return lowering->assembled_symbols
        .at[names_find(&lowering->assembled_names, name, strlen(name))];
}

SymbolId symbol_in_assembly(const Lowering *lowering, const Entity *entity) {
    return entity->is_named_in_asm ? assembled_symbol(lowering, import_for(lowering, entity))
                                   : NO_SYMBOL;
}

SymbolId temporary_in_assembly(Lowering *lowering, const Entity *variable) {
    SymbolId label = symbol_in_assembly(lowering, variable);
    Symbol *symbol = &lowering->object->symbols.at[label];
    if (!label || symbol->kind != SYMBOL_IMPORT)
        return label;
    symbol->name = arena_format(lowering->arena, "%s.%s", variable->function->name, variable->name);
    symbol->where = variable->where;
    bool is_zeropage = lies_in_zeropage(variable);
    Unit unit = unit_for(lowering, variable, is_zeropage ? "ZEROPAGE" : "BSS");
    unit.kind = UNIT_TEMPORARY;
    unit.flags = is_zeropage ? UNIT_ZEROPAGE : 0;
    uint32_t size = type_size(variable->type);
    unit_append(lowering->arena, &unit,
                (Item){.where = unit.where, .size = size + !size, .kind = ITEM_RESERVE});
    add_labelled_unit(lowering, unit, label, variable->type);
    return label;
}

SymbolId next_asm_statement(Lowering *lowering, AsmStatement statement) {
    VECTOR_PUSH(lowering->arena, &lowering->statements, statement);
    return label_of_statement(lowering, lowering->statements.count - 1);
}

bool asm_may_write(const Lowering *lowering, SymbolId statement, SymbolId temporary) {
    const Object *object = lowering->object;
    bool is_read = false;
    FOR_EACH (item, &object->units.at[object->symbols.at[statement].unit].items) {
        const Symbol *operand = &object->symbols.at[item->operand.symbol];
        if (item->operand.symbol != temporary && operand->kind != SYMBOL_EXPRESSION)
            continue;
        const Instruction *instruction = &INSTRUCTIONS[item->instruction];
        if (!item_accesses_memory(item) ||
            (instruction->access & ACCESS_WRITE && !mode_reads_pointer(instruction->mode)))
            return true;
        is_read = true;
    }
    return !is_read; // it may be used from a section or a proc within the statement
}
