// A `recursive` handler may interrupt itself anywhere, so each run must leave the temporaries as it
// found them. Its entry code pushes all that it and its callees name, and its exit pulls them.
// A handler with a busy flag does so only for those that it uses on both sides of the flag, and
// any handler for those of C that it shares with another context. Of these it copies to memory what
// is too much for the stack.
#include "ld65x/analysis/flow/interrupts.h"
#include "ld65x/analysis/temporaries/ranges.h"
#include "ld65x/generate/builder/generator.h"
#include "ld65x/generate/generate.h"

typedef struct {
    Generator *generator;
    bool *is_listed; // by UnitId
    bool takes_all;
    StackedBytes bytes;
} Lister;

static SymbolId add_copy(const Lister *lister, Unit original) {
    Link *link = lister->generator->link;
    Unit unit = {arena_format(link->arena, "%s.(saved)", original.name), .where = original.where,
                 .file = original.file, .flags = UNIT_FROM_C, .kind = UNIT_TEMPORARY};
    return add_labelled_space(link, unit, original.size, STORAGE_ABSOLUTE, (LinkedUnit){0});
}

static void list_operand(Lister *lister, Operand operand) {
    const Link *link = lister->generator->link;
    Members labels = operand.symbol ? labels_of(link, operand, true) : (Members){0};
    FOR_EACH (id, &labels) {
        const Symbol *label = &link->program.symbols.at[*id];
        const Unit *unit = &link->program.units.at[label->unit];
        if (unit->kind != UNIT_TEMPORARY || lister->is_listed[label->unit] ||
            !(lister->takes_all || was_decided(&link->decisions, STACKED, label->unit)))
            continue;
        lister->is_listed[label->unit] = true;
        int32_t start = -(int32_t)label_offset(link, label);
        SavedTemporary saved = {{*id, start, PART_WHOLE}, .size = unit->size};
        bool may_be_copied = !lister->takes_all && is_saved_on_demand(link, label->unit) &&
                             has_storage(link, STORAGE_ABSOLUTE);
        if (may_be_copied && (unit->size > LARGEST_BYTEWISE ||
                              lister->bytes.pushes + unit->size > MOST_STACKED_BYTES))
            saved.copy = add_copy(lister, *unit);
        else
            lister->bytes.pushes += saved.size;
        lister->bytes.has_copies |= saved.copy != NO_SYMBOL;
        VECTOR_PUSH(lister->generator->arena, &lister->bytes.temporaries, saved);
    }
}

static void list_node(Lister *lister, NodeId node) {
    const Graph *graph = lister->generator->graph;
    const Proc *specs = specs_at(graph, node);
    Parameters parameters = specs ? proc_parameters(graph->program, specs) : (Parameters){0};
    FOR_EACH (parameter, &parameters) {
        list_operand(lister, parameter->low.address);
        list_operand(lister, parameter->high.address);
    }
    if (node_is_code(graph, node))
        FOR_ITEMS (item, graph, node)
            list_operand(lister, item->operand);
}

StackedBytes list_stacked_bytes(Generator *generator, ProcId id) {
    const Graph *graph = generator->graph;
    const Proc *proc = &graph->program->procs.at[id];
    NodeId handler = node_of_label(graph, proc->symbol);
    if (!(proc->flags & (PROC_INTERRUPT | PROC_SAVES_SHARED)))
        return (StackedBytes){0};
    bool is_recursive = is_recursive_handler(graph, handler);
    if (!is_recursive && !has_decided_any(&generator->link->decisions, STACKED))
        return (StackedBytes){0};
    Lister lister = {generator, ARENA_ARRAY(generator->arena, bool, graph->program->units.count),
                     .takes_all = is_recursive};
    CodeSet code = {0};
    add_reachable(graph, &code, handler);
    FOR_EACH (node, &code.nodes)
        list_node(&lister, *node);
    if (lister.bytes.pushes <= MOST_STACKED_BYTES)
        return lister.bytes;
    report_error(generator->link->diagnostics, proc->where,
                 "a recursive handler keeps its temporaries on the stack, but they take more than "
                 "%d bytes",
                 MOST_STACKED_BYTES);
    report_note(generator->link->diagnostics, NOWHERE,
                "leave out 'recursive', and have the handler return at once while it is busy");
    return (StackedBytes){0};
}

static void emit_access(Generator *generator, Site *site, Mnemonic mnemonic, Mode mode,
                        Operand start, uint32_t offset) {
    start.addend += (int32_t)offset;
    emit_op(generator, site, mnemonic,
            mode == MODE_ABS ? narrowest_mode(generator->link, start, mode) : mode, start);
}

static void emit_copy(Generator *generator, Site *site, const SavedTemporary *saved, bool saves) {
    Operand copy = {.symbol = saved->copy};
    for (uint32_t done = 0; done < saved->size; done += INT8_MAX + 1) {
        uint32_t last = saved->size - done > INT8_MAX ? INT8_MAX : saved->size - done - 1;
        SymbolId loop = add_code_label(generator, site);
        emit_op(generator, site, OP_LDX, MODE_IMMEDIATE, (Operand){.addend = (int32_t)last});
        emit_label(generator, site, loop);
        emit_access(generator, site, OP_LDA, MODE_ABS_X, saves ? saved->start : copy, done);
        VECTOR_LAST(&site->code).flags |= saves ? ITEM_SAVES : 0;
        emit_access(generator, site, OP_STA, MODE_ABS_X, saves ? copy : saved->start, done);
        emit_op(generator, site, OP_DEX, MODE_IMPLIED, (Operand){0});
        emit_op(generator, site, OP_BPL, MODE_RELATIVE, (Operand){.symbol = loop});
    }
}

void push_stacked_bytes(Generator *generator, Site *site, const StackedBytes *bytes,
                        uint32_t saved_registers) {
    FOR_EACH (saved, &bytes->temporaries) {
        if (saved->copy)
            emit_copy(generator, site, saved, true);
        for (uint32_t i = 0; i < saved->size && !saved->copy; i++) {
            emit_access(generator, site, OP_LDA, MODE_ABS, saved->start, i);
            VECTOR_LAST(&site->code).flags |= ITEM_SAVES;
            emit_op(generator, site, OP_PHA, MODE_IMPLIED, (Operand){0});
        }
    }
    RegisterSet changed = bytes->has_copies ? REG_A | REG_X : REG_A;
    if (!bytes->temporaries.count || !(live_after(generator->liveness, site->node) & changed))
        return;
    int32_t saved_a = (int32_t)(STACK_PAGE + bytes->pushes + saved_registers);
    emit_op(generator, site, OP_TSX, MODE_IMPLIED, (Operand){0});
    emit_op(generator, site, OP_LDA, MODE_ABS_X, (Operand){.addend = saved_a});
    emit_op(generator, site, OP_PHA, MODE_IMPLIED, (Operand){0});
    emit_op(generator, site, OP_LDA, MODE_ABS_X, (Operand){.addend = saved_a - 1});
    emit_op(generator, site, OP_TAX, MODE_IMPLIED, (Operand){0});
    emit_op(generator, site, OP_PLA, MODE_IMPLIED, (Operand){0});
}

void pull_stacked_bytes(Generator *generator, Site *site, const StackedBytes *bytes) {
    for (uint32_t i = bytes->temporaries.count; i-- > 0;) {
        const SavedTemporary *saved = &bytes->temporaries.at[i];
        if (saved->copy)
            emit_copy(generator, site, saved, false);
        for (uint32_t byte = saved->size; byte-- > 0 && !saved->copy;) {
            emit_op(generator, site, OP_PLA, MODE_IMPLIED, (Operand){0});
            emit_access(generator, site, OP_STA, MODE_ABS, saved->start, byte);
        }
    }
}
