// The address of a module that is loaded at run time is not known at link time. So far each call to
// it has gone to a *slot*, a jmp that stands in for the export. Here each call gets its final form:
// it keeps its slot, goes to the module's fixed address, or becomes a stub that the loader patches.
// No call changes its size, so what the analysis found still holds.
//
// The first half of this file writes the lists that tell the loader what to patch, which
// chain65-module(5) describes. The second half binds the calls.
#include "ld65x/analysis/modules/modules.h"
#include "ld65x/analysis/analysis.h"
#include "ld65x/generate/generate.h"
#include "ld65x/input/modules/signatures.h"
#include "ld65x/program/editor.h"
#include "ld65x/program/linkage.h"

#include <string.h>

// A jsr or jmp that the loader points at an export.
typedef struct {
    Operand address;
    uint8_t opcode;
    const Way *way;
    SymbolId fixed_target; // if it always leads there, and not to the export
} BoundSite;

typedef VECTOR(BoundSite) BoundSites;

enum {
    OPCODE_STUB = 0xfc,
    OPCODE_BIT = 0x2c,
    IRQ_MASK = 0x04,

    // Of a module, in the site that ends its list.
    DISCARDABLE = 0x80,
    GOES_ON = 0x01,

    SITE_SIZE = 7,
    RECORD_HEAD = 5, // before the alias

    CHECK_SITE = 0x80,     // plus the length of the demand, which the loader indexes by it
    HAS_SIGNATURES = 0xff, // the last byte of the site that ends a module's list
};

// A record of what the sites need. In a program, it also says where they lead while that is
// missing.
typedef struct {
    ModuleId module; // NO_MODULE is the need that nothing meets
    SymbolId unbound;
    SymbolId label;
    uint32_t count; // of the exports that it must have
} Need;

typedef struct {
    Signature signature;
    uint32_t length;
    SymbolId label;
} ListedDemand;

typedef struct {
    Link *link;
    const Unit *unit;
    VECTOR(Need) needs;
    VECTOR(ListedDemand) demands;
} Lister;

static void put(const Lister *lister, Operand value, uint32_t size) {
    append_item(
        lister->link, lister->link->linkage->lists,
        (Item){.operand = value, .size = size, .kind = ITEM_VALUE, .flags = ITEM_GENERATED});
}

static void put_number(const Lister *lister, uint32_t number, uint32_t size) {
    put(lister, (Operand){.addend = (int32_t)number}, size);
}

static void put_zeros(const Lister *lister, uint32_t count) {
    while (count--)
        put_number(lister, 0, 1);
}

static SymbolId new_label(const Lister *lister) {
    return add_label(lister->link, lister->link->linkage->lists, 0);
}

static void put_label(const Lister *lister, SymbolId label) {
    lister->link->program.symbols.at[label].item = lister->unit->items.count;
}

static void put_record(const Lister *lister, const Module *module, Operand table,
                       uint32_t exports) {
    put(lister, table, 2);
    put_number(lister, module_value(module, PROPERTY_VERSION), 2);
    put_number(lister, exports, 1);
    for (size_t i = 0; i <= strlen(module->alias); i++)
        put_number(lister, (uint8_t)module->alias[i], 1);
}

static void put_terms(const Lister *lister, const Signature *signature, uint32_t length) {
    for (uint32_t i = 0; i < length; i++)
        put_number(lister, signature->terms[i], 1);
}

static void put_own_record(const Lister *lister, ModuleId id) {
    const Linkage *linkage = lister->link->linkage;
    const Module *module = module_at(lister->link, id);
    put_record(lister, module, (Operand){.symbol = linkage->linked.at[id].table_label},
               module->exports.count);
    FOR_EACH (way, &linkage->ways)
        if (way->module == id)
            put_terms(lister, &way->signature, SIGNATURE_SIZE);
}

static Need *find_need(Lister *lister, ModuleId module, SymbolId unbound) {
    FOR_EACH (need, &lister->needs)
        if (need->module == module && need->unbound == unbound)
            return need;
    VECTOR_PUSH(lister->link->arena, &lister->needs, (Need){module, unbound, new_label(lister), 0});
    return &VECTOR_LAST(&lister->needs);
}

static void put_site(Lister *lister, BoundSite site, uint32_t offset) {
    const Way *way = site.way;
    Need *need = site.fixed_target ? find_need(lister, NO_MODULE, site.fixed_target)
                                   : find_need(lister, way->module, way->unbound);
    if (need->count <= way->number)
        need->count = way->number + 1;
    put_number(lister, site.opcode, 1);
    put(lister, site.address, 2);
    put(lister, (Operand){.symbol = need->label}, 2);
    put_number(lister, offset & UINT16_MAX, 2);
}

// Has the loader check the signature of an export. A term of 0 demands nothing, so those at the end
// are left out.
static void put_check(Lister *lister, const Way *way) {
    ListedDemand demand = {demand_of(lister->link, way), SIGNATURE_SIZE, new_label(lister)};
    while (!demand.signature.terms[demand.length - 1])
        demand.length--;
    VECTOR_PUSH(lister->link->arena, &lister->demands, demand);
    uint32_t signatures =
        RECORD_HEAD + (uint32_t)strlen(module_at(lister->link, way->module)->alias) + 1;
    int32_t bias = -(CHECK_SITE + 1);
    put_site(lister,
             (BoundSite){{demand.label, bias, PART_WHOLE},
                         (uint8_t)(CHECK_SITE + demand.length),
                         way,
                         NO_SYMBOL},
             signatures + SIGNATURE_SIZE * way->number + (uint32_t)bias);
}

static void put_needs(const Lister *lister) {
    const Linkage *linkage = lister->link->linkage;
    FOR_EACH (need, &lister->needs) {
        const Module *module = module_at(lister->link, need->module);
        bool is_fixed = linkage->linked.at[need->module].mode == CALL_FIXED;
        if (need->unbound)
            put(lister, (Operand){.symbol = need->unbound}, 2);
        put_label(lister, need->label);
        put_record(
            lister, module,
            (Operand){.addend = is_fixed ? (int32_t)module_value(module, PROPERTY_ADDRESS) : 0},
            need->count);
    }
    FOR_EACH (demand, &lister->demands) {
        put_label(lister, demand->label);
        put_terms(lister, &demand->signature, demand->length);
    }
}

// Writes a record for each module of the program that has exports, and returns their labels.
static Indexes put_program_records(const Lister *lister) {
    const Linkage *linkage = lister->link->linkage;
    Indexes labels = {0};
    for (ModuleId id = 1; id < linkage->linked.count; id++) {
        if (!module_at(lister->link, id)->is_defined || !module_at(lister->link, id)->exports.count)
            continue;
        VECTOR_PUSH(lister->link->arena, &labels, new_label(lister));
        put_label(lister, VECTOR_LAST(&labels));
        put_own_record(lister, id);
    }
    return labels;
}

// The loader's first state: the bounds of free memory, unless its code has them, and the modules
// that are resident because they are part of the program.
static void put_first_state(const Lister *lister, const Indexes *records) {
    Link *link = lister->link;
    uint32_t start = lister->unit->size, size = resident_size(link->linkage->has_full_loader);
    if (records->count >= MAX_RESIDENTS)
        report_error(
            link->diagnostics, NOWHERE,
            "the loader has room for %d modules, and %u that have exports are in the program",
            MAX_RESIDENTS, records->count);
    put_label(lister, link->linkage->state_label);
    for (int i = 0; i < INIT_ARGUMENTS && !link->linkage->has_preset_loader; i++)
        put(lister, (Operand){.symbol = link->linkage->given[i]}, 2);
    put_number(lister, size * records->count, 1);
    FOR_EACH (record, records) {
        if (record == records->at)
            put_zeros(lister, GAP_AFTER_LEVEL);
        put_number(lister, HAS_SIGNATURES, 1);
        put(lister, (Operand){.symbol = *record}, 2);
        put_zeros(lister, size - 3);
    }
    link->program.symbols.at[link->linkage->state_size].value =
        (int32_t)(lister->unit->size - start);
}

// The site that ends a module's list says what the loader must know of the module itself.
static void put_traits(const Lister *lister, const bool *is_called) {
    const Link *link = lister->link;
    const Module *module = module_at(link, link->linkage->written);
    put_zeros(lister, 1);
    for (PropertyKind kind = PROPERTY_ON_LOAD; kind <= PROPERTY_ON_UNLOAD; kind++) {
        const ModuleExport *export = export_named_by(&link->program, module, kind);
        put(lister, (Operand){.symbol = export ? export->symbol : NO_SYMBOL}, 2);
    }
    bool goes_on = true;
    FOR_EACH (way, &link->linkage->ways)
        if (is_called[way - link->linkage->ways.at])
            goes_on &= !proc_removes_arguments(&link->program,
                                               &link->program.procs.at[way->export.proc]) ||
                       !module_value(module_at(link, way->module), PROPERTY_LOADABLE);
    put_number(lister,
               (module_value(module, PROPERTY_DISCARDABLE) ? DISCARDABLE : 0) |
                   (goes_on ? GOES_ON : 0),
               1);
    put_number(lister, HAS_SIGNATURES, 1);
}

static void put_unbound_ways(const Lister *lister) {
    const Linkage *linkage = lister->link->linkage;
    put_label(lister, linkage->unbound_ways_label);
    for (size_t i = 0; i < (linkage->demand ? UNBOUND_WAY_COUNT : FIRST_FETCHING_WAY); i++)
        put(lister, (Operand){.symbol = linkage->unbound_ways[i]}, 2);
}

// `is_called` is by way. The checks of signatures come first, so that a module which fails one has
// had no call bound to it.
static void write_lists(Link *link, const BoundSites *sites, const bool *is_called) {
    const Linkage *linkage = link->linkage;
    Lister lister = {link, .unit = &link->program.units.at[linkage->lists]};
    clear_items(link, linkage->lists);
    FOR_EACH (way, &linkage->ways)
        if (is_called[way - linkage->ways.at])
            put_check(&lister, way);
    FOR_EACH (site, sites)
        put_site(&lister, *site, JMP_SIZE * site->way->number);
    if (linkage->written) {
        put_traits(&lister, is_called);
        put_own_record(&lister, linkage->written);
        put_needs(&lister);
    } else {
        put_zeros(&lister, 1);
        put_needs(&lister);
        Indexes records = put_program_records(&lister);
        put_first_state(&lister, &records);
        if (linkage->has_full_loader)
            put_unbound_ways(&lister);
    }
}

typedef struct {
    Link *link;
    const Graph *graph;
    bool *depends;   // by client, then by module
    bool *uses_slot; // by way
    bool *is_called; // by way, of modules that are apart
    BoundSites sites;
    Start start;
} Binder;

static bool *dependencies_of(const Binder *binder, UnitId unit) {
    return binder->depends +
           (size_t)client_of(binder->link, unit) * binder->link->linkage->linked.count;
}

// True if an interrupt handler may run the node while the loader patches it. That cannot happen in
// a module, whose calls are bound before anything can reach them.
static bool may_meet_interrupt(const Binder *binder, NodeId node) {
    const Routine *routine = routine_of(binder->graph, node);
    return !binder->link->linkage->written &&
           (has_several_contexts(routine) || routine->arrivals[0].context > MAIN_CONTEXT ||
            routine->masking_handler);
}

// True for a plain jsr that the loader can safely rewrite. Any other call needs a slot, as does one
// that may run in an interrupt, or before the loader has started, or that may fetch its module.
static bool can_be_patched(const Binder *binder, const Reference *reference) {
    const Link *link = binder->link;
    const Unit *unit = &link->program.units.at[reference->unit];
    const Item *item = &unit->items.at[reference->item];
    NodeId node = block_of(&binder->graph->blocks, reference->unit, reference->item);
    return !link->linkage->demand && item->kind == ITEM_INSTRUCTION &&
           (uint8_t)item->instruction == OPCODE_JSR &&
           operands_are_equal(item->operand, (Operand){.symbol = reference->way->label}) &&
           !item_is_patched(binder->graph, node, item) &&
           !link->units[reference->unit].org_items.count &&
           !(link->linkage->written && strcmp(unit->segment, "DATA") == 0) &&
           !may_meet_interrupt(binder, node) && !binder->start.before[node];
}

// Until it is bound, a dynamic call holds $FC and the numbers of the module and the export.
static void make_stub(Binder *binder, const Reference *reference) {
    Link *link = binder->link;
    const bool *depends = dependencies_of(binder, reference->unit);
    uint32_t index = 0;
    for (ModuleId id = 1; id < reference->way->module; id++)
        index += depends[id];
    const Item *call = &link->program.units.at[reference->unit].items.at[reference->item];
    Item stub = *call;
    stub.kind = ITEM_VALUE;
    stub.instruction = 0;
    stub.flags |= ITEM_UNBOUND_CALL;
    stub.operand =
        (Operand){.addend = (int32_t)(OPCODE_STUB | index << 8 | reference->way->number << 16)};
    reform_item(link, reference->unit, call, stub);
    SymbolId label = add_label(link, reference->unit, reference->item);
    VECTOR_PUSH(link->arena, &binder->sites,
                (BoundSite){{.symbol = label}, OPCODE_JSR, reference->way, NO_SYMBOL});
}

static void bind_references(Binder *binder) {
    Linkage *linkage = binder->link->linkage;
    FOR_EACH (reference, &linkage->references)
        dependencies_of(binder, reference->unit)[reference->way->module] |=
            reference->way->slot != NO_UNIT;
    FOR_EACH (reference, &linkage->references) {
        if (!link_has_failed(binder->link))
            check_patchable(binder->link, reference);
        if (reference->mode == CALL_DYNAMIC && !can_be_patched(binder, reference))
            reference->mode = CALL_TABLE;
        if (reference->mode == CALL_DYNAMIC)
            make_stub(binder, reference);
        binder->uses_slot[reference->way - linkage->ways.at] |= reference->mode == CALL_TABLE;
    }
}

static void add_site(Binder *binder, const Way *way, uint32_t jump, uint8_t opcode,
                     SymbolId fixed_target) {
    Operand address = {way->label, (int32_t)(JMP_SIZE * jump), PART_WHOLE};
    VECTOR_PUSH(binder->link->arena, &binder->sites,
                (BoundSite){address, opcode, way, fixed_target});
}

// A slot may get a second jmp, which leads to the check. An interrupt falls into that while the
// small loader is changing the first, and a call returns to it if its module cannot be fetched. For
// the full loader, a slot that an interrupt may use begins with one more instruction: a `bit` of
// which modload.init makes a call to finish any patch.
static void keep_slot(Binder *binder, const Way *way) {
    Link *link = binder->link;
    const Linkage *linkage = link->linkage;
    const Unit *unit = &link->program.units.at[way->slot];
    bool is_loaded = strcmp(unit->segment, "BSS") != 0;
    bool is_shared = may_meet_interrupt(binder, node_of_label(binder->graph, way->label));
    bool settles = is_shared && linkage->has_full_loader && link->units[linkage->lists].kept;
    Item jump = VECTOR_LAST(&unit->items);
    if (!is_loaded)
        jump = (Item){.where = jump.where, .size = JMP_SIZE, .kind = ITEM_RESERVE};
    Item first = jump;
    if (settles && is_loaded) {
        first.instruction = OPCODE_BIT;
        first.operand = (Operand){.symbol = linkage->settle};
    }
    if (settles || !is_loaded)
        reform_item(link, way->slot, &VECTOR_LAST(&unit->items), first);
    if (settles) {
        append_item(link, way->slot, jump);
        add_site(binder, way, 0, OPCODE_JSR, linkage->settle);
    }
    if (linkage->demand || (is_shared && !settles)) {
        append_item(link, way->slot, jump);
        if (!is_loaded)
            add_site(binder, way, settles + 1U, OPCODE_JMP, way->unbound);
    }
    add_site(binder, way, settles, OPCODE_JMP, NO_SYMBOL);
}

static void drop_slot(Binder *binder, const Way *way) {
    Link *link = binder->link;
    link->units[way->slot].kept = false;
    link->units[way->slot].unlisted = true;
    if (link->linkage->linked.at[way->module].mode != CALL_FIXED)
        return;
    Symbol *label = &link->program.symbols.at[way->label];
    label->kind = SYMBOL_CONSTANT;
    label->unit = NO_UNIT;
    label->value = (int32_t)(module_value(module_at(link, way->module), PROPERTY_ADDRESS) +
                             JMP_SIZE * way->number);
}

static void settle_slots(Binder *binder) {
    const Linkage *linkage = binder->link->linkage;
    FOR_EACH (way, &linkage->ways) {
        bool is_called = way->slot && binder->link->units[way->slot].kept;
        binder->is_called[way - linkage->ways.at] = is_called;
        if (is_called && may_meet_interrupt(binder, node_of_label(binder->graph, way->label))) {
            way->counts_on_depends = true;
            if (linkage->handler_flag)
                binder->link->program.symbols.at[linkage->handler_flag].value = IRQ_MASK;
        }
        if (binder->uses_slot[way - linkage->ways.at])
            keep_slot(binder, way);
        else if (binder->link->units[way->slot].kept)
            drop_slot(binder, way);
    }
}

// A slot that is loaded with the program leads to the check by itself.
static void check_armed(const Link *link) {
    FOR_EACH (reference, &link->linkage->references) {
        const Way *way = reference->way;
        if (reference->mode == CALL_FIXED ||
            (reference->mode == CALL_TABLE &&
             !unit_only_reserves(&link->program.units.at[way->slot])))
            continue;
        report_fault(link->diagnostics, WARN_NO_LOADER,
                     link->program.units.at[reference->unit].items.at[reference->item].where,
                     "this call to '%s' can neither work nor fail its check without the loader",
                     export_name(&link->program, &way->export));
        report_note(link->diagnostics, NOWHERE, "write .modload, and call modload.init first");
        return;
    }
}

void bind_modules(Link *link) {
    Linkage *linkage = link->linkage;
    check_module_contexts(link);
    find_calls_that_must_not_come_back(link);
    size_t pair_count = (size_t)linkage->linked.count * linkage->linked.count;
    Binder binder = {link, analyzed_graph(link), ARENA_ARRAY(link->arena, bool, pair_count),
                     .uses_slot = ARENA_ARRAY(link->arena, bool, linkage->ways.count),
                     .is_called = ARENA_ARRAY(link->arena, bool, linkage->ways.count)};
    binder.start = follow_start(link);
    check_start(link, binder.start);
    linkage->references = list_references(link);
    bind_references(&binder);
    settle_slots(&binder);
    if (link->units[linkage->lists].kept)
        write_lists(link, &binder.sites, binder.is_called);
    else
        check_armed(link);
}
