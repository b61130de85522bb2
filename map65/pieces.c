#include "map65/pieces.h"

#include <string.h>

enum {
    LONGEST_ALIASES = 60
};

// How the program uses a label.
enum {
    USE_CALLED = 1,
    USE_JUMPED_TO = 2,
    USE_INDEXED = 4,
    USE_LISTED = 8, // data holds its address
};

typedef struct {
    Arena *arena;
    const LinkedFile *file;
    Pieces pieces;
    PieceId *of;
    const uint8_t *uses; // by ItemNumber
} Cutter;

// Lower is better. A label inside a proc has a qualified name.
static int rank_of(const Symbol *label) {
    if (label->flags & SYMBOL_EXPORTED)
        return 0;
    return strchr(label->name, '@') ? 3 : strchr(label->name, '.') ? 2 : 1;
}

static const Symbol **find_labels(Arena *arena, const LinkedFile *file) {
    const Symbol **labels = ARENA_ARRAY(arena, const Symbol *, file->referents.count);
    FOR_EACH (symbol, &file->symbols) {
        if (symbol->kind != SYMBOL_LABEL || !symbol->unit)
            continue;
        const Symbol **best = &labels[item_number(file, (ItemRef){symbol->unit, symbol->item})];
        if (!*best || rank_of(symbol) < rank_of(*best)) {
            *best = symbol;
        } else if (symbol->flags & SYMBOL_EXPORTED && strlen((*best)->name) < LONGEST_ALIASES) {
            // We cannot tell which of two exports an operand used, so both are shown.
            Symbol *both = ARENA_NEW(arena, Symbol);
            *both = **best;
            both->name = arena_format(arena, "%s or %s", both->name, symbol->name);
            *best = both;
        }
    }
    return labels;
}

// The instruction whose operand an item holds, or NULL. In an object of cc65's, that is an address
// straight after a literal byte.
static const Instruction *instruction_at(const PlacedUnit *unit, uint32_t index) {
    const Item *item = &unit->items.at[index];
    if (item_is_instruction(item))
        return &INSTRUCTIONS[item->instruction];
    bool follows_opcode = unit->is_opaque && unit->bytes && index && item->kind == ITEM_VALUE &&
                          item->size == 2 && item[-1].kind == ITEM_BYTES && item[-1].size;
    return follows_opcode ? &INSTRUCTIONS[unit->bytes[item->offset - 1]] : NULL;
}

static uint8_t use_by(const Instruction *instruction) {
    if (instruction->mode == MODE_ABS_X || instruction->mode == MODE_ABS_Y)
        return USE_INDEXED;
    if (instruction->mnemonic == OP_JSR)
        return USE_CALLED;
    return instruction->mnemonic == OP_JMP && instruction->mode == MODE_ABS ? USE_JUMPED_TO : 0;
}

static const uint8_t *find_uses(Arena *arena, const LinkedFile *file) {
    uint8_t *uses = ARENA_ARRAY(arena, uint8_t, file->referents.count);
    FOR_EACH (unit, &file->units) {
        for (uint32_t i = 0; i < unit->items.count; i++) {
            ItemNumber target = file->referents.at[unit->first_item + i];
            if (target == NO_ITEM)
                continue;
            const Instruction *instruction = instruction_at(unit, i);
            if (instruction)
                uses[target] |= use_by(instruction);
            else if (unit->items.at[i].kind == ITEM_VALUE && !unit->is_opaque)
                uses[target] |= USE_LISTED;
        }
    }
    return uses;
}

static bool is_code_segment(const char *name) {
    static const char *const OF_CC65[] = {"STARTUP", "ONCE", "INIT"};
    bool is_code = strstr(name, "CODE");
    for (size_t i = 0; i < COUNT_OF(OF_CC65); i++)
        is_code |= strcmp(name, OF_CC65[i]) == 0;
    return is_code;
}

// cc65's objects do not say which bytes are code. So we go by how a label is used, and failing
// that by its segment.
static PieceKind kind_at(const Cutter *cutter, const PlacedUnit *unit, uint32_t index) {
    uint8_t use = cutter->uses[unit->first_item + index];
    while (index + 1 < unit->items.count && !unit->items.at[index].size)
        index++;
    const Item *item = &unit->items.at[index];
    bool is_in_rom = unit->area != NO_AREA && cutter->file->areas.at[unit->area].read_only;
    if (!unit->bytes || strstr(unit->segment, "BSS") || (item->kind == ITEM_RESERVE && !is_in_rom))
        return PIECE_VARIABLE;
    if (!unit->is_opaque)
        return item_is_instruction(item) || item->flags & ITEM_OTHER_CODE ? PIECE_ROUTINE
                                                                          : PIECE_DATA;
    bool is_code = use & (USE_CALLED | USE_JUMPED_TO) ||
                   (!(use & USE_INDEXED) && is_code_segment(unit->segment));
    return is_code ? PIECE_ROUTINE : PIECE_DATA;
}

static bool begins_routine(const Cutter *cutter, ItemNumber item, const Symbol *label) {
    const LinkedFile *file = cutter->file;
    uint32_t index = first_routine_from(file, item);
    if (index == file->routines.count || file->routines.at[index].item != item)
        return cutter->uses[item] & (USE_CALLED | USE_LISTED) && rank_of(label) <= 1;
    return file->routines.at[index].kind == ROUTINE_PROC || rank_of(label) <= 1;
}

// Data that is mostly instructions is code that begins with a trick, such as `.byte $2C`.
static void settle_kind(const Cutter *cutter, Piece *piece) {
    const PlacedUnit *unit = &cutter->file->units.at[piece->unit];
    uint32_t code = 0;
    for (uint32_t i = piece->first_item; i < piece->end_item; i++)
        code += item_is_instruction(&unit->items.at[i]) ? unit->items.at[i].size : 0;
    if (piece->kind != PIECE_UNIT && 2 * code > piece_size(cutter->file, piece))
        piece->kind = PIECE_ROUTINE;
}

// In loose code a new piece begins at a label that is exported, starts a routine, or borders on
// data.
static void cut_at_label(Cutter *cutter, UnitId id, uint32_t index, bool follows_data) {
    const PlacedUnit *unit = &cutter->file->units.at[id];
    const Symbol *label = cutter->pieces.labels[unit->first_item + index];
    Piece *last = &VECTOR_LAST(&cutter->pieces.all);
    Piece piece = {label->name, id, index, index, kind_at(cutter, unit, index)};
    bool is_empty = placed_offset(unit, last->first_item) == placed_offset(unit, index);
    if (is_empty && last->kind == PIECE_UNIT) {
        last->name = piece.name;
        last->kind = piece.kind;
    } else if (!is_empty && (rank_of(label) == 0 || follows_data || piece.kind != PIECE_ROUTINE ||
                             begins_routine(cutter, unit->first_item + index, label))) {
        VECTOR_PUSH(cutter->arena, &cutter->pieces.all, piece);
    }
}

static void cut_unit(Cutter *cutter, UnitId id) {
    const PlacedUnit *unit = &cutter->file->units.at[id];
    Pieces *pieces = &cutter->pieces;
    bool follows_data = false;
    VECTOR_PUSH(cutter->arena, &pieces->all, (Piece){.name = name_of(unit), .unit = id});
    for (uint32_t i = 0; i < unit->items.count; i++) {
        const Item *item = &unit->items.at[i];
        const Symbol *label = pieces->labels[unit->first_item + i];
        if (unit->kind == UNIT_SEGMENT && label && rank_of(label) < 3)
            cut_at_label(cutter, id, i, follows_data);
        Piece *last = &VECTOR_LAST(&pieces->all);
        if (item->size)
            follows_data = unit->is_opaque
                               ? last->kind != PIECE_ROUTINE
                               : !item_is_instruction(item) && item->kind != ITEM_DISPLACEMENT &&
                                     !(item->flags & ITEM_OTHER_CODE);
        last->end_item = i + 1;
        cutter->of[unit->first_item + i] = pieces->all.count - 1;
    }
    cutter->of[unit->first_item + unit->items.count] = pieces->all.count - 1;
}

Pieces cut_into_pieces(Arena *arena, const LinkedFile *file) {
    PieceId *of = ARENA_ARRAY(arena, PieceId, file->referents.count);
    Cutter cutter = {
        arena, file, {.of = of, .labels = find_labels(arena, file)}, of, find_uses(arena, file)};
    VECTOR_PUSH(arena, &cutter.pieces.all, (Piece){.name = ""});
    for (UnitId id = 1; id < file->units.count; id++)
        if (file->units.at[id].kept)
            cut_unit(&cutter, id);
    FOR_EACH (piece, &cutter.pieces.all)
        settle_kind(&cutter, piece);
    return cutter.pieces;
}

const char *kind_of_piece(const LinkedFile *file, const Piece *piece) {
    static const char *const NAMES[PIECE_KIND_COUNT] = {
        [PIECE_ROUTINE] = "routine", [PIECE_DATA] = "data", [PIECE_VARIABLE] = "variable"};
    return piece->kind == PIECE_UNIT ? kind_of(&file->units.at[piece->unit]) : NAMES[piece->kind];
}

uint32_t piece_offset(const LinkedFile *file, const Piece *piece) {
    return placed_offset(&file->units.at[piece->unit], piece->first_item);
}

uint32_t piece_address(const LinkedFile *file, const Piece *piece) {
    return file->units.at[piece->unit].address + piece_offset(file, piece);
}

uint32_t piece_size(const LinkedFile *file, const Piece *piece) {
    return placed_offset(&file->units.at[piece->unit], piece->end_item) - piece_offset(file, piece);
}

const PlacedRoutine *routine_of_piece(const LinkedFile *file, const Piece *piece) {
    const PlacedUnit *unit = &file->units.at[piece->unit];
    uint32_t index = first_routine_from(file, unit->first_item + piece->first_item);
    const PlacedRoutine *routine = index < file->routines.count ? &file->routines.at[index] : NULL;
    bool is_inside = routine && routine->item < unit->first_item + piece->end_item;
    return is_inside && placed_offset(unit, routine->item - unit->first_item) ==
                            piece_offset(file, piece)
               ? routine
               : NULL;
}

// The line of C that the first code from this item on was compiled from; or else that of its label.
static Location line_of_label(const LinkedFile *file, const Pieces *pieces, ItemNumber item) {
    ItemRef ref = locate_item(file, item);
    const PlacedUnit *unit = &file->units.at[ref.unit];
    const Symbol *label = NULL;
    for (uint32_t i = ref.item; i < unit->items.count; i++) {
        ItemNumber number = unit->first_item + i;
        if (c_line_of(file, number).origin)
            return c_line_of(file, number);
        label = label ? label : pieces->labels[number];
        if (unit->items.at[i].size)
            break;
    }
    return label && location_line(label->where) ? written_location(&file->origins, label->where)
                                                : written_line(file, item);
}

Location line_of_piece(const LinkedFile *file, const Pieces *pieces, const Piece *piece) {
    const PlacedUnit *unit = &file->units.at[piece->unit];
    return piece->kind == PIECE_UNIT
               ? written_location(&file->origins, unit->where)
               : line_of_label(file, pieces, unit->first_item + piece->first_item);
}

Location line_of_routine(const LinkedFile *file, const Pieces *pieces,
                         const PlacedRoutine *routine) {
    bool is_loose = routine->item != NO_ITEM &&
                    file->units.at[locate_item(file, routine->item).unit].kind == UNIT_SEGMENT;
    return is_loose ? line_of_label(file, pieces, routine->item)
                    : written_location(&file->origins, routine->where);
}
