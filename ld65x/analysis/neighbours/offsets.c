// `jsr driver+3` leads out of `driver` if that is one jmp. This counts on along the row to the byte
// that the author saw there, claims the units on the way, and makes the operand name that byte. The
// flow graph, the variables and -O then see an ordinary label.
#include "common/landing.h"
#include "ld65x/analysis/neighbours/neighbours.h"
#include "ld65x/program/editor.h"
#include "ld65x/program/layout.h"
#include "ld65x/program/walk.h"

enum {
    LONGEST_LOOP = 64, // items, from where a pointer is set to where it is compared with its limit
    ADDRESS_BITS = 16,
};

bool goes_to_operand(const Item *item) {
    const Instruction *instruction = instruction_of(item);
    return item->kind == ITEM_DISPLACEMENT ||
           (item_is_instruction(item) && instruction->flow != FLOW_NEXT &&
            (instruction->mode == MODE_ABS || instruction->mode == MODE_RELATIVE));
}

// A byte of a row.
typedef struct {
    UnitId unit; // NO_UNIT if the row ends before it
    int64_t offset;
    bool is_guess; // only the linker knows the size of something on the way
    bool is_loose; // all on the way is
} Spot;

static Spot count_along(const Neighbours *neighbours, const Symbol *label, int64_t distance) {
    const Link *link = neighbours->link;
    Spot spot = {label->unit, label_offset(link, label) + distance, .is_loose = true};
    for (uint32_t from = label->item; spot.unit;) {
        const Unit *unit = &link->program.units.at[spot.unit];
        bool is_before = spot.offset < 0, is_after = spot.offset >= unit->size;
        uint32_t to = is_before  ? 0
                      : is_after ? unit->items.count
                                 : find_landing(unit, spot.unit, 0, spot.offset).item;
        spot.is_guess |= !unit_is_plain(unit) && !distance_is_final(unit, from, to);
        spot.is_loose &= unit->kind == UNIT_SEGMENT;
        if (!is_before && !is_after)
            break;
        const RowPlace *place = &neighbours->places[spot.unit];
        spot.unit = is_before ? place->previous : place->next;
        const Unit *next = &link->program.units.at[spot.unit];
        spot.offset += is_before ? (int64_t)next->size : -(int64_t)unit->size;
        from = is_before ? next->items.count : 0;
    }
    return spot;
}

static uint32_t bytes_used(const Item *item) {
    if (item->type && (item->form & ARGUMENT_SOURCE) == ARGUMENT_MEMORY)
        return number_type(item->type).size;
    if (item->kind == ITEM_ARGUMENT)
        return (item->form & ARGUMENT_SOURCE) == ARGUMENT_INDIRECT_Y ||
                       item->form == (ARGUMENT_MEMORY | ARGUMENT_WORD)
                   ? 2
                   : 1;
    return item_is_instruction(item) && mode_reads_pointer(instruction_of(item)->mode) ? 2 : 1;
}

// As a value, `f-1` is for an rts, and the end of a unit is a bound if it is compared with. But an
// address after a lone jmp is the next of a table of them, and one after a section may be the next.
static bool may_point_at_neighbour(const Unit *unit, int64_t offset, const Item *item) {
    if (item->operand.addend <= 0 || (offset == unit->size && is_comparison(item)))
        return false;
    return offset > unit->size || unit->kind == UNIT_SECTION ||
           (unit->kind == UNIT_PROC && unit->size == JMP_SIZE);
}

// The author knows what lies round an address that the source or the layout gives.
static bool has_given_address(const Link *link, const Unit *unit) {
    const Segment *segment = segment_named(link->layout, unit->segment);
    return unit->flags & UNIT_PINNED || (segment && segment_is_fixed(segment));
}

static void point_at(Link *link, Mention mention, Spot spot) {
    Landing landing = find_landing(&link->program.units.at[spot.unit], spot.unit, 0, spot.offset);
    Operand operand = {add_label(link, spot.unit, landing.item), (int32_t)landing.skew,
                       mention.item->operand.part};
    reform_operand(link, mention.unit, mention.item, operand);
}

static void claim_byte(Neighbours *neighbours, Mention mention, uint32_t byte) {
    Link *link = neighbours->link;
    Operand operand = mention.item->operand;
    const Symbol *label = &link->program.symbols.at[operand.symbol];
    const Unit *unit = &link->program.units.at[label->unit];
    int64_t offset = operand_offset(link, operand) + byte;
    bool is_value = item_uses_value(mention.item) || operand.part != PART_WHOLE;
    if ((offset >= 0 && offset < unit->size) ||
        (is_value && !may_point_at_neighbour(unit, offset, mention.item)) ||
        (unit->flags & UNIT_PINNED && unit_only_reserves(unit)))
        return;
    Spot spot = count_along(neighbours, label, (int64_t)operand.addend + byte);
    bool is_free = !has_given_address(link, unit);
    if (spot.is_loose || (!spot.unit && (!is_free || unit->kind == UNIT_SEGMENT)) ||
        (!is_free && neighbours->places[label->unit].passes_pin))
        return;
    Claim claim = {mention.unit, offset < 0 ? spot.unit : label->unit,
                   offset < 0 ? label->unit : spot.unit,
                   (Doubt){DOUBT_OFFSET_ACROSS, mention.item->where}, .is_certain = !is_value};
    if (!spot.unit)
        claim.obstacle = "nothing is written there in its file and segment";
    else if (spot.is_guess)
        claim.obstacle = "the linker decides the size of code on the way";
    else if (!byte && (!is_value || link->program.units.at[spot.unit].kind == UNIT_PROC))
        point_at(link, mention, spot);
    VECTOR_PUSH(link->arena, &neighbours->claims, claim);
}

static uint32_t stride_of(const Unit *unit) {
    return unit->align > unit->size ? unit->align : unit->size;
}

// Code with no branch and several ends is a table in itself.
static bool has_own_rows(const Unit *unit) {
    uint32_t ends = 0;
    FOR_EACH (item, &unit->items) {
        Flow flow = item->kind == ITEM_INSTRUCTION ? instruction_of(item)->flow : FLOW_NEXT;
        if (flow == FLOW_BRANCH)
            return false;
        ends += flow == FLOW_RETURN;
    }
    return ends > 1;
}

// Units of one size in a row may be reached as the first plus a multiple of that size.
static void claim_stride(Neighbours *neighbours, Mention mention, UnitId first) {
    const Unit *units = neighbours->link->program.units.at;
    Claim claim = {mention.unit, first, first, .cause = {DOUBT_STRIDE, mention.item->where}};
    uint32_t count = 0; // the multiplier is a byte
    for (UnitId next; units[next = neighbours->places[claim.last].next].kind == units[first].kind &&
                      stride_of(&units[next]) == stride_of(&units[first]) && count < UINT8_MAX;
         count++)
        claim.last = next;
    if (claim.last != first && !has_own_rows(&units[first]))
        VECTOR_PUSH(neighbours->link->arena, &neighbours->claims, claim);
}

// An address that counts blocks of some size, as `>table` counts pages and `ship/64` sprites.
typedef struct {
    const Symbol *label; // NULL for any other expression
    int64_t addend, block_size;
} BlockNumber;

static int64_t positive_number(const Link *link, ExpressionId id) {
    Shape shape = link->workspace->shapes[id];
    return shape.is_simple && !shape.operand.symbol && shape.operand.addend > 0
               ? shape.operand.addend
               : 0;
}

static BlockNumber as_block_number(const Link *link, ExpressionId id) {
    const Expression *node = &link->program.expressions.at[id];
    bool divides = node->op == EXPR_DIVIDE, shifts = node->op == EXPR_SHIFT_RIGHT;
    Shape shape = link->workspace->shapes[divides || shifts ? node->left : id];
    int64_t size = divides || shifts ? positive_number(link, node->right) : PAGE_BYTES;
    if (shifts)
        size = size < ADDRESS_BITS ? (int64_t)1 << size : 0;
    const Symbol *label = &link->program.symbols.at[shape.operand.symbol];
    bool is_block = shape.is_simple && size && label->kind == SYMBOL_LABEL &&
                    shape.operand.part == (divides || shifts ? PART_WHOLE : PART_HIGH) &&
                    link->program.units.at[label->unit].kind == UNIT_SECTION;
    return (BlockNumber){is_block ? label : NULL, shape.operand.addend, size};
}

// `>table+1` is the page after the table's. A sprite's number is often stepped at run time, so one
// that counts blocks of less than a page reaches all the like sections that follow.
static void claim_blocks(Neighbours *neighbours, Mention mention, ExpressionId root) {
    const Link *link = neighbours->link;
    Walk *walk = &link->workspace->labels;
    walk_restart(walk);
    const Indexes *nodes = walk_expression(link, walk, root);
    FOR_EACH (id, nodes) {
        const Expression *node = &link->program.expressions.at[*id];
        BlockNumber block = as_block_number(link, node->op == EXPR_ADD ? node->left : *id);
        if (!block.label)
            continue;
        UnitId first = block.label->unit;
        if (node->op == EXPR_ADD) {
            int64_t distance = block.addend + block.block_size * positive_number(link, node->right);
            UnitId last = count_along(neighbours, block.label, distance).unit;
            if (last > first)
                VECTOR_PUSH(link->arena, &neighbours->claims,
                            (Claim){mention.unit, first, last,
                                    .cause = {DOUBT_STRIDE, mention.item->where}});
        } else if (block.block_size < PAGE_BYTES &&
                   block.block_size == stride_of(&link->program.units.at[first])) {
            claim_stride(neighbours, mention, first);
        }
    }
}

// A pointer that is set to one section and compared with a later one walks over all between.
static void claim_walk(Neighbours *neighbours, Mention limit, UnitId last) {
    const Object *program = &neighbours->link->program;
    const Unit *unit = &program->units.at[limit.unit];
    const RowPlace *places = neighbours->places;
    for (const Item *item = limit.item;
         item > unit->items.at && limit.item - item < LONGEST_LOOP;) {
        const Symbol *start = &program->symbols.at[(--item)->operand.symbol];
        if (item->operand.part != limit.item->operand.part || is_comparison(item) ||
            start->kind != SYMBOL_LABEL || program->units.at[start->unit].kind != UNIT_SECTION ||
            !places[last].head || places[start->unit].head != places[last].head)
            continue;
        if (start->unit == last)
            return;
        if (start->unit < last) {
            VECTOR_PUSH(neighbours->link->arena, &neighbours->claims,
                        (Claim){limit.unit, start->unit, last,
                                .cause = {DOUBT_IN_SPAN, limit.item->where}});
            return;
        }
    }
}

// Where a jump to a label at the end of its unit leads is a matter of falling through.
void claim_offset(Neighbours *neighbours, Mention mention) {
    const Object *program = &neighbours->link->program;
    const Item *item = mention.item;
    const Symbol *label = &program->symbols.at[item->operand.symbol];
    const Unit *unit = &program->units.at[label->unit];
    if (label->kind == SYMBOL_EXPRESSION && !is_comparison(item))
        claim_blocks(neighbours, mention, label->expression);
    if (label->kind != SYMBOL_LABEL || unit->kind == UNIT_TEMPORARY ||
        (!item->operand.addend && goes_to_operand(item)))
        return;
    if (unit->kind == UNIT_PROC && adds_to_address(item) && !label_offset(neighbours->link, label))
        claim_stride(neighbours, mention, label->unit);
    if (unit->kind == UNIT_SECTION && item->operand.part && is_comparison(item))
        claim_walk(neighbours, mention, label->unit);
    for (uint32_t byte = 0; byte < bytes_used(item); byte++)
        claim_byte(neighbours, mention, byte);
}
