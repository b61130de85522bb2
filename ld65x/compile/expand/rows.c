#include "ld65x/compile/expand/rows.h"

enum {
    MOST_TERMS = 6
};

typedef struct {
    bool has_other_use; // it leads to more than sums that are addresses in known objects
    bool is_bounded;
    int64_t least, most; // of a product's first operand, over all the accesses that use it
    ValueId sums[MOST_ROWS];
    uint32_t sum_count, use_count;
} Use;

struct Rows {
    const Compilation *compilation;
    const IrFunction *function;
    const Ranges *ranges;
    Use *uses; // by ValueId
};

typedef struct {
    ValueId at[MOST_TERMS];
    unsigned count;
    int64_t offset, size; // where the sum of the constants lies in the object, and that's size
} Terms;

int32_t stride_of(const IrFunction *function, const IrValue *value) {
    if ((value->op != IR_MULTIPLY && value->op != IR_SHIFT_LEFT) || value->width != POINTER_WIDTH)
        return 0;
    const IrValue *by = ir_value(function, value->operands[1]);
    if (by->op != IR_CONSTANT || by->number > (value->op == IR_MULTIPLY ? INT16_MAX : 14))
        return 0;
    return value->op == IR_MULTIPLY ? (int32_t)by->number : 1 << by->number;
}

// False if there are too many, or two objects.
static bool add_terms(const Rows *rows, ValueId id, unsigned depth, Terms *terms) {
    const IrValue *value = ir_value(rows->function, id);
    if (value->op == IR_ADD)
        return depth < MOST_TERMS && add_terms(rows, value->operands[0], depth + 1, terms) &&
               add_terms(rows, value->operands[1], depth + 1, terms);
    if (value->op != IR_ADDRESS && value->op != IR_SLOT) {
        if (terms->count == MOST_TERMS)
            return false;
        terms->at[terms->count++] = id;
        return true;
    }
    if (terms->size || value->address.part != PART_WHOLE)
        return false;
    const Compilation *compilation = rows->compilation;
    SymbolId symbol = value->address.symbol;
    terms->offset = value->address.addend;
    terms->size = value->op == IR_SLOT
                      ? rows->function->slots.at[symbol].size
                      : compilation->globals.at[global_named(compilation, symbol)].size;
    return terms->size > 0;
}

static int64_t divided_down(int64_t number, int64_t divisor) {
    return (number - (number < 0 ? divisor - 1 : 0)) / divisor;
}

// The sum is exact only if it cannot wrap round into the object.
static void bound_term(const Rows *rows, const Terms *terms, unsigned which, BlockId block) {
    const IrValue *product = ir_value(rows->function, terms->at[which]);
    int64_t stride = stride_of(rows->function, product), low = terms->offset, high = low;
    if (!stride)
        return;
    for (unsigned i = 0; i < terms->count; i++) {
        Range range = range_in(rows->ranges, terms->at[i], block);
        low += i == which ? 0 : range.signed_low;
        high += i == which ? 0 : range.signed_high;
    }
    Use *use = &rows->uses[terms->at[which]];
    Range row = range_in(rows->ranges, product->operands[0], block);
    if (high + row.signed_high * stride > UINT16_MAX ||
        low + row.signed_low * stride <= terms->size - (UINT16_MAX + 2)) {
        use->has_other_use = true;
        return;
    }
    int64_t least = -divided_down(high, stride), most = divided_down(terms->size - 1 - low, stride);
    use->least = use->is_bounded && use->least < least ? use->least : least;
    use->most = use->is_bounded && use->most > most ? use->most : most;
    use->is_bounded = true;
}

static bool bound_access(const Rows *rows, const IrValue *access) {
    Terms terms = {0};
    if (!add_terms(rows, access->operands[0], 0, &terms) || !terms.size)
        return false;
    for (unsigned i = 0; i < terms.count; i++)
        bound_term(rows, &terms, i, access->block);
    return true;
}

static void note_uses(const Rows *rows, ValueId id) {
    const IrValue *user = ir_value(rows->function, id);
    bool is_access = (user->op == IR_LOAD || user->op == IR_STORE) && bound_access(rows, user);
    for (uint32_t i = 0; i < user->operand_count; i++) {
        Use *use = &rows->uses[user->operands[i]];
        use->use_count++;
        use->has_other_use |= user->op == IR_ADD ? rows->uses[id].has_other_use : i || !is_access;
        if (user->op == IR_ADD && i && use->sum_count < MOST_ROWS &&
            as_table_entry(rows->function, user->operands[0], &(TableEntry){0}))
            use->sums[use->sum_count++] = id;
    }
}

const Rows *find_rows(Arena *arena, const Compilation *compilation, const IrFunction *function,
                      const IrGraph *graph, const Ranges *ranges) {
    Rows *rows = ARENA_NEW(arena, Rows);
    *rows = (Rows){compilation, function, ranges, ARENA_ARRAY(arena, Use, function->values.count)};
    // Phis first and the rest backwards, so that all of a value's users come before it.
    for (unsigned are_phis = 2; are_phis--;)
        for (uint32_t i = graph->order.count; i--;) {
            const Indexes *code = &ir_block(function, graph->order.at[i])->code;
            for (uint32_t k = code->count; k--;)
                if ((ir_value(function, code->at[k])->op == IR_PHI) == are_phis)
                    note_uses(rows, code->at[k]);
        }
    return rows;
}

void describe_rows(const Rows *rows, Site *site) {
    const Use *use = &rows->uses[site->result];
    if (site->operands[0].id != ir_value(rows->function, site->result)->operands[0])
        return;
    Range row = site->ranges[0];
    int64_t least = use->least > row.signed_low ? use->least : row.signed_low;
    int64_t most = use->most < row.signed_high ? use->most : row.signed_high;
    if (use->is_bounded && !use->has_other_use && least <= most)
        row = range_intersection(row, signed_range(POINTER_WIDTH, least, most));
    if (!range_is_empty(row))
        site->ranges[0] = row;
    for (unsigned i = 0; use->sum_count == use->use_count && i < use->sum_count; i++)
        site->rows[i] = use->sums[i];
}
