// Whatever is stored in an interrupt vector is a handler, though it may have no spec and no rti:
//
//     lda #<raster            raster: inc $d020
//     sta $0314                       jmp $ea31
//
// The vector also tells whether an NMI leads there, and which handlers take turns in it. So this
// walks back from each store to a vector until it finds the value. If that comes from a variable or
// a parameter, the stores to that are followed in the same way.
#include "common/formulas.h"
#include "common/semantics.h"
#include "ld65x/analysis/flow/carriers.h"
#include "ld65x/analysis/flow/interrupts.h"
#include "ld65x/analysis/flow/targets.h"
#include "ld65x/program/layout.h"
#include "ld65x/program/options.h"
#include "ld65x/program/values.h"

#include <string.h>

enum {
    NMI_VECTOR = 0xfffa,
    VECTOR_TABLE_SIZE = 6,
    ROM_VECTORS = 0x0200,
    ROM_VECTORS_END = 0x0400,
    SETVBV = 0xe45c,      // stores X and Y in the Ath word after...
    SETVBV_BASE = 0x0216, // ...this one
    CARTRIDGE_NMI = 0x8002,
    PRODOS_MLI = 0xbf00,
    ALLOC_INTERRUPT = 0x40, // its call that stores the word at offset 2 of its list in...
    PRODOS_HOOK = 0xbf80,   // ...this one, or in one of the next three
    MOST_CARRIERS = 64,
    MOST_COPIES = 3,   // from one variable to the next
    MOST_VISITS = 512, // for one store
    LONGEST_COPY = 32, // of a table of vectors, by a loop
};

static const struct {
    uint16_t address;
    uint8_t platform; // PLATFORM_PLAIN for the CPU's own
    uint8_t causes;
    bool is_called; // its handler ends in rts
    uint8_t pushed; // how many of A, X and Y the ROM has pushed before it jumps
    uint16_t exit;  // in ROM, to which only the handlers of this vector jump
} VECTORS[] = {
    {NMI_VECTOR, PLATFORM_PLAIN, .causes = CAUSE_NMI},
    {0xfffe, PLATFORM_PLAIN, .causes = CAUSE_IRQ | CAUSE_BRK},
    {0x0314, PLATFORM_C64, .causes = CAUSE_IRQ, .exit = 0xea31, .pushed = 3},    // CINV
    {0x0316, PLATFORM_C64, .causes = CAUSE_BRK, .pushed = 3},                    // CBINV
    {0x0318, PLATFORM_C64, .causes = CAUSE_NMI, .exit = 0xfe47},                 // NMINV
    {0x028f, PLATFORM_C64, .causes = CAUSE_IRQ, .is_called = true, .pushed = 3}, // KEYLOG
    {CARTRIDGE_NMI, PLATFORM_C64, .causes = CAUSE_NMI, .pushed = 3},
    {0x0200, PLATFORM_ATARI, .causes = CAUSE_NMI},                                 // VDSLST
    {0x0202, PLATFORM_ATARI, .causes = CAUSE_IRQ, .pushed = 1},                    // VPRCED
    {0x0204, PLATFORM_ATARI, .causes = CAUSE_IRQ, .pushed = 1},                    // VINTER
    {0x0206, PLATFORM_ATARI, .causes = CAUSE_BRK, .pushed = 1},                    // VBREAK
    {0x0208, PLATFORM_ATARI, .causes = CAUSE_IRQ, .pushed = 1},                    // VKEYBD
    {0x020a, PLATFORM_ATARI, .causes = CAUSE_IRQ, .pushed = 1},                    // VSERIN
    {0x020c, PLATFORM_ATARI, .causes = CAUSE_IRQ, .pushed = 1},                    // VSEROR
    {0x020e, PLATFORM_ATARI, .causes = CAUSE_IRQ, .pushed = 1},                    // VSEROC
    {0x0210, PLATFORM_ATARI, .causes = CAUSE_IRQ, .pushed = 1},                    // VTIMR1
    {0x0212, PLATFORM_ATARI, .causes = CAUSE_IRQ, .pushed = 1},                    // VTIMR2
    {0x0214, PLATFORM_ATARI, .causes = CAUSE_IRQ, .pushed = 1},                    // VTIMR4
    {0x0216, PLATFORM_ATARI, .causes = CAUSE_IRQ | CAUSE_BRK},                     // VIMIRQ
    {0x0222, PLATFORM_ATARI, .causes = CAUSE_NMI, .exit = 0xe45f, .pushed = 3},    // VVBLKI
    {0x0224, PLATFORM_ATARI, .causes = CAUSE_NMI, .exit = 0xe462, .pushed = 3},    // VVBLKD
    {0x0226, PLATFORM_ATARI, .causes = CAUSE_NMI, .is_called = true, .pushed = 3}, // CDTMA1
    {0x0228, PLATFORM_ATARI, .causes = CAUSE_NMI, .is_called = true, .pushed = 3}, // CDTMA2
    {0x0236, PLATFORM_ATARI, .causes = CAUSE_IRQ, .pushed = 1},                    // BRKKY
    {0x03f0, PLATFORM_APPLE2, .causes = CAUSE_BRK},                                // BRKV
    {0x03fc, PLATFORM_APPLE2, .causes = CAUSE_NMI}, // the operand of a jmp at $03FB
    {0x03fe, PLATFORM_APPLE2, .causes = CAUSE_IRQ}, // IRQLOC
    {PRODOS_HOOK, PLATFORM_APPLE2, .causes = CAUSE_IRQ, .is_called = true},
};

// The tails of the C64 KERNAL's NMI, to which the handlers of several vectors jump.
static const uint16_t C64_EXITS[] = {0xfe5e, 0xfe72, 0xfebc};

#define FOR_VECTORS(row, vectors)                                                                  \
    for (size_t(row) = 0; (row) < COUNT_OF(VECTORS); (row)++)                                      \
        if ((vectors) >> (row)&1)

// Where a value is bound for: one half of some vectors.
typedef struct {
    Vectors vectors;
    int half;
} Goal;

// A byte of a variable, whose value goes on to a goal.
typedef struct {
    Operand byte;
    ByteKey key;
    Goal goal;
} Carrier;

// The value is in this register before an item; or with `depth`, so far down the stack.
typedef struct {
    NodeId node;
    uint32_t end;
    RegisterSet in_register;
    int depth;
} Holder;

typedef struct {
    Graph *graph;
    Vectors possible; // on this machine
    Vectors own;      // the program jumps through them itself, on a machine that is unknown
    Vectors open;     // it stores what is no constant there
    VECTOR(Carrier) carriers;
    VECTOR(Operand) old_vectors; // variables that keep what a vector held
    Memberships numbers[2];      // by half: the goal's vectors, and a number that goes there
    Groups ways_to;              // by node: predecessors and calls; made when first needed
    VECTOR(Holder) holders;
    bool page_has_vector[ADDRESS_SPACE / PAGE_BYTES];
} Finder;

bool may_serve(Vectors vectors, Cause cause) {
    FOR_VECTORS(row, vectors)
    if (VECTORS[row].causes & cause)
        return true;
    return !vectors || vectors & UNTRACED_VECTOR;
}

VectorFacts describe_vectors(Vectors vectors) {
    VectorFacts facts = {0};
    FOR_VECTORS(row, vectors) {
        facts.address = facts.address ? facts.address : VECTORS[row].address;
        facts.pushed = VECTORS[row].pushed > facts.pushed ? VECTORS[row].pushed : facts.pushed;
        facts.exit = facts.exit ? facts.exit : VECTORS[row].exit;
        facts.is_called |= VECTORS[row].is_called;
        facts.is_in_use |= VECTORS[row].exit && VECTORS[row].pushed;
    }
    return facts;
}

bool has_rom_vectors(const Link *link) {
    for (size_t row = 0; row < COUNT_OF(VECTORS); row++)
        if (VECTORS[row].platform && VECTORS[row].platform == platform_of(link->options))
            return true;
    return false;
}

bool is_vector(int64_t address) {
    for (size_t row = 0; row < COUNT_OF(VECTORS); row++)
        if (VECTORS[row].address == address)
            return true;
    return false;
}

// The operand's address if that is known before placement, or else -1.
static int64_t known_address(const Link *link, Operand operand) {
    if (!operand.symbol)
        return operand.addend;
    const Symbol *label = operand_label(link, operand);
    const Unit *unit = label ? &link->program.units.at[label->unit] : NULL;
    return unit && unit->flags & UNIT_PINNED ? unit->address + operand_offset(link, operand) : -1;
}

static Goal goal_at(const Finder *finder, int64_t address) {
    if (address >= 0 && address < ADDRESS_SPACE && finder->page_has_vector[address / PAGE_BYTES]) {
        FOR_VECTORS(row, finder->possible) {
            int64_t half = address - VECTORS[row].address;
            if (half == 0 || half == 1)
                return (Goal){1U << row, (int)half};
        }
    }
    return (Goal){0};
}

static void install(Finder *finder, NodeId node, Vectors vectors) {
    Graph *graph = finder->graph;
    if (!vectors || !node_is_code(graph, node))
        return;
    if (!graph->vectors)
        graph->vectors = ARENA_ARRAY(graph->arena, Vectors, graph->blocks.blocks.count);
    graph->vectors[node] |= vectors;
}

static NodeId block_at(const Graph *graph, UnitId id, uint32_t item, int64_t distance) {
    Landing landing = find_landing(&graph->program->units.at[id], id, item, distance);
    NodeId node = landing.unit && !landing.skew ? block_of(&graph->blocks, id, landing.item) : 0;
    return node && node_block(graph, node)->first == landing.item ? node : NO_NODE;
}

// `is_word` if the goal gets its own half of the value, and else it gets the low byte.
static void take_value(Finder *finder, Operand value, bool is_word, Goal goal) {
    const Graph *graph = finder->graph;
    const Symbol *label = &graph->program->symbols.at[value.symbol];
    NodeId named = node_of_label(graph, value.symbol);
    if (!value.symbol)
        VECTOR_PUSH(
            graph->arena, &finder->numbers[goal.half],
            (Membership){goal.vectors, (uint8_t)(value.addend >> 8 * (is_word * goal.half))});
    else if (named)
        install(finder,
                value.addend ? block_at(graph, label->unit, label->item, value.addend) : named,
                goal.vectors);
}

// The ITEM_VALUE that has the byte, or NULL.
static const Item *data_at(const Graph *graph, Operand byte) {
    const Symbol *label = operand_label(graph->link, byte);
    if (!label)
        return NULL;
    const Unit *unit = &graph->program->units.at[label->unit];
    Landing landing = find_landing(unit, label->unit, label->item, byte.addend);
    uint32_t item = landing.unit ? skip_notes(unit, landing.item) : unit->items.count;
    return item < unit->items.count && unit->items.at[item].kind == ITEM_VALUE
               ? &unit->items.at[item]
               : NULL;
}

static bool is_same_byte(const Link *link, Operand a, Operand b) {
    return key_of_operand(link, a) == key_of_operand(link, b);
}

static void take_memory(Finder *finder, Operand byte, bool is_indexed, Goal goal) {
    const Graph *graph = finder->graph;
    NodeId table = node_of_label(graph, byte.symbol);
    if (is_indexed) {
        Indexes rows = {0};
        if (table && node_is_data(graph, table))
            table_targets(graph, table, &rows);
        FOR_EACH (row, &rows)
            install(finder, *row, goal.vectors);
        return;
    }
    const Item *data = data_at(graph, byte);
    if (data)
        take_value(finder, data->operand, data->size > 1, goal);
    FOR_EACH (carrier, &finder->carriers)
        if (carrier->goal.vectors == goal.vectors && is_same_byte(graph->link, carrier->byte, byte))
            return;
    if (goal.vectors && finder->carriers.count < MOST_CARRIERS)
        VECTOR_PUSH(graph->arena, &finder->carriers,
                    (Carrier){byte, key_of_operand(graph->link, byte), goal});
}

static void hold(Finder *finder, Holder holder) {
    FOR_EACH (old, &finder->holders)
        if (old->node == holder.node && old->end == holder.end && old->depth == holder.depth &&
            old->in_register == holder.in_register)
            return;
    if (finder->holders.count < MOST_VISITS)
        VECTOR_PUSH(finder->graph->arena, &finder->holders, holder);
}

// `at` is the statement that has the argument.
static void take_argument(Finder *finder, Holder at, const Item *argument, int byte, Goal goal) {
    unsigned source = argument->form & ARGUMENT_SOURCE;
    unsigned high = (argument->form & ARGUMENT_HIGH) / ARGUMENT_HIGH_A;
    Operand operand = argument->operand;
    if (source == ARGUMENT_VALUE) {
        take_value(finder, operand, byte, goal);
    } else if (source < ARGUMENT_INDIRECT_Y) {
        operand.addend += byte;
        take_memory(finder, operand, source != ARGUMENT_MEMORY, goal);
    } else if (source >= ARGUMENT_A && (high || !byte)) {
        unsigned number = byte ? high - 1 : source - ARGUMENT_A;
        hold(finder, (Holder){at.node, at.end, (RegisterSet)(1U << number), 0});
    }
}

typedef struct {
    const Item *argument;
    Place place;
    int byte;
} Passing;

// The `index`th of the bytes that a call statement passes, two to an argument. False after the
// last.
static bool find_passing(const Graph *graph, Holder call, uint32_t index, Passing *passing) {
    ProcId callee = callee_of(graph->link, node_block(graph, call.node)->unit, call.end);
    Arguments arguments = call_arguments(node_unit(graph, call.node), call.end);
    const Parameter *parameter =
        callee && index / 2 < arguments.count
            ? parameter_of_argument(graph->program, &graph->program->procs.at[callee], index / 2)
            : NULL;
    if (parameter)
        *passing = (Passing){&arguments.at[index / 2], index % 2 ? parameter->high : parameter->low,
                             (int)(index % 2)};
    return parameter;
}

// Moves the holder back over its item. False if that produces the value.
static bool step_back(Finder *finder, Holder *at, Goal goal) {
    const Item *item = node_item(finder->graph, at->node, --at->end);
    const Instruction *instruction = instruction_of(item);
    Passing passing;
    for (uint32_t i = 0; item->kind == ITEM_CALL && find_passing(finder->graph, *at, i, &passing);
         i++)
        if (place_register(passing.place) & at->in_register) {
            take_argument(finder, *at, passing.argument, passing.byte, goal);
            return false;
        }
    if (item->kind != ITEM_INSTRUCTION)
        return true;
    if (at->depth) {
        at->depth -= instruction->pushes;
        at->in_register = at->depth ? 0 : input_register(instruction);
        return at->depth || at->in_register;
    }
    if (!(instruction->writes & at->in_register))
        return true;
    if (operation_of(instruction) != OPERATION_COPY)
        return false;
    if (instruction->mode == MODE_IMPLIED) {
        at->depth = instruction->pushes < 0;
        at->in_register = input_register(instruction);
        return at->depth || at->in_register;
    }
    if (instruction->mode == MODE_IMMEDIATE && !item_is_patched(finder->graph, at->node, item))
        take_value(finder, item->operand, false, goal);
    else if (instruction->mode != MODE_IMMEDIATE && !mode_reads_pointer(instruction->mode))
        take_memory(finder, item->operand, item_is_indexed(item), goal);
    return false;
}

static Members ways_to(Finder *finder, NodeId node) {
    if (!finder->ways_to.starts)
        finder->ways_to = list_ways_to(finder->graph);
    return group_members(&finder->ways_to, node);
}

static void follow_holders(Finder *finder, Goal goal) {
    const Graph *graph = finder->graph;
    for (uint32_t i = 0; i < finder->holders.count; i++) {
        Holder at = finder->holders.at[i];
        bool passes = true;
        while (passes && node_is_code(graph, at.node) && at.end > node_block(graph, at.node)->first)
            passes = step_back(finder, &at, goal);
        Members ways = passes ? ways_to(finder, at.node) : (Members){0};
        FOR_EACH (way, &ways) {
            NodeId callee = graph->nodes.at[*way].callee;
            const Proc *specs = callee ? specs_at(graph, callee) : NULL;
            if (!callee || callee == at.node || at.depth ||
                (specs && specs->preserves & at.in_register))
                hold(finder,
                     (Holder){*way, node_block(graph, *way)->end, at.in_register, at.depth});
        }
    }
    finder->holders.count = 0;
}

// A loop that copies a table over several vectors, as in `lda table,x / sta $0314,x`.
static void take_copied_table(Finder *finder, Holder store, int64_t base) {
    const Graph *graph = finder->graph;
    const Item *load = find_last_write(graph, store.node, store.end, store.in_register);
    if (!load || !item_is_indexed(load))
        return;
    for (int32_t offset = 0; offset < LONGEST_COPY; offset++) {
        Operand byte = {load->operand.symbol, load->operand.addend + offset, PART_WHOLE};
        Goal goal = goal_at(finder, base + offset);
        const Item *data = goal.vectors ? data_at(graph, byte) : NULL;
        if (data)
            take_value(finder, data->operand, data->size > 1, goal);
    }
}

// What a store to the byte is bound for: in the first round a vector, and then the carriers'.
static Goal goal_of(const Finder *finder, Operand byte, Extent carriers) {
    const Link *link = finder->graph->link;
    Goal goal = carriers.end ? (Goal){0} : goal_at(finder, known_address(link, byte));
    ByteKey key = key_of_operand(link, byte);
    for (uint32_t i = carriers.start; i < carriers.end; i++)
        if (finder->carriers.at[i].key == key)
            goal = (Goal){goal.vectors | finder->carriers.at[i].goal.vectors,
                          finder->carriers.at[i].goal.half};
    return goal;
}

static void scan_statement(Finder *finder, Holder at, Extent carriers) {
    const Graph *graph = finder->graph;
    const Item *item = node_item(graph, at.node, at.end);
    Passing passing;
    for (uint32_t i = 0; item->kind == ITEM_CALL && find_passing(graph, at, i, &passing); i++) {
        Goal goal = place_is_memory(passing.place)
                        ? goal_of(finder, passing.place.address, carriers)
                        : (Goal){0};
        if (goal.vectors)
            take_argument(finder, at, passing.argument, passing.byte, goal);
        follow_holders(finder, goal);
    }
    Arguments formula =
        item->kind == ITEM_LET ? formula_of(node_unit(graph, at.node), at.end) : (Arguments){0};
    if (formula.count != 2) // its target, and a plain value
        return;
    if (!carriers.end && formula.at[1].form & ARGUMENT_MEMORY &&
        goal_of(finder, formula.at[1].operand, carriers).vectors)
        VECTOR_PUSH(graph->arena, &finder->old_vectors, item->operand);
    Goal goal = goal_of(finder, item->operand, carriers);
    for (int byte = 0; goal.vectors && goal.half + byte < 2; byte++) {
        Goal half = {goal.vectors, goal.half + byte};
        take_argument(finder, at, &formula.at[1], byte, half);
        follow_holders(finder, half);
    }
}

static void scan_setvbv(Finder *finder, Holder call) {
    Memberships *numbers = &finder->numbers[0];
    uint32_t before = numbers->count;
    hold(finder, (Holder){call.node, call.end + 1, REG_A, 0});
    follow_holders(finder, (Goal){0});
    Vectors vectors = 0;
    while (numbers->count > before)
        vectors |= goal_at(finder, SETVBV_BASE + 2 * numbers->at[--numbers->count].member).vectors;
    for (int half = 0; half < 2 && vectors; half++) {
        hold(finder, (Holder){call.node, call.end + 1, half ? REG_X : REG_Y, 0});
        follow_holders(finder, (Goal){vectors, half});
    }
}

// `jsr $bf00`, `.byte $40`, `.word list`.
static void scan_prodos_call(Finder *finder, Holder call) {
    const Unit *unit = node_unit(finder->graph, call.node);
    uint32_t command = skip_notes(unit, call.end + 1);
    uint32_t list = command < unit->items.count ? skip_notes(unit, command + 1) : command;
    if (list >= unit->items.count || unit->items.at[command].kind != ITEM_BYTES ||
        unit->bytes.at[unit->items.at[command].first_byte] != ALLOC_INTERRUPT ||
        unit->items.at[list].kind != ITEM_VALUE)
        return;
    Operand handler = unit->items.at[list].operand;
    handler.addend += 2;
    take_memory(finder, handler, false, goal_at(finder, PRODOS_HOOK));
}

static void scan_store(Finder *finder, Holder at, Extent carriers) {
    const Graph *graph = finder->graph;
    const Item *store = node_item(graph, at.node, at.end);
    if (item_is_indexed(store)) {
        int64_t base = carriers.end ? -1 : known_address(graph->link, store->operand);
        if (goal_at(finder, base + 1).vectors || goal_at(finder, base).vectors)
            take_copied_table(finder, at, base);
        return;
    }
    Goal goal = goal_of(finder, store->operand, carriers);
    if (goal.vectors) {
        const Item *source = find_last_write(graph, at.node, at.end, at.in_register);
        if (!carriers.end && (!source || instruction_of(source)->mode != MODE_IMMEDIATE))
            finder->open |= goal.vectors;
        hold(finder, at);
        follow_holders(finder, goal);
    }
}

static void note_old_vector(Finder *finder, Holder load) {
    const Graph *graph = finder->graph;
    while (++load.end < node_block(graph, load.node)->end) {
        const Item *item = node_item(graph, load.node, load.end);
        if (item->kind != ITEM_INSTRUCTION)
            continue;
        if (instruction_of(item)->writes & load.in_register)
            return;
        if (stored_register(instruction_of(item)) == load.in_register)
            VECTOR_PUSH(graph->arena, &finder->old_vectors, item->operand);
    }
}

// By SymbolId: it may name one of these carriers, or if there are none, a vector. Few do.
static const bool *find_suspects(const Finder *finder, Extent carriers) {
    const Graph *graph = finder->graph;
    const Object *program = graph->program;
    bool *suspects = ARENA_ARRAY(graph->arena, bool, program->symbols.count);
    bool *has_carrier = ARENA_ARRAY(graph->arena, bool, program->units.count);
    suspects[NO_SYMBOL] = !carriers.end;
    for (uint32_t i = carriers.start; i < carriers.end; i++) {
        Operand byte = finder->carriers.at[i].byte;
        suspects[byte.symbol] = true;
        if (program->symbols.at[byte.symbol].kind == SYMBOL_LABEL)
            has_carrier[program->symbols.at[byte.symbol].unit] = true;
    }
    for (SymbolId id = 1; id < program->symbols.count; id++) {
        const Symbol *symbol = &program->symbols.at[id];
        if (symbol->kind == SYMBOL_LABEL)
            suspects[id] |= carriers.end ? has_carrier[symbol->unit]
                                         : program->units.at[symbol->unit].flags & UNIT_PINNED;
    }
    return suspects;
}

// An indexed store may name the byte before one.
static bool may_name_vector(const Finder *finder, int32_t address) {
    return address >= ROM_VECTORS &&
           (finder->page_has_vector[(uint16_t)address / PAGE_BYTES] ||
            finder->page_has_vector[(uint16_t)(address + 1) / PAGE_BYTES] || address == SETVBV ||
            address == PRODOS_MLI);
}

// Looks for stores to these carriers, or if there are none, for all uses of vectors.
static void scan_code(Finder *finder, Extent carriers) {
    const Graph *graph = finder->graph;
    const bool *suspects = find_suspects(finder, carriers);
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++) {
        const Block *block = node_block(graph, node);
        const Item *items = node_unit(graph, node)->items.at;
        uint32_t end = block->kind == BLOCK_CODE ? block->end : 0;
        for (uint32_t i = block->first; i < end; i++) {
            const Item *item = &items[i];
            if (item->kind == ITEM_INSTRUCTION &&
                (!suspects[item->operand.symbol] ||
                 !(item->operand.symbol || carriers.end ||
                   may_name_vector(finder, item->operand.addend))))
                continue;
            const Instruction *instruction = instruction_of(item);
            if (!item_is_instruction(item) || instruction->mode < MODE_ZP)
                continue;
            if (item_is_generated_later(item))
                scan_statement(finder, (Holder){node, i, 0, 0}, carriers);
            else if (instruction->access == ACCESS_WRITE && !mode_reads_pointer(instruction->mode))
                scan_store(finder, (Holder){node, i, stored_register(instruction), 0}, carriers);
            if (carriers.end || item->operand.symbol)
                continue;
            Goal goal = goal_at(finder, item->operand.addend);
            if (item->operand.addend == SETVBV && instruction->flow != FLOW_NEXT)
                scan_setvbv(finder, (Holder){node, i, 0, 0});
            else if (item->operand.addend == PRODOS_MLI && instruction->flow == FLOW_CALL)
                scan_prodos_call(finder, (Holder){node, i, 0, 0});
            else if (goal.vectors && instruction->mode == MODE_ABS_INDIRECT)
                finder->own |= goal.vectors;
            else if (goal.vectors && !goal.half && loaded_register(instruction))
                note_old_vector(finder, (Holder){node, i, loaded_register(instruction), 0});
        }
    }
}

static void scan_table(Finder *finder, FixedCode table) {
    const Unit *unit = &finder->graph->program->units.at[table.unit];
    if (table.address >= ROM_VECTORS_END && table.address + table.size <= NMI_VECTOR)
        return;
    uint32_t start = unit_offset_of(unit, table.item);
    for (uint32_t i = table.item; i < unit->items.count; i++) {
        const Item *item = &unit->items.at[i];
        bool is_bytes = item->kind == ITEM_BYTES;
        uint32_t count = is_bytes ? item->size : item->kind == ITEM_VALUE;
        for (uint32_t k = 0; k < count && item->offset + k - start < table.size; k++) {
            Goal goal = goal_at(finder, table.address + item->offset + k - start);
            if (goal.vectors && is_bytes)
                take_value(finder, (Operand){.addend = unit->bytes.at[item->first_byte + k]}, false,
                           goal);
            else if (goal.vectors)
                take_value(finder, item->operand, item->size > 1, goal);
        }
    }
}

// The vectors may be data at their own address. A segment VECTORS of three words is taken for that.
static void scan_tables(Finder *finder) {
    const Graph *graph = finder->graph;
    FOR_EACH (fixed, &graph->fixed)
        scan_table(finder, *fixed);
    FOR_KEPT (id, graph->link) {
        const Unit *unit = &graph->program->units.at[*id];
        if (unit->size == VECTOR_TABLE_SIZE && !(unit->flags & UNIT_PINNED) && unit->segment &&
            strcmp(unit->segment, "VECTORS") == 0)
            scan_table(finder, (FixedCode){*id, 0, NMI_VECTOR, VECTOR_TABLE_SIZE, false});
    }
}

// The two halves of a number may be the address of pinned code.
static void install_by_number(Finder *finder) {
    const Graph *graph = finder->graph;
    Vectors halves[2][UINT8_MAX + 1] = {{0}};
    for (int half = 0; half < 2; half++)
        FOR_EACH (number, &finder->numbers[half])
            halves[half][number->member] |= number->group;
    FOR_EACH (fixed, &graph->fixed) {
        if (!blocks_cover(&graph->blocks, fixed->unit))
            continue;
        NodeId node = block_of(&graph->blocks, fixed->unit, fixed->item);
        uint32_t start = unit_offset_of(node_unit(graph, node), fixed->item);
        for (; node_block(graph, node)->kind != BLOCK_END; node++) {
            uint32_t offset = node_offset(graph, node) - start, address = fixed->address + offset;
            bool follows_entry = node_block(graph, node - 1)->kind == BLOCK_ENTRY;
            if (offset < fixed->size && !follows_entry &&
                (!offset || node_block(graph, node)->named ||
                 node_block(graph, node)->kind == BLOCK_ENTRY))
                install(finder, node, halves[0][address & 0xff] & halves[1][address >> 8 & 0xff]);
        }
    }
}

// A jump through what a vector used to hold leads to the ROM, or to another handler. Neither is
// among the targets of an ordinary indirect jump.
static void connect_old_vectors(const Finder *finder) {
    Graph *graph = finder->graph;
    for (NodeId node = graph->blocks.blocks.count; node < graph->nodes.count; node++) {
        NodeId source = graph->nodes.at[node].block;
        if (!node_has(graph, node, NODE_INDIRECT) || !node_ends_in(graph, source, OP_JMP))
            continue;
        const Item *jump = node_last_item(graph, source);
        FOR_EACH (old, &finder->old_vectors) {
            const Symbol *label = operand_label(graph->link, *old);
            if (instruction_of(jump)->mode == MODE_ABS_INDIRECT
                    ? is_same_byte(graph->link, *old, jump->operand)
                    : label && label->unit == node_block(graph, source)->unit &&
                          operand_offset(graph->link, *old) == jump->offset + 1)
                graph->nodes.at[node].flags &= ~(uint32_t)(NODE_INDIRECT | NODE_TAIL_CALL);
        }
    }
}

static bool is_common_exit(const Finder *finder, int64_t address) {
    for (size_t i = 0; i < COUNT_OF(C64_EXITS); i++)
        if (address == C64_EXITS[i])
            return goal_at(finder, CARTRIDGE_NMI).vectors;
    return false;
}

// Code that jumps to the ROM's exit of a vector is in that vector, however it got there. If the
// exit serves several, it is a handler all the same.
static void install_by_exit(Finder *finder) {
    Graph *graph = finder->graph;
    bool *seen = NULL;
    Indexes found = {0};
    for (NodeId node = graph->blocks.blocks.count; node < graph->nodes.count; node++) {
        NodeId source = graph->nodes.at[node].block;
        if (!node_has(graph, node, NODE_FOREIGN) || !node_ends_in(graph, source, OP_JMP))
            continue;
        Operand exit = node_last_item(graph, source)->operand;
        Vectors vectors = 0;
        FOR_VECTORS(row, finder->possible) {
            vectors |= exit.addend && exit.addend == VECTORS[row].exit ? 1U << row : 0;
        }
        if (exit.symbol || !(vectors || is_common_exit(finder, exit.addend)))
            continue;
        seen = seen ? seen : ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
        uint32_t next = found.count;
        for (add_if_unseen(graph->arena, source, seen, &found); next < found.count; next++) {
            NodeId code = found.at[next];
            if (node_has(graph, code, NODE_ADDRESS_TAKEN) && !node_has(graph, code, NODE_NAMED) &&
                !vectors_of(graph, code) && code != graph->entry) {
                install(finder, code, vectors);
                graph->nodes.at[code].flags |= vectors ? 0 : NODE_CAN_RTI;
            }
            Members ways = ways_to(finder, code);
            FOR_EACH (way, &ways)
                if (graph->nodes.at[*way].callee != code)
                    add_if_unseen(graph->arena, *way, seen, &found);
        }
    }
}

// A handler may go on to an `interrupt` proc, as through a pointer in RAM, which then serves the
// same vectors. True if it can end in rts.
static bool follow_jumps(const Graph *graph, NodeId start, bool *seen, Indexes *found) {
    found->count = 0;
    flood(graph, start, FOLLOW_JUMPS, seen, found);
    bool can = false;
    FOR_EACH (node, found) {
        seen[*node] = false;
        const Proc *specs = node_is_code(graph, *node) ? specs_at(graph, *node) : NULL;
        if (specs && specs->flags & PROC_INTERRUPT)
            graph->vectors[*node] |= graph->vectors[start];
        can |= node_has(graph, *node, NODE_RETURNS) && node_ends_in(graph, *node, OP_RTS);
    }
    return can;
}

// Code that never returns abandons what it has interrupted, and so is no context of its own. Code
// that ends in rts cannot be a handler: it has only passed through the same variable as one.
static void mark_handlers(const Finder *finder, bool knows_machine) {
    Graph *graph = finder->graph;
    bool *seen = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
    Indexes found = {0};
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++) {
        Vectors *vectors = &graph->vectors[node];
        *vectors &= knows_machine ? ~0U : ~finder->own;
        if (!*vectors || !node_has(graph, node, NODE_CAN_RETURN) || node == graph->entry)
            continue;
        bool is_called = false;
        FOR_VECTORS(row, *vectors)
        is_called |=
            VECTORS[row].is_called && (knows_machine || VECTORS[row].address == PRODOS_HOOK);
        if (!follow_jumps(graph, node, seen, &found) || is_called)
            graph->nodes.at[node].flags |= NODE_CAN_RTI;
    }
}

// The way in which a handler in C returns depends on its vector. One that has not been traced to
// any may be in each that is open. It is given no group, and may interrupt anything.
static void install_untraced(Finder *finder) {
    const Graph *graph = finder->graph;
    FOR_EACH (address, &graph->link->passed_numbers)
        finder->open |= goal_at(finder, *address).vectors;
    FOR_EACH (proc, &graph->program->procs) {
        if (!(proc->flags & PROC_INTERRUPT) || !is_from_c(graph->link, proc->unit))
            continue;
        NodeId node = node_of_label(graph, proc->symbol);
        if (node && node_has(graph, node, NODE_ADDRESS_TAKEN) && !vectors_of(graph, node) &&
            finder->open)
            install(finder, node, finder->open | UNTRACED_VECTOR);
    }
}

void find_installed_handlers(Graph *graph) {
    if (!graph->escapes.count)
        return;
    const Target *target = graph->link->options->target;
    Platform platform = target ? target->platform : PLATFORM_PLAIN;
    Finder finder = {.graph = graph};
    FOR_VECTORS(row, ~0U)
    if (!platform || !VECTORS[row].platform || VECTORS[row].platform == platform)
        finder.possible |= 1U << row;
    FOR_VECTORS(row, finder.possible) {
        finder.page_has_vector[VECTORS[row].address / PAGE_BYTES] = true;
        finder.page_has_vector[(VECTORS[row].address + 1) / PAGE_BYTES] = true;
    }

    scan_tables(&finder);
    scan_code(&finder, (Extent){0});
    for (uint32_t copies = 0, done = 0; copies < MOST_COPIES && done < finder.carriers.count;
         copies++) {
        Extent carriers = {done, finder.carriers.count};
        scan_code(&finder, carriers);
        done = carriers.end;
    }
    if (finder.numbers[0].count && finder.numbers[1].count)
        install_by_number(&finder);
    if (finder.old_vectors.count)
        connect_old_vectors(&finder);
    install_by_exit(&finder);
    if (graph->vectors)
        mark_handlers(&finder, platform);
    if (platform)
        install_untraced(&finder);
}
