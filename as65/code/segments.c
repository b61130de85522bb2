// .segment and its short forms choose the segment that code goes to. .org makes labels count from a
// given address, wherever the linker puts the bytes.
#include "as65/assembler.h"

enum {
    HIGHEST_ORG = 0xffffff
};

static const char *const STANDARD_SEGMENTS[] = {"CODE", "RODATA", "DATA", "BSS", "ZEROPAGE"};

// A new one is absolute unless the width says otherwise; an old one must agree with it.
uint32_t obtain_segment(Assembler *as, NameId name, Width width) {
    Code *code = &as->code;
    if (!word_of(as, name)->segment) {
        if (code->segments.count > MAX_SEGMENTS)
            FATAL(as, code->statement.where, "the source has more than %d segments", MAX_SEGMENTS);
        word_of(as, name)->segment = (uint16_t)code->segments.count;
        VECTOR_PUSH(as->arena, &code->segments,
                    (Segment){.name = text_of(as, name), .width = width ? width : WIDTH_ABSOLUTE});
    }
    const Segment *segment = &code->segments.at[word_of(as, name)->segment];
    if (width && segment->width != width)
        FAIL(as, code->statement.where, "segment '%s' was %s before", segment->name,
             width_name(segment->width));
    return word_of(as, name)->segment;
}

void segments_init(Assembler *as) {
    VECTOR_PUSH(as->arena, &as->code.segments, (Segment){0});
    for (uint32_t id = SEGMENT_CODE; id <= SEGMENT_ZEROPAGE; id++)
        obtain_segment(as, intern_string(as, STANDARD_SEGMENTS[id - SEGMENT_CODE]),
                       id == SEGMENT_ZEROPAGE                            ? WIDTH_ZEROPAGE
                       : id == SEGMENT_CODE && as->options->has_far_code ? WIDTH_FAR
                                                                         : WIDTH_ABSOLUTE);
    as->code.segment = SEGMENT_CODE;
}

void select_segment(Assembler *as, uint32_t segment) {
    as->code.segment = segment;
    as->code.unit = NO_UNIT;
}

// A section has one segment, so what follows a plain switch would silently not be part of it.
static void switch_segment(Assembler *as, uint32_t segment) {
    const Block *section = enclosing_block(as, BLOCK_SECTION);
    if (section && section->pushed_segments == as->code.segment_stack.count)
        FAIL(as, as->code.statement.where,
             "a section lies in one segment; name that with '.section in SEGMENT'");
    select_segment(as, segment);
    UnitId unit = as->code.segments.at[segment].unit;
    if (!as->code.blocks.count)
        as->visits.count = 0;
    else if (!as->native)
        VECTOR_PUSH(as->arena, &as->visits,
                    (SegmentVisit){segment, {unit, .item = unit_at(as, unit)->items.count}});
}

// A segment's name, with or without quotes.
NameId parse_segment_name(Assembler *as) {
    Token token = as->token;
    if (!accept(as, TOKEN_NAME))
        expect(as, TOKEN_STRING, "the name of a segment");
    const Name *name = name_of(as, token.value);
    bool is_valid = is_name_start(name->text[0]);
    for (uint32_t i = 1; i < name->length; i++)
        is_valid &= is_name_start(name->text[i]) || is_digit(name->text[i]);
    if (!is_valid)
        FAIL(as, token.where, "a segment's name is made of letters, digits and '_'");
    return string_without_raw(as, token.value);
}

static void assemble_segment(Assembler *as) {
    if (!looking_at(as, TOKEN_STRING))
        fail_wanting(as, "the name of a segment, in quotes");
    NameId name = parse_segment_name(as);
    switch_segment(as, obtain_segment(as, name, parse_width(as)));
    // A segment that is only named still takes part in ld65's layout.
    if (!as->native && as->code.segment > SEGMENT_ZEROPAGE &&
        !as->code.segments.at[as->code.segment].unit)
        current_unit(as);
}

static void assemble_standard_segment(Assembler *as) {
    switch_segment(as, directive_variant(as));
}

static void assemble_null(Assembler *as) {
    switch_segment(as, obtain_segment(as, intern_string(as, "NULL"), WIDTH_UNKNOWN));
}

static void assemble_pushseg(Assembler *as) {
    VECTOR_PUSH(as->arena, &as->code.segment_stack, as->code.segment);
}

static void assemble_popseg(Assembler *as) {
    Indexes *stack = &as->code.segment_stack;
    if (!stack->count)
        FAIL(as, as->code.statement.where, ".popseg has no .pushseg");
    switch_segment(as, VECTOR_LAST(stack));
    stack->count--;
}

// A proc or a section that is a unit has an .org of its own, as each segment has with org_per_seg.
Org *current_org(Assembler *as) {
    Segment *segment = &as->code.segments.at[as->code.segment];
    if (segment->unit && unit_at(as, segment->unit)->kind != UNIT_SEGMENT)
        return &as->code.units.at[segment->unit].org;
    return as->features & FEATURE_ORG_PER_SEG ? &segment->org : &as->code.org;
}

// An .org that no loose code took up was meant for the section after it.
void end_org(Assembler *as) {
    Org *org = current_org(as);
    if (org->section && !org->unit && org->address <= UINT16_MAX) {
        unit_at(as, org->section)->flags |= UNIT_PINNED;
        unit_at(as, org->section)->address = org->address;
    }
    *org = (Org){0};
}

void assemble_org(Assembler *as) {
    uint32_t address = parse_bounded(as, "the address of .org", 0, HIGHEST_ORG);
    end_org(as);
    *current_org(as) = (Org){true, address, .is_at_top = !as->code.item_count};
    as->code.unit = NO_UNIT;
}

static void assemble_reloc(Assembler *as) {
    *current_org(as) = (Org){0};
    as->code.unit = NO_UNIT;
}

const Directive SEGMENT_DIRECTIVES[] = {
    {".segment", assemble_segment, 0, ROLE_NONE},
    {".code", assemble_standard_segment, SEGMENT_CODE, ROLE_NONE},
    {".rodata", assemble_standard_segment, SEGMENT_RODATA, ROLE_NONE},
    {".data", assemble_standard_segment, SEGMENT_DATA, ROLE_NONE},
    {".bss", assemble_standard_segment, SEGMENT_BSS, ROLE_NONE},
    {".zeropage", assemble_standard_segment, SEGMENT_ZEROPAGE, ROLE_NONE},
    {".null", assemble_null, 0, ROLE_NONE},
    {".pushseg", assemble_pushseg, 0, ROLE_NONE},
    {".popseg", assemble_popseg, 0, ROLE_NONE},
    {".org", assemble_org, 0, ROLE_NONE},
    {".reloc", assemble_reloc, 0, ROLE_NONE},
    {0},
};
