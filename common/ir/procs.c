#include "common/ir/procs.h"

#include "common/groups.h"
#include "common/sort.h"
#include "common/specs.h"

#include <string.h>

enum {
    OPCODE_RTI = 0x40
};

static Item one_byte_item(ItemKind kind, uint8_t opcode, Cpu cpu, Location where) {
    unsigned page = cpu & (CPU_65SC02 | CPU_65C02) ? CMOS_PAGE : 0;
    return (Item){.where = where,
                  .size = 1,
                  .instruction = (InstructionId)(opcode + page),
                  .kind = (uint8_t)kind};
}

void append_proc_entry(Object *object, Unit *unit, const Proc *proc, Cpu cpu, Location where) {
    unit_append(object->arena, unit, (Item){.where = where, .kind = ITEM_ENTRY});
    if (proc_needs_entry_code(object, proc))
        unit_append(object->arena, unit, one_byte_item(ITEM_PROLOGUE, OPCODE_NOP, cpu, where));
}

void append_proc_return(Object *object, Unit *unit, const Proc *proc, Cpu cpu, Location where) {
    ItemKind kind = proc_needs_exit_code(object, proc) ? ITEM_EXIT : ITEM_INSTRUCTION;
    uint8_t opcode = proc->flags & PROC_INTERRUPT ? OPCODE_RTI : OPCODE_RTS;
    unit_append(object->arena, unit, one_byte_item(kind, opcode, cpu, where));
}

static SymbolId add_own_temporary(Object *object, const Unit *owner, const char *name,
                                  uint32_t size) {
    Unit unit = {.name = name,
                 .segment = "BSS",
                 .where = owner->where,
                 .align = 1,
                 .owner = owner->owner,
                 .part = owner->part,
                 .file = owner->file,
                 .flags = UNIT_FROM_C,
                 .kind = UNIT_TEMPORARY};
    unit_append(object->arena, &unit,
                (Item){.where = unit.where, .size = size, .kind = ITEM_RESERVE});
    return object_add_symbol(object,
                             (Symbol){name, unit.where, object_add_unit(object, unit), .size = size,
                                      .file = unit.file, .kind = SYMBOL_LABEL});
}

static void add_parameter(Object *object, const Unit *owner, const IrParameter *source,
                          uint32_t index, bool is_on_stack) {
    Parameter parameter = {source->name ? source->name : "", owner->where, .low.kind = PLACE_A};
    if (!index && source->width <= STANDARD_REGISTER_BYTES) {
        parameter.high.kind = source->width > 1 ? PLACE_X : PLACE_NONE;
        VECTOR_PUSH(object->arena, &object->parameters, parameter);
        return;
    }
    for (int32_t offset = 0; offset < source->width && is_on_stack; offset += 2) {
        parameter.low.kind = PLACE_STACK;
        parameter.high.kind = offset + 1 < source->width ? PLACE_STACK : PLACE_NONE;
        VECTOR_PUSH(object->arena, &object->parameters, parameter);
        parameter.name = "";
    }
    if (is_on_stack)
        return;
    const char *name =
        *parameter.name ? arena_format(object->arena, "%s.%s", owner->name, parameter.name)
                        : arena_format(object->arena, "%s.(parameter %u)", owner->name, index + 1);
    SymbolId label = add_own_temporary(object, owner, name, source->width);
    for (int32_t offset = 0; offset < source->width; offset += 2) {
        parameter.low = (Place){{label, offset, PART_WHOLE}, PLACE_TEMP};
        parameter.high = offset + 1 < source->width
                             ? (Place){{label, offset + 1, PART_WHOLE}, PLACE_TEMP}
                             : (Place){.kind = PLACE_NONE};
        VECTOR_PUSH(object->arena, &object->parameters, parameter);
        parameter.name = "";
    }
}

static uint64_t symbol_key(const void *mentions, uint32_t index) {
    return (uint64_t)((const Item *)mentions)[index].operand.symbol << 32 | index;
}

// Each stands where the symbol is first used, for the message if it is undefined.
void append_mentions(Object *object, Unit *unit, const IrFunction *function) {
    VECTOR(Item) mentions = {0};
    Indexes order = {0};
    FOR_EACH (user, &function->values) {
        for (uint32_t i = 0; i < user->operand_count; i++) {
            const IrValue *value = &function->values.at[user->operands[i]];
            if (value->op != IR_ADDRESS || !value->address.symbol)
                continue;
            VECTOR_PUSH(object->arena, &order, mentions.count);
            VECTOR_PUSH(object->arena, &mentions,
                        (Item){.operand.symbol = value->address.symbol,
                               .where = user->where.origin ? user->where : function->where,
                               .size = POINTER_WIDTH,
                               .kind = ITEM_VALUE});
        }
    }
    sort_by_key(object->arena, &order, symbol_key, mentions.at);
    SymbolId last = NO_SYMBOL;
    for (uint32_t i = 0; i < mentions.count; i++) {
        Item mention = mentions.at[order.at[i]];
        if (mention.operand.symbol != last)
            unit_append(object->arena, unit, mention);
        last = mention.operand.symbol;
    }
    VECTOR_RELEASE(object->arena, &order);
    VECTOR_RELEASE(object->arena, &mentions);
}

ProcId add_proc_for_function(Object *object, const IrFunction *function, Unit unit, Proc proc) {
    unit.name = object->symbols.at[function->symbol].name;
    unit.where = proc.where = function->where;
    unit.align = unit.align ? unit.align : 1;
    unit.owner = object->procs.count;
    unit.flags |= UNIT_FROM_C;
    unit.kind = UNIT_PROC;
    proc.unit = object_add_unit(object, unit);
    proc.symbol = function->symbol;
    proc.group = proc.group ? proc.group : "";
    proc.depends = "";

    proc.first_parameter = object->parameters.count;
    for (uint32_t i = 0; i < function->parameters.count; i++)
        add_parameter(object, &unit, &function->parameters.at[i], i, proc.flags & PROC_KEEPSTACK);
    proc.parameter_count = object->parameters.count - proc.first_parameter;
    proc.inputs = proc_parameter_registers(object, &proc);
    proc.changes = REGS_ALL & ~FLAG_D;
    if (proc.flags & PROC_INTERRUPT) {
        proc.preserves = REGS_AXY;
    } else if (function->result_width) {
        proc.flags |= PROC_HAS_RETURNS;
        proc.returns = function->result_width > 1 ? REG_A | REG_X : REG_A;
    }
    if (function->result_width > STANDARD_REGISTER_BYTES) {
        SymbolId result = add_own_temporary(
            object, &unit, arena_format(object->arena, "%s" RESULT_SUFFIX, unit.name),
            function->result_width - STANDARD_REGISTER_BYTES);
        object->symbols.at[result].flags = object->symbols.at[proc.symbol].flags & SYMBOL_EXPORTED;
    }

    append_proc_entry(object, &unit, &proc, function->cpu, function->where);
    append_proc_return(object, &unit, &proc, function->cpu, function->where);
    append_mentions(object, &unit, function);
    proc.end_item = unit.items.count;
    object->units.at[proc.unit] = unit;
    Symbol *label = &object->symbols.at[function->symbol];
    label->kind = SYMBOL_LABEL;
    label->unit = proc.unit;
    label->item = 0;
    label->size = unit.size;
    return object_add_proc(object, proc);
}

Indexes list_result_labels(Arena *arena, const Object *object) {
    Indexes labels = {0};
    for (SymbolId id = 1; id < object->symbols.count; id++) {
        const char *dot = strrchr(object->symbols.at[id].name, '.');
        if (dot && strcmp(dot, RESULT_SUFFIX) == 0 && object->symbols.at[id].kind != SYMBOL_IMPORT)
            VECTOR_PUSH(arena, &labels, id);
    }
    return labels;
}

SymbolId find_result_label(const Object *object, const Indexes *labels, const Proc *proc) {
    const Symbol *owner = &object->symbols.at[proc->symbol];
    size_t length = strlen(owner->name);
    FOR_EACH (id, labels) {
        const Symbol *symbol = &object->symbols.at[*id];
        if (symbol->file == owner->file && strncmp(symbol->name, owner->name, length) == 0 &&
            strcmp(symbol->name + length, RESULT_SUFFIX) == 0)
            return *id;
    }
    return NO_SYMBOL;
}
