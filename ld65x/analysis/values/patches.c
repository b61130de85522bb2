#include "ld65x/analysis/values/patches.h"

#include "common/landing.h"
#include "common/semantics.h"
#include "ld65x/analysis/flow/definitions.h"
#include "ld65x/analysis/values/reaching.h"
#include "ld65x/analysis/values/values.h"

enum {
    MOST_PATCHED_BYTES = 16 // by one store; more are no single operands
};

typedef struct {
    Graph *graph;
    RemotePatches *patches;
    SourceFinder *finder; // these two are made when first needed
    ReachingSearch *reaching;
    Route route;
    NameTable bytes;
    VECTOR(Spots) code_stores; // by those, less 1
    bool has_escapes;          // a pointer may lead to code that could be patched
} Search;

static void add_patch(const Search *search, RemotePatch patch) {
    const Graph *graph = search->graph;
    const Symbol *label = &graph->program->symbols.at[patch.label];
    const Unit *unit = &graph->program->units.at[label->unit];
    Landing landing = find_landing(unit, label->unit, label->item, patch.distance);
    if (!landing.unit)
        return;
    uint32_t item = skip_notes(unit, landing.item);
    if (item && item < unit->items.count && unit->items.at[item].kind == ITEM_DISPLACEMENT) {
        item--;
        landing.skew = 2;
    }
    if (item < unit->items.count &&
        node_is_code(graph, block_of(&graph->blocks, label->unit, item)) &&
        !(patches_at(graph, label->unit, item) & (landing.skew ? PATCHED_OPERAND : PATCHED_OPCODE)))
        VECTOR_PUSH(graph->arena, search->patches, patch);
}

// A loop that copies code to where it runs leaves it as it was written.
static bool copies(const Graph *graph, Spot store) {
    const Item *load = find_last_write(graph, store.node, store.item,
                                       stored_register(instruction_of(spot_item(graph, store))));
    return load && index_register(load);
}

// `is_stepped` if the pointer may have moved on from the base.
static void add_base(const Search *search, Spot store, Operand base, bool is_stepped) {
    Graph *graph = search->graph;
    if (base.part == PART_HIGH || !is_code_label(graph, base.symbol))
        return;
    const Item *item = spot_item(graph, store);
    Values index = index_values(graph, store.node, item);
    if (is_stepped && !copies(graph, store))
        add_patch(search, (RemotePatch){base.symbol, base.addend, true});
    if (instruction_of(item)->mode == MODE_ZP_X_INDIRECT) {
        add_patch(search, (RemotePatch){base.symbol, base.addend, false});
    } else if (byte_set_count(&index.set) <= MOST_PATCHED_BYTES) {
        FOR_BYTES(value, &index.set) {
            add_patch(search, (RemotePatch){base.symbol, base.addend + (int32_t)value, false});
        }
    } else if (!copies(graph, store)) {
        add_patch(search, (RemotePatch){base.symbol, base.addend, true});
    }
}

// A pointer that was set long ago, or from a table, may hold all that the program ever gives it.
// That tells nothing of one that is scratch, and also serves for data: then the answer is false.
static bool add_any_base(Search *search, Spot store, ByteKey pointer) {
    const Graph *graph = search->graph;
    for (unsigned half = ADDRESS_SIZE; half-- > 0;) {
        Sources sources = glance_at_sources(search->finder, store, (Holder){.byte = pointer + half},
                                            &search->route);
        if (sources.is_partial || sources.has_number || !sources.addresses.count)
            return false;
        FOR_EACH (address, &sources.addresses)
            if (!is_code_label(graph, address->symbol))
                return false;
        for (uint32_t i = 0; !half && i < sources.addresses.count; i++)
            add_base(search, store, sources.addresses.at[i], false);
    }
    return true;
}

// The stores that may give the byte an address of code. Few bytes have any.
static const Spots *list_code_stores(Search *search, ByteKey byte) {
    const Graph *graph = search->graph;
    NameId id = names_intern(&search->bytes, (const char *)&byte, sizeof byte);
    if (id <= search->code_stores.count)
        return &search->code_stores.at[id - 1];
    Spots stores = {0};
    MentionList mentions =
        mentions_in(&search->finder->mentions, (ByteRange){byte - UINT8_MAX, byte + 1});
    FOR_EACH (mention, &mentions)
        if ((mention->kind == MENTION_INDEXED_WRITE ||
             (mention->kind == MENTION_WRITE && mention->key == byte)) &&
            stores_code_address(search->finder, mention->spot, &search->route))
            VECTOR_PUSH(graph->arena, &stores, mention->spot);
    VECTOR_PUSH(graph->arena, &search->code_stores, stores);
    return &VECTOR_LAST(&search->code_stores);
}

static void add_stored_bases(Search *search, Spot store, const Spots *setters, bool is_stepped) {
    FOR_EACH (setter, setters) {
        Holder stored = {.in_register =
                             stored_register(instruction_of(spot_item(search->graph, *setter)))};
        if (!stored.in_register)
            continue;
        Sources sources = glance_at_sources(search->finder, *setter, stored, &search->route);
        FOR_EACH (address, &sources.addresses)
            add_base(search, store, *address, is_stepped);
    }
}

static void follow_pointer(Search *search, Spot store, ByteKey pointer) {
    if (add_any_base(search, store, pointer))
        return;
    const Spots *code_stores = list_code_stores(search, pointer);
    if (!code_stores->count)
        return;
    if (!search->reaching)
        search->reaching = create_reaching_search(search->graph, &search->finder->mentions);
    const ReachingStores *found = find_reaching_stores(search->reaching, store, pointer);
    add_stored_bases(search, store, found->is_interrupted ? code_stores : &found->stores,
                     found->is_stepped);
}

// In `sta (pointers,x)`, X picks one of a row of pointers; in `sta (0,x)` it is the address of one.
static void follow_picked_pointers(Search *search, Spot store, const Item *item) {
    Graph *graph = search->graph;
    const Mentions *mentions = &search->finder->mentions;
    if (!item->operand.symbol) {
        Definitions picks =
            find_register_definitions(graph, node_block(graph, store.node)->unit, item, REG_X);
        FOR_EACH (pick, &picks)
            if (definition_is_immediate(pick) && pick->item->operand.symbol) {
                Operand pointer = pick->item->operand;
                pointer.part = PART_WHOLE;
                pointer.addend += item->operand.addend;
                follow_pointer(search, store, named_byte(mentions, pointer));
            }
    }
    ByteKey base = named_byte(mentions, item->operand), end = object_around(graph, base).end;
    Values index = index_values(graph, store.node, item);
    FOR_BYTES(value, &index.set) {
        if (index.is_bounded || base + value < end)
            follow_pointer(search, store, base + value);
    }
}

// True if the nearest definitions of the pointer tell all.
static bool add_near_bases(const Search *search, Spot store, const Item *item) {
    Definitions lows = find_pointer_definitions(
        search->graph, node_block(search->graph, store.node)->unit, item, 0);
    FOR_EACH (low, &lows)
        if (definition_is_immediate(low))
            add_base(search, store, low->item->operand, false);
        else
            lows.is_partial = true;
    return !lows.is_partial;
}

static void follow_store(Search *search, Spot store, const Item *item) {
    Graph *graph = search->graph;
    Mode mode = instruction_of(item)->mode;
    bool has_pointer = mode_reads_pointer(mode), is_picked = mode == MODE_ZP_X_INDIRECT;
    if (!has_pointer && item_is_indexed(item))
        add_base(search, store, item->operand, false);
    if (!search->has_escapes ||
        !(has_pointer || (item->size > ADDRESS_SIZE && item_is_patched(graph, store.node, item))) ||
        (has_pointer && !is_picked && add_near_bases(search, store, item)))
        return;
    if (!search->finder) {
        search->finder = create_source_finder(graph);
        names_init(&search->bytes, graph->arena);
    }
    if (is_picked)
        follow_picked_pointers(search, store, item);
    else
        follow_pointer(search, store,
                       has_pointer ? named_byte(&search->finder->mentions, item->operand)
                                   : key_of_patch(graph, store.node, item));
}

// Nobody knows what bytes the compiler has put at the start of a function or of a case.
static bool may_invite_patch(const Graph *graph, const Escape *escape) {
    const Block *code = node_block(graph, escape->code);
    if (is_from_c(graph->link, code->unit))
        return code->kind != BLOCK_ENTRY && !node_has(graph, escape->code, NODE_NAMED);
    return !stays_in_support(graph, escape);
}

bool find_remote_patches(Graph *graph, RemotePatches *patches) {
    Search search = {graph, .patches = patches};
    FOR_EACH (escape, &graph->escapes)
        search.has_escapes = search.has_escapes || may_invite_patch(graph, escape);
    if (!graph->is_relied_on || !(search.has_escapes || graph->stores_to_code_label))
        return false;
    uint32_t known = patches->count;
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++) {
        if (!node_is_code(graph, node) || !graph->nodes.at[node].routine)
            continue;
        uint32_t index = node_block(graph, node)->first;
        FOR_ITEMS (item, graph, node) {
            if (item->kind == ITEM_INSTRUCTION && instruction_of(item)->access & ACCESS_WRITE &&
                !node_is_support(graph, node))
                follow_store(&search, (Spot){node, index}, item);
            index++;
        }
    }
    return patches->count > known;
}
