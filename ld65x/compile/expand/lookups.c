// An operation as a table, where only one value varies, and that little: the other operand is a
// constant, or the same.
#include "ld65x/compile/expand/ways.h"

static bool is_shift(IrOp op) {
    return op == IR_SHIFT_LEFT || op == IR_SHIFT_RIGHT || op == IR_SHIFT_RIGHT_SIGNED;
}

// The values of the operand that varies: `count` of them, from `first` on.
typedef struct {
    unsigned operand;
    uint64_t first;
    unsigned count;
} Domain;

// The count is 0 if there are too many.
static Domain domain_of(const Site *site) {
    Domain domain = {.operand = range_is_exact(site->ranges[0])};
    Range range = site->ranges[domain.operand];
    uint64_t span = range.high - range.low;
    uint64_t signed_span = (uint64_t)range.signed_high - (uint64_t)range.signed_low;
    domain.first = signed_span < span ? (uint64_t)range.signed_low : range.low;
    span = signed_span < span ? signed_span : span;
    if (span <= UINT8_MAX && (range_is_exact(site->ranges[!domain.operand]) ||
                              site->operands[0].id == site->operands[1].id))
        domain.count = (unsigned)span + 1;
    return domain;
}

// `base` is added to each result.
static Number look_up(Emitter *emitter, const Site *site, IrOp op, Domain domain, Number index,
                      TableEntry base) {
    TableEntry entries[UINT8_MAX + 1];
    uint64_t operands[2] = {site->ranges[0].low, site->ranges[1].low};
    for (unsigned i = 0; i < domain.count; i++) {
        operands[domain.operand] =
            (domain.first + i) & width_mask(site->operands[domain.operand].width);
        if (site->operands[0].id == site->operands[1].id)
            operands[!domain.operand] = operands[domain.operand];
        uint64_t result = 0;
        ir_fold(op, site->width, site->operands[0].width, operands, &result);
        entries[i] = base;
        entries[i].number += (uint64_t)signed_number(result, site->width);
    }
    unsigned first = (uint8_t)domain.first;
    if (first + domain.count > UINT8_MAX + 1) {
        index = emit_with(emitter, IR_SUBTRACT, index, first);
        first = 0;
    }
    return emit_lookup(emitter, site->width, index, first, entries, domain.count);
}

bool look_up_result(Emitter *emitter, const Site *site) {
    Domain domain = domain_of(site);
    if (!domain.count)
        return false;
    Number index = emit_resized(emitter, site->operands[domain.operand], 1, false);
    // All counts that shift everything out share an entry.
    unsigned bits = 8 * site->width;
    if (is_shift(site->op) && domain.operand && site->ranges[1].high / 2 > bits) {
        Stretch when = begin_when(emitter, emit_with(emitter, IR_NOT_LESS, index, bits), 0.01F);
        charge(emitter, 2, 2);
        end_when(emitter, when);
        index = emit_either(emitter, index, emit_constant(emitter, 1, bits));
        domain.first = 0;
        domain.count = bits + 1;
    }
    const TableEntry none = {0};
    if (site->result)
        give(emitter, site->result, look_up(emitter, site, site->op, domain, index, none));
    IrOp remainder = site->op == IR_DIVIDE ? IR_REMAINDER : IR_REMAINDER_SIGNED;
    if (site->remainder)
        give(emitter, site->remainder, look_up(emitter, site, remainder, domain, index, none));
    return true;
}

bool look_up_rows(Emitter *emitter, const Site *site) {
    Domain domain = domain_of(site);
    if (!domain.count || domain.operand || !site->rows[0])
        return false;
    const IrFunction *function = emitter->builder.function;
    Number index = emit_resized(emitter, site->operands[0], 1, false);
    for (unsigned i = 0; i < MOST_ROWS && site->rows[i]; i++) {
        TableEntry base;
        as_table_entry(function, ir_value(function, site->rows[i])->operands[0], &base);
        give(emitter, site->rows[i], look_up(emitter, site, site->op, domain, index, base));
        charge(emitter, -8, -11); // the sum is saved
    }
    give(emitter, site->result, emit_constant(emitter, site->width, 0));
    return true;
}
