// Marks outward from an export, a whole unit at a time. Where the code leaves a doubt, it marks
// more.
#include "common/interface/reach.h"

#include "common/expression.h"
#include "common/flow.h"
#include "common/specs.h"

#include <stdlib.h>
#include <string.h>

// A set that hands out each of its elements once.
typedef struct {
    bool *has;
    Indexes queue;
    uint32_t done;
} Agenda;

typedef struct {
    const Program *program;
    const Object *object;
    Arena *scratch;
    ModuleId module;
    Agenda units, symbols, expressions;
    bool has_whole_module;
    Reach reach;
} Walk;

static void add(Walk *walk, Agenda *agenda, uint32_t id) {
    if (!id || agenda->has[id])
        return;
    agenda->has[id] = true;
    VECTOR_PUSH(walk->scratch, &agenda->queue, id);
}

// 0 if none is waiting.
static uint32_t take(Agenda *agenda) {
    return agenda->done < agenda->queue.count ? agenda->queue.at[agenda->done++] : 0;
}

static void add_symbol(Walk *walk, SymbolId id) {
    add(walk, &walk->symbols, walk->program->symbols[id].meaning);
}

// The first is the one that is told.
PRINTF_LIKE(2) static void note_obstacle(Walk *walk, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!walk->reach.obstacle)
        walk->reach.obstacle = arena_vformat(walk->program->arena, format, arguments);
    va_end(arguments);
}

static void depend_on(Walk *walk, const char *text, size_t length) {
    const char *alias = arena_string(walk->scratch, text, length);
    if (!length || strcmp(alias, "modload") == 0 ||
        strcmp(alias, walk->program->modules.all.at[walk->module].alias) == 0)
        return;
    FOR_EACH (known, &walk->reach.depends)
        if (strcmp(*known, alias) == 0)
            return;
    Arena *arena = walk->program->arena;
    VECTOR_PUSH(arena, &walk->reach.depends, arena_string(arena, text, length));
}

// The client may never see the callee's library file, so its dependencies are passed on. If one is
// a module at hand, any of its exports may be called.
static void inherit_dependencies(Walk *walk, const char *list) {
    const Modules *modules = &walk->program->modules;
    while (*list) {
        size_t length = strcspn(list, ",");
        depend_on(walk, list, length);
        FOR_EACH (export, &modules->all.at[find_module(modules, list, length)].exports)
            add_symbol(walk, export->symbol);
        list += length + (list[length] == ',');
    }
}

static void visit_proc(Walk *walk, const Proc *proc) {
    for (uint32_t address = 0; address < ZERO_PAGE_SIZE; address++)
        walk->reach.uses[address] |= proc_uses(proc, address);
    inherit_dependencies(walk, proc->depends);
    Parameters parameters = proc_parameters(walk->object, proc);
    FOR_EACH (parameter, &parameters) {
        if (place_is_memory(parameter->low))
            note_obstacle(walk, "%s has a parameter in memory", proc_name(walk->object, proc));
        add_symbol(walk, parameter->low.address.symbol);
        add_symbol(walk, parameter->high.address.symbol);
    }
}

static void visit_import(Walk *walk, SymbolId id) {
    const char *name = walk->object->symbols.at[id].name, *dot = strchr(name, '.');
    const Indexes *declarations = &walk->program->symbols[id].declarations;
    if (dot)
        depend_on(walk, name, (size_t)(dot - name));
    if (!dot || !declarations->count)
        note_obstacle(walk, "it reaches %s, which the objects given do not define", name);
    FOR_EACH (proc, declarations)
        if (!(walk->object->procs.at[*proc].flags & PROC_RECURSIVE))
            note_obstacle(walk, "it reaches %s, which is not declared recursive", name);
}

static void visit_symbol(Walk *walk, SymbolId id) {
    const Symbol *symbol = &walk->object->symbols.at[id];
    const SymbolFacts *facts = &walk->program->symbols[id];
    FOR_EACH (proc, &facts->declarations)
        visit_proc(walk, &walk->object->procs.at[*proc]);
    if (symbol->kind == SYMBOL_IMPORT)
        visit_import(walk, id);
    else if (symbol->kind == SYMBOL_EXPRESSION)
        add(walk, &walk->expressions, symbol->expression);
    else if (symbol->kind == SYMBOL_LABEL)
        add(walk, &walk->units, symbol->unit);
    if (!facts->exporter || facts->exporter == walk->module)
        return;
    const Module *other = &walk->program->modules.all.at[facts->exporter];
    depend_on(walk, other->alias, strlen(other->alias));
    FOR_EACH (export, &other->exports)
        if (export->symbol == id && !(walk->object->procs.at[export->proc].flags & PROC_RECURSIVE))
            note_obstacle(walk, "it reaches %s, which is not declared recursive", symbol->name);
}

static void visit_expression(Walk *walk, const Expression *node) {
    if (node->op == EXPR_SYMBOL)
        add_symbol(walk, node->left);
    else if (node->op != EXPR_NUMBER)
        add(walk, &walk->expressions, node->left);
    if (operator_is_binary(node->op))
        add(walk, &walk->expressions, node->right);
}

// False if nothing is declared or pinned there.
static bool visit_address(Walk *walk, int32_t address) {
    const Program *program = walk->program;
    bool is_known = false;
    FOR_EACH (id, &program->symbols[NO_SYMBOL].declarations) {
        const Proc *proc = &walk->object->procs.at[*id];
        if (fold_unlinked(program, (Operand){.symbol = proc->symbol}).addend != address)
            continue;
        visit_proc(walk, proc);
        is_known = true;
    }
    FOR_EACH (id, &program->pinned_units) {
        const Unit *unit = &walk->object->units.at[*id];
        if ((uint32_t)address - unit->address >= unit->size)
            continue;
        add(walk, &walk->units, *id);
        is_known = true;
    }
    return is_known;
}

// A label at the very end of loose code names what follows.
static void visit_target(Walk *walk, Operand operand) {
    Operand target = fold_unlinked(walk->program, operand);
    const Symbol *label = &walk->object->symbols.at[target.symbol];
    const Unit *unit = &walk->object->units.at[label->unit];
    if (!target.symbol && !visit_address(walk, target.addend))
        note_obstacle(walk, "it calls $%04x, where no proc is declared", target.addend);
    if (label->unit && unit->kind == UNIT_SEGMENT &&
        unit_offset_of(unit, label->item) == unit->size)
        add(walk, &walk->units, walk->program->units[label->unit].successor);
}

// For a jump that cannot be followed: all the files that hold a part of the module.
static void add_whole_module(Walk *walk) {
    if (walk->has_whole_module)
        return;
    walk->has_whole_module = true;
    const Object *object = walk->object;
    const bool *holds_part = find_files_of_module(walk->program, walk->module, walk->scratch);
    for (UnitId id = 1; id < object->units.count; id++)
        if (holds_part[object->units.at[id].file])
            add(walk, &walk->units, id);
    // A table holds the address of a ROM routine as a bare number.
    FOR_EACH (id, &walk->program->symbols[NO_SYMBOL].declarations) {
        const Proc *proc = &object->procs.at[*id];
        if (holds_part[object->symbols.at[proc->symbol].file])
            visit_proc(walk, proc);
    }
}

// A return straight after a push goes to an address that the code chose.
static void visit_instruction(Walk *walk, const Item *item, bool follows_push) {
    const Instruction *instruction = &INSTRUCTIONS[item->instruction];
    bool is_return =
        instruction->flow == FLOW_RETURN || instruction->flow == FLOW_RETURN_FROM_INTERRUPT;
    if (instruction->mode == MODE_ABS_INDIRECT || instruction->mode == MODE_ABS_X_INDIRECT ||
        (is_return && follows_push))
        add_whole_module(walk);
    else if (instruction->flow != FLOW_NEXT &&
             (instruction->mode == MODE_ABS || instruction->mode == MODE_RELATIVE))
        visit_target(walk, item->operand);
}

// Of an indexed operand only the first byte is known, and with a base of 0 not even that.
static void visit_number(Walk *walk, const Item *item) {
    Operand address = fold_unlinked(walk->program, item->operand);
    uint32_t width = mode_reads_pointer(INSTRUCTIONS[item->instruction].mode) ? 2 : 1;
    if (item->kind == ITEM_ARGUMENT) {
        unsigned source = item->form & ARGUMENT_SOURCE;
        if (source == ARGUMENT_VALUE || source >= ARGUMENT_A)
            return;
        width = source == ARGUMENT_INDIRECT_Y || item->form & ARGUMENT_WORD ? 2 : 1;
        if (source != ARGUMENT_INDIRECT_Y && item->type)
            width = number_type(item->type).size;
    } else if (!item_accesses_memory(item) || item_has_formula(item) ||
               (item_is_indexed(item) && !address.addend)) {
        return;
    }
    for (uint32_t i = 0; i < width && !address.symbol; i++)
        if ((uint32_t)address.addend + i < ZERO_PAGE_SIZE)
            walk->reach.numbers[(uint32_t)address.addend + i] = true;
}

static void visit_items(Walk *walk, const Unit *unit) {
    bool follows_push = false;
    FOR_EACH (item, &unit->items) {
        if (item->kind != ITEM_OWN)
            add_symbol(walk, item->operand.symbol);
        if (item->kind == ITEM_ARGUMENT || item_is_instruction(item))
            visit_number(walk, item);
        if (item_names_execreg(item)) {
            Operand byte = fold_unlinked(walk->program, item->operand);
            walk->reach.uses[(uint8_t)byte.addend] |= !byte.symbol;
        } else if (item->kind == ITEM_DISPLACEMENT ||
                   (item->kind == ITEM_CALLS && item->operand.symbol)) {
            visit_target(walk, item->operand);
        } else if (item_is_instruction(item)) {
            visit_instruction(walk, item, follows_push);
            follows_push = INSTRUCTIONS[item->instruction].pushes > 0;
        }
    }
}

static void visit_unit(Walk *walk, UnitId id) {
    const Unit *unit = &walk->object->units.at[id];
    const UnitFacts *facts = &walk->program->units[id];
    if (unit->kind == UNIT_TEMPORARY)
        note_obstacle(walk, "it reaches the temporary %s", unit->name);
    for (uint32_t byte = unit->address;
         unit->flags & UNIT_PINNED && byte < ZERO_PAGE_SIZE && byte - unit->address < unit->size;
         byte++)
        walk->reach.uses[byte] = true;
    FOR_EACH (proc, &facts->procs)
        visit_proc(walk, &walk->object->procs.at[*proc]);
    visit_items(walk, unit);
    add_symbol(walk, unit->then);
    if (unit->kind == UNIT_SEGMENT && (!unit->size || can_run_off(unit)))
        add(walk, &walk->units, facts->successor);
    if (facts->is_patched)
        add_whole_module(walk);
}

static int compare_aliases(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

Reach follow_export(const Program *program, ModuleId module, const ModuleExport *export) {
    const Object *object = program->object;
    Arena *scratch = arena_create_within(program->arena);
    Walk walk = {program,
                 object,
                 scratch,
                 module,
                 .units.has = ARENA_ARRAY(scratch, bool, object->units.count),
                 .symbols.has = ARENA_ARRAY(scratch, bool, object->symbols.count),
                 .expressions.has = ARENA_ARRAY(scratch, bool, object->expressions.count)};
    add_symbol(&walk, export->symbol);
    for (uint32_t id = 1; id;) {
        if ((id = take(&walk.symbols)))
            visit_symbol(&walk, id);
        else if ((id = take(&walk.expressions)))
            visit_expression(&walk, &object->expressions.at[id]);
        else if ((id = take(&walk.units)))
            visit_unit(&walk, id);
    }
    arena_destroy(scratch);
    if (walk.reach.depends.count)
        qsort(walk.reach.depends.at, walk.reach.depends.count, sizeof(char *), compare_aliases);
    return walk.reach;
}
