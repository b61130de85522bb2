#include "tests/ir/parse.h"

#include "common/ir/print.h"
#include "common/ir/procs.h"
#include "common/names.h"
#include "tests/support/system.h"

#include <ctype.h>
#include <err.h>
#include <stdlib.h>
#include <string.h>

// Names, each with a number that is 0 at first.
typedef struct {
    NameTable names;
    Indexes ids;
} Scope;

typedef struct {
    ValueId phi, value;
    BlockId from;
} PhiInput;

typedef struct {
    Compilation *compilation;
    Object *object;
    const char *path, *at;
    uint32_t line;
    OriginId origin;
    Scope symbols;

    // Of the function being read.
    IrBuilder builder;
    Scope values, blocks, slots;
    VECTOR(PhiInput) inputs;
} Parser;

static _Noreturn void fail(const Parser *parser, const char *wanted) {
    errx(1, "%s:%u: expected %s before '%.*s'", parser->path, parser->line, wanted,
         (int)strcspn(parser->at, "\n"), parser->at);
}

static Location here(const Parser *parser) {
    return location_at(parser->origin, parser->line, 0);
}

static char peek(Parser *parser) {
    parser->at += strspn(parser->at, " \t\r");
    if (*parser->at == ';')
        parser->at += strcspn(parser->at, "\n");
    return *parser->at;
}

static bool accept(Parser *parser, char c) {
    if (peek(parser) != c)
        return false;
    parser->at++;
    parser->line += c == '\n';
    return true;
}

static void expect(Parser *parser, char c) {
    if (!accept(parser, c))
        fail(parser, c == '\n' ? "the end of the line" : (char[]){'\'', c, '\'', 0});
}

static size_t word_length(Parser *parser) {
    size_t length = 0;
    for (peek(parser); isalnum((uint8_t)parser->at[length]) || parser->at[length] == '_';)
        length++;
    return length;
}

static bool accept_word(Parser *parser, const char *word) {
    size_t length = word_length(parser);
    if (!word || length != strlen(word) || memcmp(parser->at, word, length) != 0)
        return false;
    parser->at += length;
    return true;
}

static const char *take_word(Parser *parser) {
    size_t length = word_length(parser);
    if (!length)
        fail(parser, "a name");
    parser->at += length;
    return arena_string(parser->object->arena, parser->at - length, length);
}

static uint64_t take_number(Parser *parser) {
    char *end;
    char first = peek(parser);
    uint64_t number = strtoull(parser->at, &end, 0);
    if (end == parser->at || first == '\n')
        fail(parser, "a number");
    parser->at = end;
    return number;
}

static void open_scope(Parser *parser, Scope *scope) {
    *scope = (Scope){0};
    names_init(&scope->names, parser->object->arena);
}

static uint32_t *entry_of(Scope *scope, const char *name) {
    NameId id = names_intern(&scope->names, name, strlen(name));
    while (scope->ids.count <= id)
        VECTOR_PUSH(scope->names.arena, &scope->ids, 0);
    return &scope->ids.at[id];
}

static SymbolId take_symbol(Parser *parser) {
    const char *name = take_word(parser);
    SymbolId *id = entry_of(&parser->symbols, name);
    if (!*id)
        *id =
            object_add_symbol(parser->object, (Symbol){name, here(parser), .kind = SYMBOL_IMPORT});
    return *id;
}

static BlockId take_block(Parser *parser) {
    BlockId *id = entry_of(&parser->blocks, take_word(parser));
    if (!*id)
        *id = parser->blocks.ids.count == ENTRY_BLOCK + 1 ? ENTRY_BLOCK
                                                          : ir_new_block(parser->builder.function);
    return *id;
}

// One that is used before it is defined is a deleted value until then.
static ValueId value_named(Parser *parser, const char *name) {
    IrFunction *function = parser->builder.function;
    ValueId *id = entry_of(&parser->values, name);
    if (!*id) {
        *id = function->values.count;
        VECTOR_PUSH(function->arena, &function->values, (IrValue){0});
    }
    return *id;
}

// A number, an address or ?. Its op is IR_DELETED if none of those comes next.
static IrValue take_constant(Parser *parser, unsigned width) {
    IrValue value = {.width = (uint8_t)width};
    Part part = accept(parser, '<') ? PART_LOW : accept(parser, '>') ? PART_HIGH : PART_WHOLE;
    if (peek(parser) == '@' || peek(parser) == '$') {
        value.op = *parser->at++ == '@' ? IR_ADDRESS : IR_SLOT;
        value.width = part == PART_WHOLE ? POINTER_WIDTH : 1;
        value.address.part = (uint8_t)part;
        value.address.symbol = value.op == IR_SLOT ? *entry_of(&parser->slots, take_word(parser))
                                                   : take_symbol(parser);
        if (peek(parser) == '+' || peek(parser) == '-')
            value.address.addend = (int32_t)take_number(parser);
    } else if (accept(parser, '?')) {
        value.op = IR_UNDEFINED;
    } else if (isdigit((uint8_t)peek(parser)) || peek(parser) == '-') {
        value.op = IR_CONSTANT;
        value.number = take_number(parser);
    }
    if (value.op && accept(parser, ':'))
        value.width = (uint8_t)take_number(parser);
    if (value.op == IR_CONSTANT)
        value.number &= width_mask(value.width);
    return value;
}

static ValueId take_operand(Parser *parser, unsigned width) {
    IrFunction *function = parser->builder.function;
    if (accept(parser, '%')) {
        const char *name = take_word(parser);
        for (uint32_t i = 0; i < function->parameters.count; i++)
            if (strcmp(function->parameters.at[i].name, name) == 0)
                return ir_parameter(function, i);
        fail(parser, "a parameter");
    }
    IrValue value = take_constant(parser, width ? width : POINTER_WIDTH);
    return value.op ? ir_intern(function, value) : value_named(parser, take_word(parser));
}

static uint32_t take_flags(Parser *parser, const char *const *names) {
    uint32_t flags = 0, before;
    do {
        before = flags;
        for (unsigned bit = 0; bit < IR_FLAG_BITS; bit++)
            flags |= (uint32_t)accept_word(parser, names[bit]) << bit;
    } while (flags != before);
    return flags;
}

static uint32_t take_successor(Parser *parser) {
    IrBuilder *builder = &parser->builder;
    BlockId to = take_block(parser);
    const Indexes *successors = &ir_block(builder->function, builder->block)->successors;
    for (uint32_t i = 0; i < successors->count; i++)
        if (successors->at[i] == to)
            return i;
    ir_add_edge(builder->function, builder->block, to);
    return successors->count - 1;
}

static void take_argument(Parser *parser, ValueId id, uint32_t index) {
    IrFunction *function = parser->builder.function;
    IrValue value = *ir_value(function, id);
    bool is_operand = value.op == IR_RETURN || !ir_is(&value, IR_IS_TERMINATOR) ||
                      index < (uint32_t)IR_OPS[value.op].operand_count;
    if (value.op == IR_PHI) {
        PhiInput input = {id, .from = take_block(parser)};
        input.value = take_operand(parser, value.width);
        VECTOR_PUSH(function->arena, &parser->inputs, input);
    } else if (value.op == IR_RESULT && index) {
        ir_value(function, id)->index = (uint32_t)take_number(parser);
    } else if (is_operand) {
        ir_add_operand(function, id, take_operand(parser, value.width));
    } else if (ir_has_cases(&value) && (index > 1 || value.op == IR_DISPATCH)) {
        IrCase entry = {.number = take_number(parser)};
        entry.successor = take_successor(parser);
        VECTOR_PUSH(function->arena, value.cases, entry);
    } else {
        take_successor(parser);
    }
}

static void take_instruction(Parser *parser, const char *word) {
    IrFunction *function = parser->builder.function;
    const char *name = arena_format(function->arena, "line %u", parser->line);
    if (accept(parser, '=')) {
        name = word;
        word = take_word(parser);
    }
    IrValue value = {.where = here(parser), .op = IR_COPY};
    while (!IR_OPS[value.op].name || strcmp(IR_OPS[value.op].name, word) != 0)
        if (++value.op == IR_OP_COUNT)
            fail(parser, "an operation");
    if (accept(parser, '.'))
        value.width = (uint8_t)take_number(parser);
    value.flags = (IrFlags)take_flags(parser, IR_VALUE_FLAG_NAMES);
    if (ir_has_cases(&value))
        value.cases = ARENA_NEW(function->arena, IrCases);
    ValueId id = value_named(parser, name);
    if (ir_value(function, id)->op || !parser->builder.block)
        fail(parser, "a label, and a new name");
    *ir_value(function, id) = value;
    ir_put(&parser->builder, id);
    for (uint32_t i = 0; i ? accept(parser, ',') : peek(parser) != '\n'; i++)
        take_argument(parser, id, i);
}

static void take_line(Parser *parser) {
    if (accept_word(parser, "slot")) {
        expect(parser, '$');
        const char *key = take_word(parser);
        IrSlot slot = {.where = here(parser), .size = (uint32_t)take_number(parser)};
        slot.name = word_length(parser) ? take_word(parser) : isdigit((uint8_t)*key) ? "" : key;
        *entry_of(&parser->slots, key) = ir_new_slot(parser->builder.function, slot);
    } else if (word_length(parser) && parser->at[word_length(parser)] == ':') {
        parser->builder.block = take_block(parser);
        expect(parser, ':');
    } else if (peek(parser) != '\n') {
        take_instruction(parser, take_word(parser));
    }
    expect(parser, '\n');
}

// Only now are the predecessors known.
static void fill_phis(Parser *parser) {
    IrFunction *function = parser->builder.function;
    FOR_EACH (input, &parser->inputs)
        ir_add_operand(function, input->phi, NO_VALUE);
    FOR_EACH (input, &parser->inputs) {
        const IrValue *phi = ir_value(function, input->phi);
        uint32_t index = ir_predecessor_index(function, phi->block, input->from);
        if (index < phi->operand_count)
            phi->operands[index] = input->value;
    }
    parser->inputs.count = 0;
}

static void take_heading(Parser *parser, Function *entry) {
    IrFunction *function = entry->ir;
    expect(parser, '(');
    while (!accept(parser, ')')) {
        IrParameter parameter = {.name = take_word(parser)};
        expect(parser, ':');
        parameter.width = (uint8_t)take_number(parser);
        VECTOR_PUSH(function->arena, &function->parameters, parameter);
        accept(parser, ',');
    }
    if (accept(parser, ':'))
        function->result_width = (uint8_t)take_number(parser);
    function->cpu = CPU_6502;
    function->flags = take_flags(parser, IR_FUNCTION_FLAG_NAMES);
    function->level = accept_word(parser, "O0")   ? LEVEL_NONE
                      : accept_word(parser, "Os") ? LEVEL_SIZE
                                                  : LEVEL_SPEED;
    entry->is_visible = accept_word(parser, "visible") || strcmp(entry->name, "main") == 0;
    entry->is_in_handler = accept_word(parser, "in_handler");
    expect(parser, '{');
}

static void take_function(Parser *parser) {
    Object *object = parser->object;
    SymbolId symbol = take_symbol(parser);
    Function entry = {ir_new_function(object->arena, symbol, here(parser)),
                      .name = object->symbols.at[symbol].name};
    parser->builder = (IrBuilder){.function = entry.ir};
    open_scope(parser, &parser->values);
    open_scope(parser, &parser->blocks);
    open_scope(parser, &parser->slots);
    take_heading(parser, &entry);
    while (!accept(parser, '}'))
        take_line(parser);
    fill_phis(parser);
    entry.proc = add_proc_for_function(object, entry.ir, (Unit){.segment = "CODE"}, (Proc){0});
    object->symbols.at[symbol].flags |= entry.is_visible ? SYMBOL_EXPORTED : 0;
    VECTOR_PUSH(object->arena, &object->functions, entry.ir);
    enter_function(parser->compilation, symbol, entry);
}

static void append_datum(Arena *arena, Unit *unit, IrValue value) {
    Item item = {.where = unit->where, .size = value.width, .kind = ITEM_VALUE};
    if (value.op == IR_ADDRESS) {
        item.operand = value.address;
        bytes_append(arena, &unit->bytes, (uint8_t[MAX_WIDTH]){0}, value.width);
    } else {
        item.kind = ITEM_BYTES;
        item.first_byte = unit->bytes.count;
        for (unsigned i = 0; i < value.width; i++)
            VECTOR_PUSH(arena, &unit->bytes, (uint8_t)(value.number >> 8 * i));
    }
    unit_append(arena, unit, item);
}

static void take_global(Parser *parser) {
    Object *object = parser->object;
    SymbolId symbol = take_symbol(parser);
    Global global = {.size = (uint32_t)take_number(parser)};
    global.is_constant = accept_word(parser, "constant");
    global.is_visible = accept_word(parser, "visible");
    global.is_shared = accept_word(parser, "shared");
    Unit unit = {object->symbols.at[symbol].name,
                 "BSS",
                 here(parser),
                 .align = 1,
                 .flags = UNIT_FROM_C | (global.is_constant ? UNIT_CONSTANT : 0),
                 .kind = UNIT_SECTION};
    for (bool more = accept(parser, '='); more; more = accept(parser, ',')) {
        unit.segment = global.is_constant ? "RODATA" : "DATA";
        append_datum(object->arena, &unit, take_constant(parser, 1));
    }
    if (unit.size > global.size)
        fail(parser, "fewer bytes");
    if (unit.size < global.size)
        unit_append(
            object->arena, &unit,
            (Item){.where = unit.where, .size = global.size - unit.size, .kind = ITEM_RESERVE});
    global.unit = object_add_unit(object, unit);
    object->symbols.at[symbol] = (Symbol){unit.name,
                                          unit.where,
                                          global.unit,
                                          .size = global.size,
                                          .kind = SYMBOL_LABEL,
                                          .flags = global.is_visible ? SYMBOL_EXPORTED : 0};
    VECTOR_PUSH(
        object->arena, &object->declarations,
        (Declaration){symbol, unit.where, unit.name, "?", global.size,
                      .flags = DECLARED_DEFINITION | (global.is_constant ? DECLARED_CONST : 0)});
    enter_global(parser->compilation, symbol, global);
}

void parse_program(Compilation *compilation, const char *path) {
    Object *object = &compilation->link->program;
    Contents text = file_contents(object->arena, path);
    Parser parser = {compilation, object,
                     path,        arena_string(object->arena, text.data, text.size),
                     1,           .origin = object_add_origin(object, (Origin){.path = path})};
    VECTOR_PUSH(object->arena, &object->files,
                (ObjectFile){path, path, .cpus = CPU_6502, .is_native = true});
    open_scope(&parser, &parser.symbols);
    while (peek(&parser)) {
        if (accept_word(&parser, "function"))
            take_function(&parser);
        else if (accept_word(&parser, "global"))
            take_global(&parser);
        expect(&parser, '\n');
    }
}
