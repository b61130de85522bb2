// When the linker makes a wrong or a poor program, the question is which pass did it, and what that
// pass believed. So we print the items of each unit, with as much as is known by then: its basic
// blocks, where they lead, what is live, and the addresses.
//
//     proc main in CODE, 6 bytes
//       block 2, live in: x
//         lda #$05
//         sta main.sum
//         jsr print
//         => calls 5 (print), goes to 3; live out: x main.sum
#include "ld65x/output/dump/dump.h"

#include "common/formulas.h"
#include "common/item_text.h"
#include "common/sort.h"
#include "common/text.h"
#include "ld65x/analysis/analysis.h"
#include "ld65x/analysis/temporaries/walk.h"
#include "ld65x/analysis/values/values.h"
#include "ld65x/program/editor.h"
#include "ld65x/program/linkage.h"
#include "ld65x/program/values.h"

#include <string.h>

enum {
    MOST_BYTES_SHOWN = 8
};

typedef struct {
    const Link *link;
    Arena *arena;
    FILE *stream;
    bool is_pruned;
    Groups labels;            // by unit, each in the order of its items
    Graph *graph;             // NULL while there is none
    const Liveness *liveness; // with the graph
    const LiveRanges *ranges; // NULL until code is generated
    Groups live_out;          // by node: slices
} Dumper;

static const char *symbol_name(const Dumper *dumper, SymbolId id) {
    const Symbol *symbol = &dumper->link->program.symbols.at[id];
    if (*symbol->name)
        return printable(dumper->arena, symbol->name);
    if (symbol->kind != SYMBOL_LABEL)
        return "(expression)";
    const Unit *unit = &dumper->link->program.units.at[symbol->unit];
    return unit->kind == UNIT_TEMPORARY ? printable(dumper->arena, unit->name)
                                        : arena_format(dumper->arena, "@%u", id);
}

static const char *operand_text(const Dumper *dumper, Operand operand) {
    return spell_operand(dumper->arena, operand, symbol_name(dumper, operand.symbol));
}

static const char *argument_text(const Dumper *dumper, const Item *note) {
    static const char *const SOURCES[][2] = {
        {"", ""}, {"[", "]"}, {"[", ",x]"}, {"[", ",y]"}, {"[(", "),y]"}};
    static const char *const HIGH[] = {"", "a", "x", "y"};
    unsigned source = note->form & ARGUMENT_SOURCE;
    if (source >= ARGUMENT_A)
        return arena_format(dumper->arena, "%s%c",
                            HIGH[(note->form & ARGUMENT_HIGH) / ARGUMENT_HIGH_A],
                            "axy"[source - ARGUMENT_A]);
    return arena_format(dumper->arena, "%s%s%s", SOURCES[source][0],
                        operand_text(dumper, note->operand), SOURCES[source][1]);
}

static const char *operator_text(const Dumper *dumper, const Item *note) {
    static const char *const SIGNS[EXPR_OPERATOR_COUNT] = {
        [EXPR_NEGATE] = "negate",
        [EXPR_COMPLEMENT] = "~",
        [EXPR_NOT] = "!",
        [EXPR_ADD] = "+",
        [EXPR_SUBTRACT] = "-",
        [EXPR_MULTIPLY] = "*",
        [EXPR_DIVIDE] = "/",
        [EXPR_MODULO] = ".mod",
        [EXPR_BIT_AND] = "&",
        [EXPR_BIT_OR] = "|",
        [EXPR_BIT_XOR] = "^",
        [EXPR_SHIFT_LEFT] = "<<",
        [EXPR_SHIFT_RIGHT] = ">>",
        [EXPR_EQUAL] = "=",
        [EXPR_NOT_EQUAL] = "<>",
        [EXPR_LESS] = "<",
        [EXPR_LESS_EQUAL] = "<=",
        [EXPR_GREATER] = ">",
        [EXPR_GREATER_EQUAL] = ">=",
        [EXPR_AND] = "&&",
        [EXPR_OR] = "||",
    };
    if (tested_flag(note))
        return arena_format(dumper->arena, "flag %s", register_names(tested_flag(note)).text);
    return note->op < EXPR_OPERATOR_COUNT && SIGNS[note->op] ? SIGNS[note->op] : "?";
}

static void print_note(const Dumper *dumper, const Item *note) {
    static const struct {
        const char *name;
        bool has_operand;
    } NOTES[ITEM_KIND_COUNT] = {
        [ITEM_ENTRY] = {".entry", false},
        [ITEM_ORG] = {".org", true},
        [ITEM_RELOC] = {".reloc", false},
        [ITEM_CALLS] = {".calls", true},
        [ITEM_OWN] = {".own", true},
        [ITEM_FRESH] = {".fresh", true},
        [ITEM_UNREACHABLE] = {".unreachable", false},
        [ITEM_MASKED] = {".masked", false},
        [ITEM_EXECREG] = {".execregs", true},
        [ITEM_CYCLES] = {".cycles", true},
        [ITEM_END_CYCLES] = {".endcycles", true},
        [ITEM_BOUND] = {".bound", true},
        [ITEM_BREAKPOINT] = {".breakpoint", false},
        [ITEM_SCRATCH] = {".scratch", true},
        [ITEM_OTHER_OPERAND] = {"; operand", true},
        [ITEM_TRANSITION] = {".transition", false},
        [ITEM_SHOW] = {"(show)", false},
    };
    if (note->kind == ITEM_ARGUMENT)
        fprintf(dumper->stream, "(argument %s%s%s)",
                note->type ? spell_type(number_type(note->type)).text : "", note->type ? " " : "",
                argument_text(dumper, note));
    else if (note_calls(note))
        fprintf(dumper->stream, "(operator call of %u)", note->argument_count);
    else if (note->kind == ITEM_OPERATOR && note->op == OPERATOR_INDEX)
        fputs("(operator index)", dumper->stream);
    else if (note->kind == ITEM_OPERATOR)
        fprintf(dumper->stream, "(operator %s)", operator_text(dumper, note));
    else if (note->kind == ITEM_STACK_FIX)
        fprintf(dumper->stream, "(stack %+d)", note->pushes);
    else if (NOTES[note->kind].has_operand)
        fprintf(dumper->stream, "%s %s", NOTES[note->kind].name,
                operand_text(dumper, note->operand));
    else
        fputs(NOTES[note->kind].name ? NOTES[note->kind].name : "(note)", dumper->stream);
}

static bool is_placed(const Link *link, UnitId id) {
    return link->units &&
           (link->units[id].segment != NO_SEGMENT || link->units[id].area != NO_AREA);
}

// Such as "  ; index 0-3 8". Nothing is said of an index that has no known bounds.
static void print_index(const Dumper *dumper, UnitId id, uint32_t index) {
    const Item *item = &dumper->link->program.units.at[id].items.at[index];
    if (!item_is_indexed(item) || !dumper->graph || is_placed(dumper->link, id) ||
        !blocks_cover(&dumper->graph->blocks, id))
        return;
    Values values = index_values(dumper->graph, block_of(&dumper->graph->blocks, id, index), item);
    if (!values.is_bounded)
        return;
    fputs("  ; index", dumper->stream);
    FOR_BYTES(value, &values.set) {
        fprintf(dumper->stream, " %u", value);
        unsigned first = value;
        while (value < UINT8_MAX && byte_set_has(&values.set, (uint8_t)(value + 1)))
            value++;
        if (value > first)
            fprintf(dumper->stream, "-%u", value);
    }
}

static void print_item(const Dumper *dumper, UnitId id, uint32_t index) {
    const Unit *unit = &dumper->link->program.units.at[id];
    const Item *item = &unit->items.at[index];
    FILE *stream = dumper->stream;
    fputs("    ", stream);
    if (is_placed(dumper->link, id))
        fprintf(stream, "%04X  ", item_address(dumper->link, id, index));
    if (item_is_note(item)) {
        print_note(dumper, item);
    } else if (item->kind == ITEM_BYTES) {
        fputs(".byte", stream);
        for (uint32_t i = 0; i < item->size && i < MOST_BYTES_SHOWN; i++)
            fprintf(stream, "%s $%02X", i ? "," : "", unit->bytes.at[item->first_byte + i]);
        if (item->size > MOST_BYTES_SHOWN)
            fprintf(stream, " and %u more", item->size - MOST_BYTES_SHOWN);
    } else {
        if (item->kind == ITEM_VALUE)
            fprintf(stream, "(%u-byte value) ", item->size);
        fputs(spell_item(dumper->arena, item, operand_text(dumper, item->operand)), stream);
        print_index(dumper, id, index);
    }
    fputc('\n', stream);
}

static void print_live(const Dumper *dumper, RegisterSet registers, Members slices) {
    registers &= REGS_TRACKED;
    if (registers)
        fprintf(dumper->stream, " %s", register_names(registers).text);
    FOR_EACH (id, &slices) {
        const Slice *slice = &dumper->ranges->slices.at[*id];
        const Unit *unit = temporary_unit(dumper->ranges, temporary_of_slice(dumper->ranges, *id));
        fprintf(dumper->stream, " %s", printable(dumper->arena, unit->name));
        if (slice->size < unit->size)
            fprintf(dumper->stream, "+%u", slice->offset);
        if (slice->size < unit->size && slice->size > 1)
            fprintf(dumper->stream, "..%u", slice->offset + slice->size - 1);
    }
    fputs(registers || slices.count ? "\n" : " nothing\n", dumper->stream);
}

static void begin_node(const Dumper *dumper, NodeId node) {
    fprintf(dumper->stream, "  block %u, ", node);
    if (!dumper->graph->nodes.at[node].routine) {
        fputs("never run\n", dumper->stream);
        return;
    }
    if (node_has(dumper->graph, node, NODE_FOREIGN | NODE_INDIRECT))
        fputs("unknown code, ", dumper->stream);
    fputs("live in:", dumper->stream);
    print_live(dumper, live_before(dumper->liveness, node), (Members){0});
}

static void end_node(const Dumper *dumper, NodeId node) {
    const Graph *graph = dumper->graph;
    FILE *stream = dumper->stream;
    NodeId callee = graph->nodes.at[node].callee;
    if (!graph->nodes.at[node].routine)
        return;
    const char *gap = " ";
    fputs("    =>", stream);
    if (callee) {
        fprintf(stream, " calls %u", callee);
        if (!node_is_virtual(graph, callee) && node_block(graph, callee)->proc)
            fprintf(stream, " (%s)", printable(dumper->arena, node_name(graph, callee)));
        gap = ", ";
    }
    if (graph->nodes.at[node].first_edge) {
        fprintf(stream, "%sgoes to", gap);
        FOR_EDGES (edge, graph, node)
            fprintf(stream, " %u", graph->edges.at[edge].to);
        gap = ", ";
    }
    if (node_has(graph, node, NODE_RETURNS | NODE_MAY_RETURN | NODE_RTI))
        fprintf(stream, "%sreturns", gap);
    else if (!graph->nodes.at[node].first_edge)
        fprintf(stream, "%sends", gap);
    fputs("; live out:", stream);
    print_live(dumper, live_at_call(dumper->liveness, node),
               dumper->ranges ? group_members(&dumper->live_out, node) : (Members){0});
}

// Those of `labels` that stand before the item are taken off its front.
static void print_labels(const Dumper *dumper, Members *labels, uint32_t item) {
    for (; labels->count && dumper->link->program.symbols.at[*labels->at].item <= item;
         labels->at++, labels->count--)
        fprintf(dumper->stream, "   %s:\n", symbol_name(dumper, *labels->at));
}

static void print_items(const Dumper *dumper, UnitId id) {
    const Graph *graph = dumper->graph;
    uint32_t count = dumper->link->program.units.at[id].items.count, item = 0;
    Members labels = group_members(&dumper->labels, id);
    NodeId node = graph && blocks_cover(&graph->blocks, id) ? block_of(&graph->blocks, id, 0) : 0;
    for (; node && node_block(graph, node)->kind != BLOCK_END; node++) {
        bool is_shown = node_is_code(graph, node) || graph->nodes.at[node].routine;
        if (is_shown)
            begin_node(dumper, node);
        for (; item < node_block(graph, node)->end && item < count; item++) {
            print_labels(dumper, &labels, item);
            print_item(dumper, id, item);
        }
        if (is_shown)
            end_node(dumper, node);
    }
    for (; item < count; item++) { // the graph may be older than these, or there may be none
        print_labels(dumper, &labels, item);
        print_item(dumper, id, item);
    }
    print_labels(dumper, &labels, count);
    if (node && graph->nodes.at[node].routine) {
        begin_node(dumper, node);
        end_node(dumper, node);
    }
}

static void print_unit(const Dumper *dumper, UnitId id) {
    const Link *link = dumper->link;
    const Unit *unit = &link->program.units.at[id];
    bool is_dropped = dumper->is_pruned && !link->units[id].kept;
    if ((unit->kind == UNIT_SEGMENT && !unit->items.count) ||
        (is_dropped && link->units[id].unlisted))
        return;
    const char *name =
        unit->kind == UNIT_SEGMENT ? link->program.files.at[unit->file].source : unit->name;
    fprintf(dumper->stream, "\n%s%s %s in %s, %u byte%s", name_of_kind(unit->kind),
            unit->kind == UNIT_SEGMENT ? " of" : "",
            *name ? printable(dumper->arena, name) : "(unnamed)",
            printable(dumper->arena, unit->segment), unit->size, plural(unit->size));
    if (is_dropped)
        fputs(", dropped", dumper->stream);
    else if (is_placed(link, id))
        fprintf(dumper->stream, " at $%04X", link->units[id].run_address);
    fputc('\n', dumper->stream);
    if (!is_dropped && unit->kind != UNIT_TEMPORARY)
        print_items(dumper, id);
}

static void print_decisions(const Dumper *dumper) {
    const Object *program = &dumper->link->program;
    const Decisions *decisions = &dumper->link->decisions;
    FILE *stream = dumper->stream;
    if (decisions->count)
        fputs("\ndecisions\n", stream);
    FOR_EACH (spill, &decisions->spills)
        fprintf(stream, "  spill %s round the call on line %u\n", operand_text(dumper, spill->byte),
                location_line(spill->where));
    for (ProcId id = 0; id < program->procs.count; id++)
        if (was_decided(decisions, DEMOTED, id))
            fprintf(stream, "  demote the scratch of %s\n",
                    id ? symbol_name(dumper, program->procs.at[id].symbol) : "loose code");
    for (UnitId id = 1; id < program->units.count; id++)
        if (was_decided(decisions, PROMOTED, id) || was_decided(decisions, STACKED, id))
            fprintf(stream, "  %s %s\n", was_decided(decisions, PROMOTED, id) ? "promote" : "stack",
                    printable(dumper->arena, program->units.at[id].name));
}

static uint64_t item_of_label(const void *symbols, SymbolId id) {
    return ((const Symbol *)symbols)[id].item;
}

// Sorted by item first, so that each unit's group is in that order.
static Groups group_labels(Arena *arena, const Object *program) {
    Indexes labels = {0};
    for (SymbolId id = 1; id < program->symbols.count; id++)
        if (program->symbols.at[id].kind == SYMBOL_LABEL)
            VECTOR_PUSH(arena, &labels, id);
    sort_by_key(arena, &labels, item_of_label, program->symbols.at);
    Memberships by_unit = {0};
    FOR_EACH (id, &labels)
        VECTOR_PUSH(arena, &by_unit, (Membership){program->symbols.at[*id].unit, *id});
    return groups_build(arena, &by_unit, program->units.count);
}

static Groups find_live_out(Arena *arena, const LiveRanges *ranges) {
    Memberships pairs = {0};
    RangeWalk walk;
    walk_init(&walk, ranges);
    for (SliceId slice = 0; slice < ranges->slices.count; slice++) {
        walk_range(&walk, slice);
        FOR_EACH (node, &walk.live_out)
            VECTOR_PUSH(arena, &pairs, (Membership){*node, slice});
    }
    return groups_build(arena, &pairs, ranges->graph->nodes.count);
}

static void ask_for_facts(Dumper *dumper, bool is_generated) {
    const Link *link = dumper->link;
    Graph *graph = analyzed_graph(link);
    if (link_has_failed(link))
        return;
    dumper->graph = graph;
    dumper->liveness = analyzed_liveness(link, ASSUME_WORST);
    if (is_generated && has_temporaries(analyzed_ranges(link))) {
        dumper->ranges = analyzed_ranges(link);
        dumper->live_out = find_live_out(dumper->arena, dumper->ranges);
    }
}

// The analyses report what they find wrong, and leave notes in the units. So unless the link has
// its facts already, we ask about a copy of it, to which nobody listens.
void dump_program(const Link *link, FILE *stream) {
    Arena *arena = arena_create_within(link->arena);
    Diagnostics quiet = *quiet_diagnostics(arena);
    quiet.origins = &link->program.origins;
    Link copy = *link;
    FactCache facts = {.link = &copy};
    copy.diagnostics = &quiet;
    copy.facts = link->facts->known ? link->facts : &facts;
    copy.is_generated = true; // which leaves out the checks of written code
    Dumper dumper = {&copy, arena, stream, .labels = group_labels(arena, &link->program)};
    if (link->units) {
        size_t size = link->program.units.count * sizeof *link->units;
        copy.units = memcpy(arena_alloc(arena, size), link->units, size);
        FOR_EACH (id, &link->order)
            dumper.is_pruned |= link->units[*id].kept;
    }
    if (dumper.is_pruned && (!link->linkage || link->linkage->is_checked))
        ask_for_facts(&dumper, link->is_generated);

    for (uint32_t i = 0; i + 1 < link->program.units.count; i++)
        print_unit(&dumper, link->units ? link->order.at[i] : i + 1);
    if (dumper.graph) {
        fputs("\noutside the program\n", stream);
        for (NodeId node = dumper.graph->blocks.blocks.count; node < dumper.graph->nodes.count;
             node++) {
            begin_node(&dumper, node);
            end_node(&dumper, node);
        }
    }
    print_decisions(&dumper);
    if (facts.arena)
        drop_facts(&copy);
    arena_destroy(arena);
}
