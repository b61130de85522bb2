// Counters that keep step with each other, as those of `*to++ = *from++` do, become one.
#include "ld65x/compile/loops/passes.h"
#include "ld65x/compile/loops/sums.h"

// The counter that is furthest behind this one, but near enough for an offset; or itself.
static const Counter *find_hindmost(const Induction *induction, const Counter *counter,
                                    int64_t *lead) {
    const IrFunction *function = induction->nest->function;
    const Counter *hindmost = counter;
    *lead = 0;
    FOR_EACH (other, &induction->counters) {
        int64_t distance;
        // The sum of a byte and an offset is folded into an address only if it does not wrap.
        bool may_wrap =
            width_of(function, other->phi) == 1 && other->first != counter->first &&
            !(is_number(function, other->first) && is_number(function, counter->first) &&
              number_of(function, other->first) < number_of(function, counter->first));
        if (other->stride == counter->stride && !may_wrap &&
            find_distance(function, other->first, counter->first, &distance) &&
            distance < PAGE / 2 && (distance > *lead || (distance == *lead && other < hindmost))) {
            hindmost = other;
            *lead = distance;
        }
    }
    return hindmost;
}

bool merge_counters(Induction *induction) {
    Nest *nest = induction->nest;
    ValueId sums[MOST_COUNTERS] = {0};
    bool has_merged = false;
    for (uint32_t i = 0; i < induction->counters.count; i++) {
        int64_t lead;
        const Counter *hindmost = find_hindmost(induction, &induction->counters.at[i], &lead);
        if (hindmost != &induction->counters.at[i])
            sums[i] = make_by_number(&nest->rewriter, IR_ADD, hindmost->phi, (uint64_t)lead);
        has_merged |= sums[i];
    }
    put_at_start(nest, induction->loop->header);
    for (uint32_t i = 0; i < induction->counters.count; i++)
        if (sums[i])
            ir_replace(nest->function, induction->counters.at[i].phi, sums[i]);
    return has_merged;
}
