// Two passes. The first gives each item a mark, which says whether a block starts or ends there and
// what the item does. The second numbers the blocks and sums up the marks of each. Both visit every
// item of the program, so they avoid branches that the CPU would often mispredict.
#include "common/flow.h"

#include "common/inlining.h"

enum {
    STARTS_BLOCK = 1,
    ENDS_BLOCK = 2,
    HAS_NAME = 4,
    IS_INTRICATE = 8,
    HAS_RTS = 16,
    HAS_INSTRUCTION = 32,
    IS_ENTRY = 64,
    SETS_STACK = 128,
    CHANGES_SHIFT = 8,
};

// What an item means for its block: those flags, and above them the registers that it writes.
typedef uint16_t Mark;

typedef struct {
    Blocks *blocks;
    Mark *marks; // by slot
    Mark of_instruction[INSTRUCTION_ID_COUNT];
} Splitter;

Operand transfer_operand(const Unit *unit, uint32_t item) {
    bool has_displacement =
        item + 1 < unit->items.count && unit->items.at[item + 1].kind == ITEM_DISPLACEMENT;
    return unit->items.at[item + has_displacement].operand;
}

Skip find_skip(const Unit *unit, uint32_t item) {
    const Item *byte = &unit->items.at[item], *end = unit->items.at + unit->items.count;
    if (byte->size != 1 || byte->flags & ITEM_OTHER_CODE || byte + 1 == end ||
        byte[1].kind != ITEM_INSTRUCTION ||
        (byte->kind != ITEM_BYTES && (byte->kind != ITEM_VALUE || byte->operand.symbol)))
        return (Skip){0};
    uint8_t opcode =
        byte->kind == ITEM_BYTES ? unit->bytes.at[byte->first_byte] : (uint8_t)byte->operand.addend;
    const Instruction *instruction = &INSTRUCTIONS[opcode | (byte[1].instruction & CMOS_PAGE)];
    if (instruction->size < 2 || instruction->flow != FLOW_NEXT ||
        instruction->access & ACCESS_WRITE || mode_reads_pointer(instruction->mode))
        return (Skip){0};
    uint32_t size = 1;
    const Item *next = byte + 1;
    for (; size < instruction->size && next < end && next->kind == ITEM_INSTRUCTION; next++)
        size += next->size;
    return size == instruction->size ? (Skip){instruction, unit_index_of(unit, next)} : (Skip){0};
}

static bool is_code(const Item *item) {
    return item_is_instruction(item) || item->kind == ITEM_DISPLACEMENT ||
           item_pads_with_nops(item);
}

// cli ends a block because interrupts may occur after it, and txs because the stack is then
// another.
static Mark instruction_mark(const Instruction *instruction) {
    Flow flow = instruction->flow;
    bool sets_stack = instruction->mnemonic == OP_TXS;
    bool ends = instruction->mode != MODE_ZP_RELATIVE &&
                (flow != FLOW_NEXT || instruction->mnemonic == OP_CLI || sets_stack);
    bool is_intricate = instruction->pushes || sets_stack || instruction->mnemonic == OP_TSX ||
                        flow == FLOW_RETURN_FROM_INTERRUPT;
    return (Mark)(instruction->writes << CHANGES_SHIFT | HAS_INSTRUCTION | (ends ? ENDS_BLOCK : 0) |
                  (is_intricate ? IS_INTRICATE : 0) | (sets_stack ? SETS_STACK : 0) |
                  (flow == FLOW_RETURN ? HAS_RTS : 0));
}

OUT_OF_LINE static Mark item_mark(const Splitter *splitter, const Item *item) {
    if (item->kind == ITEM_ENTRY || item->kind == ITEM_UNREACHABLE)
        return STARTS_BLOCK | ENDS_BLOCK | (item->kind == ITEM_ENTRY ? IS_ENTRY : 0);
    if (item->kind == ITEM_DISPLACEMENT)
        return ENDS_BLOCK;
    if (!item_is_instruction(item))
        return item->kind == ITEM_STACK_FIX ? IS_INTRICATE : 0;
    return splitter->of_instruction[item->instruction] |
           (item_is_generated_later(item) ? IS_INTRICATE : 0) |
           (item->kind == ITEM_PROLOGUE || item_has_formula(item) || item_switches_bank(item)
                ? ENDS_BLOCK
                : 0);
}

// An operand such as `*+4` or `table+2` may be jumped to, so a block starts where it points. One
// starts a byte further on too, as an address that is pushed for rts is one less than its target.
OUT_OF_LINE static void mark_computed_target(const Blocks *blocks, Mark *marks, const Item *item) {
    const Symbol *label = &blocks->object->symbols.at[item->operand.symbol];
    if (label->kind != SYMBOL_LABEL || !blocks_cover(blocks, label->unit) ||
        (item_is_instruction(item) && INSTRUCTIONS[item->instruction].access != ACCESS_NONE))
        return;
    const Unit *unit = &blocks->object->units.at[label->unit];
    for (int64_t further = 0; further <= 1; further++) {
        Landing landing =
            find_landing(unit, label->unit, label->item, item->operand.addend + further);
        if (landing.unit && landing.skew == 0)
            marks[slot_of(blocks, landing.unit, landing.item)] |= STARTS_BLOCK;
    }
}

// One test in place of two, each of which would often be mispredicted.
static bool has_symbol_and_addend(Operand operand) {
    return (int64_t)operand.symbol * operand.addend != 0;
}

OUT_OF_LINE static void mark_items(const Splitter *splitter, UnitId id) {
    const Blocks *blocks = splitter->blocks;
    const Items items = blocks->object->units.at[id].items;
    Mark *own = splitter->marks + blocks->first_slot[id];
    own[0] |= STARTS_BLOCK;
    own[items.count] |= STARTS_BLOCK;
    bool in_code = false;
    uint32_t after_last = 0; // notes go with what follows them
    for (uint32_t i = 0; i < items.count; i++) {
        const Item *item = &items.at[i];
        if (item->kind == ITEM_INSTRUCTION && in_code) {
            own[i] |= splitter->of_instruction[item->instruction];
        } else {
            own[i] |= item_mark(splitter, item);
            if (item_is_note(item))
                continue;
            if (in_code && item->size == 1) // without a skip, this marks the first item again
                own[find_skip(&blocks->object->units.at[id], i).landing] |= STARTS_BLOCK;
            if (is_code(item) != in_code)
                own[after_last] |= STARTS_BLOCK;
            in_code = is_code(item);
        }
        after_last = i + 1;
        if (has_symbol_and_addend(item->operand))
            mark_computed_target(blocks, splitter->marks, item);
    }
}

static void mark_labels_and_procs(const Blocks *blocks, Mark *marks) {
    FOR_EACH (symbol, &blocks->object->symbols)
        if (symbol->kind == SYMBOL_LABEL && blocks_cover(blocks, symbol->unit))
            marks[slot_of(blocks, symbol->unit, symbol->item)] |=
                symbol->name[0] || symbol->flags & SYMBOL_STRUCTURAL ? STARTS_BLOCK | HAS_NAME
                                                                     : STARTS_BLOCK;
    FOR_EACH (proc, &blocks->object->procs)
        if (blocks_cover(blocks, proc->unit))
            marks[slot_of(blocks, proc->unit, proc->end_item)] |= STARTS_BLOCK;
}

// The marks mostly tell the kind, which saves going through the items again.
static BlockKind kind_at(const Unit *unit, uint32_t first, uint32_t marks) {
    if (marks & (HAS_INSTRUCTION | IS_ENTRY))
        return marks & IS_ENTRY ? BLOCK_ENTRY : BLOCK_CODE;
    for (uint32_t i = first; i < unit->items.count; i++) {
        const Item *item = &unit->items.at[i];
        if (item->kind == ITEM_ENTRY)
            return BLOCK_CODE;
        if (item->kind == ITEM_UNREACHABLE)
            return BLOCK_STOP;
        if (!item_is_note(item))
            return is_code(item) ? BLOCK_CODE : BLOCK_DATA;
    }
    return BLOCK_END;
}

// 0 or 1, without a branch.
static uint32_t starts_block(const Mark *mark) {
    return (mark[0] & STARTS_BLOCK) | (mark[-1] & ENDS_BLOCK) / ENDS_BLOCK;
}

// What is known so far of a block.
typedef struct {
    uint32_t end;
    uint32_t marks;
} Sum;

// Gives the unit's items the blocks after `last`, and returns the last of those.
static BlockId sum_up_unit(const Splitter *splitter, UnitId id, BlockId last, Sum *sums) {
    const Blocks *blocks = splitter->blocks;
    const Mark *marks = splitter->marks + blocks->first_slot[id];
    BlockId *block_of_item = blocks->block_of_slot + blocks->first_slot[id];
    uint32_t count = blocks->object->units.at[id].items.count, sum = 0;
    for (size_t i = 0; i <= count; i++) {
        uint32_t starts = starts_block(marks + i);
        last += starts;
        sum = (sum & (starts - 1)) | marks[i];
        block_of_item[i] = last;
        sums[last] = (Sum){(uint32_t)i + 1, sum};
    }
    sums[last].end = count;
    return last;
}

// Field by field: a compound literal would be built on the stack, and stall when it is copied.
static void fill_block(Block *block, const Unit *unit, UnitId id, uint32_t first, Sum sum) {
    block->unit = id;
    block->first = first;
    block->end = sum.end;
    block->kind = (uint8_t)kind_at(unit, first, sum.marks);
    block->named = sum.marks & HAS_NAME;
    block->is_intricate = sum.marks & IS_INTRICATE;
    block->has_rts = sum.marks & HAS_RTS;
    block->sets_stack = sum.marks & SETS_STACK;
    block->changes = (RegisterSet)(sum.marks >> CHANGES_SHIFT);
}

static void split_units(const Splitter *splitter, Arena *arena) {
    Blocks *blocks = splitter->blocks;
    blocks->block_of_slot = ARENA_ARRAY(arena, BlockId, blocks->slot_count);
    uint32_t count = 1;
    for (size_t slot = 1; slot < blocks->slot_count; slot++)
        count += starts_block(splitter->marks + slot);
    blocks->blocks.count = blocks->blocks.capacity = count;
    Block *all = blocks->blocks.at = ARENA_ARRAY(arena, Block, count);
    all[NO_BLOCK].kind = BLOCK_STOP;
    Sum *sums = ARENA_ARRAY(arena, Sum, count);
    BlockId done = NO_BLOCK;
    for (UnitId id = 1; id < blocks->object->units.count; id++) {
        BlockId last = blocks_cover(blocks, id) ? sum_up_unit(splitter, id, done, sums) : done;
        for (uint32_t first = 0; done < last; first = sums[done].end) {
            done++;
            fill_block(&all[done], &blocks->object->units.at[id], id, first, sums[done]);
        }
    }
    ARENA_RELEASE(arena, sums, count);
}

// Inner procs come later in the table, so they win.
static void assign_procs(Blocks *blocks, Arena *arena) {
    blocks->first_of_proc = ARENA_ARRAY(arena, BlockId, blocks->object->procs.count);
    for (ProcId id = 1; id < blocks->object->procs.count; id++) {
        const Proc *proc = &blocks->object->procs.at[id];
        if (!blocks_cover(blocks, proc->unit))
            continue;
        BlockId end = block_of(blocks, proc->unit, proc->end_item);
        blocks->first_of_proc[id] = block_of(blocks, proc->unit, proc->first_item);
        for (BlockId block = blocks->first_of_proc[id]; block < end; block++)
            blocks->blocks.at[block].proc = id;
    }
}

void blocks_build(Blocks *blocks, Arena *arena, const Object *object, const bool *wanted) {
    *blocks = (Blocks){.object = object, .slot_count = 1};
    blocks->first_slot = ARENA_ARRAY(arena, uint32_t, object->units.count);
    for (UnitId id = 1; id < object->units.count; id++) {
        if (!wanted[id])
            continue;
        blocks->first_slot[id] = blocks->slot_count;
        blocks->slot_count += object->units.at[id].items.count + 1;
    }
    Splitter splitter = {blocks, ARENA_ARRAY(arena, Mark, blocks->slot_count), {0}};
    for (size_t id = 0; id < INSTRUCTION_ID_COUNT; id++)
        splitter.of_instruction[id] = instruction_mark(&INSTRUCTIONS[id]);
    mark_labels_and_procs(blocks, splitter.marks);
    for (UnitId id = 1; id < object->units.count; id++)
        if (wanted[id])
            mark_items(&splitter, id);
    split_units(&splitter, arena);
    ARENA_RELEASE(arena, splitter.marks, blocks->slot_count);
    assign_procs(blocks, arena);
}

bool can_run_off(const Unit *unit) {
    for (uint32_t i = unit->items.count; i-- > 0;) {
        const Item *item = &unit->items.at[i];
        if (item->kind == ITEM_UNREACHABLE)
            return false;
        if (item_is_note(item) || item->kind == ITEM_ALIGN)
            continue;
        if (!item_is_instruction(item))
            return item->kind == ITEM_DISPLACEMENT;
        Flow flow = INSTRUCTIONS[item->instruction].flow;
        return flow == FLOW_NEXT || flow == FLOW_BRANCH || flow == FLOW_CALL;
    }
    return false;
}
