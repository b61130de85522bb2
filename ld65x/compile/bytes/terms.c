// A sum of many elements, such as of a cell's neighbours, takes them index by index. Each index is
// then loaded once.
#include "ld65x/compile/bytes/splitter.h"
#include "ld65x/compile/ssa/patterns.h"

enum {
    FEWEST_LINKS = 3,
    MOST_LINKS = 16,
};

// Operations of one kind, of which each has the one before as its first operand. Last first.
typedef struct {
    ValueId links[MOST_LINKS], terms[MOST_LINKS], indexes[MOST_LINKS];
    uint32_t count;
} Chain;

// Of a load that nothing else needs; or NO_VALUE.
static ValueId index_of_term(const IrFunction *function, const uint32_t *uses, ValueId term,
                             BlockId block) {
    if (op_of(function, term) == IR_EXTEND && uses[term] == 1)
        term = operand_of(function, term, 0);
    const IrValue *load = ir_value(function, term);
    if (load->op != IR_LOAD || load->block != block || uses[term] > 1 ||
        op_of(function, load->operands[0]) != IR_ADD)
        return NO_VALUE;
    ValueId offset = operand_of(function, load->operands[0], 1);
    return op_of(function, offset) == IR_EXTEND ? operand_of(function, offset, 0) : NO_VALUE;
}

static Chain chain_ending_in(const IrFunction *function, const uint32_t *uses, ValueId id) {
    const IrValue *last = ir_value(function, id);
    Chain chain = {.count = 0};
    for (const IrValue *link = last; chain.count < MOST_LINKS; link = ir_value(function, id)) {
        if (link->op != last->op || link->block != last->block || (link != last && uses[id] > 1))
            break;
        ValueId index = index_of_term(function, uses, link->operands[1], last->block);
        if (!index)
            break;
        chain.links[chain.count] = id;
        chain.terms[chain.count] = link->operands[1];
        chain.indexes[chain.count++] = index;
        id = link->operands[0];
    }
    return chain;
}

static void take_terms(IrFunction *function, Chain *chain, ValueId index, uint32_t *links_left) {
    for (uint32_t i = chain->count; index && i-- > 0;) {
        if (chain->indexes[i] == index) {
            ir_value(function, chain->links[--*links_left])->operands[1] = chain->terms[i];
            chain->indexes[i] = NO_VALUE;
        }
    }
}

// All the links move down to the last, past the terms that they may now have.
static bool gather_links(IrFunction *function, const Chain *chain, Indexes *code, uint32_t last) {
    uint32_t first = last;
    for (; code->at[first] != chain->links[chain->count - 1]; first--)
        if (last - first > 8 * MOST_LINKS ||
            ir_is(ir_value(function, code->at[first]), IR_WRITES_MEMORY))
            return false;
    uint32_t kept = first;
    for (uint32_t i = first, next = chain->count; i <= last; i++) {
        if (code->at[i] == chain->links[next - 1])
            next--;
        else
            code->at[kept++] = code->at[i];
    }
    for (uint32_t i = chain->count; i-- > 0;)
        code->at[kept++] = chain->links[i];
    return true;
}

static bool returns_to_an_index(const Chain *chain) {
    for (uint32_t i = 2; i < chain->count; i++)
        for (uint32_t k = 0; k + 1 < i && chain->indexes[i] != chain->indexes[i - 1]; k++)
            if (chain->indexes[k] == chain->indexes[i])
                return true;
    return false;
}

void order_terms(Arena *arena, IrFunction *function) {
    const uint32_t *uses = ir_count_uses(arena, function);
    FOR_EACH (block, &function->blocks) {
        for (uint32_t i = block->code.count; i-- > 0;) {
            IrOp op = op_of(function, block->code.at[i]);
            if (op != IR_ADD && op != IR_AND && op != IR_OR && op != IR_XOR)
                continue;
            Chain chain = chain_ending_in(function, uses, block->code.at[i]);
            if (chain.count < FEWEST_LINKS || !returns_to_an_index(&chain) ||
                !gather_links(function, &chain, &block->code, i))
                continue;
            uint32_t left = chain.count;
            ValueId start = operand_of(function, chain.links[left - 1], 0);
            take_terms(function, &chain,
                       index_of_term(function, uses, start, ir_value(function, start)->block),
                       &left);
            for (uint32_t k = chain.count; k-- > 0;)
                take_terms(function, &chain, chain.indexes[k], &left);
        }
    }
}
