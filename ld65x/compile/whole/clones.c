// A function gets a clone for those calls that pass the same constant addresses, since an access by
// `table,x` is faster than one through a pointer. The next round puts the constants in.
#include "ld65x/compile/whole/improve.h"

enum {
    LARGEST_CLONE = 600, // values
    MOST_KINDS = 8,      // of calls, for one function
};

// Calls that pass the same addresses.
typedef struct {
    Sites sites;
    float worth, bytes;
} Kind;

static const IrValue *argument_at(const Compilation *compilation, Site site, uint32_t index) {
    const IrFunction *caller = function_at(compilation, site.function)->ir;
    return ir_value(caller, ir_value(caller, site.value)->operands[index + 1]);
}

static bool pass_the_same(const Compilation *compilation, Site a, Site b, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const IrValue *one = argument_at(compilation, a, i),
                      *other = argument_at(compilation, b, i);
        if ((one->op == IR_ADDRESS || other->op == IR_ADDRESS) &&
            (one->op != other->op || !operands_are_equal(one->address, other->address)))
            return false;
    }
    return true;
}

// The cost with only the addresses known, since the other arguments may differ.
static Cost cost_with_addresses(const Program *program, const IrFunction *callee, Site site) {
    const IrFunction *caller = function_at(program->compilation, site.function)->ir;
    IrValue call = ir_copy_of(program->arena, ir_value(caller, site.value));
    for (uint32_t i = 1; i < call.operand_count; i++)
        if (ir_value(caller, call.operands[i])->op != IR_ADDRESS)
            call.operands[i] = NO_VALUE;
    return cost_of_body(program->arena, callee, caller, &call);
}

static void weigh(const Program *program, const IrFunction *callee, Cost general, Kind *kind) {
    Cost special = cost_with_addresses(program, callee, kind->sites.at[0]);
    Function all = *function_at(program->compilation, kind->sites.at[0].function);
    all.frequency = 0;
    FOR_EACH (site, &kind->sites) {
        const Function *caller = function_at(program->compilation, site->function);
        BlockId block = ir_value(caller->ir, site->value)->block;
        all.frequency += caller->frequency * ir_block(caller->ir, block)->frequency;
    }
    kind->bytes = special.bytes;
    kind->worth = worth_of_saving(&all, 1, general.cycles, special.cycles);
}

static void make_clone(Program *program, FunctionId id, const Kind *kind) {
    Compilation *compilation = program->compilation;
    Function original = *function_at(compilation, id);
    IrFunction *copy = ir_clone_function(original.ir->arena, original.ir);
    const char *suffix = "clone";
    for (uint32_t i = copy->parameters.count; i-- > 0;) {
        const IrValue *argument = argument_at(compilation, kind->sites.at[0], i);
        const Symbol *label = &compilation->link->program.symbols
                                   .at[argument->op == IR_ADDRESS ? argument->address.symbol : 0];
        suffix = argument->op == IR_ADDRESS && *label->name ? label->name : suffix;
    }
    FunctionId clone = add_function(compilation, copy,
                                    arena_format(program->arena, "%s.(%s)", original.name, suffix));
    function_at(compilation, clone)->parameter_ranges = original.parameter_ranges;
    function_at(compilation, clone)->result_range = original.result_range;
    FOR_EACH (site, &kind->sites) {
        IrFunction *caller = function_at(compilation, site->function)->ir;
        ValueId address = ir_address(caller, POINTER_WIDTH, (Operand){.symbol = copy->symbol});
        ir_value(caller, site->value)->operands[0] = address;
    }
}

static bool clone_function(Program *program, FunctionId id, const Sites *sites) {
    const Compilation *compilation = program->compilation;
    const IrFunction *callee = function_at(compilation, id)->ir;
    bool has_others = has_unseen_callers(function_at(compilation, id));
    VECTOR(Kind) kinds = {0};
    FOR_EACH (site, sites) {
        const IrFunction *caller = function_at(compilation, site->function)->ir;
        if (!call_suits(caller, ir_value(caller, site->value), callee))
            return false;
        uint32_t index = 0;
        while (index < kinds.count && !pass_the_same(compilation, kinds.at[index].sites.at[0],
                                                     *site, callee->parameters.count))
            index++;
        if (index == MOST_KINDS) {
            has_others = true;
            continue;
        }
        if (index == kinds.count)
            VECTOR_PUSH(program->arena, &kinds, (Kind){0});
        VECTOR_PUSH(program->arena, &kinds.at[index].sites, *site);
    }
    uint32_t left = kinds.count + has_others;
    Cost general = left > 1 ? cost_of_body(program->arena, callee, NULL, NULL) : (Cost){0};
    FOR_EACH (kind, &kinds) {
        if (left == 1)
            break;
        weigh(program, callee, general, kind);
        if (spend(program, kind->bytes, kind->worth)) {
            make_clone(program, id, kind);
            left--;
        }
    }
    return left < kinds.count + has_others;
}

bool clone_functions(Program *program) {
    Compilation *compilation = program->compilation;
    const Sites *sites = find_call_sites(program->arena, compilation);
    bool has_changed = false;
    FOR_EACH (id, &compilation->order) {
        const Function *function = function_at(compilation, *id);
        if (function->ir && function->ir->level == LEVEL_SPEED && !function->cycle &&
            function->ir->values.count <= LARGEST_CLONE &&
            !(function->ir->flags & FUNCTION_NOINLINE) && may_share_code(compilation, *id, *id))
            has_changed |= clone_function(program, *id, &sites[*id]);
    }
    return has_changed;
}
