// Makes one function of several that call one another, or of one that calls itself. No value is
// live across those calls any more, so each can become a jump, with its arguments and its result
// in slots. The caller notes in its frame which of the callee's *ways back* to take.
#include "ld65x/compile/whole/frames.h"
#include "ld65x/compile/whole/graft.h"

#include <sys/param.h>

typedef struct {
    FunctionId id;
    const IrFunction *ir;
    bool is_entry;            // it is called from outside the group
    uint32_t first_parameter; // of the merged function, if so
    SlotId first_argument, result;
    BlockId start, end;
    Indexes ways_back; // BlockIds; for an entry the first leaves the merged function
} Member;

typedef struct {
    const Recursion *recursion;
    IrFunction *host;
    Frame frame;
    VECTOR(Member) members; // by rising id
    uint32_t entry_count;
    const IrFunction *first_entry;
    SlotId bottom; // where there is just one call: the pointer as it was at first
} Merger;

static ValueId slot_address(const Merger *merger, SlotId slot) {
    return ir_slot_address(merger->host, slot, 0, PART_WHOLE);
}

static ValueId load_slot(const Merger *merger, IrBuilder *builder, SlotId slot) {
    return IR_BUILD(builder, IR_LOAD, merger->host->slots.at[slot].size,
                    slot_address(merger, slot));
}

static void store_slot(const Merger *merger, IrBuilder *builder, SlotId slot, ValueId value) {
    IR_BUILD(builder, IR_STORE, 0, slot_address(merger, slot), value);
}

static SlotId new_slot(const Merger *merger, const char *name, unsigned size) {
    return ir_new_slot(merger->host, (IrSlot){name, merger->host->where, .size = size});
}

static Member *member_of(const Merger *merger, FunctionId id) {
    uint32_t index = 0;
    BISECT(index, merger->members.count, merger->members.at[index].id < id);
    return index < merger->members.count && merger->members.at[index].id == id
               ? &merger->members.at[index]
               : NULL;
}

static void list_members(Merger *merger, Members group, const Sites *calls) {
    const Recursion *recursion = merger->recursion;
    uint32_t inner_calls = 0;
    FOR_EACH (id, &group) {
        const Function *function = function_at(recursion->compilation, *id);
        Member member = {*id, function->ir, .is_entry = has_unseen_callers(function)};
        FOR_EACH (site, &calls[*id]) {
            bool is_inner = is_merged_call(recursion, site->function, *id);
            inner_calls += is_inner;
            member.is_entry |= !is_inner;
        }
        if (!merger->entry_count)
            merger->first_entry = member.ir;
        merger->entry_count += member.is_entry;
        merger->frame.is_public |= recursion->frames[*id].is_public;
        merger->frame.reenters_by_call |= recursion->frames[*id].reenters_by_call;
        VECTOR_PUSH(recursion->arena, &merger->members, member);
    }
    merger->bottom = inner_calls == 1 && !merger->frame.reenters_by_call;
}

// With several entries, its first parameter says which is meant, and it has those of all.
static void make_host(Merger *merger) {
    const IrFunction *first = merger->first_entry;
    IrFunction *host = ir_new_function(first->arena, first->symbol, first->where);
    host->level = first->level;
    host->cpu = first->cpu;
    host->flags = FUNCTION_KEEPS_FREQUENCIES;
    if (merger->entry_count > 1)
        VECTOR_PUSH(host->arena, &host->parameters, (IrParameter){"(entry)", 1});
    FOR_EACH (member, &merger->members) {
        const IrFunction *ir = member->ir;
        if (!member->is_entry)
            continue;
        member->first_parameter = host->parameters.count;
        FOR_EACH (parameter, &ir->parameters)
            VECTOR_PUSH(host->arena, &host->parameters, *parameter);
        host->result_width = MAX(host->result_width, ir->result_width);
    }
    merger->host = host;
}

static void copy_member(const Merger *merger, Member *member) {
    Arena *arena = merger->recursion->arena;
    IrFunction *host = merger->host;
    const IrFunction *ir = member->ir;
    IrBuilder builder = start_block(host, 1, ir->where);
    member->start = builder.block;
    member->end = ir_new_block(host);
    member->first_argument = host->slots.count;
    ValueId *arguments = ARENA_ARRAY(arena, ValueId, ir->parameters.count + 1);
    for (uint32_t i = 0; i < ir->parameters.count; i++)
        arguments[i] =
            load_slot(merger, &builder,
                      new_slot(merger, ir->parameters.at[i].name, ir->parameters.at[i].width));
    member->result = ir->result_width ? new_slot(merger, "", ir->result_width) : NO_SLOT;
    SlotId *slots = ARENA_ARRAY(arena, SlotId, ir->slots.count);
    slots[merger->recursion->frames[member->id].pointer] = merger->frame.pointer;
    Graft copy = graft(arena, host, ir, arguments, slots, 1);
    build_jump(&builder, copy.entry);
    FOR_EACH (id, &copy.returns) {
        IrValue last = *ir_value(host, *id);
        builder = reopen_block(host, last.block);
        if (member->result)
            store_slot(merger, &builder, member->result, last.operands[0]);
        build_jump(&builder, member->end);
    }
}

static void enter_member(const Merger *merger, IrBuilder *builder, Member *member,
                         const ValueId *arguments, BlockId way_back) {
    if (!merger->bottom)
        access_frame(merger->recursion, builder, &merger->frame, 0, 1,
                     ir_constant(merger->host, 1, member->ways_back.count));
    VECTOR_PUSH(merger->recursion->arena, &member->ways_back, way_back);
    for (uint32_t i = 0; i < member->ir->parameters.count; i++)
        store_slot(merger, builder, member->first_argument + i, arguments[i]);
    build_jump(builder, member->start);
}

// Goes to the one of these blocks that a byte selects, where `first` stands for the first.
static void select_block(IrBuilder builder, ValueId byte, uint32_t first, Members blocks) {
    IrFunction *function = builder.function;
    while (blocks.count > 1) {
        uint32_t half = blocks.count / 2;
        ir_block(function, builder.block)->frequency = 1;
        IrBuilder lower = start_block(function, 0.5F, builder.where);
        IrBuilder upper = start_block(function, 0.5F, builder.where);
        ValueId bound = ir_constant(function, 1, first + half);
        build_branch(&builder,
                     first + half == 1 ? byte : IR_BUILD(&builder, IR_NOT_LESS, 1, byte, bound),
                     upper.block, lower.block);
        select_block(lower, byte, first, (Members){blocks.at, half});
        blocks = (Members){blocks.at + half, blocks.count - half};
        first += half;
        builder = upper;
    }
    build_jump(&builder, blocks.at[0]);
}

// A byte of the stack stands for the frame of the first caller.
static void add_entries(Merger *merger) {
    static const float ONCE = 0.05F;
    const Recursion *recursion = merger->recursion;
    IrFunction *host = merger->host;
    IrBuilder builder = {host, ENTRY_BLOCK, host->where};
    ir_block(host, ENTRY_BLOCK)->frequency = ONCE;
    fetch_pointer(recursion, &builder, &merger->frame);
    if (merger->bottom)
        store_slot(merger, &builder, merger->bottom, load_pointer(&builder, &merger->frame));
    else
        take_stack(recursion, &builder, &merger->frame, 1);
    ValueId *parameters = ARENA_ARRAY(recursion->arena, ValueId, host->parameters.count + 1);
    for (uint32_t i = 0; i < host->parameters.count; i++)
        parameters[i] = ir_parameter(host, i);
    BlockId *entries = ARENA_ARRAY(recursion->arena, BlockId, merger->entry_count);
    uint32_t count = 0;
    FOR_EACH (member, &merger->members) {
        if (!member->is_entry)
            continue;
        IrBuilder in = start_block(host, ONCE, member->ir->where);
        IrBuilder out = start_block(host, ONCE, member->ir->where);
        entries[count++] = in.block;
        enter_member(merger, &in, member, parameters + member->first_parameter, out.block);
        if (!merger->bottom)
            release_stack(recursion, &out, &merger->frame, 1);
        ValueId result = NO_VALUE;
        if (member->result)
            result = build_resize(&out, load_slot(merger, &out, member->result), host->result_width,
                                  false);
        else if (host->result_width)
            result = ir_undefined(host, host->result_width);
        ir_add(&out, IR_RETURN, 0, &result, result != NO_VALUE);
    }
    select_block(builder, parameters[0], 0, (Members){entries, count});
}

static void turn_calls_into_jumps(const Merger *merger) {
    IrFunction *host = merger->host;
    for (ValueId id = host->values.count; id-- > 1;) {
        IrValue call = *ir_value(host, id);
        Member *callee =
            call.op != IR_CALL
                ? NULL
                : member_of(merger, direct_callee(merger->recursion->compilation, host, &call));
        if (!callee)
            continue;
        BlockId rest = cut_at(host, id);
        IrBuilder builder = {host, call.block, call.where};
        IrBuilder back = start_block(host, ir_block(host, rest)->frequency, call.where);
        enter_member(merger, &builder, callee, call.operands + 1, back.block);
        if (call.width)
            ir_replace(host, id, load_slot(merger, &back, callee->result));
        build_jump(&back, rest);
    }
}

static void add_returns(const Merger *merger, const Member *member) {
    IrBuilder builder = {merger->host, member->end, member->ir->where};
    const Indexes *ways = &member->ways_back;
    if (merger->bottom) {
        ValueId top = load_pointer(&builder, &merger->frame);
        ValueId bottom = load_slot(merger, &builder, merger->bottom);
        build_branch(&builder, IR_BUILD(&builder, IR_EQUAL, 1, top, bottom), ways->at[0],
                     ways->at[1]);
    } else {
        ValueId way = access_frame(merger->recursion, &builder, &merger->frame, 0, 1, NO_VALUE);
        select_block(builder, way, 0, (Members){ways->at, ways->count});
    }
}

static IrFunction *make_wrapper(const Merger *merger, const Member *member, uint32_t number) {
    const IrFunction *host = merger->host, *old = member->ir;
    IrFunction *wrapper = ir_new_function(old->arena, old->symbol, old->where);
    wrapper->parameters = old->parameters;
    wrapper->result_width = old->result_width;
    wrapper->level = old->level;
    wrapper->cpu = old->cpu;
    IrBuilder builder = {wrapper, ENTRY_BLOCK, old->where};
    ValueId result =
        IR_BUILD(&builder, IR_CALL, old->result_width ? host->result_width : 0,
                 ir_address(wrapper, POINTER_WIDTH, (Operand){.symbol = host->symbol}));
    ir_add_operand(wrapper, result, ir_constant(wrapper, 1, number));
    for (uint32_t i = 1; i < host->parameters.count; i++) {
        uint32_t own = i - member->first_parameter;
        ir_add_operand(wrapper, result,
                       own < old->parameters.count
                           ? ir_parameter(wrapper, own)
                           : ir_undefined(wrapper, host->parameters.at[i].width));
    }
    result = build_resize(&builder, result, old->result_width, false);
    ir_add(&builder, IR_RETURN, 0, &result, old->result_width > 0);
    return wrapper;
}

static void install(const Merger *merger) {
    Compilation *compilation = merger->recursion->compilation;
    if (merger->entry_count > 1) {
        Function like =
            *function_at(compilation, function_named(compilation, merger->host->symbol));
        const char *name = arena_format(compilation->arena, "%s.(cycle)", like.name);
        FunctionId id = add_function(compilation, merger->host, name);
        function_at(compilation, id)->frequency = like.frequency;
    }
    uint32_t number = 0;
    FOR_EACH (member, &merger->members)
        function_at(compilation, member->id)->ir = !member->is_entry ? NULL
                                                   : merger->entry_count == 1
                                                       ? merger->host
                                                       : make_wrapper(merger, member, number++);
}

IrFunction *merge_group(const Recursion *recursion, Members group, const Sites *calls) {
    Merger merger = {recursion,
                     .first_entry = function_at(recursion->compilation, group.at[0])->ir};
    list_members(&merger, group, calls);
    make_host(&merger);
    merger.frame.pointer = new_slot(&merger, "(frame)", POINTER_WIDTH);
    if (merger.bottom)
        merger.bottom = new_slot(&merger, "(first frame)", POINTER_WIDTH);
    FOR_EACH (member, &merger.members)
        copy_member(&merger, member);
    add_entries(&merger);
    turn_calls_into_jumps(&merger);
    FOR_EACH (member, &merger.members)
        add_returns(&merger, member);
    ir_tidy(merger.host);
    install(&merger);
    return merger.host;
}
