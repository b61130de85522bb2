#include "common/disassembly.h"

#include "common/item_text.h"

#include <stdlib.h>

Disassembler disassembler_start(Arena *arena, const LinkedFile *file) {
    Strings *labels = ARENA_ARRAY(arena, Strings, file->referents.count);
    FOR_EACH (symbol, &file->symbols)
        if (symbol->kind == SYMBOL_LABEL)
            VECTOR_PUSH(arena, &labels[item_number(file, (ItemRef){symbol->unit, symbol->item})],
                        symbol->name);
    return (Disassembler){arena, file, labels};
}

// NULL if the operand names no label, or one without a name.
static const char *find_label(const Disassembler *disassembler, ItemRef ref, uint32_t *address) {
    const LinkedFile *file = disassembler->file;
    ItemNumber referent = file->referents.at[item_number(file, ref)];
    if (referent == NO_ITEM)
        return NULL;
    ItemRef target = locate_item(file, referent);
    const PlacedUnit *unit = &file->units.at[target.unit];
    *address = placed_address(file, target);
    if (disassembler->labels[referent].count)
        return disassembler->labels[referent].at[0];
    if (unit->kind != UNIT_TEMPORARY || !*unit->name)
        return NULL;
    *address = unit->address;
    return unit->name;
}

static const char *decode_operand(const Disassembler *disassembler, ItemRef ref, Mode mode,
                                  int digits) {
    Arena *arena = disassembler->arena;
    uint32_t value = placed_operand(disassembler->file, ref), address = 0;
    const char *label = find_label(disassembler, ref, &address);
    int distance = (int16_t)(value - address);
    if (label && mode == MODE_IMMEDIATE && (value == (uint8_t)address || value == address >> 8))
        return arena_format(arena, "%c%s", value == (uint8_t)address ? '<' : '>', label);
    if (label && mode != MODE_IMMEDIATE && abs(distance) <= UINT8_MAX)
        return distance ? arena_format(arena, "%s%+d", label, distance) : label;
    return arena_format(arena, "$%0*X", digits, value);
}

static const char *spell_branch_cycles(Arena *arena, const Instruction *branch, uint32_t next,
                                       uint32_t target) {
    int crossing = next >> 8 != target >> 8;
    return branch->flow == FLOW_BRANCH
               ? arena_format(arena, "%d/%d", branch->cycles, branch->cycles + 1 + crossing)
               : arena_format(arena, "%d", branch->cycles + crossing);
}

// Indexing costs a cycle more if it crosses a page, which cannot happen from the start of a page.
static const char *spell_plain_cycles(Arena *arena, const Instruction *instruction,
                                      uint32_t operand) {
    bool may_cross =
        instruction->page_penalty && (instruction->mode == MODE_ZP_INDIRECT_Y || (uint8_t)operand);
    return may_cross ? arena_format(arena, "%d-%d", instruction->cycles,
                                    instruction->cycles + instruction->page_penalty)
                     : arena_format(arena, "%d", instruction->cycles);
}

static bool starts_dma(const LinkedFile *file, ItemRef ref) {
    Traits traits = traits_of(file, item_number(file, ref));
    FOR_EACH (trait, &traits)
        if (trait->kind == TRAIT_STALLS && trait->value == STALL_OAM_DMA)
            return true;
    return false;
}

static Decoded decode(const Disassembler *disassembler, ItemRef ref,
                      const Instruction *instruction) {
    const LinkedFile *file = disassembler->file;
    Arena *arena = disassembler->arena;
    const Items *items = &file->units.at[ref.unit].items;
    const Item *item = &items->at[ref.item];
    Mode mode = instruction->mode;
    Decoded decoded = {item->offset, item->size, NULL, NULL};
    const char *operand = "";
    if (mode == MODE_ZP_RELATIVE && ref.item + 1 < items->count &&
        item[1].kind == ITEM_DISPLACEMENT) {
        operand = arena_format(arena, "$%02X, ", placed_operand(file, ref));
        decoded.size++;
        ref.item++;
    }
    bool is_relative = mode == MODE_RELATIVE || mode == MODE_ZP_RELATIVE;
    if (instruction->size > 1)
        operand = arena_format(
            arena, "%s%s", operand,
            decode_operand(disassembler, ref, mode, is_relative || instruction->size > 2 ? 4 : 2));
    decoded.text = spell_instruction(arena, instruction, operand);
    uint32_t value = placed_operand(file, ref);
    if (!item_is_indexed(item) && starts_dma(file, ref)) {
        int least = instruction->cycles + OAM_DMA_CYCLES;
        decoded.cycles = arena_format(arena, "%d-%d", least, least + 1);
        return decoded;
    }
    decoded.cycles =
        is_relative
            ? spell_branch_cycles(arena, instruction,
                                  placed_address(file, ref) + items->at[ref.item].size, value)
            : spell_plain_cycles(arena, instruction, value);
    return decoded;
}

int disassemble(const Disassembler *disassembler, ItemRef ref, Decoded decoded[MOST_DECODED]) {
    const LinkedFile *file = disassembler->file;
    Arena *arena = disassembler->arena;
    const Item *item = &file->units.at[ref.unit].items.at[ref.item];
    InstructionId id = item_has_grown(item) ? OPCODE_JMP : item->instruction;
    decoded[0] = decode(disassembler, ref, &INSTRUCTIONS[id]);
    if (!item_has_grown(item) || item->size != LONG_BRANCH_SIZE)
        return 1;
    decoded[1] =
        (Decoded){item->offset + SHORT_BRANCH_SIZE, JMP_SIZE, decoded[0].cycles, decoded[0].text};
    const Instruction *branch = &INSTRUCTIONS[branch_inverted(item->instruction)];
    uint32_t address = placed_address(file, ref), after = address + LONG_BRANCH_SIZE;
    decoded[0] = (Decoded){item->offset, SHORT_BRANCH_SIZE,
                           spell_branch_cycles(arena, branch, address + SHORT_BRANCH_SIZE, after),
                           arena_format(arena, "%s $%04X", mnemonic_name(branch->mnemonic), after)};
    return 2;
}
