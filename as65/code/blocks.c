// Directives such as .proc, .scope, .struct and .when open a block that a later line closes. This
// keeps the stack of open blocks, reports ends that do not match, and measures scopes for .sizeof.
#include "as65/assembler.h"

const BlockWords BLOCK_WORDS[] = {
    [BLOCK_SCOPE] = {".scope", ".endscope"},    [BLOCK_PROC] = {".proc", ".endproc"},
    [BLOCK_SECTION] = {".section", ".ends"},    [BLOCK_STRUCT] = {".struct", ".endstruct"},
    [BLOCK_UNION] = {".union", ".endunion"},    [BLOCK_ENUM] = {".enum", ".endenum"},
    [BLOCK_MODULE] = {".module", ".endmodule"}, [BLOCK_WHEN] = {".when", ".endwhen"},
    [BLOCK_WHILE] = {".while", ".endwhile"},    [BLOCK_LOOP] = {".loop", ".endloop or .until"},
    [BLOCK_CYCLES] = {".cycles", ".endcycles"}, [BLOCK_TEST] = {".test", ".endtest"},
    [BLOCK_WITH] = {".with", ".endwith"},       [BLOCK_FOR] = {".for", ".endfor"},
};

// A directive opens its block before it parses anything, so that its end matches even after a
// fault.
Block *open_block(Assembler *as, BlockKind kind) {
    Code *code = &as->code;
    if (code->blocks.count == MAX_BLOCK_DEPTH)
        FATAL(as, code->statement.where, "blocks nest more than %d deep", MAX_BLOCK_DEPTH);
    VECTOR_PUSH(as->arena, &code->blocks,
                (Block){.kind = kind,
                        .where = code->statement.where,
                        .outer_scope = as->symbols.scope,
                        .outer_proc = code->proc,
                        .outer_proc_scope = code->proc_scope});
    code->in_record = kind >= BLOCK_STRUCT;
    return &VECTOR_LAST(&code->blocks);
}

void open_block_scope(Assembler *as, NameId name, Location where) {
    open_scope(as, name, where);
    if (name && VECTOR_LAST(&as->code.blocks).kind != BLOCK_PROC &&
        VECTOR_LAST(&as->code.blocks).kind != BLOCK_TEST)
        index_name(as, name, NAME_OF_SCOPE, where);
    scope_at(as, as->symbols.scope)->block = (uint8_t)VECTOR_LAST(&as->code.blocks).kind;
    VECTOR_LAST(&as->code.blocks).scope = as->symbols.scope;
}

// A scope's size is what it adds to the segment that it began in.
void begin_measuring(Assembler *as) {
    Block *block = &VECTOR_LAST(&as->code.blocks);
    const Segment *segment = &as->code.segments.at[as->code.segment];
    block->segment = as->code.segment;
    block->first_visit = as->visits.count;
    block->stretch = segment->stretch_count;
    scope_at(as, block->scope)->start.item = unit_at(as, segment->unit)->items.count;
}

static bool has_bytes_from(const Assembler *as, UnitId id, uint32_t item) {
    const Unit *unit = unit_at(as, id);
    return id && unit_offset_of(unit, item) < unit_offset_of(unit, unit->items.count);
}

// ca65 has BSS before DATA.
uint32_t rank_in_ca65(uint32_t segment) {
    return segment == SEGMENT_DATA ? SEGMENT_BSS : segment == SEGMENT_BSS ? SEGMENT_DATA : segment;
}

// In ca65, if a scope adds no bytes to the segment that it began in, .sizeof gives what it adds to
// another: the first, in ca65's order of segments, that it switched to and filled.
static void measure_elsewhere(Assembler *as, const Block *block) {
    const SegmentVisit *first = NULL;
    for (uint32_t i = as->visits.count; i-- > block->first_visit;) {
        const SegmentVisit *visit = &as->visits.at[i];
        UnitId unit = as->code.segments.at[visit->segment].unit;
        if ((!visit->start.unit || visit->start.unit == unit) &&
            has_bytes_from(as, unit, visit->start.item) &&
            (!first || rank_in_ca65(visit->segment) <= rank_in_ca65(first->segment)))
            first = visit;
    }
    if (!first)
        return;
    Scope *scope = scope_at(as, block->scope);
    scope->start = (Position){as->code.segments.at[first->segment].unit, .item = first->start.item};
    scope->extent = unit_at(as, scope->start.unit)->items.count;
}

static void finish_measuring(Assembler *as, const Block *block) {
    const Segment *segment = &as->code.segments.at[block->segment];
    Scope *scope = scope_at(as, block->scope);
    scope->start.unit = segment->unit;
    scope->extent = unit_at(as, segment->unit)->items.count;
    scope->has_size = block->unit || segment->stretch_count == block->stretch;
    if (as->visits.count && !block->unit && !has_bytes_from(as, segment->unit, scope->start.item))
        measure_elsewhere(as, block);
}

Block *enclosing_block(const Assembler *as, BlockKind kind) {
    for (uint32_t i = as->code.blocks.count; i-- > 0;)
        if (as->code.blocks.at[i].kind == kind)
            return &as->code.blocks.at[i];
    return NULL;
}

Block *enclosing_proc(const Assembler *as) {
    Block *proc = enclosing_block(as, BLOCK_PROC), *test = enclosing_block(as, BLOCK_TEST);
    return test && (!proc || test > proc) ? test : proc;
}

// The block that the directive at hand closes. Any left open inside it are reported and closed.
Block *innermost_block(Assembler *as, BlockKind kind) {
    Block *block = enclosing_block(as, kind);
    Location where = as->code.statement.where;
    if (!block)
        FAIL(as, where, "%s has no %s", BLOCK_WORDS[kind].closer, BLOCK_WORDS[kind].opener);
    while (&VECTOR_LAST(&as->code.blocks) != block) {
        const Block *inner = &VECTOR_LAST(&as->code.blocks);
        report_error(as->diagnostics, where, "expected %s before %s",
                     BLOCK_WORDS[inner->kind].closer, BLOCK_WORDS[kind].closer);
        report_note(as->diagnostics, inner->where, "the %s began here",
                    BLOCK_WORDS[inner->kind].opener);
        close_block(as);
    }
    return block;
}

void close_block(Assembler *as) {
    Code *code = &as->code;
    Block block = code->blocks.at[--code->blocks.count];
    code->in_record = code->blocks.count && VECTOR_LAST(&code->blocks).kind >= BLOCK_STRUCT;
    code->proc = block.outer_proc;
    code->proc_scope = block.outer_proc_scope;
    as->symbols.scope = block.outer_scope;
    if (block.scope && block.segment)
        finish_measuring(as, &block);
    if (block.unit)
        end_block_unit(as, &block);
}

// The proc or section around this line that is a unit, if any.
UnitId enclosing_unit(const Assembler *as) {
    for (uint32_t i = as->code.blocks.count; i-- > 0;)
        if (as->code.blocks.at[i].unit)
            return as->code.blocks.at[i].unit;
    return NO_UNIT;
}

void check_blocks_closed(Assembler *as) {
    while (as->code.blocks.count) {
        const Block *block = &VECTOR_LAST(&as->code.blocks);
        report_error(as->diagnostics, block->where, "this %s has no %s",
                     BLOCK_WORDS[block->kind].opener, BLOCK_WORDS[block->kind].closer);
        close_block(as);
    }
}

// To ca65, one that declares none has the width of the segment in which it opens.
void set_scope_width(Assembler *as, Width declared) {
    Width width = declared || as->native ? declared : as->code.segments.at[as->code.segment].width;
    as->symbols.scopes.at[as->symbols.scope].width = (uint8_t)width;
}

void assemble_scope(Assembler *as) {
    open_block(as, BLOCK_SCOPE);
    Token name = as->token;
    open_block_scope(as, accept(as, TOKEN_NAME) ? name.value : NO_NAME, name.where);
    begin_measuring(as);
    set_scope_width(as, parse_width(as));
}

static void assemble_endscope(Assembler *as) {
    innermost_block(as, BLOCK_SCOPE);
    close_block(as);
}

const Directive BLOCK_DIRECTIVES[] = {
    {".scope", assemble_scope, 0, ROLE_NONE},
    {".endscope", assemble_endscope, 0, ROLE_NONE},
    {0},
};
