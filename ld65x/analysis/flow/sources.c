#include "ld65x/analysis/flow/sources.h"

#include "common/semantics.h"
#include "ld65x/analysis/flow/taken.h"
#include "ld65x/program/layout.h"

enum {
    BASIC_BUDGET = 200000,
    BUDGET_PER_ITEM = 8,
    BUDGET_PER_STORE = 400,
    LONGEST_WALK = 500,     // in blocks, for one path
    LONGEST_BYTE_WALK = 32, // after which all stores to the byte are followed
    DEEPEST_POINTER = 2,    // tables of pointers to tables
    DEEPEST_SLOT = 32,
    LONGEST_COPY = 255,
    NEAR = 2,            // in blocks
    END_OF_RAM = 0x8000, // on a machine whose ROM is the program
};

typedef struct {
    SourceFinder *finder;
    const Graph *graph;
    Route *route;
    Sources found;
    uint32_t question;
    uint8_t
        slot; // of the stack that was asked for, while the walk stays in that run of the routine
    unsigned length, pointer_depth;
    bool ignores_waiting, has_met_loop; // see find_sources
    bool has_met_taken_code;            // likewise
    NodeId reentered_from;              // likewise
} Search;

static void walk(Search *search, Spot at, Holder holder);

static void note(const Search *search, Spots *spots, Spot spot) {
    search->finder->budget--;
    VECTOR_PUSH(search->graph->arena, spots, spot);
}

// The number of this visit, which is `*is_new` the first time.
static NameId visit(Search *search, NodeId node, Holder holder, bool *is_new) {
    SourceFinder *finder = search->finder;
    uint32_t place =
        (uint32_t)holder.in_register << 16 | (uint32_t)search->slot << 8 | holder.depth;
    uint32_t key[] = {search->question, node, place, (uint32_t)holder.byte,
                      unit_of_key(holder.byte)};
    NameId id = names_intern(&finder->visits, (const char *)key, sizeof key);
    *is_new = id > finder->is_open.count;
    if (*is_new)
        VECTOR_PUSH(search->graph->arena, &finder->is_open, false);
    return id - 1;
}

static void take_number(Search *search, NodeId node, uint8_t number) {
    if (number == 0 || number == UINT8_MAX)
        return;
    search->found.has_number = true;
    search->found.has_other_number |= number != OPCODE_JMP;
    search->found.is_partial |= search->finder->takes_a_number[node];
}

// Of an immediate operand, or of data.
static void take_constant(Search *search, Spot spot, Operand value, uint32_t size) {
    const Graph *graph = search->graph;
    note(search, &search->route->steps, spot);
    if (!value.symbol) {
        for (uint32_t byte = 0; byte < size; byte++)
            take_number(search, spot.node, (uint8_t)(value.addend >> 8 * byte));
    } else if (graph->program->symbols.at[value.symbol].kind == SYMBOL_LABEL) {
        VECTOR_PUSH(graph->arena, &search->found.addresses, value);
    } else {
        search->found.is_partial |= labels_of(graph->link, value, true).count > 0;
        search->found.has_number = search->found.has_other_number = true;
    }
}

// What the bytes hold when the program starts. Returns the end of the last that has a label.
static ByteKey take_contents(Search *search, ByteRange range) {
    const Graph *graph = search->graph;
    UnitId id = unit_of_key(range.first);
    const Unit *unit = &graph->program->units.at[id];
    uint32_t first = (uint32_t)offset_of_key(range.first), end = (uint32_t)offset_of_key(range.end);
    ByteKey labels_end = range.first;
    for (uint32_t i = first_item_from(unit, first + 1, 0) - 1;
         i < unit->items.count && unit->items.at[i].offset < end; i++) {
        const Item *item = &unit->items.at[i];
        Spot spot = {block_of(&graph->blocks, id, i), i};
        uint32_t skew = first > item->offset ? first - item->offset : 0;
        if (item->kind == ITEM_BYTES) {
            for (; skew < item->size && item->offset + skew < end; search->finder->budget--)
                take_number(search, spot.node, unit->bytes.at[item->first_byte + skew++]);
        } else if (item->kind == ITEM_VALUE) {
            Operand value = item->operand;
            if (end - first == 1 && item->size > 1 && value.part == PART_WHOLE)
                value.part = skew ? PART_HIGH : PART_LOW;
            take_constant(search, spot, value, item->size);
            if (value.symbol)
                labels_end = key_in_unit(id, item->offset + item->size);
        } else if (item->kind == ITEM_INSTRUCTION) {
            // What a patched jump says itself is among its edges already.
            if (instruction_of(item)->mode == MODE_IMMEDIATE)
                take_constant(search, spot, item->operand, 1);
            else if (instruction_of(item)->flow == FLOW_NEXT)
                search->found.is_partial = true;
        }
    }
    return labels_end;
}

static void follow_store(Search *search, Spot store) {
    const Item *item = spot_item(search->graph, store);
    RegisterSet stored = stored_register(instruction_of(item));
    note(search, &search->route->steps, store);
    if (stored && !item_is_patched(search->graph, store.node, item))
        walk(search, store, (Holder){.in_register = stored});
    else if (instruction_of(item)->mnemonic != OP_STZ)
        search->found.is_partial = true;
}

// A cartridge's layout often leaves the type of its segments out.
static bool is_likely_rom(const SourceFinder *finder, UnitId unit) {
    bool is = false;
    if (!finder->may_guess || !finder->mentions.is_whole_machine)
        return false;
    FOR_EACH (fixed, &finder->graph->fixed) {
        if (fixed->unit == unit && fixed->address < END_OF_RAM)
            return false;
        is |= fixed->unit == unit;
    }
    return is;
}

static bool is_constant_data(const SourceFinder *finder, NodeId node) {
    const Graph *graph = finder->graph;
    if (!node || !node_is_data(graph, node) || node_last_item(graph, node)->kind == ITEM_RESERVE)
        return false;
    const Layout *layout = graph->link->layout;
    uint32_t segment = find_segment(layout, node_unit(graph, node)->segment);
    return (segment != NO_SEGMENT && layout->segments.at[segment].type == SEGMENT_READ_ONLY) ||
           is_likely_rom(finder, node_block(graph, node)->unit);
}

// True if a ROM may jump through it. The Apple II's monitor has the only hooks in zero page.
static bool may_be_hook(const Search *search, ByteKey key) {
    const int64_t first_hook = 0x36, last_hook = 0x39;
    NodeId node = node_of_byte(search->graph, key);
    int64_t address = offset_of_key(key);
    if (search->finder->mentions.is_whole_machine)
        return false;
    if (unit_of_key(key))
        return node && node_is_data(search->graph, node) &&
               node_unit(search->graph, node)->flags & UNIT_PINNED;
    return address >= PAGE_BYTES || (address >= first_hook && address <= last_hook);
}

// False if code that is not in the graph may put an address of the program there.
static bool is_private(const Search *search, ByteKey key) {
    const Graph *graph = search->graph;
    NodeId node = node_of_byte(graph, key);
    if (is_constant_data(search->finder, node))
        return true;
    return !graph->link->linkage && !(node && node_is_opaque(graph, node)) &&
           !may_be_hook(search, key) && (unit_of_key(key) || offset_of_key(key) < END_OF_RAM);
}

static bool may_read(const Search *search, const Mention *read, ByteRange wanted) {
    return read->key < wanted.end &&
           (read->key >= wanted.first || item_is_indexed(spot_item(search->graph, read->spot)));
}

// In a table of records, as of an address and a bank, a read beside ours that has the same index
// stays in its own field. True if that field holds no address of code in any record.
static bool reads_other_field(const Graph *graph, const Mention *read, Spot ours, ByteRange table) {
    const Item *item = spot_item(graph, read->spot);
    if (!item_is_indexed(item) || read->spot.node + NEAR - ours.node > 2 * NEAR ||
        instruction_of(item)->mode != instruction_of(spot_item(graph, ours))->mode)
        return false;
    const Unit *unit = &graph->program->units.at[unit_of_key(table.first)];
    int64_t first = -1, stride = 0;
    for (uint32_t i = first_item_from(unit, (uint64_t)offset_of_key(table.first), 0);
         i < unit->items.count && unit->items.at[i].offset < offset_of_key(table.end); i++) {
        const Item *entry = &unit->items.at[i];
        if (entry->kind != ITEM_VALUE || !labels_of(graph->link, entry->operand, true).count)
            continue;
        first = first < 0 ? entry->offset : first;
        stride = stride ? stride : entry->offset - first;
        if (entry->size != ADDRESS_SIZE || (stride && (entry->offset - first) % stride))
            return false;
    }
    return stride &&
           ((offset_of_key(read->key) - first) % stride + stride) % stride >= ADDRESS_SIZE;
}

// A loop of `lda defaults,x` and `sta vectors,x` gives each byte its own entry of the table, also
// past a label. Returns the entry that the store gives to a byte, or NO_BYTE.
static ByteKey copied_byte(const Search *search, const Mention *store, ByteKey key) {
    const Graph *graph = search->graph;
    const Mentions *mentions = &search->finder->mentions;
    if (store->kind != MENTION_INDEXED_WRITE ||
        store->spot.item == node_block(graph, store->spot.node)->first)
        return NO_BYTE;
    const Item *item = spot_item(graph, store->spot), *load = item - 1;
    if (instruction_of(item)->mnemonic != OP_STA || !item_is_indexed(load) ||
        instruction_of(load)->mnemonic != OP_LDA ||
        mode_reads_pointer(instruction_of(load)->mode) ||
        (instruction_of(load)->reads ^ instruction_of(item)->reads) & (REG_X | REG_Y) ||
        item_is_patched(graph, store->spot.node, load) ||
        item_is_patched(graph, store->spot.node, item))
        return NO_BYTE;
    ByteRange table = object_around(graph, indexed_byte(mentions, load->operand));
    ByteKey entry =
        named_byte(mentions, load->operand) + (key - named_byte(mentions, item->operand));
    NodeId data = node_of_byte(graph, entry);
    return entry >= table.first && entry < table.end && data && node_is_data(graph, data) &&
                   node_last_item(graph, data)->kind != ITEM_RESERVE
               ? entry
               : NO_BYTE;
}

static void take_memory(Search *search, ByteKey key, bool is_indexed);

// True if there are any such loops.
static bool take_copies(Search *search, ByteKey key) {
    MentionList below =
        mentions_in(&search->finder->mentions, (ByteRange){key - LONGEST_COPY, key + 1});
    bool is_copied = false;
    search->finder->budget -= below.count / 8;
    FOR_EACH (store, &below) {
        ByteKey entry = copied_byte(search, store, key);
        if (!entry)
            continue;
        is_copied = true;
        note(search, &search->route->steps, store->spot);
        note(search, &search->route->steps, (Spot){store->spot.node, store->spot.item - 1});
        VECTOR_PUSH(search->graph->arena, &search->route->copies, store->spot);
        take_memory(search, entry, false);
    }
    return is_copied;
}

// True if a stray store may reach the byte. A pointer is made from a number, or from a label that
// lies no further before the byte than an index goes.
static bool may_get_stray_address(const Search *search, ByteKey key) {
    SourceFinder *finder = search->finder;
    bool is_number = !unit_of_key(key);
    if (is_number && finder->stores_code_by_address)
        return true;
    if (is_number ? !finder->stores_code_by_index : !finder->stores_code_by_address)
        return false;
    ByteKey end = is_number ? object_around(search->graph, key).first : key + 1;
    MentionList below = mentions_in(&finder->mentions, (ByteRange){key - UINT8_MAX, end});
    finder->budget -= below.count / 8;
    FOR_EACH (mention, &below) {
        Spot at = mention->spot;
        if (is_number
                ? mention->kind == MENTION_INDEXED_WRITE &&
                      finder->stores_code_by_index[node_slot(search->graph, at.node, at.item)] &&
                      !copied_byte(search, mention, mention->key)
                : mention->kind == MENTION_ADDRESS)
            return true;
    }
    return false;
}

// All that one byte may ever hold; or with `is_indexed`, any byte of its table.
static void take_memory(Search *search, ByteKey key, bool is_indexed) {
    const Graph *graph = search->graph;
    Sources *found = &search->found;
    bool is_new = false;
    visit(search, NO_NODE, (Holder){.depth = is_indexed, .byte = key}, &is_new);
    if (!is_new)
        return;
    NodeId node = node_of_byte(graph, key);
    ByteRange object = object_around(graph, key);
    ByteRange wanted = is_indexed ? object : (ByteRange){key, key + 1};
    Spot reader = search->route->steps.at[search->route->steps.count - 1];
    found->is_indexed |= is_indexed;
    if (key < object.first || key >= object.end || !is_private(search, key) ||
        (is_indexed && (!unit_of_key(key) || (node && !node_is_data(graph, node))))) {
        found->is_partial = true;
        return;
    }
    ByteKey labels_end = node ? take_contents(search, wanted) : NO_BYTE;
    if (!unit_of_key(key) && !search->finder->mentions.is_whole_machine) // a ROM may use it too
        found->has_number = true;
    if (node && is_indexed)
        VECTOR_PUSH(graph->arena, &search->route->tables, start_of_table(graph, node));
    bool is_constant = is_constant_data(search->finder, node), is_set = node != NO_NODE;
    if (!is_constant)
        VECTOR_PUSH(graph->arena, &search->route->variables, key);
    MentionList mentions = mentions_in(&search->finder->mentions, object);
    FOR_EACH (mention, &mentions) {
        bool is_within = mention->key >= wanted.first && mention->key < wanted.end;
        if (--search->finder->budget < 0 || (found->is_partial && !is_constant))
            break;
        if (is_constant && mention->key >= labels_end)
            continue;
        if (mention->kind == MENTION_ADDRESS ||
            (mention->kind == MENTION_READ && may_read(search, mention, wanted) &&
             !(node && is_indexed && reads_other_field(graph, mention, reader, object))))
            note(search, &search->route->onlookers, mention->spot);
        found->is_partial |= (mention->kind == MENTION_ADDRESS && !is_constant) ||
                             (mention->kind == MENTION_UNSEEN_USE && is_within);
        if ((mention->kind == MENTION_WRITE && is_within) ||
            (mention->kind == MENTION_INDEXED_WRITE && mention->key < wanted.end &&
             (is_indexed || !copied_byte(search, mention, key)))) {
            found->is_indexed |= mention->kind == MENTION_INDEXED_WRITE;
            is_set = true;
            uint8_t slot = search->slot;
            search->slot = 0;
            follow_store(search, mention->spot);
            search->slot = slot;
        }
    }
    is_set |= !is_indexed && !is_constant && take_copies(search, key);
    found->is_partial |= !is_set || (!is_constant && may_get_stray_address(search, wanted.end - 1));
}

static void lose_sight(Search *search, Holder holder) {
    if (holder.byte)
        take_memory(search, holder.byte, false);
    else if (holder.depth && holder.depth == search->slot && search->finder->may_guess)
        search->found.is_return_address = true;
    else
        search->found.is_partial = true;
}

static Search begin_search(SourceFinder *finder, Route *route) {
    return (Search){finder, finder->graph, route, .question = ++finder->question};
}

// An entry of a table of tables that is never used may name any label. No address is read from
// code.
static bool is_placeholder(const Search *search, const Sources *tables, Operand table) {
    return search->finder->may_guess && tables->is_indexed && !table.addend &&
           node_is_code(search->graph, node_of_label(search->graph, table.symbol)) &&
           !is_data_proc(search->graph, node_of_label(search->graph, table.symbol));
}

// `lda (pointer),y` reads any byte of the tables that the pointer may lead to.
static void take_pointed_tables(Search *search, Spot load) {
    const Mentions *mentions = &search->finder->mentions;
    ByteKey pointer = named_byte(mentions, spot_item(search->graph, load)->operand);
    for (unsigned half = 0; half < 2 && !search->found.is_partial; half++) {
        Search inner = begin_search(search->finder, search->route);
        inner.length = search->length;
        inner.ignores_waiting = search->ignores_waiting;
        inner.pointer_depth = search->pointer_depth + 1;
        if (inner.pointer_depth <= DEEPEST_POINTER)
            walk(&inner, load, (Holder){.byte = pointer + half});
        search->has_met_loop |= inner.has_met_loop;
        // In a table of records, the numbers beside the addresses are banks or sizes.
        bool has_fields = search->finder->may_guess && inner.found.is_indexed;
        search->found.is_partial |= inner.found.is_partial ||
                                    (inner.found.has_number && !has_fields) ||
                                    inner.found.has_carry || !inner.found.addresses.count;
        FOR_EACH (table, &inner.found.addresses)
            if (!is_placeholder(search, &inner.found, *table))
                take_memory(search, indexed_byte(mentions, *table), true);
    }
}

static void take_table(Search *search, Operand base) {
    const Mentions *mentions = &search->finder->mentions;
    take_memory(search, indexed_byte(mentions, base), true);
}

static bool has_mention(const Search *search, ByteRange range, MentionKind kind) {
    MentionList mentions = mentions_in(&search->finder->mentions, range);
    FOR_EACH (mention, &mentions) {
        search->finder->budget--;
        if (mention->kind == kind)
            return true;
    }
    return false;
}

// The item writes the holder's register. False unless it copies that from another holder.
static bool step_over_load(Search *search, Spot at, Holder *holder) {
    const Graph *graph = search->graph;
    const Item *item = spot_item(graph, at);
    const Instruction *instruction = instruction_of(item);
    bool is_patched = item_is_patched(graph, at.node, item);
    if (instruction->mnemonic == OP_ADC && instruction->mode == MODE_IMMEDIATE && !is_patched &&
        !item->operand.symbol && !item->operand.addend)
        return search->found.has_carry = true;
    if (operation_of(instruction) != OPERATION_COPY || instruction->mnemonic == OP_TSX ||
        instruction->mode == MODE_ZP_X_INDIRECT ||
        (is_patched && instruction->mode != MODE_IMMEDIATE)) {
        search->found.is_partial = true;
        return false;
    }
    note(search, &search->route->steps, at);
    if (instruction->mode == MODE_IMPLIED) {
        *holder = instruction->pushes < 0 ? (Holder){.depth = 1}
                                          : (Holder){.in_register = input_register(instruction)};
        return true;
    }
    if (is_patched) {
        take_memory(search, key_of_patch(graph, at.node, item), false);
    } else if (instruction->mode == MODE_IMMEDIATE) {
        take_constant(search, at, item->operand, 1);
    } else if (mode_reads_pointer(instruction->mode)) {
        take_pointed_tables(search, at);
    } else if (item_is_indexed(item)) {
        take_table(search, item->operand);
    } else {
        *holder = (Holder){.byte = named_byte(&search->finder->mentions, item->operand)};
        return true;
    }
    return false;
}

static bool may_write(const Search *search, NodeId node, const Item *item, ByteKey key) {
    const Instruction *instruction = instruction_of(item);
    if (!(instruction->access & ACCESS_WRITE))
        return false;
    bool is_hidden =
        mode_reads_pointer(instruction->mode) || item_is_patched(search->graph, node, item) ||
        search->graph->program->symbols.at[item->operand.symbol].kind == SYMBOL_EXPRESSION;
    if (!is_hidden && key - named_byte(&search->finder->mentions, item->operand) <
                          (item_is_indexed(item) ? PAGE_BYTES : 1U))
        return true;
    return (is_hidden || goes_by_address(item)) &&
           (has_mention(search, object_around(search->graph, key), MENTION_ADDRESS) ||
            has_mention(search, object_around(search->graph, key), MENTION_UNSEEN_USE) ||
            may_get_stray_address(search, key));
}

static bool step_in_memory(Search *search, Spot at, Holder holder) {
    const Item *item = spot_item(search->graph, at);
    const Instruction *instruction = instruction_of(item);
    bool names_it = instruction->access && !mode_reads_pointer(instruction->mode) &&
                    !item_is_indexed(item) &&
                    named_byte(&search->finder->mentions, item->operand) == holder.byte;
    if (names_it && instruction->access & ACCESS_WRITE) {
        search->route->is_exposed |= may_be_hook(search, holder.byte);
        follow_store(search, at);
        return false;
    }
    if (names_it)
        note(search, &search->route->onlookers, at);
    if (instruction->mnemonic != OP_WAI && !may_write(search, at.node, item, holder.byte))
        return true;
    lose_sight(search, holder);
    return false;
}

// Moves the holder back over an item. False if the walk ends there.
static bool step_back(Search *search, Spot at, Holder *holder) {
    const Item *item = spot_item(search->graph, at);
    const Instruction *instruction = instruction_of(item);
    if (item_is_generated_later(item) || (holder->depth && item->kind == ITEM_STACK_FIX)) {
        lose_sight(search, *holder);
        return false;
    }
    if (!item_is_instruction(item) || instruction->flow != FLOW_NEXT)
        return true;
    if (holder->byte)
        return step_in_memory(search, at, *holder);
    if (holder->in_register)
        return !(instruction->writes & holder->in_register) || step_over_load(search, at, holder);
    holder->depth = (uint8_t)(holder->depth - instruction->pushes);
    if (!holder->depth) {
        holder->in_register = instruction->mnemonic == OP_PHP ? 0 : input_register(instruction);
        note(search, &search->route->steps, at);
    }
    // With S in X, the program may change what it has pushed.
    bool is_lost = instruction->mnemonic == OP_TXS || instruction->mnemonic == OP_TSX ||
                   holder->depth > DEEPEST_SLOT || !(holder->depth || holder->in_register);
    search->found.is_partial |= is_lost;
    return !is_lost;
}

// Adds to `pushes` what the node leaves on the stack.
static bool leaves_stack_alone(const Graph *graph, NodeId node, int *pushes) {
    const Proc *specs = specs_at(graph, node);
    if (specs && specs->flags & PROC_CLEANSTACK)
        return false;
    if (!node_is_code(graph, node) || !node_block(graph, node)->is_intricate)
        return true;
    FOR_ITEMS (item, graph, node) {
        const Instruction *instruction = instruction_of(item);
        if (item->kind == ITEM_INSTRUCTION && !(item->flags & ITEM_GENERATED) &&
            ((*pushes += instruction->pushes) < 0 || instruction->mnemonic == OP_TSX ||
             instruction->mnemonic == OP_TXS))
            return false;
    }
    return true;
}

// As by `dex` and `bne`.
static bool ends_by_count(const Graph *graph, NodeId node) {
    const Item *branch = node_is_code(graph, node) ? node_last_item(graph, node) : NULL;
    if (!branch || !item_is_instruction(branch) || instruction_of(branch)->flow != FLOW_BRANCH)
        return false;
    const Item *step =
        find_last_write(graph, node, node_block(graph, node)->end, instruction_of(branch)->reads);
    if (!step || instruction_of(step)->access)
        return false;
    Operation operation = operation_of(instruction_of(step));
    return operation == OPERATION_INCREMENT || operation == OPERATION_DECREMENT;
}

// The loop that the node closes may be waiting for a handler to change the byte.
static bool may_be_waiting(Search *search, NodeId node, Holder holder) {
    if (!holder.byte || ends_by_count(search->graph, node))
        return false;
    search->has_met_loop = true;
    return !search->ignores_waiting || may_get_stray_address(search, holder.byte);
}

static bool leaves_alone(Search *search, NodeId node, Holder holder) {
    const Graph *graph = search->graph;
    if (node_has(graph, node, NODE_IMPRECISE | NODE_FOREIGN))
        return false;
    if (!node_is_code(graph, node))
        return true;
    FOR_ITEMS (item, graph, node) {
        const Instruction *instruction = instruction_of(item);
        search->finder->budget--;
        if (item_is_generated_later(item) ||
            (item_is_instruction(item) &&
             (instruction->writes & holder.in_register ||
              (holder.byte && may_write(search, node, item, holder.byte)))))
            return false;
    }
    FOR_SUCCESSORS (next, graph, node)
        if (next <= node && (search->finder->seen[next] || !node_ends_in(graph, node, OP_JMP)) &&
            may_be_waiting(search, node, holder))
            return false;
    return true;
}

// A register or a byte survives only a small callee that can be seen whole. What is on the stack
// survives unless the callee itself reaches for it.
static bool survives_call(Search *search, NodeId callee, Holder holder) {
    const Graph *graph = search->graph;
    SourceFinder *finder = search->finder;
    Indexes *code = &finder->callees;
    code->count = 0;
    add_if_unseen(graph->arena, callee, finder->seen, code);
    bool survives = true;
    int pushes = 0;
    for (uint32_t i = 0; survives && i < code->count && i < LARGEST_TRAMPOLINE; i++) {
        NodeId node = code->at[i];
        survives = leaves_stack_alone(graph, node, &pushes) &&
                   (holder.depth || leaves_alone(search, node, holder));
        if (!holder.depth)
            add_if_unseen(graph->arena, graph->nodes.at[node].callee, finder->seen, code);
        FOR_SUCCESSORS (next, graph, node)
            add_if_unseen(graph->arena, next, finder->seen, code);
    }
    FOR_EACH (node, code)
        finder->seen[*node] = false;
    finder->budget -= code->count / 4;
    if (holder.depth) // the sum counts a pull once for each exit that has it
        return survives || returns_level(graph, callee);
    return survives && pushes == 0 && code->count <= LARGEST_TRAMPOLINE;
}

// Walks on from the end of a node that leads to the one in hand.
static void walk_from_end(Search *search, NodeId node, Holder holder) {
    const Graph *graph = search->graph;
    bool is_new = false;
    NameId id = visit(search, node, holder, &is_new);
    if (!is_new) {
        if (search->finder->is_open.at[id] && may_be_waiting(search, node, holder))
            lose_sight(search, holder);
        return;
    }
    if (node_has(graph, node, NODE_FOREIGN | NODE_CALLBACK) ||
        !(node_is_code(graph, node) || node_is_virtual(graph, node))) {
        lose_sight(search, holder);
        return;
    }
    search->finder->is_open.at[id] = true;
    walk(search, (Spot){node, node_block(graph, node)->end}, holder);
    search->finder->is_open.at[id] = false;
}

// For what a callee may have set. A walk that gets back to its start goes on into all its callers.
static void walk_from_returns(Search *search, NodeId callee, Holder holder) {
    const Graph *graph = search->graph;
    Indexes code = {0};
    add_if_unseen(graph->arena, callee, search->finder->seen, &code);
    bool is_plain = !holder.depth;
    int pushes = 0;
    for (uint32_t i = 0; is_plain && i < code.count; i++) {
        NodeId node = code.at[i];
        is_plain = i < LONGEST_BYTE_WALK && node_is_code(graph, node) &&
                   !node_has(graph, node, NODE_IMPRECISE) &&
                   leaves_stack_alone(graph, node, &pushes);
        FOR_SUCCESSORS (next, graph, node)
            add_if_unseen(graph->arena, next, search->finder->seen, &code);
    }
    search->finder->budget -= code.count;
    FOR_EACH (node, &code)
        search->finder->seen[*node] = false;
    is_plain &= pushes <= 0;
    uint8_t slot = search->slot;
    search->slot = 0;
    if (!is_plain)
        lose_sight(search, holder);
    FOR_EACH (node, &code)
        if (is_plain && node_has(graph, *node, NODE_RETURNS))
            walk_from_end(search, *node, holder);
    search->slot = slot;
    VECTOR_RELEASE(graph->arena, &code);
}

bool starts_routine(const SourceFinder *finder, NodeId node) {
    const Graph *graph = finder->graph;
    FOR_GROUP (way, &finder->ways_to, node)
        if (graph->nodes.at[*way].callee == node)
            return true;
    return !node_is_virtual(graph, node) && node_block(graph, node)->kind == BLOCK_ENTRY;
}

// The stack is followed only as far as the start of the routine.
static void walk_ways_in(Search *search, NodeId node, Holder holder) {
    const Graph *graph = search->graph;
    Members ways = group_members(&search->finder->ways_to, node);
    bool is_entry = !node_is_virtual(graph, node) && node_block(graph, node)->kind == BLOCK_ENTRY;
    bool is_called = starts_routine(search->finder, node);
    bool is_taken = holder.byte && !is_called && node_has(graph, node, NODE_ADDRESS_TAKEN);
    search->has_met_taken_code |= is_taken;
    bool has_unseen_way = !ways.count || node == graph->entry ||
                          node_has(graph, node, NODE_ADDRESS_TAKEN | NODE_C_MAIN) ||
                          (graph->link->linkage && (is_entry || node_block(graph, node)->named));
    // So far from the rts, and with nothing pushed since, it is most likely a plain return.
    is_called |= holder.depth == search->slot && search->length > LONGEST_BYTE_WALK &&
                 search->finder->may_guess;
    if (holder.depth && (is_called || has_unseen_way)) {
        search->found.is_return_address = true;
        search->found.is_partial |= holder.depth != search->slot;
        if (is_called)
            return;
    } else if (is_taken && search->reentered_from) {
        VECTOR_PUSH(graph->arena, &search->route->reentries, node);
        walk_from_end(search, search->reentered_from, holder);
    } else if (has_unseen_way) {
        lose_sight(search, holder);
        if (holder.byte)
            return;
    }
    FOR_EACH (way, &ways) {
        NodeId callee = graph->nodes.at[*way].callee;
        // A call may lead to the very code that follows it, and then does so twice.
        bool returns_here = callee && (callee != node || *way + 1 == node);
        uint8_t slot = search->slot;
        search->slot = callee == node ? 0 : slot;
        if (returns_here && !survives_call(search, callee, holder))
            walk_from_returns(search, callee, holder);
        else
            walk_from_end(search, *way, holder);
        search->slot = slot;
    }
}

static void walk(Search *search, Spot at, Holder holder) {
    const Graph *graph = search->graph;
    if (--search->finder->budget < 0 || search->length > LONGEST_WALK) {
        search->found.is_partial = true;
        return;
    }
    if (node_has(graph, at.node, NODE_IMPRECISE) && has_patched_opcode(graph, at.node)) {
        lose_sight(search, holder);
        return;
    }
    search->length++;
    bool goes_on = true;
    while (goes_on && node_is_code(graph, at.node) && at.item > node_block(graph, at.node)->first) {
        at.item--;
        search->finder->budget--;
        goes_on = step_back(search, at, &holder);
    }
    if (goes_on && (node_doubt(graph, at.node).kind == DOUBT_STRAY_TARGET ||
                    (holder.byte && (search->length > LONGEST_BYTE_WALK ||
                                     !has_mention(search, (ByteRange){holder.byte, holder.byte + 1},
                                                  MENTION_WRITE)))))
        lose_sight(search, holder);
    else if (goes_on)
        walk_ways_in(search, at.node, holder);
    search->length--;
}

static Sources end_search(Search *search) {
    search->found.is_partial |= search->finder->budget < 0;
    return search->found;
}

// Takes back what an earlier try has added to the route since `start`.
static Search search_again(const Search *earlier, const Route *start) {
    Route *route = earlier->route;
    route->steps.count = start->steps.count;
    route->onlookers.count = start->onlookers.count;
    route->copies.count = start->copies.count;
    route->tables.count = start->tables.count;
    route->variables.count = start->variables.count;
    Search search = begin_search(earlier->finder, route);
    search.slot = earlier->slot;
    search.ignores_waiting = true;
    return search;
}

Sources find_sources(SourceFinder *finder, Spot before, Holder holder, Route *route) {
    Route start = *route;
    Search search = begin_search(finder, route);
    search.slot = holder.depth;
    walk(&search, before, holder);
    // A byte that is also given values of other kinds is scratch, which no handler may change.
    if (search.found.is_partial && search.has_met_loop) {
        search = search_again(&search, &start);
        walk(&search, before, holder);
    }
    // A loop may set its pointer once, and then go round through the jump's own targets.
    if (search.found.is_partial && search.has_met_taken_code && holder.byte && finder->may_guess) {
        search = search_again(&search, &start);
        search.reentered_from = before.node;
        walk(&search, before, holder);
        if (search.found.is_partial)
            route->reentries.count = start.reentries.count;
    }
    return end_search(&search);
}

bool keeps_return_address(SourceFinder *finder, NodeId routine) {
    return survives_call(&(Search){.finder = finder, .graph = finder->graph}, routine,
                         (Holder){.depth = 1});
}

Sources find_table_sources(SourceFinder *finder, Spot reader, Route *route) {
    Search search = begin_search(finder, route);
    take_table(&search, spot_item(finder->graph, reader)->operand);
    return end_search(&search);
}

bool is_code_label(const Graph *graph, SymbolId label) {
    NodeId node = node_of_label(graph, label);
    return node && node_is_code(graph, node) && !is_data_proc(graph, node);
}

Sources glance_at_sources(SourceFinder *finder, Spot before, Holder holder, Route *route) {
    finder->budget = BUDGET_PER_STORE;
    route->steps.count = 0;
    VECTOR_PUSH(finder->graph->arena, &route->steps, before);
    return find_sources(finder, before, holder, route);
}

bool stores_code_address(SourceFinder *finder, Spot store, Route *route) {
    const Graph *graph = finder->graph;
    const Instruction *instruction = instruction_of(spot_item(graph, store));
    RegisterSet stored = instruction->pushes == 1 ? input_register(instruction) & REGS_AXY
                                                  : stored_register(instruction);
    if (!stored)
        return false;
    Sources sources = glance_at_sources(finder, store, (Holder){.in_register = stored}, route);
    FOR_EACH (address, &sources.addresses)
        if (is_code_label(graph, address->symbol))
            return true;
    return false;
}

void find_stray_stores(SourceFinder *finder) {
    const Graph *graph = finder->graph;
    Route unused = {0};
    bool by_address = false, *by_index = NULL;
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++)
        for (uint32_t i = node_block(graph, node)->first; i < end_of_items(graph, node); i++) {
            const Item *item = node_item(graph, node, i);
            if (!item_is_instruction(item) || instruction_of(item)->access != ACCESS_WRITE)
                continue;
            bool is_handed = goes_by_address(item) || item_is_patched(graph, node, item);
            if (!is_handed &&
                (!item_is_indexed(item) || unit_of_key(accessed_key(graph->link, item))))
                continue;
            if (!stores_code_address(finder, (Spot){node, i}, &unused))
                continue;
            by_address |= is_handed;
            by_index =
                by_index ? by_index : ARENA_ARRAY(graph->arena, bool, graph->blocks.slot_count);
            by_index[node_slot(graph, node, i)] = true;
        }
    finder->stores_code_by_address = by_address;
    finder->stores_code_by_index = by_index;
    renew_budget(finder);
}

void renew_budget(SourceFinder *finder) {
    finder->budget = BASIC_BUDGET + (int64_t)BUDGET_PER_ITEM * finder->graph->blocks.slot_count;
}

SourceFinder *create_source_finder(const Graph *graph) {
    SourceFinder *finder = ARENA_NEW(graph->arena, SourceFinder);
    finder->graph = graph;
    finder->may_guess = !graph->is_relied_on;
    find_mentions(&finder->mentions, graph);
    finder->ways_to = list_ways_to(graph);
    finder->takes_a_number = ARENA_ARRAY(graph->arena, bool, graph->blocks.blocks.count);
    FOR_EACH (escape, &graph->escapes)
        finder->takes_a_number[escape->by] |= !escape->slot;
    finder->seen = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
    names_init(&finder->visits, graph->arena);
    renew_budget(finder);
    return finder;
}
