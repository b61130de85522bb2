// Sections and temporaries, and what they share with procs: being a unit that the linker places.
//
// While such a unit is open it takes its segment's place, so that code goes to it whenever that
// segment is the current one.
#include "as65/assembler.h"
#include "common/zx0.h"

#include <string.h>

static bool accept_attribute(Assembler *as, const char *word, bool with_colon, bool is_given) {
    Location where = as->token.where;
    if (!accept_word(as, word))
        return false;
    if (is_given)
        FAIL(as, where, "'%s' is given twice", word);
    if (with_colon)
        expect(as, TOKEN_COLON, "':'");
    return true;
}

static void parse_address(Assembler *as, Placement *placement, bool is_spec) {
    Location where = as->token.where;
    int64_t number = 0;
    placement->relative = is_spec ? parse_expression(as) : number_value(parse_constant(as));
    placement->is_relative = !try_constant(as, placement->relative, &number);
    uint32_t end = address_space_of((CpuSet)as->code.cpu);
    if (number < 0 || number >= end)
        FAIL(as, where, "the address must be from 0 to %u, not %lld", end - 1, (long long)number);
    placement->address = (uint32_t)number;
}

// Parses one of at, align, within, in and root. False if none of them is next.
bool parse_placement(Assembler *as, Placement *placement, bool with_colon) {
    if (accept_attribute(as, "at", with_colon, placement->flags & UNIT_PINNED)) {
        parse_address(as, placement, with_colon);
        placement->flags |= UNIT_PINNED;
    } else if (accept_attribute(as, "align", with_colon, placement->align)) {
        placement->align = parse_bounded(as, "the alignment", 1, MAX_ALIGNMENT);
    } else if (accept_attribute(as, "within", with_colon, placement->within)) {
        placement->within = parse_bounded(as, "the boundary", 1, MAX_ALIGNMENT);
    } else if (accept_attribute(as, "in", with_colon, placement->segment)) {
        placement->segment = obtain_segment(as, parse_segment_name(as), WIDTH_UNKNOWN);
        placement->flags |= UNIT_SEGMENT_NAMED;
    } else if (accept_word(as, "root")) {
        placement->flags |= UNIT_ROOT;
    } else {
        return false;
    }
    return true;
}

// A proc has an .org of its own. One that stands just before it is left in a stretch by itself, for
// the linker to give the proc that address.
static void hand_over_org(Assembler *as) {
    Org *org = current_org(as);
    UnitId loose = as->code.segments.at[as->code.segment].unit;
    if (!org->is_active || org->unit || enclosing_unit(as) ||
        (loose && as->code.units.at[loose].named_end))
        return;
    if (!org->section || org->is_at_top)
        current_unit(as);
    end_org(as);
}

// Makes the innermost block a unit.
void begin_block_unit(Assembler *as, UnitKind kind, Placement placement) {
    if (kind == UNIT_PROC && !placement.segment && !(placement.flags & UNIT_TEST))
        hand_over_org(as);
    Block *block = &VECTOR_LAST(&as->code.blocks);
    block->outer_segment = as->code.segment;
    block->segment = placement.segment ? placement.segment : as->code.segment;
    block->pushed_segments = as->code.segment_stack.count;
    Segment *segment = &as->code.segments.at[block->segment];
    if (segment->width == WIDTH_ZEROPAGE)
        placement.flags |= UNIT_ZEROPAGE;
    if (placement.flags & UNIT_ZEROPAGE && placement.address > UINT8_MAX)
        report_error(as->diagnostics, block->where, "$%04X is not in zero page", placement.address);
    block->displaced_unit = segment->unit;
    block->unit = segment->unit =
        create_unit(as, (Unit){.segment = segment->name,
                               .where = block->where,
                               .address = placement.address,
                               .align = placement.align ? placement.align : 1,
                               .within = placement.within,
                               .owner = as->code.proc,
                               .kind = (uint8_t)kind,
                               .flags = placement.flags});
    set_unit_width(as, block->unit, segment->width);
    unit_at(as, block->unit)->items = as->code.spare_items[as->code.blocks.count - 1];
    select_segment(as, block->segment);
}

// A unit grows in a buffer that all blocks of its depth reuse, and is then copied out at its exact
// size. Growing each in its own memory would take twice as much.
static void move_items_out(Assembler *as, Items *items) {
    Items *spare = &as->code.spare_items[as->code.blocks.count];
    *spare = (Items){.at = items->at, .capacity = items->capacity};
    items->capacity = items->count;
    items->at = arena_grow(as->arena, NULL, 0, items->count * sizeof(Item));
    if (items->count)
        memcpy(items->at, spare->at, items->count * sizeof(Item));
}

// True if the section is stored, and is written straight after loose data of its own segment.
static bool goes_on_from_data(Assembler *as, const Block *block, const Unit *section) {
    const Unit *loose = unit_at(as, block->displaced_unit);
    return as->native && !(section->flags & UNIT_PACKED) &&
           block->segment == block->outer_segment && loose->items.count &&
           !(section->flags & UNIT_PINNED) && section->align == 1 &&
           unit_only_reserves(section) == unit_only_reserves(loose) &&
           !item_is_instruction(&VECTOR_LAST(&loose->items));
}

void end_block_unit(Assembler *as, const Block *block) {
    Segment *segment = &as->code.segments.at[block->segment];
    Unit *unit = unit_at(as, block->unit);
    if (!unit->name)
        unit->name = unit->segment;
    move_items_out(as, &unit->items);
    segment->unit = block->displaced_unit;
    if (unit->kind == UNIT_PROC && !(unit->flags & UNIT_TEST) && !enclosing_unit(as)) {
        segment->unit = NO_UNIT; // the stretch of loose code ends, to keep the source's order
        segment->stretch_count++;
    }
    UnitState *loose = &as->code.units.at[as->code.segments.at[block->outer_segment].unit];
    if (unit->kind == UNIT_SECTION && !enclosing_unit(as))
        loose->parted_end = goes_on_from_data(as, block, unit) && loose->named_end
                                ? unit_at(as, block->displaced_unit)->items.count + 1
                                : loose->named_end;
    bool chose_segment = block->segment != block->outer_segment || unit->kind != UNIT_PROC;
    select_segment(as, chose_segment ? block->outer_segment : as->code.segment);
}

static void begin_section(Assembler *as, Placement placement, bool is_temporary) {
    if (!placement.segment && placement.flags & UNIT_ZEROPAGE) {
        placement.segment = SEGMENT_ZEROPAGE;
    } else if (!placement.segment) {
        const Block *proc = enclosing_proc(as);
        uint32_t segment = proc && proc->segment ? proc->segment : as->code.segment;
        // The class is never guessed: a section that does not say zeropage is not.
        placement.segment =
            as->code.segments.at[segment].width == WIDTH_ZEROPAGE ? SEGMENT_CODE : segment;
    }
    begin_block_unit(as, is_temporary ? UNIT_TEMPORARY : UNIT_SECTION, placement);
}

// Outside procs, the linker gives a section the label that stands before it.
static void check_can_be_named(Assembler *as, const Unit *section) {
    UnitId proc = enclosing_unit(as);
    if (!proc || !section->size ||
        section->flags & (UNIT_ROOT | UNIT_PINNED | UNIT_SEGMENT_NAMED) ||
        as->code.units.at[proc].labelled_end != unit_at(as, proc)->items.count + 1)
        return;
    report_error(as->diagnostics, section->where,
                 "this section is placed apart from the label before it, and has none of its own");
    report_note(as->diagnostics, NOWHERE, "move the label into the section");
}

static void check_packed(Assembler *as, const Unit *section) {
    FOR_EACH (item, &section->items) {
        if (!(KIND_BIT(item->kind) & PACKED_KINDS)) {
            report_error(as->diagnostics, item->where, "a packed section can only hold data");
            return;
        }
    }
    if (!section->size || section->size > ZX0_MAX_SIZE)
        report_error(as->diagnostics, section->where,
                     "a packed section must have from 1 to %d bytes, not %u", ZX0_MAX_SIZE,
                     section->size);
}

void end_section(Assembler *as) {
    UnitId id = innermost_block(as, BLOCK_SECTION)->unit;
    Unit *unit = unit_at(as, id);
    if (!id || !unit->segment) { // its first line was faulty
        close_block(as);
        return;
    }
    if (unit->flags & UNIT_PACKED)
        check_packed(as, unit);
    bool only_reserves = unit_only_reserves(unit) && !(unit->flags & UNIT_PACKED);
    if ((only_reserves || unit->flags & UNIT_TRANSIENT) &&
        !(unit->flags & (UNIT_ZEROPAGE | UNIT_SEGMENT_NAMED))) {
        const Segment *home = &as->code.segments.at[only_reserves ? SEGMENT_BSS : SEGMENT_DATA];
        unit->segment = home->name;
        set_unit_width(as, id, home->width);
    }
    close_block(as);
    Org *org = current_org(as);
    if (org->is_active && !org->section && !only_reserves && !(unit->flags & UNIT_PINNED))
        org->section = id;
    if (unit->kind != UNIT_TEMPORARY) {
        if (!as->code.units.at[id].named_end)
            check_can_be_named(as, unit);
        return;
    }
    FOR_EACH (item, &unit->items)
        if (item->kind != ITEM_RESERVE)
            FAIL(as, item->where, "a temporary section can only reserve space, with .res or .tag");
}

static void parse_class(Assembler *as, Width *class, Width width, Location where) {
    if (*class && *class != width)
        FAIL(as, where, "a section cannot be both zeropage and absolute");
    *class = width;
}

static void assemble_section(Assembler *as) {
    open_block(as, BLOCK_SECTION);
    Placement placement = {0};
    Width class = WIDTH_UNKNOWN;
    bool is_temporary = false;
    for (; !at_line_end(as); accept(as, TOKEN_COMMA)) {
        Location where = as->token.where;
        if (accept_word(as, "zeropage"))
            parse_class(as, &class, WIDTH_ZEROPAGE, where);
        else if (accept_word(as, "absolute"))
            parse_class(as, &class, WIDTH_ABSOLUTE, where);
        else if (accept_word(as, "temporary"))
            is_temporary = true;
        else if (accept_word(as, "packed"))
            placement.flags |= UNIT_PACKED;
        else if (accept_word(as, "transient"))
            placement.flags |= UNIT_TRANSIENT;
        else if (accept_word(as, "far"))
            placement.flags |= UNIT_FAR;
        else if (!parse_placement(as, &placement, false))
            fail_unknown_option(
                as, "attribute of a section",
                "absolute zeropage temporary packed transient far at align within in root");
    }
    if (is_temporary && placement.flags & UNIT_TRANSIENT)
        FAIL(as, as->code.statement.where, "a section cannot be both temporary and transient");
    if (placement.flags & UNIT_FAR &&
        (is_temporary || class == WIDTH_ZEROPAGE || placement.flags & UNIT_TRANSIENT))
        FAIL(as, as->code.statement.where,
             "a far section holds constants, so it cannot be zeropage, temporary or transient");
    if (class == WIDTH_ZEROPAGE)
        placement.flags |= UNIT_ZEROPAGE;
    if (placement.flags & UNIT_PACKED &&
        (is_temporary || placement.flags & UNIT_NOT_PACKED ||
         as->code.segments.at[placement.segment].width == WIDTH_ZEROPAGE))
        FAIL(as, as->code.statement.where,
             "a packed section cannot be temporary, transient or in zero page");
    begin_section(as, placement, is_temporary);
}

void begin_named_section(Assembler *as, Reference name, Placement placement, bool is_temporary) {
    check_undefined(as, name);
    open_block(as, BLOCK_SECTION)->where = name.where;
    begin_section(as, placement, is_temporary);
}

void parse_placements(Assembler *as, Placement *placement) {
    for (accept(as, TOKEN_COMMA); parse_placement(as, placement, false);)
        accept(as, TOKEN_COMMA);
}

EntryId define_temporary(Assembler *as, Reference name, Placement placement, uint32_t size) {
    begin_named_section(as, name, placement, true);
    EntryId label = define_label(as, name);
    Position start = current_position(as);
    emit_reserve(as, size);
    declare_data(as, start, type_of_space(size), false);
    entry_at(as, label)->extent = 1;
    entry_at(as, label)->flags |= ENTRY_SIZED;
    end_section(as);
    return label;
}

static void assemble_temporary(Assembler *as) {
    Statement statement = as->code.statement;
    if (!statement.name.name)
        FAIL(as, statement.where, "write the temporary's name first: NAME %s SIZE",
             statement.directive->name);
    suppress_errors_for(as, statement.name);
    Placement placement = {.flags = (uint8_t)directive_variant(as)};
    if (variable_type_follows(as)) {
        VariableType type = parse_variable_type(as);
        parse_placements(as, &placement);
        define_typed(as, statement.name, placement, type, true);
        return;
    }
    bool is_zeropage = placement.flags & UNIT_ZEROPAGE;
    uint32_t size = parse_bounded(as, "the size", 1, is_zeropage ? UINT8_MAX + 1 : UINT16_MAX);
    parse_placements(as, &placement);
    define_temporary(as, statement.name, placement, size);
}

const Directive SECTION_DIRECTIVES[] = {
    {".section", assemble_section, 0, ROLE_NONE},
    {".ends", end_section, 0, ROLE_NONE},
    {".endsection", end_section, 0, ROLE_NONE},
    {".ztemp", assemble_temporary, UNIT_ZEROPAGE, ROLE_NAMED},
    {".temp", assemble_temporary, 0, ROLE_NAMED},
    {0},
};
