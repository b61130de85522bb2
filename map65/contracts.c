// --contract: what a routine reads, returns and destroys, as its header comment would say it.
#include "map65/contracts.h"

#include "map65/query.h"
#include "map65/views.h"

#include <string.h>

enum {
    LINE_WIDTH = 80,
    TITLE_WIDTH = 10,
};

ContractBook open_contracts(const Report *report) {
    const LinkedFile *file = report->file;
    const FlowGraph *flow = &file->flow;
    ContractBook book = {.of_rows = ARENA_ARRAY(report->arena, uint32_t, file->routines.count)};
    if (!flow->nodes.count)
        return book;
    book.contracts = find_contracts(report->arena, file, ASSUMING_BEST);
    book.scratch = new_variable_set(book.contracts);
    for (uint32_t id = 1; id < flow->routines.count; id++)
        if (row_begun_by(file, id) != NO_OWNER)
            book.of_rows[row_begun_by(file, id)] = id;
    return book;
}

ContractTerms spell_contract(const ContractBook *book, uint32_t routine, uint32_t most) {
    const Contracts *contracts = book->contracts;
    ContractTerms terms = {
        .reads = variable_names(contracts, contracts->of_routines[routine].reads, routine, most)};
    find_returned(contracts, routine, book->scratch);
    terms.returns = variable_names(contracts, book->scratch, routine, most);
    find_destroyed(contracts, routine, book->scratch);
    terms.destroys = variable_names(contracts, book->scratch, routine, most);
    return terms;
}

static void print_term(const Report *report, const char *title, Strings names) {
    const char *line = arena_format(report->arena, "; %-*s", TITLE_WIDTH, title);
    for (uint32_t i = 0; i < names.count; i++) {
        if (i && strlen(line) + strlen(names.at[i]) + 2 > LINE_WIDTH) {
            say(report, "%s", line);
            line = arena_format(report->arena, "; %-*s", TITLE_WIDTH, "");
        }
        line = arena_format(report->arena, "%s %s%s", line, names.at[i],
                            i + 1 < names.count ? "," : "");
    }
    say(report, "%s%s", line, names.count ? "" : " nothing");
}

static void print_gaps(const Report *report, const Contract *contract) {
    const LinkedFile *file = report->file;
    if (contract->pointers) {
        static const char *const VERBS[] = {[ACCESS_READ] = "reads",
                                            [ACCESS_WRITE] = "writes",
                                            [ACCESS_MODIFY] = "reads and writes"};
        say(report, "; It also %s memory through pointers.", VERBS[contract->pointers]);
    }
    if (!contract->can_return && !contract->unknown)
        say(report, "; It does not return.");
    if (!contract->unknown)
        return;
    const FlowNode *node = &file->flow.nodes.at[contract->unknown];
    const char *place = "";
    if (node->item != NO_ITEM)
        place = spell_line(
            report,
            item_location(file, node->item + (node->item_count ? node->item_count - 1 : 0)));
    say(report, "; It may do more: %s%s%s.",
        (node->flags & (FLOW_NODE_FOREIGN | FLOW_NODE_INDIRECT)) == FLOW_NODE_FOREIGN
            ? "it runs code that the linker cannot see"
            : "its flow cannot be followed",
        *place ? " at " : "", place);
}

static void print_routine(const Report *report, const ContractBook *book, uint32_t routine,
                          const char *name, Location where) {
    const Contracts *contracts = book->contracts;
    const Contract *contract = &contracts->of_routines[routine];
    uint32_t row = report->file->flow.routines.at[routine].row;
    const char *specs = row != NO_OWNER && book->of_rows[row] == routine
                            ? report->file->routines.at[row].specs
                            : "";
    say(report, "; %s%s%s (%s)", name, *specs ? " " : "", specs, spell_line(report, where));
    ContractTerms terms = spell_contract(book, routine, UINT32_MAX);
    print_term(report, "Reads:", terms.reads);
    if (contract->can_return) {
        print_term(report, "Returns:", terms.returns);
        print_term(report, "Destroys:", terms.destroys);
    } else {
        print_term(report,
                   "Writes:", variable_names(contracts, contract->writes, routine, UINT32_MAX));
    }
    print_gaps(report, contract);
}

// The node that holds the item, or 0 if it never runs.
static uint32_t node_with_item(const FlowGraph *flow, ItemNumber item) {
    FOR_EACH (node, &flow->nodes)
        if (node->routine && item >= node->item && item - node->item < node->item_count)
            return (uint32_t)(node - flow->nodes.at);
    return 0;
}

// How many it printed. `*other` is a symbol of that name which begins no routine.
static uint32_t print_named(const Report *report, const ContractBook *book, Query query,
                            bool in_any_scope, const Symbol **other) {
    const LinkedFile *file = report->file;
    bool *is_shown = ARENA_ARRAY(report->arena, bool, file->flow.routines.count);
    uint32_t count = 0;
    for (uint32_t row = 0; row < file->routines.count; row++) {
        const PlacedRoutine *routine = &file->routines.at[row];
        if (!book->of_rows[row] ||
            !query_means(query, file, routine->name, routine->where, in_any_scope))
            continue;
        if (count++)
            say(report, "%s", "");
        is_shown[book->of_rows[row]] = true;
        print_routine(report, book, book->of_rows[row], routine->name, routine->where);
    }
    FOR_EACH (symbol, &file->symbols) {
        if (!query_means(query, file, symbol->name, symbol->where, in_any_scope))
            continue;
        *other = symbol;
        if (symbol->kind != SYMBOL_LABEL)
            continue;
        uint32_t node =
            node_with_item(&file->flow, item_number(file, (ItemRef){symbol->unit, symbol->item}));
        uint32_t routine = file->flow.nodes.at[node].routine;
        if (!node || file->flow.routines.at[routine].entry != node || is_shown[routine])
            continue;
        if (count++)
            say(report, "%s", "");
        is_shown[routine] = true;
        print_routine(report, book, routine, symbol->name, symbol->where);
    }
    return count;
}

static void refuse_symbol(const Report *report, const Symbol *symbol) {
    const LinkedFile *file = report->file;
    report_error(report->diagnostics, NOWHERE, "'%s' is not the start of a routine in '%s'",
                 report->argument, report->path);
    if (symbol->kind != SYMBOL_LABEL)
        return;
    uint32_t node =
        node_with_item(&file->flow, item_number(file, (ItemRef){symbol->unit, symbol->item}));
    uint32_t row = file->flow.routines.at[file->flow.nodes.at[node].routine].row;
    if (node && row != NO_OWNER)
        report_note(report->diagnostics, NOWHERE, "it lies within '%s'",
                    file->routines.at[row].name);
}

void print_contract(const Report *report) {
    ContractBook book = open_contracts(report);
    if (!book.contracts) {
        report_no_flow_graph(report);
        return;
    }
    Query query = parse_query(report->arena, report->argument);
    const Symbol *other = NULL;
    if (print_named(report, &book, query, false, &other) ||
        print_named(report, &book, query, true, &other))
        return;
    if (other)
        refuse_symbol(report, other);
    else
        report_no_routine(report, query);
}
