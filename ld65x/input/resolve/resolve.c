// Name resolution. Each file has a symbol of its own for every name that it imports. Here all
// references to those are pointed at the symbols that define them, and then folded, so that later
// passes meet neither imports nor aliases.
#include "ld65x/input/resolve/resolve.h"

#include "ld65x/input/entry.h"
#include "ld65x/input/handlers.h"
#include "ld65x/input/read/inputs.h"
#include "ld65x/input/resolve/fold.h"
#include "ld65x/input/resolve/loop_bounds.h"
#include "ld65x/input/resolve/split_arrays.h"
#include "ld65x/input/resolve/widths.h"
#include "ld65x/program/editor.h"
#include "ld65x/program/exports.h"
#include "ld65x/program/layout.h"
#include "ld65x/program/linkage.h"
#include "ld65x/program/options.h"

typedef struct {
    Link *link;
    SymbolId *bindings; // by SymbolId: its definition; NO_SYMBOL for a missing one not yet reported
    bool *needs_resolving; // by SymbolId: it is no label
    Memberships unfolded;  // units with their items that are bound to such a symbol
    bool has_open_widths;
} Resolver;

// What start-up code needs to know about the program.
static void define_target_symbols(Link *link, SymbolId entry) {
    Object *program = &link->program;
    CpuSet cpus = 0;
    FOR_EACH (file, &program->files)
        cpus |= file->cpus;
    Symbol cmos = {"__CMOS__", .value = (cpus & (CPU_65SC02 | CPU_65C02)) != 0,
                   .kind = SYMBOL_CONSTANT};
    Symbol loader = {"__MODLOAD__", .value = link->linkage && link->linkage->lists,
                     .kind = SYMBOL_CONSTANT};
    export_symbol(link, object_add_symbol(program, cmos));
    export_symbol(link, object_add_symbol(program, loader));
    export_alias(link, "__ENTRY__", entry);
    define_handler_symbols(link);
}

// ld65 defines no symbols for a segment that no object names.
static void export_segment_symbols(Link *link) {
    const Layout *layout = link->layout;
    bool *is_named = ARENA_ARRAY(link->arena, bool, layout->segments.count);
    FOR_EACH (unit, &link->program.units) {
        uint32_t index = find_segment(layout, unit->segment);
        if (index != NO_SEGMENT)
            is_named[index] = true;
    }
    for (uint32_t i = 0; i < layout->segments.count; i++) {
        const Segment *segment = &layout->segments.at[i];
        if (segment->define && (is_named[i] || is_standard_segment(segment->name)))
            for (int symbol = 0; symbol < SEGMENT_SYMBOL_COUNT; symbol++)
                export_symbol(link, segment->symbols[symbol]);
    }
}

static void find_bindings(Resolver *resolver) {
    const Link *link = resolver->link;
    resolver->bindings = ARENA_ARRAY(link->arena, SymbolId, link->program.symbols.count);
    resolver->needs_resolving = ARENA_ARRAY(link->arena, bool, link->program.symbols.count);
    for (SymbolId id = 1; id < link->program.symbols.count; id++) {
        const Symbol *symbol = &link->program.symbols.at[id];
        resolver->needs_resolving[id] = symbol->kind != SYMBOL_LABEL;
        resolver->bindings[id] = symbol->kind == SYMBOL_IMPORT ? find_import(link, symbol) : id;
    }
}

// A missing name is reported once for each file, where it is first used.
static void bind(Resolver *resolver, SymbolId *symbol, Location where) {
    if (*symbol && !resolver->bindings[*symbol]) {
        const Symbol *import = &resolver->link->program.symbols.at[*symbol];
        report_error(resolver->link->diagnostics, where.origin ? where : import->where,
                     "undefined symbol '%s'", import->name);
        explain_missing_name(resolver->link, import->name);
        resolver->bindings[*symbol] = *symbol;
    }
    *symbol = resolver->bindings[*symbol];
}

static void bind_unit(Resolver *resolver, UnitId id) {
    const bool *needs_resolving = resolver->needs_resolving;
    Unit *unit = &resolver->link->program.units.at[id];
    const Items items = unit->items;
    FOR_EACH (item, &items) {
        if (!needs_resolving[item->operand.symbol])
            continue;
        Operand operand = item->operand;
        bind(resolver, &operand.symbol, item->where);
        reform_operand(resolver->link, id, item, operand);
        if (needs_resolving[operand.symbol])
            VECTOR_PUSH(resolver->link->arena, &resolver->unfolded,
                        (Membership){id, unit_index_of(unit, item)});
    }
    bind(resolver, &unit->then, unit->where);
}

// By file: true if it refers only to its own labels, so that its items need no visit. That is not
// known of file 0, or of any file once modules have added code, as Inputs.used doesn't cover those.
static const bool *find_self_contained_files(const Resolver *resolver) {
    const Link *link = resolver->link;
    bool *is_contained = ARENA_ARRAY(link->arena, bool, link->program.files.count + 1);
    for (uint32_t file = 1; file < link->program.files.count; file++)
        is_contained[file] = !link->linkage;
    for (SymbolId id = 1; id < link->inputs->used.count; id++)
        if (link->inputs->used.at[id] & resolver->needs_resolving[id])
            is_contained[link->program.symbols.at[id].file] = false;
    return is_contained;
}

static void bind_references(Resolver *resolver) {
    Link *link = resolver->link;
    const bool *is_self_contained = find_self_contained_files(resolver);
    for (UnitId id = 1; id < link->program.units.count; id++)
        if (!is_self_contained[link->program.units.at[id].file])
            bind_unit(resolver, id);
    FOR_EACH (proc, &link->program.procs)
        bind(resolver, &proc->symbol, proc->where);
    FOR_EACH (parameter, &link->program.parameters) {
        bind(resolver, &parameter->low.address.symbol, parameter->where);
        bind(resolver, &parameter->high.address.symbol, parameter->where);
    }
    FOR_EACH (assertion, &link->program.assertions)
        bind(resolver, &assertion->condition.symbol, assertion->where);
    FOR_EACH (node, &link->program.expressions)
        if (node->op == EXPR_SYMBOL)
            bind(resolver, &node->left, NOWHERE);
    for (SymbolId id = 1; id < link->program.symbols.count; id++)
        if (link->program.symbols.at[id].flags & SYMBOL_FORCED) {
            VECTOR_PUSH(link->arena, &link->required, id);
            bind(resolver, &VECTOR_LAST(&link->required), NOWHERE);
        }
}

static bool is_absolute(const Link *link, SymbolId id) {
    if (link->program.symbols.at[id].flags & SYMBOL_ZEROPAGE)
        return false;
    Operand value = fold_operand(link, (Operand){.symbol = id});
    const Symbol *label = operand_label(link, value);
    return label ? !(label->flags & SYMBOL_ZEROPAGE) : !value.symbol && value.addend > UINT8_MAX;
}

// Only a warning, as the layout may yet put it there. If not, each use is a range error.
static void check_import_sizes(const Resolver *resolver) {
    const Link *link = resolver->link;
    const Symbol *symbols = link->program.symbols.at;
    for (SymbolId id = 1; id < link->inputs->used.count; id++) {
        SymbolId definition = resolver->bindings[id];
        if (symbols[id].kind != SYMBOL_IMPORT || !(symbols[id].flags & SYMBOL_ZEROPAGE) ||
            !link->inputs->used.at[id] || !is_absolute(link, definition))
            continue;
        report_warning(link->diagnostics, WARN_ADDRESS_SIZE, symbols[id].where,
                       "'%s' is imported as zero page, but it is absolute", symbols[id].name);
        report_note(link->diagnostics, symbols[definition].where,
                    "define it in zero page, or use .import");
    }
}

// Notes what a unit holds, for later passes. An item whose size is still open starts at the size
// that those expect: an open width is absolute, and a long branch is short.
static void survey_items(Resolver *resolver, UnitId id) {
    Link *link = resolver->link;
    Unit *unit = &link->program.units.at[id];

    for (uint32_t i = 0; i < unit->items.count; i++) {
        const Item *item = &unit->items.at[i];
        if (item_is_late(item) && item->kind != ITEM_ALIGN)
            resize_item(link, id, item, instruction_of(item)->size);
        link->units[id].has_formulas |= item_is_statement(item);
        resolver->has_open_widths |= item->kind == ITEM_OPEN_WIDTH;
        if (item->kind == ITEM_CYCLES || item->kind == ITEM_DELAY)
            link->units[id].has_timing = true;
        if (item->kind == ITEM_ORG || item->kind == ITEM_RELOC)
            VECTOR_PUSH(link->arena, &link->units[id].org_items, i);
    }
    update_offsets(link);
}

static void finish_unit(Resolver *resolver, UnitId id) {
    const Link *link = resolver->link;
    Unit *unit = &link->program.units.at[id];
    if (!unit_is_plain(unit))
        survey_items(resolver, id);
    if (unit_may_hold(unit, ITEM_ARGUMENT))
        settle_imported_widths(resolver->link, id);
    Operand then = fold_operand(link, (Operand){.symbol = unit->then});
    if (operand_label(link, then) && then.addend == 0)
        unit->then = then.symbol;
}

void resolve_symbols(Link *link) {
    SymbolId entry = link->test_driver ? link->test_driver : find_entry(link);
    // Where --entry names the program's own start-up code, the tests need that too.
    if (link->test_driver && link->options->entry && !link->options->target)
        VECTOR_PUSH(link->arena, &link->required, find_entry(link));
    if (has_start_up(link->options))
        define_target_symbols(link, entry);
    if (link->options->is_ld65)
        export_segment_symbols(link);
    FOR_EACH (id, &link->layout->weak_symbols)
        if (!find_export(link, link->program.symbols.at[*id].name))
            export_symbol(link, *id);

    Resolver resolver = {.link = link};
    note_declared_callees(link);
    find_bindings(&resolver);
    bind_references(&resolver);
    if (!link_has_failed(link))
        fold_expressions(link);
    if (link_has_failed(link))
        return;

    if (entry)
        set_entry(link, entry, fold_operand(link, (Operand){.symbol = entry}));
    check_import_sizes(&resolver);
    resolve_procs(link);
    FOR_EACH (use, &resolver.unfolded) {
        const Item *item = &link->program.units.at[use->group].items.at[use->member];
        reform_operand(link, use->group, item, fold_operand(link, item->operand));
    }
    for (UnitId id = 1; id < link->program.units.count; id++)
        finish_unit(&resolver, id);
    check_split_offsets(link);
    for (UnitId id = 1; id < link->program.units.count; id++)
        if (link->units[id].has_formulas)
            check_loop_indexes(link, id);
    FOR_EACH (assertion, &link->program.assertions)
        assertion->condition = fold_operand(link, assertion->condition);
    align_units_by_segment(link);
    FOR_EACH (window, &link->layout->windows) {
        window->has_latch = window->latch.symbol;
        window->has_table = window->table.symbol;
        Operand *used[] = {&window->select, &window->current, &window->latch, &window->table};
        for (size_t i = 0; i < COUNT_OF(used); i++)
            *used[i] = fold_operand(link, *used[i]);
    }
    if (resolver.has_open_widths)
        close_widths(link);
}
