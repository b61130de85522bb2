#include "ld65x/place/verify/verify.h"

#include "ld65x/analysis/analysis.h"
#include "ld65x/analysis/neighbours/neighbours.h"
#include "ld65x/input/handlers.h"
#include "ld65x/input/read/inputs.h"
#include "ld65x/input/resolve/fold.h"
#include "ld65x/place/place.h"
#include "ld65x/program/exports.h"
#include "ld65x/program/options.h"
#include "ld65x/program/values.h"

// The library of C asserts what a machine lacks, and the fault is then that of the program's
// function which needs it. The reference may lie in library code that was inlined there.
static Location place_to_blame(const Link *link, const Assertion *assertion) {
    const Unit *units = link->program.units.at;
    for (UnitId id = assertion->unit; id && is_support_file(link, units[id].file);) {
        const LinkedUnit *used = &link->units[id];
        const Unit *user = &units[id = used->kept_by];
        if (user->flags & UNIT_FROM_C && user->where.origin && !is_support_file(link, user->file))
            return used->kept_at.origin == user->where.origin ? used->kept_at : user->where;
    }
    return assertion->where;
}

static void check_assertion(const Link *link, const Assertion *assertion) {
    if (assertion->unit && !link->units[assertion->unit].kept)
        return;
    Value value = operand_value(link, assertion->condition);
    if (value.fault == VALUE_DROPPED || !require_value(link, value, assertion->where) ||
        value.number)
        return;
    const char *message =
        assertion->message && *assertion->message ? assertion->message : "assertion failed";
    if (assertion->is_warning)
        report_warning(link->diagnostics, WARN_USER, assertion->where, "%s", message);
    else
        report_error(link->diagnostics, place_to_blame(link, assertion), "%s", message);
    bool is_targets =
        is_support_file(link, link->program.symbols.at[assertion->condition.symbol].file);
    if (is_targets && link->orgs.count)
        report_note(link->diagnostics, link->orgs.at[0].where,
                    "this lies at $%04X by its .org; the target needs none",
                    link->orgs.at[0].address);
}

// Where a target's start-up code holds the CPU's vectors, it takes the labels `nmi` and `irq` for
// handlers. It calls one that is an ordinary proc, and points the vector straight at any other. So
// the first kind must always end in rts and the second in rti, or the stack goes wrong.
static bool leaves_by(const Graph *graph, NodeId start, Mnemonic mnemonic, uint32_t flag) {
    Indexes found = {0};
    flood(graph, start, FOLLOW_JUMPS, ARENA_ARRAY(graph->arena, bool, graph->nodes.count), &found);
    FOR_EACH (node, &found)
        if (node_has(graph, *node, flag) && !node_has(graph, *node, NODE_IMPRECISE) &&
            node_ends_in(graph, *node, mnemonic))
            return true;
    return false;
}

// NULL if it has none.
static const char *find_fault(const Link *link, const Handler *handler) {
    const Graph *graph = analyzed_graph(link);
    Operand own = exported_operand(link, handler->name);
    const Symbol *label = operand_label(link, own);
    if (!label || unit_only_reserves(&link->program.units.at[label->unit]))
        return "is not code of the program";
    NodeId start = node_of_label(graph, own.symbol);
    if (exported_operand(link, handler->vector).symbol != own.symbol)
        return leaves_by(graph, start, OP_RTI, NODE_RTI) ? "can end in rts and in rti" : NULL;
    return leaves_by(graph, start, OP_RTS, NODE_RETURNS) ? "can end in rts" : NULL;
}

static void check_handlers(const Link *link) {
    Handlers handlers = target_handlers(link);
    FOR_EACH (handler, &handlers) {
        SymbolId own = find_export(link, handler->name);
        const char *fault = own ? find_fault(link, handler) : NULL;
        if (!fault)
            continue;
        report_error(link->diagnostics, link->program.symbols.at[own].where,
                     "target %s takes '%s' for the handler of that interrupt, but it %s",
                     link->options->target->name, handler->name, fault);
        report_note(link->diagnostics, NOWHERE,
                    "make it a proc with the spec 'interrupt', or give it another name");
    }
}

void verify_link(Link *link) {
    check_switching(link);
    verify_placement(link);
    if (link->phases)
        verify_phases(link);
    if (link_has_failed(link))
        return;
    check_orgs(link);
    check_pages(link);
    check_long_addresses(link);
    verify_sharing(link);
    check_numeric_transfers(link);
    check_handlers(link);
    warn_of_units_in_arrays(link);
    warn_of_hazards(link);
    if (link->stack_depth > STACK_SIZE)
        warn_of_stack_depth(analyzed_graph(link), analyzed_heights(link));
    FOR_EACH (segment, &link->layout->segments)
        if (link->options->is_ld65 && segment->absent && !segment->optional)
            report_warning(link->diagnostics, WARN_MISSING_SEGMENT, segment->where,
                           "the program has no segment %s, which is not optional", segment->name);
    FOR_EACH (assertion, &link->program.assertions)
        check_assertion(link, assertion);
    FOR_EACH (argument, &link->word_arguments) {
        long long number = operand_value(link, argument->value).number;
        if (link->units[argument->unit].kept && (number < INT16_MIN || number > UINT16_MAX))
            report_error(link->diagnostics, argument->where,
                         "this argument is %lld, which does not fit in a word", number);
    }
    if (!link_has_failed(link))
        check_loading(link);
    if (platform_of(link->options) == PLATFORM_C64)
        check_c64_program(link);
    if (platform_of(link->options) == PLATFORM_NES)
        check_ines_file(link);
}
