// An address can get to a module by any chain of structures, so each function whose address is
// taken counts as lent. The exception is one that is kept only in variables from which nothing is
// read but to be called or tested, as in a table of states.
#include "ld65x/compile/whole/lending.h"

#include "ld65x/compile/core/references.h"
#include "ld65x/compile/whole/calls.h"
#include "ld65x/program/linkage.h"

typedef struct {
    Arena *arena;
    const Compilation *compilation;
    bool *is_passed_on; // by GlobalId: what it holds may go elsewhere
    Memberships held;   // a GlobalId, or NO_GLOBAL for anywhere, with a FunctionId
} Lender;

bool meets_modules(const Link *link) {
    if (!link->linkage)
        return false;
    FOR_EACH (way, &link->linkage->ways)
        if (way->slot)
            return true;
    return link->linkage->lists;
}

static GlobalId global_at(const Aliases *aliases, ValueId address) {
    Provenance origin = origin_of(aliases, address);
    return origin.kind == ORIGIN_GLOBAL ? origin.object : NO_GLOBAL;
}

static void hold(Lender *lender, GlobalId holder, Operand address) {
    if (!address.symbol)
        return;
    Members labels = labels_of(lender->compilation->link, address, false);
    FOR_EACH (label, &labels) {
        FunctionId id = function_named(lender->compilation, *label);
        if (id)
            VECTOR_PUSH(lender->arena, &lender->held, (Membership){holder, id});
    }
}

static bool only_computes(const IrValue *value) {
    return value->op == IR_PHI || ir_is(value, IR_IS_PURE);
}

// Lists the operands that an instruction hands on, unless it puts a function in a variable.
static void list_handed(Lender *lender, const IrFunction *function, const Aliases *aliases,
                        const IrValue *user, Indexes *handed) {
    if (only_computes(user) || user->op == IR_BRANCH || user->op == IR_LOAD)
        return;
    if (user->op == IR_MOVE)
        lender->is_passed_on[global_at(aliases, user->operands[1])] = true;
    for (uint32_t i = user->op == IR_CALL; i < user->operand_count; i++) {
        const IrValue *value = ir_value(function, user->operands[i]);
        if (user->op == IR_STORE && value->op == IR_ADDRESS)
            hold(lender, global_at(aliases, user->operands[0]), value->address);
        else
            VECTOR_PUSH(lender->arena, handed, user->operands[i]);
    }
}

static void survey_function(Lender *lender, const IrFunction *function, const Aliases *aliases) {
    Indexes handed = {0};
    bool *is_seen = ARENA_ARRAY(lender->arena, bool, function->values.count);
    FOR_CODE (id, function)
        list_handed(lender, function, aliases, ir_value(function, *id), &handed);
    while (handed.count) {
        ValueId id = handed.at[--handed.count];
        const IrValue *value = ir_value(function, id);
        if (is_seen[id])
            continue;
        is_seen[id] = true;
        if (value->op == IR_ADDRESS)
            hold(lender, NO_GLOBAL, value->address);
        else if (value->op == IR_LOAD)
            lender->is_passed_on[global_at(aliases, value->operands[0])] = true;
        else if (only_computes(value) && !ir_is(value, IR_IS_COMPARISON))
            append_members(lender->arena, &handed,
                           (Members){value->operands, value->operand_count});
    }
    VECTOR_RELEASE(lender->arena, &handed);
    ARENA_RELEASE(lender->arena, is_seen, function->values.count);
}

Indexes list_lent_functions(Arena *arena, const Compilation *compilation, Aliases *const *aliases) {
    Lender lender = {arena, compilation,
                     .is_passed_on = ARENA_ARRAY(arena, bool, compilation->globals.count)};
    Indexes lent = {0};
    FOR_FUNCTIONS (id, compilation) {
        const Function *function = function_at(compilation, id);
        if (function->is_pointed_at)
            VECTOR_PUSH(arena, &lent, id);
        survey_function(&lender, function->ir, aliases[id]);
    }
    for (GlobalId id = 1; id < compilation->globals.count; id++)
        FOR_EACH (item,
                  &compilation->link->program.units.at[compilation->globals.at[id].unit].items)
            hold(&lender, id, item->operand);
    FOR_EACH (pair, &lender.held)
        if (function_at(compilation, pair->member)->is_address_taken &&
            (!pair->group || lender.is_passed_on[pair->group] ||
             compilation->globals.at[pair->group].escapes))
            VECTOR_PUSH(arena, &lent, pair->member);
    sort_distinct(&lent);
    return lent;
}
