#include "ld65x/compile/emit/numbers.h"

#include "ld65x/analysis/flow/interrupts.h"
#include "ld65x/compile/whole/calls.h"

static void note_number(Link *link, uint32_t number) {
    if (is_vector(number))
        VECTOR_PUSH(link->arena, &link->passed_numbers, number);
}

// A vector's address with an index may be that of any later one in its page.
static void note_code(Link *link, const IrFunction *ir) {
    FOR_EACH (user, &ir->values) {
        bool has_address = user->op == IR_CALL || user->op == IR_STORE;
        if (!has_address && user->op != IR_PHI && user->op != IR_RETURN && user->op != IR_ADD)
            continue;
        for (uint32_t i = has_address; i < user->operand_count; i++) {
            const IrValue *value = ir_value(ir, user->operands[i]);
            uint32_t number = (uint32_t)value->number;
            if (value->op != IR_CONSTANT || value->width != POINTER_WIDTH || !is_vector(number))
                continue;
            if (user->op != IR_ADD)
                note_number(link, number);
            else if (number <= INT16_MAX) // and so no subtraction
                for (uint32_t last = number | UINT8_MAX; number <= last; number++)
                    note_number(link, number);
        }
    }
}

static void note_data(const Compilation *compilation, GlobalId id) {
    const Global *global = &compilation->globals.at[id];
    if (unit_only_reserves(&compilation->link->program.units.at[global->unit]))
        return;
    for (uint32_t offset = 0; offset + 1 < global->size; offset++) {
        Operand low = initial_byte(compilation, id, offset);
        Operand high = initial_byte(compilation, id, offset + 1);
        if (!low.symbol && !high.symbol)
            note_number(compilation->link, (uint32_t)(high.addend << 8 | low.addend));
    }
}

void note_passed_numbers(const Compilation *compilation) {
    bool has_handler = false;
    FOR_FUNCTIONS (id, compilation)
        has_handler |= (function_proc(compilation, id)->flags & PROC_INTERRUPT) != 0;
    if (!has_handler)
        return;
    FOR_FUNCTIONS (id, compilation)
        note_code(compilation->link, function_at(compilation, id)->ir);
    FOR_EACH (declaration, &compilation->link->program.declarations)
        if (declaration->flags & DECLARED_WITH_POINTER && declaration->flags & DECLARED_DEFINITION)
            note_data(compilation, global_named(compilation, declaration->symbol));
}
