// A number that equals the known address of some code takes that address, as its label would:
//
//     lda #$00
//     sta $fffe
//     lda #$09
//     sta $ffff       ; installs the proc that is pinned at $0900
//
// Two bytes may also equal an address by chance. So they count only at a label or a row of a jump
// table; and if they are merely passed on, only for a proc that has no other way in.
#include "common/sort.h"
#include "ld65x/analysis/flow/graph.h"

#include <string.h>

typedef struct {
    Graph *graph;
    NumberSearch search;
    Memberships places; // an address, and a node there
    Indexes by_address;
    bool *has_way_in; // by node; made when first needed
    VECTOR(Escape) escapes;
} Finder;

// A load address or a reset vector may name the start of the program, which is no news.
static bool may_start_program(const Graph *graph, NodeId node) {
    const Unit *unit = node_unit(graph, node);
    return node == graph->entry ||
           (unit->kind == UNIT_SEGMENT && !node_offset(graph, node) &&
            (strcmp(unit->segment, "CODE") == 0 || strcmp(unit->segment, "STARTUP") == 0));
}

static void list_places(Finder *finder, const FixedCode *code) {
    const Graph *graph = finder->graph;
    NodeId first = block_of(&graph->blocks, code->unit, code->item);
    uint32_t start = unit_offset_of(node_unit(graph, first), code->item), last = UINT32_MAX;
    if (node_is_support(graph, first) || node_is_opaque(graph, first))
        return;
    for (NodeId node = first; node_block(graph, node)->kind != BLOCK_END; node++) {
        uint32_t distance = node_offset(graph, node) - start;
        if (node_offset(graph, node) >= start && distance >= code->size)
            break;
        if (!node_is_code(graph, node) || is_data_proc(graph, node) || distance == last ||
            distance >= code->size ||
            !(!distance || node_block(graph, node)->named || node_ends_in(graph, node - 1, OP_JMP)))
            continue;
        last = distance;
        if (may_start_program(graph, node))
            continue;
        want_number(&finder->search, code->address + distance);
        VECTOR_PUSH(graph->arena, &finder->by_address, finder->places.count);
        VECTOR_PUSH(graph->arena, &finder->places, (Membership){code->address + distance, node});
    }
}

static uint64_t address_key(const void *places, uint32_t index) {
    return ((const Membership *)places)[index].group;
}

static Members places_at(const Finder *finder, uint32_t address) {
    const Indexes *order = &finder->by_address;
    uint32_t first = 0, end = 0;
    BISECT(first, order->count, finder->places.at[order->at[first]].group < address);
    BISECT(end, order->count, finder->places.at[order->at[end]].group <= address);
    return (Members){order->at + first, end - first};
}

static bool has_way_in(Finder *finder, NodeId node) {
    const Graph *graph = finder->graph;
    if (finder->has_way_in)
        return finder->has_way_in[node];
    finder->has_way_in = ARENA_ARRAY(graph->arena, bool, graph->blocks.blocks.count);
    FOR_KEPT (id, graph->link)
        FOR_EACH (item, &graph->program->units.at[*id].items) {
            finder->has_way_in[node_of_label(graph, item->operand.symbol)] = true;
            if (item->operand.symbol || !item_is_instruction(item) ||
                instruction_of(item)->flow == FLOW_NEXT)
                continue;
            Members places = places_at(finder, (uint32_t)item->operand.addend);
            FOR_EACH (place, &places)
                finder->has_way_in[finder->places.at[*place].member] = true;
        }
    return finder->has_way_in[node];
}

static void take_code(Finder *finder, NodeId by, const NumberUse *use, NodeId code) {
    Graph *graph = finder->graph;
    const Item *item = node_item(graph, by, use->item);
    bool is_in_record = use->role == NUMBER_KEPT && item_is_indexed(item);
    graph->nodes.at[code].flags |= NODE_ADDRESS_TAKEN;
    VECTOR_PUSH(graph->arena, &graph->numbered, code);
    VECTOR_PUSH(graph->arena, &finder->escapes, (Escape){by, code, item->where, 0, is_in_record});
}

// A store may patch just one half of `jsr $1000`, to pick a row of a jump table or another page.
static void take_patched_number(Finder *finder, NodeId by, const NumberUse *use) {
    const Graph *graph = finder->graph;
    if (use->item && node_item(graph, by, use->item - 1)->kind == ITEM_CALLS)
        return;
    FOR_EACH (place, &finder->places) {
        uint32_t difference = place->group ^ use->address;
        const Block *block = node_block(graph, place->member);
        bool is_entrance = !difference || block->kind == BLOCK_ENTRY ||
                           (node_ends_in(graph, place->member, OP_JMP) &&
                            node_items(graph, place->member).count == 1);
        if (is_entrance && !(difference & 0xff && difference >> 8))
            take_code(finder, by, use, place->member);
    }
}

static void take_number(Finder *finder, UnitId id, const NumberUse *use) {
    Graph *graph = finder->graph;
    NodeId by = block_of(&graph->blocks, id, use->item);
    if (use->role == NUMBER_JUMPED_TO && patches_at(graph, id, use->item) & PATCHED_OPERAND)
        take_patched_number(finder, by, use);
    Members places = places_at(finder, use->address);
    FOR_EACH (place, &places) {
        NodeId code = finder->places.at[*place].member;
        if (use->role == NUMBER_JUMPED_TO ||
            (use->role == NUMBER_PASSED &&
             (node_block(graph, code)->kind != BLOCK_ENTRY || has_way_in(finder, code))))
            continue;
        take_code(finder, by, use, code);
    }
}

// Both lists are in block order, and the result must be.
static void merge_escapes(const Finder *finder) {
    Graph *graph = finder->graph;
    uint32_t old = graph->escapes.count, added = finder->escapes.count;
    VECTOR_RESERVE(graph->arena, &graph->escapes, added);
    graph->escapes.count += added;
    for (Escape *escapes = graph->escapes.at; added;) {
        Escape *last = &escapes[old + added - 1];
        *last = old && escapes[old - 1].by > finder->escapes.at[added - 1].by
                    ? escapes[--old]
                    : finder->escapes.at[--added];
    }
}

// What spells the address of code with another way in is most likely a picture, tune or sprite. A
// jump that cannot be followed may still lead there, and a vector may hold it, but nothing else.
void discount_chance_numbers(Graph *graph) {
    if (!graph->numbered.count)
        return;
    bool *is_chance = find_entered(graph);
    FOR_EACH (escape, &graph->escapes)
        is_chance[escape->code] &= may_be_chance(graph, escape);
    FOR_EACH (escape, &graph->escapes)
        if (is_chance[escape->code])
            graph->nodes.at[escape->code].flags |= NODE_NAMED;
}

void find_numbered_code(Graph *graph) {
    graph->fixed = list_fixed_code(graph->link, graph->arena);
    Finder finder = {.graph = graph};
    FOR_EACH (code, &graph->fixed)
        list_places(&finder, code);
    if (!finder.places.count)
        return;
    sort_by_key(graph->arena, &finder.by_address, address_key, finder.places.at);
    for (UnitId id = 1; id < graph->program->units.count; id++) {
        if (!blocks_cover(&graph->blocks, id) || unit_is_opaque(graph->program, id) ||
            node_is_support(graph, block_of(&graph->blocks, id, 0)))
            continue;
        find_numbers(&finder.search, graph->arena, &graph->program->units.at[id]);
        FOR_EACH (use, &finder.search.found)
            take_number(&finder, id, use);
    }
    merge_escapes(&finder);
}
