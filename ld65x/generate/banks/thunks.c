// A jsr to another bank would run whatever is at that address in the present one. So it is pointed
// at a *thunk* in the fixed bank, which maps the callee's bank, and afterwards the caller's if
// needs.h says that anyone can tell:
//
//     jsr draw            draw.(far):   ldx #2 / stx current / stx latch
//                                       jsr draw
//                                       ldx #0 / stx current / stx latch
//                                       rts
//
// The site keeps its size, so no branch over it changes. A callee with arguments on the stack must
// find just one return address above them, so its site jumps to a thunk of its own, which jumps
// back. Code whose address is taken gets a *gate*: a thunk whose address is used in its place,
// everywhere, so that addresses still compare equal.
//
// Thunks are ordinary code. Each window is done by itself, and sees those of the last as such.
#include "ld65x/generate/banks/thunks.h"

#include "common/names.h"
#include "common/sort.h"
#include "ld65x/analysis/bonds/calls.h"
#include "ld65x/analysis/flow/targets.h"
#include "ld65x/generate/banks/trampoline.h"
#include "ld65x/generate/banks/with.h"
#include "ld65x/program/room.h"

#include <string.h>

enum {
    TIMED = INT32_MAX, // the heat of a call that a .cycles may count
    POINTER_SIZE = 2,
};

// One piece of code, which all sites share that would get the same.
typedef struct {
    Items code;
    uint32_t size, cycles;
    bool is_least;
    uint64_t heat;   // 0 for cold
    bool needs_code; // a site cannot use a stub instead
    bool is_stubbed;
    uint32_t stub_bytes; // that its sites outside the banks would need instead
    SymbolId label;
} Thunk;

typedef struct {
    FarCall record;
    NodeId site;   // NO_NODE for a gate
    NodeId callee; // of a gate
    uint32_t thunk;
    SymbolId label;
} FarSite;

typedef struct {
    Bridge *bridge;
    NameTable shapes; // each NameId is the index of a thunk, plus 1
    VECTOR(Thunk) thunks;
    VECTOR(FarSite) sites;
    uint32_t *gates; // by node: the index of its site, plus 1
    const bool *is_timed;
    int64_t *room; // by area
    NameTable stub_keys;
    Indexes stubs; // labels, likewise
    NameTable stems;
    Indexes stem_counts; // likewise: how many thunks have that name
    SymbolId trampoline;
    uint32_t trampoline_cycles;
} Thunker;

static uint32_t size_of(const Items *code) {
    uint32_t size = 0;
    FOR_EACH (item, code)
        size += item->size;
    return size;
}

// Finds the piece in hand among the thunks, or adds it. Only the same `key` can share it.
static uint32_t intern_piece(Thunker *thunker, uint32_t key) {
    const Switcher *switcher = &thunker->bridge->switcher;
    Indexes shape = {0};
    VECTOR_PUSH(switcher->arena, &shape, key);
    FOR_EACH (item, &switcher->code) {
        uint32_t words[] = {item->instruction, item->operand.symbol,
                            (uint32_t)item->operand.addend};
        append_members(switcher->arena, &shape, (Members){words, COUNT_OF(words)});
    }
    NameId id = names_intern(&thunker->shapes, (char *)shape.at, shape.count * sizeof *shape.at);
    VECTOR_RELEASE(switcher->arena, &shape);
    if (id > thunker->thunks.count) {
        Thunk thunk = {.size = size_of(&switcher->code), .cycles = switcher->cycles};
        thunk.is_least = switcher->calls_select && switcher->select_branches;
        FOR_EACH (item, &switcher->code)
            VECTOR_PUSH(switcher->arena, &thunk.code, *item);
        VECTOR_PUSH(switcher->arena, &thunker->thunks, thunk);
    }
    return id - 1;
}

static uint64_t heat_of(const Thunker *thunker, NodeId node, Location where) {
    const Graph *graph = thunker->bridge->needs.graph;
    const Link *link = graph->link;
    if (link->units[node_block(graph, node)->unit].has_timing || thunker->is_timed[node])
        return TIMED;
    return heat_of_call(graph, node, where);
}

static FarKind write_shared(Switcher *switcher, Trip trip, Operand callee) {
    write_way_there(switcher, trip);
    put_op(switcher, trip.back == NO_AREA ? OP_JMP : OP_JSR, MODE_ABS, callee);
    if (trip.back == NO_AREA)
        return FAR_ONE_WAY;
    write_way_back(switcher, trip);
    put_implied(switcher, OP_RTS);
    return trip.back == ANY_BANK ? FAR_SAVING : FAR_RETURNING;
}

// The notes that belong to the call itself, and so move with it.
static uint32_t first_note_of(const Graph *graph, NodeId site) {
    uint32_t first = node_block(graph, site)->end - 1;
    while (first && (node_item(graph, site, first - 1)->kind == ITEM_CALLS ||
                     node_item(graph, site, first - 1)->kind == ITEM_MASKED))
        first--;
    return first;
}

static bool needs_own_thunk(const Needs *needs, NodeId call) {
    const Graph *graph = needs->graph;
    uint8_t manners = needs->manners[callee_routine(graph, call)];
    if (node_is_virtual(graph, call) || manners & HANDLES_RETURN)
        return false;
    for (uint32_t i = first_note_of(graph, call); i < node_block(graph, call)->end; i++)
        if (node_item(graph, call, i)->kind == ITEM_CALLS)
            return true;
    return manners & (TAKES_STACK | RETURNS_AGAIN);
}

// The note after a call statement that says how much its callee pulls, or NULL. It moves too.
static const Item *find_stack_note(const Graph *graph, NodeId site) {
    const Item *call = node_last_item(graph, site);
    return call->flags & ITEM_GENERATED && call != &VECTOR_LAST(&node_unit(graph, site)->items) &&
                   call[1].kind == ITEM_STACK_FIX
               ? &call[1]
               : NULL;
}

static void write_own(Bridge *bridge, NodeId site, Trip trip) {
    const Graph *graph = bridge->needs.graph;
    const Block *block = node_block(graph, site);
    Switcher *switcher = &bridge->switcher;
    const uint8_t *manners = bridge->needs.manners;
    uint8_t manner = manners[callee_routine(graph, site)];
    if (trip.back == ANY_BANK && manner & (TAKES_STACK | RETURNS_AGAIN)) {
        if (manner & TAKES_STACK && may_be_reentered(graph, site))
            trip.above = count_stacked_arguments(graph, manners, site);
        else
            trip.cell = add_bank_cell(bridge, site);
    }
    write_way_there(switcher, trip);
    for (uint32_t i = first_note_of(graph, site); i < block->end; i++)
        put_item(switcher, *node_item(graph, site, i));
    if (find_stack_note(graph, site))
        put_item(switcher, *find_stack_note(graph, site));
    write_way_back(switcher, trip);
    Operand back = {.symbol = add_label(switcher->link, block->unit, block->end)};
    put_op(switcher, OP_JMP, MODE_ABS, back);
    switcher->cycles += INSTRUCTIONS[OPCODE_JMP].cycles;
    switcher->cycles -= INSTRUCTIONS[OPCODE_JSR].cycles;
}

static void add_far_site(Thunker *thunker, FarSite far, uint32_t key, uint64_t heat,
                         bool may_be_stub) {
    far.thunk = intern_piece(thunker, key);
    Thunk *thunk = &thunker->thunks.at[far.thunk];
    thunk->heat = heat > thunk->heat ? heat : thunk->heat;
    thunk->needs_code |= !may_be_stub || heat == TIMED;
    if (!far.site || home_of(&thunker->bridge->needs, far.site) == NO_AREA)
        thunk->stub_bytes = STUB_SIZE;
    VECTOR_PUSH(thunker->bridge->switcher.arena, &thunker->sites, far);
}

static void plan_site(Thunker *thunker, NodeId call) {
    Bridge *bridge = thunker->bridge;
    const Needs *needs = &bridge->needs;
    const Graph *graph = needs->graph;
    NodeId site = needs->passages[call].site;
    const Item *item = direct_transfer(graph, site);
    Trip trip = {needs->passages[call].to, .back = NO_AREA};
    if (needs->passages[call].is_crossing)
        trip.back = bank_to_restore(needs, call);
    if (trip.to == NO_AREA && trip.back == NO_AREA)
        return;
    RegisterSet promised = bridge->promised[graph->nodes.at[call].routine];
    trip.keep_in = live_at_call(bridge->liveness, call) | promised;
    trip.keep_out = live_after(bridge->liveness, call) | promised;
    const Block *block = node_block(graph, site);
    FarSite far = {{block->unit, block->end - 1, item->operand, .to = trip.to}, .site = site};
    begin_piece(&bridge->switcher, item->where);
    bool is_own = graph->nodes.at[call].callee && needs_own_thunk(needs, call);
    if (is_own)
        write_own(bridge, site, trip);
    far.record.kind = is_own ? FAR_OWN : write_shared(&bridge->switcher, trip, item->operand);
    // A stub puts back the bank that it finds. A jump to the entry may be a restart.
    bool finds_right_bank = trip.back == ANY_BANK || home_of(needs, site) != NO_AREA;
    add_far_site(thunker, far, graph->nodes.at[call].callee == graph->entry ? site : 0,
                 heat_of(thunker, site, item->where),
                 !is_own && trip.to != NO_AREA && trip.back != NO_AREA && finds_right_bank);
}

// Code that never runs is still no fault, so its far calls get thunks too.
static void plan_dead_site(Thunker *thunker, NodeId site, const Item *item) {
    const Needs *needs = &thunker->bridge->needs;
    const Graph *graph = needs->graph;
    Trip trip = {needs->homes[operand_label(graph->link, item->operand)->unit], .back = NO_AREA};
    if (trip.to == NO_AREA || trip.to == home_of(needs, site))
        return;
    if (item_is_instruction(item) && instruction_of(item)->flow == FLOW_CALL)
        trip.back = home_of(needs, site) == NO_AREA ? ANY_BANK : home_of(needs, site);
    trip.keep_in = trip.keep_out = REGS_TRACKED;
    const Block *block = node_block(graph, site);
    FarSite far = {{block->unit, block->end - 1, item->operand, .to = trip.to}, .site = site};
    begin_piece(&thunker->bridge->switcher, item->where);
    far.record.kind = write_shared(&thunker->bridge->switcher, trip, item->operand);
    add_far_site(thunker, far, 0, 0, trip.back != NO_AREA);
}

static void plan_gate(Thunker *thunker, NodeId code, NodeId user, const Item *item) {
    Bridge *bridge = thunker->bridge;
    const Needs *needs = &bridge->needs;
    const Graph *graph = needs->graph;
    RoutineId routine = graph->nodes.at[code].routine;
    bool restores = needs->gate_restores[code] && can_be_wrapped(needs, code);
    RegisterSet promised = bridge->promised[routine];
    Trip trip = {home_of(needs, code), restores ? ANY_BANK : NO_AREA,
                 live_before(bridge->liveness, code) | promised,
                 .keep_out = bridge->liveness->at_return[routine] | promised};
    Operand callee = {.symbol = address_named_by(graph->link, item).symbol};
    Location where = node_location(graph, code + (node_block(graph, code)->kind == BLOCK_ENTRY));
    begin_piece(&bridge->switcher, item->where);
    write_shared(&bridge->switcher, trip, callee);
    UnitId unit = node_block(graph, user)->unit;
    FarCall record = {unit, unit_index_of(node_unit(graph, user), item), callee, .to = trip.to,
                      .kind = FAR_GATE};
    add_far_site(thunker, (FarSite){record, .callee = code}, code, heat_of(thunker, code, where),
                 restores);
    thunker->gates[code] = thunker->sites.count;
}

static NodeId gated_code(const Needs *needs, NodeId node, const Item *item) {
    NodeId code = code_named_by(needs->graph, node, item);
    return needs->has_gate[code] && !is_private_row(needs, node, item) ? code : NO_NODE;
}

static void plan_far_sites(Thunker *thunker) {
    const Needs *needs = &thunker->bridge->needs;
    const Graph *graph = needs->graph;
    for (NodeId node = 1; node < graph->nodes.count; node++) {
        if (needs->passages[node].site)
            plan_site(thunker, node);
        else if (!graph->nodes.at[node].routine && direct_transfer(graph, node))
            plan_dead_site(thunker, node, direct_transfer(graph, node));
        if (node_is_virtual(graph, node))
            continue;
        FOR_ITEMS (item, graph, node) {
            NodeId code = gated_code(needs, node, item);
            if (code && !thunker->gates[code])
                plan_gate(thunker, code, node, item);
        }
    }
}

// Choosing which calls go through the trampoline.

static uint64_t heat_key(const void *thunker, uint32_t index) {
    return ((const Thunker *)thunker)->thunks.at[index].heat;
}

// The cold ones, if that saves room. Then the coolest of the rest, until the fixed bank holds all.
// Only for that is the trampoline worth the risk of overflowing zero page.
static void choose_stubs(Thunker *thunker) {
    Switcher *switcher = &thunker->bridge->switcher;
    const Link *link = switcher->link;
    if (!has_storage(link, STORAGE_ZERO_PAGE) || link->zero_page_is_unguarded ||
        link->decisions.overflows)
        return;
    begin_piece(switcher, NOWHERE);
    write_trampoline(switcher, (Operand){0}, (Operand){0});
    int64_t saved = -(int64_t)size_of(&switcher->code);
    // The windows that are still to be done need their share.
    int64_t lack = -thunker->room[link->layout->segments.at[thunker->bridge->fixed].run] /
                   (link->layout->windows.at + link->layout->windows.count - switcher->window);
    Indexes order = {0};
    for (uint32_t i = 0; i < thunker->thunks.count; i++) {
        lack += thunker->thunks.at[i].size;
        if (!thunker->thunks.at[i].needs_code)
            VECTOR_PUSH(switcher->arena, &order, i);
    }
    if (lack <= 0 && thunker->room[segment_named(link->layout, "ZEROPAGE")->run] < POINTER_SIZE)
        return;
    sort_by_key(switcher->arena, &order, heat_key, thunker);
    uint32_t count = 0;
    for (; count < order.count; count++) {
        const Thunk *thunk = &thunker->thunks.at[order.at[count]];
        if (thunk->heat && (lack <= 0 || saved >= lack))
            break;
        saved += thunk->size - thunk->stub_bytes;
    }
    for (uint32_t i = 0; i < count && saved > 0; i++)
        thunker->thunks.at[order.at[i]].is_stubbed = true;
}

// Adding the units.

static SymbolId add_code_unit(const Thunker *thunker, const FarSite *far, const char *name,
                              uint32_t segment) {
    Link *link = thunker->bridge->switcher.link;
    const Unit *user = &link->program.units.at[far->record.unit];
    Unit unit = {name,
                 link->layout->segments.at[segment].name,
                 user->items.at[far->record.item].where,
                 .file = user->file,
                 .flags = UNIT_THUNK,
                 .kind = UNIT_SECTION};
    if (far->record.kind == FAR_OWN)
        unit.owner = node_block(thunker->bridge->needs.graph, far->site)->proc;
    LinkedUnit linked = {
        .kept = true, .kept_by = far->record.unit, .kept_at = unit.where, .assigned = segment + 1};
    SymbolId label = add_label(link, add_unit(link, unit, linked), 0);
    link->program.symbols.at[label].name = name;
    link->program.symbols.at[label].where = unit.where;
    return label;
}

static void fill_unit(Link *link, SymbolId label, const Items *code) {
    FOR_EACH (item, code)
        append_item(link, link->program.symbols.at[label].unit, *item);
}

// As "draw.(far)", and then "draw.(far2)".
static const char *name_thunk(Thunker *thunker, const FarCall *call) {
    const Link *link = thunker->bridge->switcher.link;
    const Symbol *label = &link->program.symbols.at[call->callee.symbol];
    const char *stem =
        arena_format(link->arena, "%s.(%s",
                     *label->name ? label->name : link->program.units.at[label->unit].name,
                     call->kind == FAR_GATE ? "gate" : "far");
    NameId id = names_intern(&thunker->stems, stem, strlen(stem));
    if (id > thunker->stem_counts.count)
        VECTOR_PUSH(thunker->stems.arena, &thunker->stem_counts, 0);
    uint32_t number = ++thunker->stem_counts.at[id - 1];
    return number > 1 ? arena_format(link->arena, "%s%u)", stem, number)
                      : arena_format(link->arena, "%s)", stem);
}

static void add_trampoline(Thunker *thunker, const FarSite *far) {
    Switcher *switcher = &thunker->bridge->switcher;
    Link *link = switcher->link;
    const char *name = arena_format(link->arena, "%s.(trampoline)", switcher->window->name);
    thunker->trampoline = add_code_unit(thunker, far, name, thunker->bridge->fixed);
    UnitId id = link->program.symbols.at[thunker->trampoline].unit;
    Unit unit = link->program.units.at[id];
    Unit variable = {arena_format(link->arena, "%s.(pointer)", switcher->window->name),
                     .where = unit.where, .file = unit.file, .kind = UNIT_SECTION};
    LinkedUnit linked = {.kept_by = id, .kept_at = unit.where};
    Operand pointer = {
        .symbol = add_labelled_space(link, variable, POINTER_SIZE, STORAGE_ZERO_PAGE, linked)};
    Operand call = {.symbol = add_label(link, id, 0)};
    begin_piece(switcher, unit.where);
    uint32_t second_part = write_trampoline(switcher, pointer, call);
    link->program.symbols.at[call.symbol].item = second_part;
    thunker->trampoline_cycles = switcher->cycles + INSTRUCTIONS[OPCODE_JSR].cycles;
    fill_unit(link, thunker->trampoline, &switcher->code);
}

// In the caller's bank if that has room.
static SymbolId find_stub(Thunker *thunker, const FarSite *far) {
    Switcher *switcher = &thunker->bridge->switcher;
    Link *link = switcher->link;
    if (!thunker->trampoline)
        add_trampoline(thunker, far);
    const FarCall *call = &far->record;
    int32_t bank = far->site ? home_of(&thunker->bridge->needs, far->site) : NO_AREA;
    int32_t key[] = {bank, (int32_t)call->callee.symbol, call->callee.addend, !far->site};
    NameId id = names_intern(&thunker->stub_keys, (char *)key, sizeof key);
    if (id <= thunker->stubs.count)
        return thunker->stubs.at[id - 1];
    bool is_at_home = bank != NO_AREA && (thunker->room[bank] -= STUB_SIZE) >= 0;
    uint32_t segment =
        is_at_home ? link->layout->areas.at[bank].bank_segment : thunker->bridge->fixed;
    SymbolId label = add_code_unit(thunker, far, name_thunk(thunker, call), segment);
    begin_piece(switcher, link->program.symbols.at[label].where);
    write_stub(switcher, (Operand){.symbol = thunker->trampoline}, call->callee, call->to);
    fill_unit(link, label, &switcher->code);
    VECTOR_PUSH(switcher->arena, &thunker->stubs, label);
    return label;
}

static void add_units(Thunker *thunker) {
    const Switcher *switcher = &thunker->bridge->switcher;
    Link *link = switcher->link;
    FOR_EACH (far, &thunker->sites) {
        Thunk *thunk = &thunker->thunks.at[far->thunk];
        FarCall *call = &far->record;
        if (!thunk->is_stubbed && !thunk->label) {
            thunk->label =
                add_code_unit(thunker, far, name_thunk(thunker, call), thunker->bridge->fixed);
            fill_unit(link, thunk->label, &thunk->code);
        }
        far->label = thunk->is_stubbed ? find_stub(thunker, far) : thunk->label;
        call->thunk = link->program.symbols.at[far->label].unit;
        call->cycles = thunk->is_stubbed ? thunker->trampoline_cycles : thunk->cycles;
        call->is_least = thunk->is_least;
        if (thunk->is_stubbed && far->site)
            call->kind = FAR_TRAMPOLINE;
        VECTOR_PUSH(link->arena, &link->far_calls, *call);
    }
}

// Editing the sites.

static void redirect_site(Bridge *bridge, const FarSite *far) {
    const Graph *graph = bridge->needs.graph;
    const FarCall *call = &far->record;
    Item item = *node_item(graph, far->site, call->item);
    item.operand = (Operand){.symbol = far->label};
    if (call->kind == FAR_OWN) {
        item.instruction = (InstructionId)((item.instruction & CMOS_PAGE) | OPCODE_JMP);
        item.flags |= ITEM_GENERATED;
        for (uint32_t i = first_note_of(graph, far->site); i < call->item; i++)
            remove_item(&bridge->editor, call->unit, i);
        if (find_stack_note(graph, far->site))
            remove_item(&bridge->editor, call->unit, call->item + 1);
    }
    put_item_in_place(&bridge->editor, call->unit, call->item, item);
}

static SymbolId gate_of(const Thunker *thunker, NodeId code) {
    return thunker->gates[code] ? thunker->sites.at[thunker->gates[code] - 1].label : NO_SYMBOL;
}

// `.calls here` names the code of its proc whose address is taken, which is now that of gates.
static void spell_out_here(const Thunker *thunker, NodeId node, Item note, Items *notes) {
    const Graph *graph = thunker->bridge->needs.graph;
    Indexes taken = {0};
    nodes_around(graph, node, true, &taken);
    bool has_gates = false;
    FOR_EACH (code, &taken)
        has_gates |= thunker->gates[*code] != 0;
    for (uint32_t i = 0; has_gates && i < taken.count; i++) {
        const Block *block = node_block(graph, taken.at[i]);
        note.operand.symbol = gate_of(thunker, taken.at[i]);
        if (!note.operand.symbol)
            note.operand.symbol = add_label(graph->link, block->unit, block->first);
        VECTOR_PUSH(graph->arena, notes, note);
    }
}

// What a .calls at `node` becomes. Nothing if it stays.
static Items redirect_note(const Thunker *thunker, NodeId node, Item note) {
    const Needs *needs = &thunker->bridge->needs;
    NodeId code = node_of_label(needs->graph, note.operand.symbol);
    bool is_private = note.flags & ITEM_GENERATED && home_of(needs, code) == home_of(needs, node) &&
                      !needs->graph->nodes.at[node].callee;
    Items notes = {0};
    if (!note.operand.symbol && !note.operand.addend) {
        spell_out_here(thunker, node, note, &notes);
    } else if (thunker->gates[code] && !is_private) {
        note.operand.symbol = gate_of(thunker, code);
        VECTOR_PUSH(needs->graph->arena, &notes, note);
    }
    return notes;
}

static void redirect_addresses(const Thunker *thunker, NodeId node) {
    Bridge *bridge = thunker->bridge;
    const Graph *graph = bridge->needs.graph;
    UnitId unit = node_block(graph, node)->unit;
    FOR_ITEMS (item, graph, node) {
        uint32_t index = unit_index_of(node_unit(graph, node), item);
        NodeId code = gated_code(&bridge->needs, node, item);
        Items notes = item->kind == ITEM_CALLS ? redirect_note(thunker, node, *item) : (Items){0};
        if (notes.count)
            replace_item(&bridge->editor, unit, index)->items = notes;
        if (!code)
            continue;
        Item changed = *item;
        changed.operand = address_named_by(graph->link, item);
        changed.operand.symbol = gate_of(thunker, code);
        put_item_in_place(&bridge->editor, unit, index, changed);
    }
}

// The notes that moved into a thunk of a site's own may name code that has a gate.
static void redirect_moved_notes(const Thunker *thunker, const FarSite *far) {
    Items *code = &thunker->thunks.at[far->thunk].code, written = *code;
    Link *link = thunker->bridge->switcher.link;
    *code = (Items){0};
    clear_items(link, far->record.thunk);
    FOR_EACH (item, &written) {
        Items notes =
            item->kind == ITEM_CALLS ? redirect_note(thunker, far->site, *item) : (Items){0};
        fill_unit(link, far->label, notes.count ? &notes : &(Items){item, 1, 1});
    }
}

static void bridge_window(Link *link, const Window *window) {
    Bridge *bridge = open_bridge(link, window);
    if (link_has_failed(link))
        return;
    const Graph *graph = bridge->needs.graph;
    Thunker thunker = {bridge, .gates = ARENA_ARRAY(graph->arena, uint32_t, graph->nodes.count),
                       .is_timed = find_timed_code(graph), .room = find_room(link, graph->arena)};
    names_init(&thunker.shapes, graph->arena);
    names_init(&thunker.stems, graph->arena);
    names_init(&thunker.stub_keys, graph->arena);
    thunker.room[link->layout->segments.at[bridge->fixed].run] -= write_withs(bridge);
    plan_far_sites(&thunker);
    choose_stubs(&thunker);
    add_units(&thunker);
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++)
        redirect_addresses(&thunker, node);
    FOR_EACH (far, &thunker.sites) {
        if (far->site)
            redirect_site(bridge, far);
        if (far->record.kind == FAR_OWN)
            redirect_moved_notes(&thunker, far);
    }
    commit_bridge(link, bridge->editor);
}

static const char *title_of_bank(const Link *link, int32_t bank) {
    return bank == NO_AREA ? "the fixed bank" : link->layout->areas.at[bank].name;
}

static void check_bond(const Link *link, const Bond *bond) {
    int32_t user = bank_of_unit(link, bond->user), used = bank_of_unit(link, bond->used);
    const char *name = unit_title(link, bond->user);
    if (bond->kind == BOND_FIXED && user != NO_AREA) {
        report_error(link->diagnostics, bond->where, "%s cannot lie in %s, as %s", name,
                     title_of_bank(link, user), bond->why);
        report_note(link->diagnostics, NOWHERE,
                    "put it in the fixed bank; it may call procs in any other");
    } else if (bond->kind != BOND_FIXED && user != used && used != NO_AREA) {
        report_error(link->diagnostics, bond->where,
                     "no thunk can lead from %s in %s to %s in %s, as %s", name,
                     title_of_bank(link, user), unit_title(link, bond->used),
                     title_of_bank(link, used), bond->why);
        report_note(link->diagnostics, NOWHERE,
                    bond->kind == BOND_TOGETHER
                        ? "put both in one bank, or use jmp or a long branch such as jne"
                        : "put the callee in its caller's bank, or in the fixed one");
    }
}

void add_thunks(Link *link) {
    link->far_calls.count = 0;
    check_withs(link);
    if (link->layout->windows.count) {
        evaluate_settings(link);
        analyzed_graph(link);
        Bonds bonds = link_has_failed(link) ? (Bonds){0} : find_bonds(link);
        FOR_EACH (bond, &bonds)
            if (!bond->is_advice)
                check_bond(link, bond);
    }
    FOR_EACH (window, &link->layout->windows)
        if (!link_has_failed(link) && !window->is_steady)
            bridge_window(link, window);
    if (!link_has_failed(link))
        remove_withs(link);
}
