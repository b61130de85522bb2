// An index or a pointer may reach bytes that no instruction names. Taking it to reach all that it
// might would hide every mistake, so an index that has no known bound is taken to stay in its
// array, and a pointer in the variable whose address was taken.
#include "ld65x/lint/usage.h"

#include "common/semantics.h"
#include "ld65x/analysis/flow/definitions.h"
#include "ld65x/analysis/memory/occupied.h"
#include "ld65x/analysis/values/values.h"
#include "ld65x/program/values.h"

#include <sys/param.h>

enum {
    OAMDMA = 0x4014,
    USUAL_SPRITE_PAGE = 2,
    USUAL_ARRAY = 16, // bytes, where nothing says how long one is
    SHORTEST_WIPE = 17,
    LONGEST_INSTRUCTION = 3,
};

static void mark(Usage *usage, Extent extent, unsigned marks) {
    if (extent_size(extent) < PAGE_BYTES / 2)
        marks |= (marks & ACCESS_MODIFY) * BYTE_IS_SINGLED_OUT;
    for (uint32_t address = extent.start; address < MIN(extent.end, ADDRESS_SPACE); address++)
        usage->bytes[address] |= (uint16_t)marks;
}

Extent variable_extent(const Lint *lint, const Symbol *label) {
    const Unit *unit = &lint->link->program.units.at[label->unit];
    uint32_t start = label_address(lint->link, label), end = start + 1;
    uint32_t limit = MIN(start + unit->size - label_offset(lint->link, label), ADDRESS_SPACE);
    while (end < limit && !(lint->usage->bytes[end] & BYTE_BEGINS_VARIABLE))
        end++;
    return (Extent){start, MAX(end, MIN(start + label->size, ADDRESS_SPACE))};
}

const char *operand_text(const Lint *lint, const Mention *mention) {
    const Spelling *spelling = &mention->spelling;
    int bracket = spelling->kind && mode_reads_pointer(instruction_of(mention->item)->mode);
    if (spelling->kind)
        return arena_format(lint->lasting, "%.*s",
                            spelling->length - bracket -
                                (bracket && spelling->text[spelling->length - 1] == ')'),
                            spelling->text + bracket);
    int32_t addend = mention->item->operand.addend;
    if (mention->label && *mention->label->name)
        return arena_format(lint->lasting, addend ? "%s%+d" : "%s", mention->label->name, addend);
    return arena_format(lint->lasting, "$%02X", mention->value);
}

static bool is_in_memory(const Link *link, UnitId id) {
    int32_t area = link->units[id].area;
    return link->units[id].kept &&
           (area == NO_AREA || !(link->layout->areas.at[area].read_only ||
                                 area_is_video(&link->layout->areas.at[area]) ||
                                 (link->layout->areas.at[area].start.value < PAGE_BYTES &&
                                  link->units[id].bytes && link->layout->areas.at[area].file_size &&
                                  !(link->program.units.at[id].flags & UNIT_ZEROPAGE))));
}

static void mark_units(const Lint *lint, Usage *usage) {
    const Link *link = lint->link;
    FOR_KEPT (id, link) {
        const Unit *unit = &link->program.units.at[*id];
        for (uint32_t i = 0; is_in_memory(link, *id) && i < unit->items.count; i++) {
            const Item *item = &unit->items.at[i];
            uint32_t start = item_address(link, *id, i);
            const Segment *segment = placed_segment(link, *id);
            bool is_space = item->kind == ITEM_RESERVE || item->kind == ITEM_ALIGN ||
                            (segment && !segment_is_stored(segment) && !segment->is_phased);
            mark(usage, (Extent){start, start + item->size},
                 BYTE_IS_LABELLED | (is_space ? 0 : BYTE_IS_INITIALISED) |
                     (item_is_instruction(item) || link->units[*id].phases ? ACCESS_MODIFY : 0) |
                     (lint_covers(lint, *id) && unit->kind != UNIT_TEMPORARY ? 0 : ACCESS_MODIFY));
        }
    }
    FOR_EACH (symbol, &link->program.symbols)
        if (symbol->kind == SYMBOL_LABEL && *symbol->name && is_in_memory(link, symbol->unit)) {
            uint32_t address = label_address(link, symbol);
            mark(usage, (Extent){address, address + 1}, BYTE_BEGINS_VARIABLE);
        }
}

static void list_mentions(const Lint *lint, Usage *usage) {
    const Graph *graph = lint->graph;
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++) {
        FOR_ITEMS (item, graph, node) {
            if (item->kind != ITEM_INSTRUCTION || instruction_of(item)->flow == FLOW_BRANCH ||
                instruction_of(item)->size == 1)
                continue;
            const Symbol *symbol = &graph->program->symbols.at[item->operand.symbol];
            Mention mention = {node, item,
                               (uint16_t)operand_value(lint->link, item->operand).number,
                               .label = symbol->kind == SYMBOL_LABEL ? symbol : NULL};
            if (instruction_of(item)->size == 2)
                mention.value %= PAGE_BYTES;
            if (!(item->flags & ITEM_GENERATED) && !node_is_support(graph, node))
                mention.spelling = spelling_of(&usage->speller, item);
            VECTOR_PUSH(lint->lasting, &usage->mentions, mention);
            if (item_accesses_memory(item) && mention.spelling.kind == SPELT_NAME &&
                !mention.spelling.has_offset)
                usage->bytes[mention.value] |=
                    BYTE_HAS_OWN_NAME | (item_is_indexed(item) ? BYTE_BEGINS_ARRAY : 0);
            else if (is_direct(item) && !item->operand.symbol && !mention.spelling.has_offset)
                usage->bytes[mention.value] |=
                    (uint16_t)(BYTE_IS_NUMBERED * instruction_of(item)->access);
        }
    }
}

// Where an array at this address may end. A label's does with its space. Any other goes on up to
// the next byte that has a name of its own, or is read and written by its number. But its first
// elements may be such too.
static uint32_t end_of_array(const Lint *lint, const Symbol *label, uint32_t start) {
    const uint16_t *bytes = lint->usage->bytes;
    Extent extent = label ? variable_extent(lint, label) : (Extent){start, start};
    bool has_fields = false;
    for (uint32_t address = MIN(start, extent.start) + 1;
         address < MIN(extent.end, start + PAGE_BYTES); address++)
        has_fields |= bytes[address] & BYTE_BEGINS_ARRAY;
    if (extent.end > start + 2 && !has_fields)
        return extent.end;
    uint32_t end = start + USUAL_ARRAY;
    while (end < MIN(start + PAGE_BYTES, ADDRESS_SPACE) &&
           !(bytes[end] & (BYTE_HAS_OWN_NAME | BYTE_BEGINS_VARIABLE)) &&
           access_in(bytes[end], BYTE_IS_NUMBERED) != ACCESS_MODIFY)
        end++;
    return extent.end > start + 2 ? MIN(end, extent.end) : end;
}

static bool is_wipe(const Lint *lint, const Mention *mention, uint32_t index, Extent extent) {
    const Instruction *instruction = instruction_of(mention->item);
    if (instruction->access != ACCESS_WRITE || extent_size(extent) < SHORTEST_WIPE ||
        (mention->label && extent_encloses(variable_extent(lint, mention->label), extent)))
        return false;
    Values stored = register_values(lint->graph, mention->node, index, REG_A);
    return instruction->mnemonic == OP_STZ || stored.most == 0;
}

// A loop over all of zero page that copies nothing fills it or tests it, and means no variable.
static bool is_memory_test(const Lint *lint, const Mention *mention, uint32_t index,
                           Extent extent) {
    const Instruction *instruction = instruction_of(mention->item);
    RegisterSet stored = stored_register(instruction);
    if (extent.start || extent.end != PAGE_BYTES || loaded_register(instruction))
        return false;
    return !stored || register_values(lint->graph, mention->node, index, stored).is_counted;
}

static void mark_indexed(const Lint *lint, const Mention *mention, unsigned access) {
    Graph *graph = lint->graph;
    uint32_t base = mention->value;
    if (mention->label && !is_in_memory(lint->link, mention->label->unit))
        return;
    Values values = {.most = UINT8_MAX};
    if (graph->nodes.at[mention->node].routine)
        values = index_values(graph, mention->node, mention->item);
    Extent extent = {base + values.least, base + values.most + 1};
    uint32_t index = unit_index_of(node_unit(graph, mention->node), mention->item);
    if (values.is_counted && is_memory_test(lint, mention, index, extent)) {
        mark(lint->usage, extent, BYTE_IS_WIPED);
        return;
    }
    if (values.is_counted && is_wipe(lint, mention, index, extent)) {
        mark(lint->usage, extent, BYTE_IS_WIPED);
        access &= ~(unsigned)ACCESS_WRITE;
    } else if (!values.is_bounded || (!values.is_counted && extent_size(extent) > USUAL_ARRAY)) {
        extent = (Extent){base, MIN(extent.end, end_of_array(lint, mention->label, base))};
        lint->usage->bytes[base] |= (uint16_t)(BYTE_IS_REACHED * access);
    }
    mark(lint->usage, extent, access);
    // In zero page the sum wraps round. A count that does so may just have an end that we miss.
    if (instruction_of(mention->item)->size == 2 && extent.end > PAGE_BYTES &&
        extent_size(extent) < PAGE_BYTES / 2)
        mark(lint->usage,
             (Extent){MAX(extent.start, PAGE_BYTES) - PAGE_BYTES, extent.end - PAGE_BYTES}, access);
}

static void mark_escape(const Lint *lint, const Symbol *label, uint32_t address) {
    if (address >= ADDRESS_SPACE)
        return;
    uint32_t end = end_of_array(lint, label, address);
    mark(lint->usage, (Extent){address, end}, ACCESS_MODIFY);
    lint->usage->bytes[address] |= BYTE_IS_REACHED * ACCESS_MODIFY;
}

// Whatever has its address taken may be reached through a pointer.
static void mark_escapes(const Lint *lint, const Item *item, const Spelling *spelling) {
    const Link *link = lint->link;
    Members labels = labels_of(link, item->operand, true);
    FOR_EACH (id, &labels) {
        const Symbol *label = &link->program.symbols.at[*id];
        if (is_in_memory(link, label->unit))
            mark_escape(lint, label, label_address(link, label));
    }
    for (int i = 0; i < spelling->term_count; i++) {
        const Symbol *symbol = symbol_of_term(&lint->usage->speller, spelling->terms[i]);
        if (symbol && symbol->kind == SYMBOL_CONSTANT && symbol->value >= 0 &&
            (symbol->value >= PAGE_BYTES ? spelling->takes_byte || !item_is_instruction(item)
                                         : spelling->takes_byte))
            mark_escape(lint, NULL, (uint32_t)symbol->value);
    }
}

static void mark_sprites(const Lint *lint, const Mention *store) {
    Definitions pages = find_stored_definitions(
        lint->graph, node_block(lint->graph, store->node)->unit, store->item);
    uint32_t start = USUAL_SPRITE_PAGE * PAGE_BYTES;
    if (pages.is_partial || !pages.count)
        mark(lint->usage, (Extent){start, start + PAGE_BYTES}, ACCESS_READ);
    FOR_EACH (page, &pages) {
        if (definition_is_immediate(page))
            start = PAGE_BYTES * (uint32_t)value_on_arrival(
                                     page, operand_value(lint->link, page->item->operand).number);
        mark(lint->usage, (Extent){start, start + PAGE_BYTES}, ACCESS_READ);
    }
}

// `lda timer / beq done / dec timer` can only run down what something else has set.
static bool only_counts_down(const Lint *lint, const Mention *mention) {
    const Graph *graph = lint->graph;
    NodeId test = mention->node - 1;
    if (instruction_of(mention->item)->mnemonic != OP_DEC || !node_is_code(graph, test) ||
        !node_ends_in(graph, test, OP_BEQ) ||
        node_first_item(graph, mention->node) != mention->item ||
        group_members(&graph->predecessors, mention->node).count != 1)
        return false;
    const Item *load = find_last_write(graph, test, node_block(graph, test)->end, FLAG_Z);
    return load && item_accesses_memory(load) && loaded_register(instruction_of(load)) &&
           index_register(load) == index_register(mention->item) &&
           operands_are_equal(load->operand, mention->item->operand);
}

static void mark_mention(const Lint *lint, const Mention *mention) {
    const Instruction *instruction = instruction_of(mention->item);
    uint32_t address = mention->value;
    unsigned access = only_counts_down(lint, mention) ? ACCESS_READ : instruction->access;
    bool is_pointer = mode_reads_pointer(instruction->mode);
    // Start-up code works in zero page before the program's variables are there.
    bool is_borrowed = !mention->label && node_is_support(lint->graph, mention->node);
    if (instruction->mode == MODE_IMMEDIATE)
        mark_escapes(lint, mention->item, &mention->spelling);
    else if (is_pointer)
        mark(lint->usage, (Extent){address, address + 2}, is_borrowed ? 0 : ACCESS_READ);
    else if (!instruction->access) // code that the program has built in variables
        mark(lint->usage, (Extent){address, address + LONGEST_INSTRUCTION}, ACCESS_MODIFY);
    else if (is_direct(mention->item) && !is_borrowed)
        mark(lint->usage, (Extent){address, address + 1}, access);
    if (item_is_indexed(mention->item) || instruction->mode == MODE_ABS_X_INDIRECT)
        mark_indexed(lint, mention, is_pointer ? ACCESS_READ : access);
    if (address == OAMDMA && writes_directly(mention->item))
        mark_sprites(lint, mention);
}

static void mark_data(const Lint *lint, NodeId node, bool is_run) {
    const Graph *graph = lint->graph;
    UnitId id = node_block(graph, node)->unit;
    FOR_ITEMS (item, graph, node) {
        uint32_t address =
            item_address(lint->link, id, unit_index_of(node_unit(graph, node), item));
        if (is_run && is_in_memory(lint->link, id))
            mark(lint->usage, (Extent){address, address + item->size + 2}, ACCESS_READ);
        if (item->kind != ITEM_VALUE && item->kind != ITEM_BYTES)
            continue;
        Spelling spelling = {0};
        if (!item->operand.symbol && lint_covers(lint, id))
            spelling = spelling_of(&lint->usage->speller, item);
        mark_escapes(lint, item, &spelling);
    }
}

// A program that sets S more than once may keep a buffer in the stack's page, and pull from it.
static void mark_moved_stack(const Lint *lint) {
    uint32_t count = 0;
    FOR_EACH (block, &lint->graph->blocks.blocks)
        count += block->sets_stack;
    if (count > 1)
        mark(lint->usage, (Extent){STACK_PAGE, STACK_PAGE + PAGE_BYTES}, ACCESS_MODIFY);
}

Usage *lint_usage(Lint *lint) {
    if (lint->usage)
        return lint->usage;
    const Graph *graph = lint->graph;
    Usage *usage = lint->usage = ARENA_NEW(lint->lasting, Usage);
    usage->bytes = ARENA_ARRAY(lint->lasting, uint16_t, ADDRESS_SPACE);
    usage->machine = find_machine(lint);
    speller_init(&usage->speller, lint);
    mark_units(lint, usage);
    list_mentions(lint, usage);
    list_predecessors(lint->graph);
    FOR_EACH (mention, &usage->mentions)
        mark_mention(lint, mention);
    mark_moved_stack(lint);
    const bool *is_entered = find_entered(graph);
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++)
        if (node_block(graph, node)->kind == BLOCK_DATA)
            mark_data(lint, node, is_entered[node] && node_is_code(graph, node - 1));
    FOR_EACH (export, &graph->program->exports) {
        const Symbol *label = &graph->program->symbols.at[export->symbol];
        if (label->kind == SYMBOL_LABEL && is_in_memory(lint->link, label->unit))
            mark_escape(lint, label, label_address(lint->link, label));
    }
    return usage;
}
