// Builds the object's symbol table from the assembler's entries. It gets each named label and
// constant, and whatever else an operand or an export needs. Unused imports are left out.
#include "as65/assembler.h"
#include "common/expression.h"

#include <string.h>

static ExpressionId add_node(Assembler *as, Operator op, uint32_t left, uint32_t right) {
    return object_add_expression(&as->object, (Expression){op, left, right});
}

static ExpressionId expression_for_operation(Assembler *as, EntryId id);

OUT_OF_LINE static ExpressionId expression_for(Assembler *as, Value value) {
    value = resolve(as, value);
    if (!value.base) {
        // ca65 hands the linker only 32 bits of a number.
        int64_t number = as->native ? value.number : (int32_t)value.number;
        return object_add_expression(&as->object, expression_of_number(number));
    }
    ExpressionId node = entry_at(as, value.base)->kind == ENTRY_OPERATION
                            ? expression_for_operation(as, value.base)
                            : add_node(as, EXPR_SYMBOL, symbol_for(as, value.base), 0);
    if (value.number)
        node = add_node(as, EXPR_ADD, node, expression_for(as, number_value(value.number)));
    if (value.part)
        node = add_node(as, value.part == PART_LOW ? EXPR_LOW_BYTE : EXPR_HIGH_BYTE, node, 0);
    return node;
}

OUT_OF_LINE static ExpressionId expression_for_operation(Assembler *as, EntryId id) {
    Operation operation = as->symbols.operations.at[entry_at(as, id)->operation];
    if (operation.expression)
        return operation.expression;
    descend_definition(as, id);
    bool divides = operation.op == EXPR_DIVIDE || operation.op == EXPR_MODULO;
    if ((!operation.left.base && !operation.right.base) ||
        (divides && !operation.right.base && !operation.right.number))
        report_error(as->diagnostics, entry_at(as, id)->where, "%s",
                     constant_operation_fault(as, id));
    ExpressionId left = expression_for(as, operation.left);
    ExpressionId right = operator_is_binary(operation.op) ? expression_for(as, operation.right) : 0;
    as->symbols.depth--;
    return as->symbols.operations.at[entry_at(as, id)->operation].expression =
               add_node(as, operation.op, left, right);
}

static void describe_label(const Assembler *as, Symbol *symbol, Position position) {
    symbol->kind = SYMBOL_LABEL;
    symbol->unit = position.unit;
    symbol->item = position.item;
    if (unit_at(as, position.unit)->flags & UNIT_ZEROPAGE)
        symbol->flags |= SYMBOL_ZEROPAGE;
}

static bool is_constant(Value value) {
    return !value.base && value.number == (int32_t)value.number;
}

static bool is_bare_label(const Assembler *as, Value value) {
    return entry_at(as, value.base)->kind == ENTRY_LABEL && !value.number && !value.part;
}

static void describe_value(const Assembler *as, Symbol *symbol, Value value) {
    const Entry *base = entry_at(as, value.base);
    if (is_constant(value)) {
        symbol->kind = SYMBOL_CONSTANT;
        symbol->value = (int32_t)value.number;
    } else if (is_bare_label(as, value)) {
        describe_label(as, symbol, base->position);
    } else {
        symbol->kind = SYMBOL_EXPRESSION;
        if (value.part || (base->kind == ENTRY_LABEL &&
                           label_width(as, base->position, value.number) == WIDTH_ZEROPAGE))
            symbol->flags |= SYMBOL_ZEROPAGE;
    }
}

static uint32_t size_of(const Assembler *as, const Entry *entry) {
    if (!(entry->flags & ENTRY_SIZED) || entry->kind != ENTRY_LABEL)
        return entry->extent;
    Position start = entry->position;
    const Unit *unit = unit_at(as, start.unit);
    return late_between(as, start.unit, start.item, entry->extent)
               ? 0
               : unit_offset_of(unit, entry->extent) - unit_offset_of(unit, start.item);
}

static void describe_type(const Assembler *as, Symbol *symbol, EntryId label) {
    const Variable *variable = typed_variable_at(as, label);
    if (!variable)
        return;
    symbol->type = (uint8_t)variable->type;
    symbol->number = variable->number;
    symbol->size = size_of(as, entry_at(as, label));
}

// An expression comes first, since it may add symbols of its own.
FLATTENED OUT_OF_LINE SymbolId emit_symbol(Assembler *as, EntryId id, const char *name) {
    const Entry *entry = entry_at(as, id);
    EntryKind kind = entry->kind;
    uint32_t size = size_of(as, entry);
    uint8_t flags =
        (entry->width == WIDTH_ZEROPAGE ? SYMBOL_ZEROPAGE : 0) |
        (entry->flags & ENTRY_FORCED ? SYMBOL_FORCED : 0) |
        (entry->kind == ENTRY_VALUE && !(entry->flags & ENTRY_ADDRESS) ? SYMBOL_EQUATE : 0);
    descend_definition(as, id);
    Value value = kind == ENTRY_VALUE ? resolve(as, entry->value) : number_value(0);
    ExpressionId expression = kind == ENTRY_OPERATION ? expression_for_operation(as, id)
                              : is_constant(value) || is_bare_label(as, value)
                                  ? NO_EXPRESSION
                                  : expression_for(as, value);
    as->symbols.depth--;

    VECTOR_PUSH(as->arena, &as->object.symbols,
                (Symbol){.name = name,
                         .where = entry->where,
                         .expression = expression,
                         .size = size,
                         .flags = flags});
    Symbol *symbol = &VECTOR_LAST(&as->object.symbols);
    switch (kind) {
    case ENTRY_UNDEFINED: report_undefined(as, id); break;
    case ENTRY_IMPORT:
        symbol->kind = entry->flags & ENTRY_ON_STACK ? SYMBOL_STACK : SYMBOL_IMPORT;
        break;
    case ENTRY_LABEL: describe_label(as, symbol, entry->position); break;
    case ENTRY_VALUE: describe_value(as, symbol, value); break;
    default: symbol->kind = SYMBOL_EXPRESSION;
    }
    if (symbol->kind == SYMBOL_LABEL)
        describe_type(as, symbol, kind == ENTRY_LABEL ? id : value.base);
    return as->object.symbols.count - 1;
}

SymbolId symbol_for(Assembler *as, EntryId id) {
    if (id && !entry_at(as, id)->symbol) {
        SymbolId symbol = emit_symbol(as, id, qualified_name(as, id));
        entry_at(as, id)->symbol = symbol;
    }
    return entry_at(as, id)->symbol;
}

// Reports the names that an unused definition lacks, without making the object import any.
static void check_defined(Assembler *as, EntryId id) {
    Entry *entry = entry_at(as, id);
    if (!id || entry->flags & ENTRY_CHECKED)
        return;
    entry->flags |= ENTRY_CHECKED;
    descend_definition(as, id);
    if (entry->kind == ENTRY_UNDEFINED) {
        report_undefined(as, id);
    } else if (entry->kind == ENTRY_VALUE) {
        check_defined(as, entry->value.base);
    } else if (entry->kind == ENTRY_OPERATION) {
        const Operation *operation = &as->symbols.operations.at[entry->operation];
        if (!operation->left.base && !operation->right.base)
            expression_for_operation(as, id); // reports the fault
        check_defined(as, operation->left.base);
        check_defined(as, operation->right.base);
    }
    as->symbols.depth--;
}

static bool is_listed(Assembler *as, EntryId id) {
    const Entry *entry = entry_at(as, id);
    if (!entry->name || entry->flags & (ENTRY_OUTER_ALIAS | ENTRY_UNLISTED))
        return false;
    if (entry->kind != ENTRY_VALUE)
        return entry->kind == ENTRY_LABEL || entry->flags & ENTRY_FORCED;
    EntryId base = resolve(as, entry_value(id)).base;
    check_defined(as, base);
    // To ca65 a definition is a use of the imports in it.
    return !(entry->flags & ENTRY_VARIABLE) &&
           (!base || !as->native || entry_at(as, base)->kind == ENTRY_LABEL);
}

static void check_export_width(Assembler *as, const Export *export, EntryId id) {
    Value value = resolve(as, entry_value(id));
    const Entry *base = entry_at(as, value.base);
    int64_t number;
    bool is_wide = known_number(as, value, &number)
                       ? width_of_number(number) == WIDTH_ABSOLUTE
                       : base->kind == ENTRY_LABEL && !value.part &&
                             label_width(as, base->position, 0) == WIDTH_ABSOLUTE;
    if (entry_at(as, export->entry)->width == WIDTH_ZEROPAGE && is_wide && as->native)
        report_error(as->diagnostics, export->where, "'%s' is not in zero page",
                     text_of(as, export->name));
}

// A name exported from within a scope is a second symbol, with the plain name.
static void add_export(Assembler *as, const Export *export, EntryId *exported_as) {
    const char *name = text_of(as, export->name);
    EntryId id = export->entry;
    if (entry_at(as, id)->flags & ENTRY_OUTER_ALIAS)
        id = outer_meaning(as, id);
    if (entry_at(as, id)->kind == ENTRY_IMPORT || entry_at(as, id)->flags & ENTRY_VARIABLE) {
        report_error(as->diagnostics, export->where, "'%s' is %s, and cannot be exported", name,
                     entry_at(as, id)->kind == ENTRY_IMPORT ? "imported" : "a variable");
        return;
    }
    if (entry_at(as, id)->flags & ENTRY_REAL) {
        report_error(as->diagnostics, export->where,
                     "'%s' is a real number, and cannot be exported; define it in an include file",
                     name);
        return;
    }
    if (exported_as[export->name]) {
        if (exported_as[export->name] != id)
            report_error(as->diagnostics, export->where, "two things are exported as '%s'", name);
        return;
    }
    exported_as[export->name] = id;
    check_export_width(as, export, id);
    SymbolId symbol = symbol_for(as, id);
    if (strcmp(as->object.symbols.at[symbol].name, name) != 0) {
        Symbol second = as->object.symbols.at[symbol];
        second.name = name;
        symbol = object_add_symbol(&as->object, second);
    }
    as->object.symbols.at[symbol].flags |= SYMBOL_EXPORTED;
    if (as->native)
        return;
    AddressSize size = export->width ? (AddressSize) export->width : final_address_size(as, id);
    as->object.symbols.at[symbol].address_size = (uint8_t)size;
    as->object.symbols.at[symbol].flags |= size == ADDRESS_ZEROPAGE ? 0 : SYMBOL_WIDE;
}

static void list_constructors(Assembler *as) {
    for (SymbolId id = 1; as->symbols.constructors.count && id < as->object.symbols.count; id++) {
        const Symbol *symbol = &as->object.symbols.at[id];
        if (!(symbol->flags & SYMBOL_EXPORTED))
            continue;
        FOR_EACH (pending, &as->symbols.constructors)
            if (strcmp(symbol->name, text_of(as, as->symbols.exports.at[pending->export].name)) ==
                0)
                VECTOR_PUSH(as->arena, &as->object.constructors,
                            (Constructor){id, pending->type, pending->priority});
    }
}

// Each step from what may be a column of an array gets a symbol, for the linker to judge.
static void list_record_steps(Assembler *as) {
    for (uint32_t i = 0; i < as->symbols.record_steps.count; i++) {
        RecordStep step = as->symbols.record_steps.at[i];
        Value size = resolve(as, step.step);
        if (!counts_records(size) || !size.number)
            continue;
        EntryId from = resolve(as, entry_value(step.from)).base;
        const Entry *entry = entry_at(as, from);
        const Variable *variable = typed_variable_at(as, from);
        if (variable ? variable->type != TYPE_COLUMNS || !*variable->path
                     : entry->kind != ENTRY_IMPORT || !word_of(as, entry->name)->is_path)
            continue;
        EntryId next = add_entry(
            as, (Entry){.value = {1, .base = from}, .where = step.where, .kind = ENTRY_VALUE});
        SymbolId symbol = symbol_for(as, next);
        as->object.symbols.at[symbol].flags |= SYMBOL_RECORD_STEP;
    }
}

void list_symbols(Assembler *as) {
    uint32_t most_symbols = as->symbols.exports.count;
    FOR_EACH (entry, &as->symbols.entries)
        most_symbols += !(entry->flags & ENTRY_OUTER_ALIAS);
    VECTOR_RESERVE(as->arena, &as->object.symbols, most_symbols);
    for (EntryId id = 1; id < as->symbols.entries.count; id++)
        if (is_listed(as, id))
            symbol_for(as, id);
    EntryId *exported_as = ARENA_ARRAY(as->arena, EntryId, as->text.words.count);
    FOR_EACH (export, &as->symbols.exports)
        add_export(as, export, exported_as);
    list_constructors(as);
    list_record_steps(as);
}

// To ca65 any mention is a use, even one that leaves no operand, as in `.const(name)`.
void force_mentioned_imports(Assembler *as) {
    for (EntryId id = 1; !as->native && id < as->symbols.entries.count; id++) {
        Entry *entry = entry_at(as, id);
        if (entry->kind == ENTRY_IMPORT && entry->flags & ENTRY_REFERENCED && !entry->symbol &&
            !(entry->flags & ENTRY_ON_STACK)) {
            entry->flags |= ENTRY_FORCED;
            symbol_for(as, id);
        }
    }
}
