// A music player often comes as a binary, by .incbin, and all code in cc65's objects is just bytes.
// It works in zero page like any other code, and may keep values there from one call to the next.
// So we follow its instructions from each place where it is entered, and mark what they name. It
// may be called by name, through a vector or a patched jump, or at the address it is copied to.
//
// Where that fails, as at a jump through a pointer, any byte of zero page may be in use, unless a
// declaration of the entry has `uses:`. cc65's objects are spared that: they get their zero page
// from the linker as a rule, and we read all of their code segments for the exceptions.
#include "common/semantics.h"
#include "common/specs.h"
#include "ld65x/analysis/flow/definitions.h"
#include "ld65x/analysis/memory/occupied.h"
#include "ld65x/analysis/memory/reach.h"
#include "ld65x/analysis/numbers/numbers.h"
#include "ld65x/analysis/values/values.h"
#include "ld65x/program/values.h"

enum {
    // Of a byte of a binary.
    VISITED = 1,
    DECIDES = 2, // it is in the operand of a jump, or of an access to zero page
    STORED_TO = 4,

    WIDEST_OTHER_ACCESS = 4,
    OPCODE_STA = 0x8d,
};

typedef struct {
    UnitId unit;
    uint32_t offset;
} Position;

// Data that has a known address: it is pinned there, or a loop copies it there.
typedef struct {
    Position start;
    uint32_t address, size;
} Mapping;

typedef struct {
    Position at;
    const Instruction *instruction;
    uint32_t base;
    const Item *call;
} IndexedAccess;

typedef struct {
    Graph *graph;
    Occupied *occupied;
    VECTOR(Mapping) mappings;
    Indexes declared;   // the imported procs that have `uses:`
    uint8_t **states;   // by unit, and then by offset
    bool *is_followed;  // by node, for tables
    const Item **jumps; // through each vector; see jump_slot
    InstructionId page;
    VECTOR(Position) pending;
    VECTOR(Position) entries;
    VECTOR(IndexedAccess) indexed;
    const Item *call;
    const char *obstacle;
    bool has_jumps; // some entry of `jumps` has been set
} Decoder;

typedef struct {
    const Instruction *instruction;
    Operand operand;
} Decoded;

static const Unit *unit_at(const Decoder *decoder, Position at) {
    return &decoder->graph->program->units.at[at.unit];
}

static const Item *item_holding(const Decoder *decoder, Position at) {
    const Unit *unit = unit_at(decoder, at);
    if (at.offset >= unit->size || !blocks_cover(&decoder->graph->blocks, at.unit))
        return NULL;
    uint32_t i = 0;
    BISECT(i, unit->items.count, unit->items.at[i].offset + unit->items.at[i].size <= at.offset);
    return &unit->items.at[i];
}

// NULL if the byte is not one of data that the 6502 may run.
static const Item *data_at(const Decoder *decoder, Position at) {
    const Item *item = at.unit ? item_holding(decoder, at) : NULL;
    return item && (item->kind == ITEM_BYTES || item->kind == ITEM_VALUE) &&
                   !(item->flags & ITEM_OTHER_CODE)
               ? item
               : NULL;
}

// False unless the byte is data. If it is part of an address, `symbolic` becomes that.
static bool read_byte(const Decoder *decoder, Position at, uint8_t *byte, Operand *symbolic) {
    const Item *item = data_at(decoder, at);
    if (!item)
        return false;
    uint32_t skew = at.offset - item->offset;
    *byte = item->kind == ITEM_BYTES ? unit_at(decoder, at)->bytes.at[item->first_byte + skew]
                                     : (uint8_t)((uint32_t)item->operand.addend >> 8 * skew);
    if (item->kind == ITEM_VALUE && item->operand.symbol)
        *symbolic = (Operand){item->operand.symbol, item->operand.addend, PART_WHOLE};
    return true;
}

static bool decode(const Decoder *decoder, Position at, Decoded *decoded) {
    uint8_t bytes[3] = {0};
    Operand symbolic = {0};
    if (!read_byte(decoder, at, bytes, &symbolic) || symbolic.symbol)
        return false;
    decoded->instruction = &INSTRUCTIONS[decoder->page + bytes[0]];
    for (uint32_t i = 1; i < decoded->instruction->size; i++)
        if (!read_byte(decoder, (Position){at.unit, at.offset + i}, &bytes[i], &symbolic))
            return false;
    decoded->operand = symbolic.symbol ? symbolic : (Operand){.addend = bytes[1] | bytes[2] << 8};
    return true;
}

static uint8_t *state_at(Decoder *decoder, Position at) {
    if (!decoder->states[at.unit])
        decoder->states[at.unit] =
            ARENA_ARRAY(decoder->graph->arena, uint8_t, unit_at(decoder, at)->size);
    return &decoder->states[at.unit][at.offset];
}

static void flag_byte(Decoder *decoder, Position at, uint8_t flag) {
    if (!data_at(decoder, at))
        return;
    uint8_t *state = state_at(decoder, at);
    *state |= flag;
    if (*state & DECIDES && *state & STORED_TO)
        decoder->obstacle = "it changes its own operands";
}

// Where an operand leads in our own units, or NO_UNIT. Of banks at one address, `home` wins.
static Position locate(const Decoder *decoder, Operand operand, UnitId home) {
    const Link *link = decoder->graph->link;
    const Symbol *label = operand_label(link, operand);
    if (label)
        return (Position){label->unit, (uint32_t)operand_offset(link, operand)};
    Position found = {0};
    FOR_EACH (mapping, &decoder->mappings) {
        uint32_t distance = (uint32_t)operand.addend - mapping->address;
        if (!operand.symbol && distance < mapping->size &&
            (!found.unit || mapping->start.unit == home))
            found = (Position){mapping->start.unit, mapping->start.offset + distance};
    }
    return found;
}

// True if the linker chooses the unit's address, and might choose this one.
static bool may_come_to_lie_at(const Decoder *decoder, UnitId id, uint32_t address) {
    const Link *link = decoder->graph->link;
    FOR_EACH (mapping, &decoder->mappings)
        if (mapping->start.unit == id)
            return false;
    const Segment *segment = segment_named(link->layout, link->program.units.at[id].segment);
    if (!segment)
        return false;
    const Area *area = &link->layout->areas.at[segment->run];
    int64_t start = expression_value(link, area->start.expression).number;
    return address >= start &&
           address - start < expression_value(link, area->size.expression).number;
}

// NO_UNIT unless it goes straight to one of our units.
static Position target_of(const Decoder *decoder, Position at, Decoded decoded) {
    const Instruction *instruction = decoded.instruction;
    if (instruction->mode == MODE_ABS)
        return locate(decoder, decoded.operand, at.unit);
    bool is_short = instruction->mode == MODE_RELATIVE;
    if (decoded.operand.symbol || (!is_short && instruction->mode != MODE_ZP_RELATIVE))
        return (Position){0};
    int8_t distance = (int8_t)(decoded.operand.addend >> (is_short ? 0 : 8));
    return (Position){at.unit, (uint32_t)((int64_t)at.offset + instruction->size + distance)};
}

static void follow_transfer(Decoder *decoder, Position at, Decoded decoded) {
    uint32_t number = (uint32_t)decoded.operand.addend;
    Position target = target_of(decoder, at, decoded);
    if (target.unit)
        VECTOR_PUSH(decoder->graph->arena, &decoder->pending, target);
    else if (decoded.operand.symbol)
        return;
    else if (may_come_to_lie_at(decoder, at.unit, number))
        decoder->obstacle = "it jumps by number, and its own address is not fixed";
    else if (decoded.instruction->mode != MODE_ABS &&
             (number < ZERO_PAGE_END || locate(decoder, decoded.operand, at.unit).unit))
        decoder->obstacle = "it jumps through a pointer";
}

static void note_access(Decoder *decoder, Position at, Decoded decoded) {
    const Instruction *instruction = decoded.instruction;
    Occupied *occupied = decoder->occupied;
    uint32_t address = (uint32_t)decoded.operand.addend;
    address = instruction->mode == MODE_ZP_RELATIVE ? (uint8_t)address : address;
    bool writes = instruction->access & ACCESS_WRITE && !mode_reads_pointer(instruction->mode);
    Position own = locate(decoder, decoded.operand, at.unit);
    if (own.unit && writes && !index_of_mode(instruction->mode))
        flag_byte(decoder, own, STORED_TO);
    bool is_opaque = unit_is_opaque(decoder->graph->program, at.unit);
    if (decoded.operand.symbol || (address >= ZERO_PAGE_END && (own.unit || is_opaque)))
        return;
    Item item = {.instruction = (InstructionId)(instruction - INSTRUCTIONS)};
    address = unmirrored(occupied->has_mirrors, address);
    mark_operand(occupied, &item, address);
    uint32_t end = item_is_indexed(&item) ? ZERO_PAGE_END
                                          : address + 1 + mode_reads_pointer(instruction->mode);
    mark_unseen(occupied, (Extent){address, end},
                (Doubt){DOUBT_USED_UNSEEN, decoder->call ? decoder->call->where : NOWHERE});
    if (item_is_indexed(&item) && (address || !is_opaque))
        VECTOR_PUSH(decoder->graph->arena, &decoder->indexed,
                    (IndexedAccess){at, instruction, address, decoder->call});
}

// Up to where the flow ends, which it returns. A branch may be always taken, so what follows one
// need not be code.
static uint32_t follow_run(Decoder *decoder, Position at) {
    bool must_be_code = false;
    int pushed = 0;
    for (Decoded decoded; decode(decoder, at, &decoded) && !(*state_at(decoder, at) & VISITED);) {
        const Instruction *instruction = decoded.instruction;
        Flow flow = instruction->flow;
        *state_at(decoder, at) |= VISITED;
        if (!instruction->size || flow == FLOW_HALT || flow == FLOW_BREAK) {
            if (must_be_code && flow != FLOW_BREAK)
                decoder->obstacle = "it runs into bytes that are no instruction";
            break;
        }
        bool is_transfer = flow == FLOW_BRANCH || flow == FLOW_JUMP || flow == FLOW_CALL;
        if (is_transfer)
            follow_transfer(decoder, at, decoded);
        if (instruction->access || mode_reads_pointer(instruction->mode))
            note_access(decoder, at, decoded);
        for (uint32_t i = 1; i < instruction->size; i++)
            if (!decoded.operand.symbol &&
                (is_transfer ? decoded.operand.addend != 0
                             : instruction->access && instruction->size == 2))
                flag_byte(decoder, (Position){at.unit, at.offset + i}, DECIDES);
        pushed += instruction->pushes;
        must_be_code = flow != FLOW_BRANCH && (must_be_code || instruction->mnemonic != OP_NOP);
        at.offset += instruction->size;
        if (flow == FLOW_RETURN && pushed >= 2)
            decoder->obstacle = "it jumps by pushing an address";
        if (flow != FLOW_NEXT && flow != FLOW_BRANCH && flow != FLOW_CALL)
            break;
    }
    return at.offset;
}

static void follow_pending(Decoder *decoder) {
    while (decoder->pending.count)
        follow_run(decoder, decoder->pending.at[--decoder->pending.count]);
}

// Marks what the declarations of an entry say that it uses. False if none says.
static bool take_declarations(Decoder *decoder, Position entry) {
    const Link *link = decoder->graph->link;
    bool is_declared = false;
    FOR_EACH (id, &decoder->declared) {
        Position at = locate(decoder, link->proc_addresses[*id], entry.unit);
        if (at.unit != entry.unit || at.offset != entry.offset)
            continue;
        is_declared = true;
        for (uint32_t address = 0; address < ZERO_PAGE_END; address++)
            if (proc_uses(&link->program.procs.at[*id], address))
                decoder->occupied->bytes[address] |= BYTE_HELD;
    }
    return is_declared;
}

// Returns what kept it from following all of the code, or NULL.
static const char *follow_entry(Decoder *decoder, const Item *call, Position entry) {
    if (!data_at(decoder, entry) || take_declarations(decoder, entry))
        return NULL;
    VECTOR_PUSH(decoder->graph->arena, &decoder->entries, entry);
    decoder->call = call;
    decoder->obstacle = NULL;
    follow_run(decoder, entry);
    follow_pending(decoder);
    return decoder->obstacle;
}

static void follow_call(Decoder *decoder, const Item *call, Operand target, UnitId home) {
    Position entry = locate(decoder, target, home);
    const char *obstacle = follow_entry(decoder, call, entry);
    if (obstacle && !unit_is_opaque(decoder->graph->program, entry.unit))
        VECTOR_PUSH(decoder->graph->arena, &decoder->occupied->undecoded,
                    (UndecodedCall){call, obstacle});
}

// Only if all of its entries are labels of data. Texts that stand beside handlers are no code.
static void follow_table(Decoder *decoder, const Item *call, SymbolId label) {
    const Graph *graph = decoder->graph;
    NodeId table = node_of_label(graph, label);
    if (!table || !node_is_data(graph, table) || decoder->is_followed[table])
        return;
    decoder->is_followed[table] = true;
    FOR_ITEMS (entry, graph, table)
        if (entry->size &&
            (entry->kind != ITEM_VALUE || !entry->operand.symbol ||
             !data_at(decoder, locate(decoder, whole_address(entry->operand), NO_UNIT))))
            return;
    FOR_ITEMS (entry, graph, table)
        if (entry->size)
            follow_call(decoder, call, whole_address(entry->operand), NO_UNIT);
}

// Given where the low byte of the call's target comes from.
static void follow_vector(Decoder *decoder, const Item *call, Definitions lows) {
    FOR_EACH (low, &lows) {
        Operand source = low->item->operand;
        if (source.symbol && definition_is_immediate(low))
            follow_call(decoder, call, whole_address(source), NO_UNIT);
        else if (source.symbol)
            follow_table(decoder, call, source.symbol);
    }
}

static bool is_direct_transfer(const Item *item) {
    return item && item_is_instruction(item) && instruction_of(item)->mode == MODE_ABS &&
           !instruction_of(item)->access;
}

// Variables are told apart by their label, and those in zero page also by number.
static const Item **jump_slot(const Decoder *decoder, Operand vector) {
    return &decoder->jumps[vector.symbol ? ZERO_PAGE_END + vector.symbol : (uint8_t)vector.addend];
}

static const Item *jump_through(const Decoder *decoder, Operand vector) {
    const Item *jump = *jump_slot(decoder, vector);
    return jump && operands_are_equal(jump->operand, vector) ? jump : NULL;
}

// A pointer that serves for data too holds more than entries.
static void drop_data_pointers(Decoder *decoder, NodeId node) {
    if (!decoder->has_jumps)
        return;
    FOR_ITEMS (item, decoder->graph, node)
        if (item_is_instruction(item) && instruction_of(item)->flow == FLOW_NEXT &&
            mode_reads_pointer(instruction_of(item)->mode) && jump_through(decoder, item->operand))
            *jump_slot(decoder, item->operand) = NULL;
}

// A vector or an operand may be set long before the jump, so each store to it counts.
static void follow_stores(Decoder *decoder, NodeId node) {
    Graph *graph = decoder->graph;
    FOR_ITEMS (store, graph, node) {
        if (!item_is_instruction(store) || instruction_of(store)->access != ACCESS_WRITE ||
            index_of_mode(instruction_of(store)->mode))
            continue;
        const Item *call = jump_through(decoder, store->operand);
        if (!call && store->operand.symbol) {
            Position byte = locate(decoder, store->operand, NO_UNIT);
            call = byte.unit ? item_holding(decoder, byte) : NULL;
            if (!is_direct_transfer(call) || byte.offset != call->offset + 1)
                continue;
        }
        if (call)
            follow_vector(decoder, call,
                          find_stored_definitions(graph, node_block(graph, node)->unit, store));
    }
}

static void follow_exit(Decoder *decoder, NodeId node) {
    Graph *graph = decoder->graph;
    const Item *last = node_last_item(graph, node);
    if (!last || !item_is_instruction(last))
        return;
    UnitId unit = node_block(graph, node)->unit;
    const Instruction *instruction = instruction_of(last);
    for (const Item *note = last; note > node_unit(graph, node)->items.at && item_is_note(--note);)
        if (note->kind == ITEM_CALLS)
            follow_table(decoder, last, note->operand.symbol);
    if (is_direct_transfer(last)) {
        if (last->operand.addend ||
            !node_is_code(graph, node_of_label(graph, last->operand.symbol)))
            follow_call(decoder, last, last->operand, unit);
    } else if (instruction->flow == FLOW_NEXT) {
        // An instruction may be written as bytes. But this may as well be where the code ends.
        if (node_is_data(graph, node + 1) && graph->nodes.at[node + 1].routine)
            follow_entry(decoder, last, (Position){unit, last->offset + last->size});
    } else if (instruction->mnemonic == OP_JMP) {
        follow_table(decoder, last, last->operand.symbol);
        Definitions lows = find_pointer_definitions(graph, unit, last, 0);
        follow_vector(decoder, last, lows);
        decoder->has_jumps |= lows.is_partial;
        if (lows.is_partial)
            *jump_slot(decoder, last->operand) = last;
    }
}

static void follow_calls(Decoder *decoder) {
    const Graph *graph = decoder->graph;
    for (ProcId id = 1; id < graph->program->procs.count; id++)
        if (graph->program->procs.at[id].flags & PROC_IMPORTED &&
            proc_uses_any(&graph->program->procs.at[id]))
            VECTOR_PUSH(graph->arena, &decoder->declared, id);
    void (*const passes[])(Decoder *, NodeId) = {follow_exit, drop_data_pointers, follow_stores};
    // The later passes find only what is stored to a vector or to code.
    for (size_t pass = 0;
         pass < COUNT_OF(passes) && (!pass || decoder->has_jumps || graph->has_patches); pass++)
        for (NodeId node = 1; node < graph->blocks.blocks.count; node++)
            if (node_is_code(graph, node) && graph->nodes.at[node].routine)
                passes[pass](decoder, node);
}

// `lda image,x / sta $c000,x` gives the data an address. That matters only if a number is called.
static void map_copies(Decoder *decoder) {
    Graph *graph = decoder->graph;
    FOR_EACH (store, &decoder->occupied->accesses) {
        const Instruction *instruction = instruction_of(store->item);
        if (instruction->access != ACCESS_WRITE || !item_is_indexed(store->item) ||
            mode_reads_pointer(instruction->mode) || !graph->nodes.at[store->node].routine)
            continue;
        Definitions stored = find_stored_definitions(graph, store->unit, store->item);
        FOR_EACH (load, &stored) {
            if (!load->item->operand.symbol ||
                index_of_mode(instruction_of(load->item)->mode) != index_of_mode(instruction->mode))
                continue;
            Values index = index_values(graph, store->node, store->item);
            Position start = locate(decoder, load->item->operand, NO_UNIT);
            start.offset += index.least;
            if (index.is_bounded && item_is_indexed(load->item) && data_at(decoder, start))
                VECTOR_PUSH(
                    graph->arena, &decoder->mappings,
                    (Mapping){start, store->address + index.least, index.most + 1U - index.least});
        }
    }
}

// A binary has no blocks for values.h to work on. So we run it from its entries with one index
// register, once for each value that this has at each instruction.
typedef struct {
    uint32_t offset;
    KnownBits value;
} Run;

typedef struct {
    UnitId unit;
    RegisterSet index;
    ByteSet *values;  // by offset
    bool *is_unknown; // likewise
    VECTOR(Run) pending;
} IndexSearch;

// True if that is news.
static bool note_value(IndexSearch *search, uint32_t offset, KnownBits value) {
    bool is_exact = bits_are_exact(value);
    if (search->is_unknown[offset] ||
        (is_exact && byte_set_has(&search->values[offset], value.ones)))
        return false;
    search->is_unknown[offset] = !is_exact;
    byte_set_add(&search->values[offset], value.ones);
    return true;
}

static void run_binary(const Decoder *decoder, IndexSearch *search, Run run) {
    Arena *arena = decoder->graph->arena;
    KnownRegisters registers = {0};
    KnownBits *index = &registers.of[register_number(search->index)];
    *index = run.value;
    Position at = {search->unit, run.offset};
    Decoded decoded;
    if (!decode(decoder, at, &decoded) || !note_value(search, at.offset, *index))
        return;
    for (; decode(decoder, at, &decoded) && decoded.instruction->size;
         at.offset += decoded.instruction->size) {
        const Instruction *instruction = decoded.instruction;
        note_value(search, at.offset, *index);
        bool is_constant = instruction->mode == MODE_IMMEDIATE && !decoded.operand.symbol;
        evaluate_instruction(instruction, &registers,
                             is_constant ? exact_bits((uint8_t)decoded.operand.addend)
                                         : (KnownBits){0});
        if (instruction->flow == FLOW_NEXT)
            continue;
        bool is_branch = instruction->flow == FLOW_BRANCH;
        KnownBits flag = is_branch && instruction->reads
                             ? registers.of[register_number(instruction->reads)]
                             : (KnownBits){0};
        bool is_decided = bits_are_exact(flag),
             is_taken = flag.ones == branches_if_set(instruction);
        Position target = target_of(decoder, at, decoded);
        if (target.unit == at.unit && (!is_decided || is_taken))
            VECTOR_PUSH(arena, &search->pending, (Run){target.offset, *index});
        if (instruction->flow == FLOW_CALL || (is_branch && !(is_decided && is_taken)))
            VECTOR_PUSH(arena, &search->pending,
                        (Run){at.offset + instruction->size, is_branch ? *index : (KnownBits){0}});
        return;
    }
}

static IndexSearch search_index(const Decoder *decoder, UnitId id, RegisterSet index) {
    Arena *arena = decoder->graph->arena;
    uint32_t size = decoder->graph->program->units.at[id].size;
    IndexSearch search = {id, index, ARENA_ARRAY(arena, ByteSet, size),
                          .is_unknown = ARENA_ARRAY(arena, bool, size)};
    FOR_EACH (entry, &decoder->entries)
        if (entry->unit == id)
            VECTOR_PUSH(arena, &search.pending, (Run){.offset = entry->offset});
    while (search.pending.count)
        run_binary(decoder, &search, search.pending.at[--search.pending.count]);
    return search;
}

static void measure_arrays(const Decoder *decoder) {
    Arena *arena = decoder->graph->arena;
    IndexSearch searches[2] = {{0}};
    FOR_EACH (access, &decoder->indexed) {
        const Instruction *instruction = access->instruction;
        bool is_opaque = unit_is_opaque(decoder->graph->program, access->at.unit);
        bool uses_y = index_of_mode(instruction->mode) == REG_Y;
        IndexSearch *search = &searches[uses_y];
        if (!is_opaque && (!search->is_unknown || search->unit != access->at.unit))
            *search = search_index(decoder, access->at.unit, uses_y ? REG_Y : REG_X);
        const ByteSet *values = is_opaque || search->is_unknown[access->at.offset]
                                    ? NULL
                                    : &search->values[access->at.offset];
        unsigned count = values ? byte_set_count(values) : 0;
        if (count && count < BYTE_VALUES / 2 && !mode_reads_pointer(instruction->mode)) {
            add_array(arena, decoder->occupied, access->call,
                      &(Footprint){access->base, *values, 1, instruction->size == 2});
            continue;
        }
        ArrayKind kind = instruction->access & ACCESS_WRITE ? ARRAY_WRITTEN : ARRAY_READ;
        VECTOR_PUSH(arena, &decoder->occupied->binary_arrays,
                    (NumericArray){access->call,
                                   {access->base, access->base + 1},
                                   is_opaque ? ARRAY_MEASURED : kind});
    }
}

// Each routine is taken to begin where the one before it ends.
static void sweep_opaque_code(Decoder *decoder, UnitId id) {
    const Unit *unit = &decoder->graph->program->units.at[id];
    decoder->call = unit->items.at;
    for (uint32_t offset = 0; offset < unit->size;) {
        uint32_t end = follow_run(decoder, (Position){id, offset});
        follow_pending(decoder);
        Decoded visited;
        if (end > offset)
            offset = end;
        else if (decode(decoder, (Position){id, offset}, &visited) && visited.instruction->size)
            offset += visited.instruction->size;
        else
            offset++;
    }
}

// Code for other CPUs needs no decoding, as its notes say what it names.
static void mark_other_code(const Decoder *decoder, UnitId id) {
    static const Item STORE = {.instruction = OPCODE_STA};
    Occupied *occupied = decoder->occupied;
    FOR_EACH (note, &decoder->graph->program->units.at[id].items) {
        uint32_t address = (uint32_t)note->operand.addend;
        if (note->kind != ITEM_OTHER_OPERAND || note->use == OTHER_BRANCH || note->operand.symbol ||
            address >= ADDRESS_SPACE)
            continue;
        for (uint32_t i = 0; i < WIDEST_OTHER_ACCESS; i++)
            mark_operand(occupied, &STORE, (address + i) % ADDRESS_SPACE);
        bool is_indexed = note->use == OTHER_INDEXED_ACCESS;
        mark_unseen(occupied,
                    (Extent){address, is_indexed ? ZERO_PAGE_END : address + WIDEST_OTHER_ACCESS},
                    (Doubt){DOUBT_USED_UNSEEN, note->where});
        if (is_indexed)
            VECTOR_PUSH(decoder->graph->arena, &occupied->binary_arrays,
                        (NumericArray){note, {address, address + 1}, ARRAY_WRITTEN});
    }
}

void decode_binaries(Graph *graph, Occupied *occupied) {
    const Object *program = graph->program;
    Decoder decoder = {
        graph, occupied, .states = ARENA_ARRAY(graph->arena, uint8_t *, program->units.count),
        .jumps = ARENA_ARRAY(graph->arena, const Item *, ZERO_PAGE_END + program->symbols.count),
        .is_followed = ARENA_ARRAY(graph->arena, bool, graph->blocks.blocks.count)};
    FOR_EACH (file, &program->files)
        if (file->cpus & (CPU_65SC02 | CPU_65C02))
            decoder.page = CMOS_PAGE;
    FixedCodes all = list_fixed_code(graph->link, graph->arena);
    FOR_EACH (code, &all) {
        const Unit *unit = &program->units.at[code->unit];
        if (unit_may_hold(unit, ITEM_BYTES))
            VECTOR_PUSH(graph->arena, &decoder.mappings,
                        (Mapping){{code->unit, unit_offset_of(unit, code->item)},
                                  code->address,
                                  code->size});
    }
    if (occupied->transfers.count)
        map_copies(&decoder);
    follow_calls(&decoder);
    FOR_KEPT (id, graph->link) {
        if (is_opaque_code(program, *id))
            sweep_opaque_code(&decoder, *id);
        if (unit_may_hold(&program->units.at[*id], ITEM_OTHER_OPERAND))
            mark_other_code(&decoder, *id);
    }
    measure_arrays(&decoder);
}
