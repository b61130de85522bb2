// An access to zero page is a byte shorter and a cycle quicker. So once a program is placed, this
// moves the absolute temporaries of C, and under -O all others, to the zero page that is left,
// those that a profile shows to be used most and then those in the deepest loops first, and shrinks
// the instructions that name them.
//
// The spare bytes are those of temporaries in a zero-page segment and the rest of an area that ends
// with such a segment, less all that the program may reach in some other way. A temporary may move
// if its address is not taken, the source asked for no place, and no frozen item names it. The
// fitter that packed the others finds it bytes, and theirs stay where they are, so no program can
// overflow by it.
#include "common/sort.h"
#include "ld65x/analysis/analysis.h"
#include "ld65x/analysis/temporaries/ranges.h"
#include "ld65x/optimise/optimise.h"
#include "ld65x/place/placer.h"
#include "ld65x/place/temporaries/pack.h"
#include "ld65x/program/editor.h"
#include "ld65x/program/heat.h"
#include "ld65x/program/layout.h"
#include "ld65x/program/linkage.h"
#include "ld65x/program/options.h"

// By address: the segment that a further temporary on that byte would belong to, or NO_SEGMENT if
// none may lie there.
typedef struct {
    uint32_t segments[ZERO_PAGE_END];
    bool *is_wiping; // by component: what it uses must stay out of zero page
} Spare;

enum {
    FIRST_NEGATIVE_BASE = 0xf0,
    LARGEST_FROM_C = 64,
};

static void assign(Spare *spare, uint32_t start, uint32_t end, uint32_t segment) {
    for (uint32_t address = start; address < end && address < ZERO_PAGE_END; address++)
        spare->segments[address] = segment;
}

static bool may_be_opened(const Segment *segment) {
    return segment_is_for_zero_page(segment) && !segment_is_fixed(segment) &&
           !segment->align.expression;
}

static void offer_rest_of_area(const Layout *layout, int32_t index, Spare *spare) {
    const Area *area = &layout->areas.at[index];
    for (uint32_t i = layout->segments.count; i-- > 0;) {
        const Segment *segment = &layout->segments.at[i];
        if (segment->is_phased && goes_before_last_segment(layout, segment))
            continue;
        if (segment->is_phased && segment->run == index)
            return;
        if ((segment->run != index && segment->load != index) ||
            (segment->absent && !may_be_opened(segment)))
            continue;
        if (segment_is_for_zero_page(segment) && !segment_is_copied(segment) && !area->read_only)
            assign(spare, segment->absent ? area->last : segment->run_address + segment->size,
                   area_end(area), i);
        return;
    }
}

// The loader hands out what a program leaves, and a module has no more than it asks for.
static bool may_grow(const Link *link) {
    FOR_EACH (area, &link->layout->areas)
        if (area->format == FORMAT_O65)
            return false;
    return !link->linkage || !(link->linkage->written || link->units[link->linkage->lists].kept);
}

static bool is_in_zero_page_segment(const Link *link, UnitId id) {
    const Segment *segment = placed_segment(link, id);
    return segment && segment_is_for_zero_page(segment);
}

// Bytes that two areas cover may be either's.
static void withhold_what_is_held(const LiveRanges *ranges, Spare *spare) {
    const Link *link = ranges->link;
    const Layout *layout = link->layout;
    const bool *is_image = find_image_areas(link);
    FOR_EACH (id, &link->order) {
        const Unit *unit = &link->program.units.at[*id];
        const LinkedUnit *linked = &link->units[*id];
        bool is_packed = unit->kind == UNIT_TEMPORARY && !(unit->flags & UNIT_PINNED) &&
                         is_in_zero_page_segment(link, *id);
        if (linked->kept && !is_packed && (linked->area == NO_AREA || !is_image[linked->area]))
            assign(spare, linked->run_address, linked->run_address + unit->size, NO_SEGMENT);
    }
    for (uint32_t address = 0; address < ZERO_PAGE_END; address++) {
        uint32_t covers = 0;
        for (uint32_t i = 0; i < layout->areas.count; i++)
            covers += !is_image[i] &&
                      address - layout->areas.at[i].start.value < layout->areas.at[i].size.value;
        if (covers > 1)
            spare->segments[address] = NO_SEGMENT;
    }
}

// A loop that wipes memory as the program starts can harm only what its own routine uses.
static bool is_first_wipe(const LiveRanges *ranges, NodeId node, const Item *item) {
    const Graph *graph = ranges->graph;
    FOR_GROUP (site, &graph->call_sites, graph->nodes.at[node].routine)
        if (graph->nodes.at[*site].block && !node_has(graph, *site, NODE_RESTART | NODE_TAIL_CALL))
            return false;
    return is_only_for_main(routine_of(graph, node)) &&
           instruction_of(item)->access == ACCESS_WRITE && item->operand.addend == 0;
}

// A base near the top may stand for a negative one, from which the index wraps round.
static void withhold_indexed(const Item *item, Spare *spare) {
    uint32_t base = (uint32_t)item->operand.addend;
    bool may_wrap = instruction_of(item)->size == 2 && base >= FIRST_NEGATIVE_BASE;
    assign(spare, may_wrap ? 0 : base, ZERO_PAGE_END, NO_SEGMENT);
}

// In cc65's objects, an instruction whose operand is a number is a fragment of its own.
static void withhold_undecoded(const Unit *unit, const Item *fragment, Spare *spare) {
    if (fragment->kind != ITEM_BYTES || fragment->size < 2)
        return;
    const uint8_t *bytes = unit->bytes.at + fragment->first_byte;
    Item item = {.instruction =
                     INSTRUCTIONS[bytes[0]].cpus & CPU_6502 ? bytes[0] : bytes[0] + CMOS_PAGE};
    const Instruction *instruction = instruction_of(&item);
    if (!instruction->access || instruction->size != fragment->size ||
        (fragment->size > 2 && bytes[2]))
        return;
    uint32_t size = instruction->mode >= MODE_ZP_INDIRECT ? 2 : 1;
    item.operand.addend = bytes[1];
    if (item_is_indexed(&item))
        withhold_indexed(&item, spare);
    else
        assign(spare, bytes[1], bytes[1] + size, NO_SEGMENT);
}

// A label with nothing after it says that the program knows of space there.
static void withhold_after_bare_label(const Link *link, const Item *item, Spare *spare) {
    const Symbol *label = &link->program.symbols.at[item->operand.symbol];
    const Unit *unit = &link->program.units.at[label->unit];
    if (label->kind == SYMBOL_LABEL && unit->flags & UNIT_ZEROPAGE &&
        label->item == unit->items.count)
        assign(spare, link->units[label->unit].run_address + unit->size, ZERO_PAGE_END, NO_SEGMENT);
}

static void withhold_what_is_named(const LiveRanges *ranges, NodeId node, Spare *spare) {
    const Graph *graph = ranges->graph;
    FOR_ITEMS (item, graph, node) {
        if (node_is_opaque(graph, node))
            withhold_undecoded(node_unit(graph, node), item, spare);
        withhold_after_bare_label(ranges->link, item, spare);
        if (!item_is_indexed(item) || item->operand.symbol || item_is_patched(graph, node, item))
            continue;
        if (is_first_wipe(ranges, node, item))
            spare->is_wiping[routine_of(graph, node)->component] = true;
        else
            withhold_indexed(item, spare);
    }
}

static Spare find_spare_zero_page(const LiveRanges *ranges) {
    const Link *link = ranges->link;
    Spare spare = {.is_wiping =
                       ARENA_ARRAY(ranges->arena, bool, ranges->graph->component_count + 1)};
    assign(&spare, 0, ZERO_PAGE_END, NO_SEGMENT);
    if (link->zero_page_is_unguarded)
        return spare;
    for (uint32_t area = 0; area < link->layout->areas.count && may_grow(link); area++)
        offer_rest_of_area(link->layout, (int32_t)area, &spare);
    FOR_EACH (temporary, &ranges->temporaries) {
        const LinkedUnit *unit = &link->units[temporary->unit];
        if (unit->kept && is_in_zero_page_segment(link, temporary->unit))
            assign(&spare, unit->run_address, unit->run_address + temporary->size, unit->segment);
    }
    withhold_what_is_held(ranges, &spare);
    for (NodeId node = 1; node < ranges->graph->blocks.blocks.count; node++)
        withhold_what_is_named(ranges, node, &spare);
    for (uint32_t address = 0; address < ZERO_PAGE_END; address++)
        if (ranges->occupied->bytes[address] & (BYTE_OCCUPIED | BYTE_INDEXED))
            spare.segments[address] = NO_SEGMENT;
    // No temporary may lie partly in each of two segments.
    for (uint32_t address = 1; address < ZERO_PAGE_END; address++)
        if (spare.segments[address - 1] != NO_SEGMENT &&
            spare.segments[address - 1] != spare.segments[address])
            spare.segments[address] = NO_SEGMENT;
    return spare;
}

typedef struct {
    uint32_t depth; // of its deepest use
    uint32_t uses;  // at that depth
    uint64_t runs;  // of all its uses, by a profile
    bool must_stay;
} Candidate;

// The deepest first, and of those the most used.
static uint64_t candidate_key(const void *all, TemporaryId id) {
    const Candidate *candidate = (const Candidate *)all + id;
    return ~((uint64_t)candidate->depth << 32 | candidate->uses);
}

static uint64_t runs_key(const void *all, TemporaryId id) {
    return ~((const Candidate *)all)[id].runs;
}

// In zero page, the base of `row-$a0,x` may come to lie below 0.
static bool is_named_from_below(const Item *item) {
    return item->operand.addend < 0;
}

// C's come first, by the accesses that each byte is guessed to have. The bits of a positive float
// rise with its value.
static uint32_t rank_of_weight(const LiveRanges *ranges, const Temporary *temporary) {
    float weight = ranges->link->units[temporary->unit].weight / (float)temporary->size + 1;
    uint32_t bits;
    memcpy(&bits, &weight, sizeof bits);
    return bits;
}

static Candidate *weigh_temporaries(const LiveRanges *ranges) {
    Candidate *all = ARENA_ARRAY(ranges->arena, Candidate, ranges->temporaries.count);
    const Graph *graph = ranges->graph;
    const Link *link = ranges->link;
    bool optimises = link->options->optimises;
    const uint32_t *depths = optimises ? analyzed_loop_depths(link) : NULL;
    const bool *is_frozen = optimises ? analyzed_frozen_items(link) : NULL;
    FOR_EACH (use, &ranges->uses) {
        Candidate *candidate = &all[ranges->slices.at[use->slice].temporary];
        const Item *item = node_item(graph, use->node, use->item);
        candidate->runs += heat_at(link, item->where).runs;
        if (temporary_of_slice(ranges, use->slice)->is_from_c) {
            candidate->uses++;
            candidate->must_stay |= item->flags & ITEM_RIGID || is_named_from_below(item);
            continue;
        }
        if (!optimises)
            continue;
        if (depths[use->node] > candidate->depth)
            candidate->uses = 0;
        if (depths[use->node] >= candidate->depth) {
            candidate->depth = depths[use->node];
            candidate->uses++;
        }
        candidate->must_stay |=
            is_frozen[node_slot(graph, use->node, use->item)] || is_named_from_below(item);
    }
    for (TemporaryId id = 1; id < ranges->temporaries.count; id++)
        if (ranges->temporaries.at[id].is_from_c)
            all[id].depth = rank_of_weight(ranges, &ranges->temporaries.at[id]);
    return all;
}

static bool may_move(const LiveRanges *ranges, const Temporary *temporary,
                     const Candidate *candidate) {
    const Unit *unit = temporary_unit(ranges, temporary);
    return candidate->uses && !candidate->must_stay && unit->size && !temporary->owned &&
           (!temporary->is_from_c || (unit->size <= LARGEST_FROM_C && unit->align == 1)) &&
           !(unit->flags & (UNIT_ZEROPAGE | UNIT_PINNED | UNIT_SEGMENT_NAMED)) &&
           ranges->link->units[temporary->unit].run_address >= ZERO_PAGE_END;
}

static Indexes list_candidates(const LiveRanges *ranges, const Spare *spare) {
    Candidate *all = weigh_temporaries(ranges);
    for (SliceId slice = 0; slice < ranges->slices.count; slice++)
        FOR_GROUP (component, &ranges->present, slice)
            all[ranges->slices.at[slice].temporary].must_stay |= spare->is_wiping[*component];
    Indexes order = {0};
    for (TemporaryId id = 1; id < ranges->temporaries.count; id++)
        if (may_move(ranges, &ranges->temporaries.at[id], &all[id]))
            VECTOR_PUSH(ranges->arena, &order, id);
    sort_by_key(ranges->arena, &order, candidate_key, all);
    if (ranges->link->heat) { // a byte of zero page goes where it saves the most
        FOR_EACH (id, &order)
            all[*id].runs /= ranges->temporaries.at[*id].size;
        sort_by_key(ranges->arena, &order, runs_key, all);
    }
    return order;
}

static void move_to(Link *link, UnitId id, uint32_t segment, uint32_t address) {
    link->program.units.at[id].segment = link->layout->segments.at[segment].name;
    link->program.units.at[id].flags |= UNIT_ZEROPAGE;
    link->units[id].run_address = address;
    decide(link->arena, &link->decisions, PROMOTED, id);
}

// The promoted ones were fitted round the others, so from now on none in zero page may move.
static void settle_zero_page(const LiveRanges *ranges) {
    Link *link = ranges->link;
    for (TemporaryId id = 1; id < ranges->temporaries.count; id++) {
        UnitId unit = ranges->temporaries.at[id].unit;
        if (was_decided(&link->decisions, PROMOTED, unit) || is_in_zero_page_segment(link, unit))
            decide(link->arena, &link->decisions, SETTLED, unit);
    }
    link->zero_page_bound = zero_page_peak(ranges);
}

// An index that wraps round zero page arrives at the same byte.
static void narrow_uses(const LiveRanges *ranges) {
    Link *link = ranges->link;
    FOR_EACH (use, &ranges->uses) {
        UnitId unit = node_block(ranges->graph, use->node)->unit;
        const Item *item = node_item(ranges->graph, use->node, use->item);
        const Symbol *label = operand_label(link, item->operand);
        if (item->kind != ITEM_INSTRUCTION || item->size != JMP_SIZE || !label ||
            !was_decided(&link->decisions, PROMOTED, label->unit) ||
            item->operand.addend >= (int32_t)link->program.units.at[label->unit].size)
            continue;
        Item narrow = *item;
        narrow.instruction = instruction_narrowed(item->instruction);
        if (narrow.instruction != NO_INSTRUCTION) {
            narrow.size = instruction_of(&narrow)->size;
            reform_item(link, unit, item, narrow);
        }
    }
    FOR_EACH (symbol, &link->program.symbols)
        if (symbol->kind == SYMBOL_LABEL && was_decided(&link->decisions, PROMOTED, symbol->unit))
            symbol->flags |= SYMBOL_ZEROPAGE;
}

// Those that optimise_program counted as shortened, and that did not reach after all.
static void count_regrown_branches(Link *link) {
    for (UnitId id = 1; id < link->program.units.count; id++)
        FOR_EACH (item, &link->program.units.at[id].items) {
            if (!(item->flags & ITEM_LOOSENED))
                continue;
            link->bytes_saved -= (int32_t)item->size - SHORT_BRANCH_SIZE;
            Item counted = *item;
            counted.flags &= ~(ItemFlags)ITEM_LOOSENED;
            reform_item(link, id, item, counted);
        }
}

static bool promote(Link *link) {
    const LiveRanges *ranges = analyzed_ranges(link);
    Spare spare = find_spare_zero_page(ranges);
    Indexes order = list_candidates(ranges, &spare);
    bool is_open[ZERO_PAGE_END], has_moved = false;
    for (uint32_t address = 0; address < ZERO_PAGE_END; address++)
        is_open[address] = spare.segments[address] != NO_SEGMENT;
    const uint32_t *addresses = fit_into_zero_page(ranges, is_open, &order);
    FOR_EACH (id, &order) {
        if (addresses[*id] >= ZERO_PAGE_END)
            continue;
        move_to(link, ranges->temporaries.at[*id].unit, spare.segments[addresses[*id]],
                addresses[*id]);
        has_moved = true;
    }
    return has_moved;
}

void promote_temporaries(Link *link) {
    const LiveRanges *ranges = analyzed_ranges(link);
    count_regrown_branches(link);
    if (!has_temporaries(ranges) || zero_page_overflows(link) || !promote(link))
        return;
    link->size_before_promotion = stored_size(link);
    settle_zero_page(ranges);
    narrow_uses(ranges);
    // Placement lets branches grow, and never shrink.
    for (UnitId id = 1; id < link->program.units.count; id++)
        FOR_EACH (item, &link->program.units.at[id].items)
            if (item->kind == ITEM_LONG_BRANCH && item_is_late(item))
                resize_item(link, id, item, SHORT_BRANCH_SIZE);
    update_offsets(link);
}

void count_promotion_savings(Link *link) {
    link->bytes_saved += (int32_t)(link->size_before_promotion - stored_size(link));
}
