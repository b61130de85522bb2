// Puts a copy of an inline proc in place of each of its call statements. A proc is copied only once
// its own such calls are gone, so each round goes one step from callees to callers. The original is
// dropped unless something else names it, such as a jsr, a table or C.
#include "common/landing.h"
#include "ld65x/analysis/analysis.h"
#include "ld65x/generate/builder/overlap.h"
#include "ld65x/generate/generate.h"
#include "ld65x/generate/nesting/nesting.h"
#include "ld65x/generate/nesting/obstacles.h"
#include "ld65x/generate/nesting/rewriter.h"
#include "ld65x/program/copier.h"

enum {
    LARGEST_UNIT = 0x10000
};

typedef struct {
    Link *link;
    Editor editor;
    Groups labels;    // by unit, of the inline procs
    SymbolId *copies; // by label
    bool *waits;      // by unit: it has a call that is to be inlined
    UnitId *users;    // by temporary: the one unit that reads it, if none does anything else to it
    UnitId *callers;  // by inline proc: one that has a copy of it
} Inliner;

#define SEVERAL_USERS UINT32_MAX

bool has_inline_procs(const Link *link) {
    FOR_EACH (proc, &link->program.procs)
        if (proc->flags & PROC_INLINE && link->units[proc->unit].kept)
            return true;
    return false;
}

// The unit to copy for a call statement, or NO_UNIT. A note such as .masked is about a real call.
static UnitId unit_to_copy(const Link *link, UnitId id, uint32_t call) {
    const Unit *unit = &link->program.units.at[id];
    const Symbol *label = operand_label(link, unit->items.at[call].operand);
    if (!label || !inline_proc(link, label->unit) || is_from_c(link, id) ||
        link->program.units.at[label->unit].part != unit->part)
        return NO_UNIT;
    for (uint32_t i = start_of_statement(unit, call); i < call; i++)
        if (unit->items.at[i].kind == ITEM_MASKED || unit->items.at[i].kind == ITEM_CALLS)
            return NO_UNIT;
    return label->unit;
}

// The target of a .let is named by its ITEM_LET too, unless it is indexed.
static bool only_reads(const Item *item) {
    if (item->kind == ITEM_ARGUMENT)
        return (item->form & ARGUMENT_SOURCE) == ARGUMENT_MEMORY;
    return item->kind == ITEM_INSTRUCTION && !(instruction_of(item)->access & ACCESS_WRITE) &&
           item_accesses_memory(item);
}

// True if it belongs to a .let or a call statement by which a caller fills a parameter.
static bool passes_argument(const Object *program, const Unit *unit, const Item *item) {
    uint32_t statement = skip_notes(unit, unit_index_of(unit, item));
    if (statement == unit->items.count)
        return false;
    const Item *piece = &unit->items.at[statement];
    UnitId temporary = program->symbols.at[item->operand.symbol].unit;
    if (piece->kind == ITEM_CALL)
        return piece->operand.symbol ==
               program->procs.at[program->units.at[temporary].owner].symbol;
    return piece->kind == ITEM_LET && piece->flags & ITEM_GENERATED &&
           (item == piece || item == formula_of(unit, statement).at);
}

static void survey(Inliner *inliner) {
    const Link *link = inliner->link;
    const Object *program = &link->program;
    inliner->waits = ARENA_ARRAY(link->arena, bool, program->units.count);
    inliner->users = ARENA_ARRAY(link->arena, UnitId, program->units.count);
    inliner->copies = ARENA_ARRAY(link->arena, SymbolId, program->symbols.count);
    FOR_KEPT (id, link) {
        const Unit *unit = &program->units.at[*id];
        FOR_EACH (call, &link->units[*id].calls)
            inliner->waits[*id] |= unit_to_copy(link, *id, *call) != NO_UNIT;
        FOR_EACH (item, &unit->items) {
            UnitId named = program->symbols.at[item->operand.symbol].unit;
            UnitId *user = &inliner->users[named];
            bool is_own = program->units.at[named].owner == unit->owner;
            if (item->operand.symbol && (is_own || !passes_argument(program, unit, item)))
                *user = only_reads(item) && (!*user || *user == *id) ? *id : SEVERAL_USERS;
        }
    }
    Memberships labels = {0};
    for (SymbolId id = 1; id < program->symbols.count; id++)
        if (program->symbols.at[id].kind == SYMBOL_LABEL &&
            inline_proc(link, program->symbols.at[id].unit))
            VECTOR_PUSH(link->arena, &labels, (Membership){program->symbols.at[id].unit, id});
    FOR_EACH (node, &program->expressions)
        if (node->op == EXPR_SYMBOL)
            inliner->users[program->symbols.at[node->left].unit] = SEVERAL_USERS;
    inliner->labels = groups_build(link->arena, &labels, program->units.count);
}

// A number in place of a byte changes no statement's width or type. But it must not turn one into
// an error, as a divisor of 0 would, or a constant alone that does not fit.
static bool put_in_formula(const Unit *unit, uint32_t index, Operand value, Item *item) {
    NumberType type = number_type(item->type);
    uint32_t statement = skip_notes(unit, index);
    Arguments notes = formula_of(unit, statement);
    const Item *piece = &unit->items.at[statement];
    if (value.symbol || argument_width(item) != 1 ||
        (item->form & ARGUMENT_SOURCE) != ARGUMENT_MEMORY || !item_has_formula(piece) ||
        type.is_decimal || type.fraction ||
        (formula_is_typed(notes) && piece->kind == ITEM_LET && notes.count == 2))
        return false;
    FOR_EACH (note, &notes)
        if (note->kind == ITEM_OPERATOR &&
            (note->op == OPERATOR_INDEX || note->flags & ITEM_ENDS_FOR ||
             (!value.addend && (note->op == EXPR_DIVIDE || note->op == EXPR_MODULO))))
            return false;
    value.addend = type.is_signed ? (int8_t)value.addend : value.addend;
    *item = (Item){.operand = value,
                   .where = item->where,
                   .flags = type.size ? ITEM_EXACT : item->flags & ITEM_EXACT,
                   .kind = ITEM_ARGUMENT};
    return true;
}

static bool put_in_instruction(Operand value, Item *item) {
    const Instruction *instruction = instruction_of(item);
    if ((instruction->mode != MODE_ZP && instruction->mode != MODE_ABS) ||
        instruction->mnemonic == OP_BIT)
        return false;
    unsigned page = item->instruction < CMOS_PAGE ? 0 : CMOS_PAGE;
    for (unsigned id = page; id < page + CMOS_PAGE; id++) {
        const Instruction *other = &INSTRUCTIONS[id];
        if (other->mnemonic != instruction->mnemonic || other->mode != MODE_IMMEDIATE ||
            other->cpus != instruction->cpus || instruction->mnemonic == OP_LAX)
            continue;
        *item = (Item){.operand = value,
                       .where = item->where,
                       .size = other->size,
                       .flags = item->flags,
                       .instruction = (InstructionId)id,
                       .kind = ITEM_INSTRUCTION};
        return true;
    }
    return false;
}

// Puts a constant argument in place of the reads of its parameter. True if none is left.
static bool put_in_constant(const Inliner *inliner, UnitId from, Item *body,
                            const Parameter *parameter, const Item *argument) {
    const Link *link = inliner->link;
    const Unit *unit = &link->program.units.at[from];
    const Symbol *place = operand_label(link, parameter->low.address);
    if (argument->form != ARGUMENT_VALUE || parameter->low.kind <= PLACE_MEMORY || !place ||
        (inliner->users[place->unit] && inliner->users[place->unit] != from) ||
        names_temporary(link, whole_address(argument->operand)))
        return false;
    bool is_gone = true;
    for (uint32_t i = 0; i < unit->items.count; i++) {
        const Symbol *label = operand_label(link, body[i].operand);
        if (!label || label->unit != place->unit)
            continue;
        int64_t byte = operand_offset(link, body[i].operand) - parameter->low.address.addend;
        uint32_t width = parameter_width(parameter);
        Operand value = byte_of_constant(link, argument->operand, byte != 0, width);
        is_gone &= byte >= 0 && byte < width &&
                   (body[i].kind == ITEM_ARGUMENT ? put_in_formula(unit, i, value, &body[i])
                                                  : put_in_instruction(value, &body[i]));
    }
    return is_gone;
}

// Returns the proc's items, with the constant arguments in them.
static Item *write_entry(const Inliner *inliner, Rewriter *out, UnitId from, Arguments arguments) {
    Link *link = inliner->link;
    const Proc *proc = inline_proc(link, from);
    const Items items = link->program.units.at[from].items;
    Item *body = ARENA_ARRAY(link->arena, Item, items.count);
    for (uint32_t i = 0; i < items.count; i++) {
        body[i] = items.at[i];
        if (body[i].kind == ITEM_OPERATOR && arguments.count) // its outcome may now be known
            body[i].is_on_literal = false;
    }
    bool *is_left_out = ARENA_ARRAY(link->arena, bool, arguments.count + 1);
    Item *own = ARENA_NEW(link->arena, Item);
    *own = (Item){.where = out->statement.where, .kind = ITEM_OWN};
    for (uint32_t i = 0; i < arguments.count; i++) {
        const Item *argument = &arguments.at[i];
        is_left_out[i] = put_in_constant(inliner, from, body,
                                         &proc_parameters(&link->program, proc).at[i], argument);
        if (argument->form == ARGUMENT_VALUE &&
            names_temporary(link, whole_address(argument->operand)))
            out->lead = (Arguments){own, 1};
    }
    write_parameters(out, proc, arguments, is_left_out);
    out->lead.count = 0;
    return body;
}

static bool is_copied(const Unit *unit, uint32_t index) {
    const Item *item = &unit->items.at[index];
    if (item->kind == ITEM_EXECREG) {
        uint32_t next = skip_notes(unit, index);
        return next < unit->items.count && unit->items.at[next].kind == ITEM_CALL;
    }
    return item->kind != ITEM_ENTRY && item->kind != ITEM_PROLOGUE &&
           !(item_returns(item) && index + 1 == unit->items.count);
}

static void write_body(Inliner *inliner, Rewriter *out, UnitId from, const Item *body,
                       Indexes *callees) {
    Link *link = inliner->link;
    Members labels = group_members(&inliner->labels, from);
    Copier copier = begin_copy(link, from, out->unit, labels, inliner->copies);
    const Unit *unit = &link->program.units.at[from];
    uint32_t *places = ARENA_ARRAY(link->arena, uint32_t, unit->items.count + 1);
    SymbolId end = unplaced_label(out);
    for (uint32_t i = 0; i < unit->items.count; i++) {
        places[i] = out->items.count;
        Item item = body[i];
        if (!is_copied(unit, i))
            continue;
        if (item_returns(&item)) {
            item = item_like(out, ITEM_TEST, OP_JMP, MODE_ABS);
            item.operand.symbol = end;
            item.where = body[i].where;
        } else if (item.kind == ITEM_OWN &&
                   link->program.symbols.at[item.operand.symbol].unit == from) {
            item.operand.symbol = NO_SYMBOL;
        } else if (item.kind == ITEM_CALL) {
            VECTOR_PUSH(link->arena, callees, callee_of(link, from, i));
        }
        write_piece(out, copy_item(&copier, item));
    }
    places[unit->items.count] = out->items.count;
    put_label_here(out, end);
    FOR_EACH (id, &labels) {
        Symbol *copy = &link->program.symbols.at[inliner->copies[*id]];
        VECTOR_PUSH(link->arena, &out->labels,
                    (Membership){inliner->copies[*id], places[copy->item]});
        copy->item = copy->size = 0;
        copy->name = "";
    }
}

// What the proc's entry and exit code would have saved for this caller.
static RegisterSet to_preserve(const Link *link, const Proc *proc, UnitId id, uint32_t call) {
    const Graph *graph = proc->preserves ? analyzed_graph(link) : NULL;
    if (!graph || !blocks_cover(&graph->blocks, id))
        return 0;
    return proc->preserves & analyzed_changes(link)->by_proc[proc - link->program.procs.at] &
           live_after(analyzed_liveness(link, ASSUME_WORST), block_of(&graph->blocks, id, call));
}

static void inline_in_unit(Inliner *inliner, UnitId id) {
    Link *link = inliner->link;
    const Indexes calls = link->units[id].calls;
    Indexes callees = {0};
    uint64_t size = link->program.units.at[id].size;
    FOR_EACH (call, &calls) {
        UnitId from = unit_to_copy(link, id, *call);
        if (!from || inliner->waits[from]) {
            VECTOR_PUSH(link->arena, &callees, callee_of(link, id, *call));
            continue;
        }
        Rewriter out = begin_rewrite(link, id, *call);
        size += link->program.units.at[from].size;
        if (size > LARGEST_UNIT) {
            report_error(link->diagnostics, out.statement.where,
                         "the copies of inline procs make %s larger than 64K",
                         unit_title(link, id));
            return;
        }
        Item copies[3] = {0};
        RegisterSet saved = to_preserve(link, inline_proc(link, from), id, *call);
        const Item *body =
            write_entry(inliner, &out, from, call_arguments(&link->program.units.at[id], *call));
        write_saves(&out, saved, copies);
        write_body(inliner, &out, from, body, &callees);
        write_restores(&out, saved, copies);
        replace_with_written(&inliner->editor, &out,
                             start_of_statement(&link->program.units.at[id], *call), *call);
        inliner->callers[from] = id;
    }
    link->units[id].callees = callees;
}

// False if there was nothing to do.
static bool inline_round(Inliner *inliner) {
    Link *link = inliner->link;
    survey(inliner);
    inliner->editor = open_editor(link, link->arena);
    // The facts are asked for before any unit or label is added.
    const Graph *graph = analyzed_graph(link);
    if (!graph || link_has_failed(link))
        return false;
    analyzed_liveness(link, ASSUME_WORST);
    for (UnitId id = 1; id < inliner->editor.unit_count && !link_has_failed(link); id++)
        if (inliner->waits[id])
            inline_in_unit(inliner, id);
    if (!inliner->editor.has_edits || link_has_failed(link))
        return false;
    commit_edits(&inliner->editor);
    for (UnitId id = 1; id < inliner->editor.unit_count; id++)
        if (inliner->editor.units[id])
            relist_calls(link, id);
    return true;
}

static void report_cycle(const Inliner *inliner) {
    const Link *link = inliner->link;
    UnitId id = 1;
    while (id < link->program.units.count && !inliner->waits[id])
        id++;
    // Each that waits calls another that does, so this walk ends in a cycle.
    Location where = NOWHERE;
    for (uint32_t steps = 0; id < link->program.units.count && steps < link->program.procs.count;
         steps++) {
        const uint32_t *call = link->units[id].calls.at;
        while (!unit_to_copy(link, id, *call))
            call++;
        where = link->program.units.at[id].items.at[*call].where;
        id = unit_to_copy(link, id, *call);
    }
    if (id == link->program.units.count)
        return;
    report_error(link->diagnostics, where, "%s cannot be inlined, as its calls lead back to it",
                 unit_title(link, id));
    report_note(link->diagnostics, inline_proc(link, id)->where, "leave out 'inline'");
}

static bool *find_named_units(const Link *link) {
    const Object *program = &link->program;
    const Symbol *symbols = program->symbols.at;
    bool *is_named = ARENA_ARRAY(link->arena, bool, program->units.count);
    FOR_KEPT (id, link) {
        const Unit *unit = &program->units.at[*id];
        FOR_EACH (item, &unit->items)
            is_named[symbols[item->operand.symbol].unit] |=
                symbols[item->operand.symbol].unit != *id;
        is_named[*id] |= unit->flags & (UNIT_ROOT | UNIT_PINNED) || link->units[*id].falls_from ||
                         link->units[*id].falls_into;
    }
    FOR_EACH (node, &program->expressions)
        if (node->op == EXPR_SYMBOL)
            is_named[symbols[node->left].unit] = true;
    FOR_EACH (assertion, &program->assertions)
        is_named[symbols[assertion->condition.symbol].unit] = true;
    FOR_EACH (id, &link->required)
        is_named[symbols[*id].unit] = true;
    is_named[symbols[link->entry].unit] = true;
    return is_named;
}

static void drop_originals(const Inliner *inliner, uint32_t unit_count) {
    Link *link = inliner->link;
    const bool *is_named = find_named_units(link);
    for (UnitId id = 1; id < unit_count; id++)
        if (inliner->callers[id] && !is_named[id] && link->units[id].kept_by) {
            link->units[id].kept = false;
            link->units[id].unlisted = true;
        }
    is_named = find_named_units(link);
    for (UnitId id = 1; id < link->program.units.count; id++) {
        LinkedUnit *linked = &link->units[id];
        const Unit *unit = &link->program.units.at[id];
        UnitId owner = link->program.procs.at[unit->owner].unit;
        if (unit->kind == UNIT_TEMPORARY && !is_named[id] && inline_proc(link, owner) &&
            !link->units[owner].kept) {
            linked->kept = false;
            linked->unlisted = true;
        }
        while (linked->kept_by && linked->kept_by < unit_count &&
               !link->units[linked->kept_by].kept && inliner->callers[linked->kept_by])
            linked->kept_by = inliner->callers[linked->kept_by];
    }
    drop_facts(link);
}

void inline_procs(Link *link) {
    check_inline_procs(link);
    uint32_t unit_count = link->program.units.count;
    Inliner inliner = {link, .callers = ARENA_ARRAY(link->arena, UnitId, unit_count)};
    while (!link_has_failed(link) && inline_round(&inliner))
        continue;
    if (!link_has_failed(link))
        report_cycle(&inliner);
    if (!link_has_failed(link))
        drop_originals(&inliner, unit_count);
}
