// A copy of a proc has no return address under it, other sizes between its labels, and none of the
// original's bytes. So a proc that counts on any of those is refused.
#include "ld65x/generate/nesting/obstacles.h"

#include "common/landing.h"
#include "ld65x/analysis/analysis.h"
#include "ld65x/analysis/flow/stack_reach.h"

typedef struct {
    const Link *link;
    bool *is_reported; // by unit
} Checker;

const Proc *inline_proc(const Link *link, UnitId id) {
    const Unit *unit = &link->program.units.at[id];
    const Proc *proc = &link->program.procs.at[unit->owner];
    return unit->kind == UNIT_PROC && proc->flags & PROC_INLINE && proc->unit == id ? proc : NULL;
}

bool item_returns(const Item *item) {
    return item_is_instruction(item) && instruction_of(item)->flow == FLOW_RETURN;
}

static void refuse(const Checker *checker, UnitId id, Location where, const char *why,
                   const char *cure) {
    const Link *link = checker->link;
    if (checker->is_reported[id] || !link->units[id].kept)
        return;
    checker->is_reported[id] = true;
    report_error(link->diagnostics, where, "%s cannot be inlined, as %s", unit_title(link, id),
                 why);
    report_note(link->diagnostics, inline_proc(link, id)->where, "%s%sleave out 'inline'", cure,
                *cure ? ", or " : "");
}

static bool is_written_by(const Item *item) {
    return item_is_instruction(item) && instruction_of(item)->access & ACCESS_WRITE;
}

// `item` is NULL for a mention that is not in code or data.
static void check_mention(const Checker *checker, UnitId by, const Item *item, Operand operand,
                          Location where) {
    const Link *link = checker->link;
    const Symbol *label = &link->program.symbols.at[operand.symbol];
    if (label->kind != SYMBOL_LABEL || !inline_proc(link, label->unit))
        return;
    bool is_start = !label->item && !operand.addend;
    Flow flow = item && item_is_instruction(item) ? instruction_of(item)->flow : FLOW_NEXT;
    if (item && is_written_by(item))
        refuse(checker, label->unit, where, "this patches it", "keep the value in a variable");
    else if (by != label->unit && !is_start)
        refuse(checker, label->unit, where, "this names a place inside it", "");
    else if (by == label->unit && flow == FLOW_CALL)
        refuse(checker, by, where, is_start ? "it calls itself" : "it calls a place inside itself",
               "");
    else if (by == label->unit && flow != FLOW_NEXT && operand.addend)
        refuse(checker, by, where, "this counts the bytes to its target",
               "give the target a label");
}

static void check_mentions(const Checker *checker) {
    const Link *link = checker->link;
    const Object *program = &link->program;
    FOR_KEPT (id, link)
        FOR_EACH (item, &program->units.at[*id].items)
            if (item->kind != ITEM_OWN)
                check_mention(checker, *id, item, item->operand, item->where);
    FOR_EACH (node, &program->expressions)
        if (node->op == EXPR_SYMBOL)
            check_mention(checker, NO_UNIT, NULL, (Operand){.symbol = node->left},
                          program->symbols.at[node->left].where);
    FOR_EACH (parameter, &program->parameters) {
        check_mention(checker, NO_UNIT, NULL, parameter->low.address, parameter->where);
        check_mention(checker, NO_UNIT, NULL, parameter->high.address, parameter->where);
    }
}

static const char *item_obstacle(const Unit *unit, const Item *item) {
    if (item->kind == ITEM_ENTRY && item != unit->items.at)
        return "it has another entry";
    if (item->kind == ITEM_ALIGN || item->kind == ITEM_ORG || item->flags & ITEM_RIGID)
        return "it counts on where its bytes lie";
    if (!item_is_instruction(item))
        return NULL;
    Mnemonic mnemonic = instruction_of(item)->mnemonic;
    return mnemonic == OP_TSX || mnemonic == OP_TXS || mnemonic == OP_RTI
               ? "this works on the stack itself"
               : NULL;
}

// An item to visit, and the bytes that are pushed there.
typedef struct {
    uint32_t item;
    int32_t depth;
} Visit;

typedef VECTOR(Visit) Visits;

// Adds where the flow goes from an item, or returns why it may not.
static const char *follow(const Link *link, UnitId id, Visit visit, Visits *pending) {
    const Unit *unit = &link->program.units.at[id];
    const Item *item = &unit->items.at[visit.item];
    Flow flow = item_is_instruction(item) ? instruction_of(item)->flow : FLOW_NEXT;
    const Symbol *label = operand_label(link, item->operand);
    bool is_inside = label && label->unit == id;
    bool leads = item_is_relative(item) || item->kind == ITEM_LONG_BRANCH ||
                 item->kind == ITEM_TEST ||
                 (flow == FLOW_JUMP && instruction_of(item)->mode == MODE_ABS) ||
                 (item->kind == ITEM_CALLS &&
                  unit->items.at[skip_notes(unit, visit.item)].kind == ITEM_DISPATCH);
    visit.depth += item_pushes(item);
    if (!item_is_instruction(item) && !item_is_note(item) && !leads)
        return "it runs into data";
    if (visit.depth < 0 || (item_returns(item) && visit.depth))
        return "its pushes and pulls do not pair up";
    if (leads ? !is_inside : flow == FLOW_JUMP && item->kind != ITEM_DISPATCH)
        return "this jump may leave it; a jsr would come back";
    if (leads)
        VECTOR_PUSH(link->arena, pending, (Visit){label->item, visit.depth});
    if (flow != FLOW_JUMP && flow != FLOW_RETURN && item->kind != ITEM_UNREACHABLE &&
        !(item->flags & ITEM_ALWAYS))
        VECTOR_PUSH(link->arena, pending, (Visit){visit.item + 1, visit.depth});
    return NULL;
}

static void check_body(const Checker *checker, UnitId id) {
    const Link *link = checker->link;
    const Unit *unit = &link->program.units.at[id];
    if (unit->then)
        refuse(checker, id, unit->where, "it runs on into another proc", "call that one");
    FOR_EACH (item, &unit->items)
        if (item_obstacle(unit, item))
            refuse(checker, id, item->where, item_obstacle(unit, item), "");
    int32_t *depths = ARENA_ARRAY(link->arena, int32_t, unit->items.count); // plus 1
    Visits pending = {0};
    VECTOR_PUSH(link->arena, &pending, (Visit){0});
    while (pending.count && !checker->is_reported[id]) {
        Visit visit = pending.at[--pending.count];
        if (visit.item == unit->items.count || depths[visit.item] == visit.depth + 1)
            continue;
        const char *why = depths[visit.item] ? "its pushes and pulls do not pair up"
                                             : follow(link, id, visit, &pending);
        depths[visit.item] = visit.depth + 1;
        if (why)
            refuse(checker, id, unit->items.at[visit.item].where, why, "");
    }
}

void check_inline_procs(const Link *link) {
    Checker checker = {link, ARENA_ARRAY(link->arena, bool, link->program.units.count)};
    check_mentions(&checker);
    FOR_KEPT (id, link)
        if (inline_proc(link, *id))
            check_body(&checker, *id);
    const Graph *graph = link_has_failed(link) ? NULL : analyzed_graph(link);
    if (!graph || link_has_failed(link))
        return;
    const int32_t *reaches = analyzed_stack_reaches(link);
    FOR_KEPT (id, link) {
        const Proc *proc = inline_proc(link, *id);
        if (proc && reaches[graph->nodes.at[node_of_label(graph, proc->symbol)].routine] > 0)
            refuse(&checker, *id, proc->where, "what it calls counts its way up the stack", "");
    }
}
