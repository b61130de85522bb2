// What every generator does at a site: look at its surroundings, choose instructions and addressing
// modes for its CPU, and append them to its code. That code stays apart from the program until
// insert_code, so the facts about the written program hold meanwhile.
#include "ld65x/analysis/flow/interrupts.h"
#include "ld65x/generate/builder/generator.h"
#include "ld65x/generate/builder/overlap.h"
#include "ld65x/input/resolve/widths.h"
#include "ld65x/program/exports.h"
#include "ld65x/program/layout.h"

ContextId sole_context(const Generator *generator, NodeId node) {
    const Graph *graph = generator->graph;
    const Routine *routine = routine_of(graph, node);
    ContextId context = routine->arrivals[0].context;
    if (has_several_contexts(routine) || node_has(graph, node, NODE_REENTRANT) ||
        nesting_has(graph, node, MAY_NEST))
        return NO_CONTEXT;
    // Where flow is imprecise a temporary is live throughout, even across a recursive call.
    if (routine->doubt.kind && generator->is_cyclic[routine->component])
        return NO_CONTEXT;
    if (!routine->masked)
        return context;
    return routine->masked == MASKED_BY_MAIN && context <= MAIN_CONTEXT ? MAIN_CONTEXT : NO_CONTEXT;
}

Site *find_site(const Generator *generator, UnitId unit, uint32_t item) {
    uint32_t i = generator->first_sites[unit];
    BISECT(i, generator->first_sites[unit + 1], generator->sites.at[i].item < item);
    return i < generator->sites.count ? &generator->sites.at[i] : NULL;
}

Arguments site_notes(const Generator *generator, const Site *site) {
    const Items *items = &generator->link->program.units.at[site->unit].items;
    uint32_t first = site->item;
    uint32_t end = site->item;
    if (items->at[site->item].kind == ITEM_PROLOGUE) {
        for (first = ++end; end < items->count && items->at[end].kind == ITEM_EXECREG;)
            end++;
    } else {
        while (first > 0 && item_is_note(&items->at[first - 1]) &&
               items->at[first - 1].kind != ITEM_ENTRY)
            first--;
    }
    return (Arguments){items->at + first, end - first};
}

InstructionId site_instruction(const Generator *generator, const Site *site, Mnemonic mnemonic,
                               Mode mode) {
    return generator->solver.encodings[site_is_cmos(generator, site)].ids[mnemonic][mode];
}

// There is no lda zp,y, so an address in zero page is indexed by Y without wrapping.
Mode narrowest_mode(const Link *link, Operand address, Mode mode) {
    if (!operand_is_zero_page(link, address) || (mode != MODE_ABS && mode != MODE_ABS_X))
        return mode;
    return mode == MODE_ABS ? MODE_ZP : MODE_ZP_X;
}

// An index wraps round in zero page. A variable there ends before that, but a number such as
// $0100-1 may well be the base of a table that goes on.
MemoryByte argument_memory(const Link *link, const Item *argument, uint32_t byte) {
    static const Mode MODES[] = {[ARGUMENT_MEMORY] = MODE_ABS,
                                 [ARGUMENT_MEMORY_X] = MODE_ABS_X,
                                 [ARGUMENT_MEMORY_Y] = MODE_ABS_Y};
    unsigned form = argument->form, source = form & ARGUMENT_SOURCE;
    MemoryByte memory = {argument->operand, MODE_ZP_INDIRECT_Y, .by_next_y = byte > 0};
    if (source == ARGUMENT_INDIRECT_Y)
        return memory;
    memory = (MemoryByte){argument->operand, .mode = MODES[source]};
    uint32_t stride = argument_stride(&link->program, argument);
    memory.address.addend = (int32_t)((uint32_t)memory.address.addend + byte * stride);
    memory.column = stride > 1 ? (uint8_t)(byte + 1) : 0;
    if (form & ARGUMENT_ZEROPAGE) {
        memory.mode = source == ARGUMENT_MEMORY ? MODE_ZP : MODE_ZP_X;
        if (byte && !memory.address.symbol && memory.address.addend == ZERO_PAGE_END)
            memory.address.addend = 0;
    } else if (!(form & ARGUMENT_ABSOLUTE) &&
               (source == ARGUMENT_MEMORY || memory.address.symbol)) {
        memory.mode = narrowest_mode(link, memory.address, memory.mode);
    }
    return memory;
}

void emit_item(Generator *generator, Site *site, Item item) {
    item.where = site_item(generator, site)->where;
    item.flags |= ITEM_GENERATED;
    VECTOR_PUSH(generator->arena, &site->code, item);
}

void emit_instruction(Generator *generator, Site *site, InstructionId id, Operand operand) {
    Item item = {.operand = operand,
                 .size = INSTRUCTIONS[id].size,
                 .instruction = id,
                 .kind = ITEM_INSTRUCTION};
    item.flags =
        INSTRUCTIONS[id].mode == MODE_IMMEDIATE || item_is_indexed(&item) ? ITEM_SIGNED : 0;
    emit_item(generator, site, item);
}

void emit_op(Generator *generator, Site *site, Mnemonic mnemonic, Mode mode, Operand operand) {
    emit_instruction(generator, site, site_instruction(generator, site, mnemonic, mode), operand);
}

void emit_label(Generator *generator, Site *site, SymbolId label) {
    VECTOR_PUSH(generator->arena, &site->labels, (CodeLabel){label, site->code.count});
}

// Reaches the second byte of a word at (pointer),y, just after an iny. If Y wrapped round to 0,
// that byte is in the next page, so the pointer is stepped up for the moment.
void emit_by_next_y(Generator *generator, Site *site, InstructionId id, Operand pointer) {
    Operand same_page = {.symbol = add_code_label(generator, site)};
    Operand done = {.symbol = add_code_label(generator, site)};
    Operand page = pointer;
    page.addend = pointer.symbol ? pointer.addend + 1 : (uint8_t)(pointer.addend + 1);
    emit_op(generator, site, OP_BNE, MODE_RELATIVE, same_page);
    emit_op(generator, site, OP_INC, MODE_ZP, page);
    emit_op(generator, site, INSTRUCTIONS[id].mnemonic, MODE_ZP_INDIRECT_Y, pointer);
    emit_op(generator, site, OP_DEC, MODE_ZP, page);
    emit_op(generator, site, OP_JMP, MODE_ABS, done);
    emit_label(generator, site, same_page.symbol);
    emit_instruction(generator, site, id, pointer);
    emit_label(generator, site, done.symbol);
}

Unit find_pattern(const Link *link, const char *name) {
    return link->program.units.at[link->program.symbols.at[find_export(link, name)].unit];
}

// Points an instruction at the temporary's new place, which may not be in zero page.
static void move_work(const Link *link, Item *item, Operand place) {
    const Symbol *symbols = link->program.symbols.at;
    if (symbols[item->operand.symbol].flags & ~symbols[place.symbol].flags & SYMBOL_ZEROPAGE)
        item->instruction = instruction_widened(item->instruction);
    item->operand = place;
    item->size = instruction_of(item)->size;
}

// The copy has no entry note, so its items are the pattern's, less one.
SymbolId copy_pattern(Generator *generator, const Site *site, const char *name, PlaceWork *place,
                      void *context) {
    Link *link = generator->link;
    Unit pattern = find_pattern(link, name);
    bool has_code_segment = find_segment(link->layout, "CODE") != NO_SEGMENT;
    Unit unit = {.name = pattern.name,
                 .segment = has_code_segment ? "CODE" : link->program.units.at[site->unit].segment,
                 .where = pattern.where,
                 .file = pattern.file,
                 .kind = UNIT_SECTION};
    LinkedUnit linked = {
        .kept = true, .kept_by = site->unit, .kept_at = site_item(generator, site)->where};
    UnitId copy = add_unit(link, unit, linked);
    for (uint32_t i = 1; i < pattern.items.count; i++) {
        Item item = pattern.items.at[i];
        Symbol target = link->program.symbols.at[item.operand.symbol];
        item.flags |= ITEM_GENERATED;
        if (names_temporary(link, item.operand))
            move_work(link, &item, place(context, (uint32_t)item.operand.addend));
        else if (target.unit == link->program.procs.at[pattern.owner].unit)
            item.operand.symbol = add_label(link, copy, target.item - 1);
        append_item(link, copy, item);
    }
    return add_label(link, copy, 0);
}
