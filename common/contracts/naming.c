// Names a variable as its author would. A label is plain enough, but a byte of scratch has many
// names, and `temp = $00` looks just like `FALSE = 0`. So an instruction that touches the byte is
// asked first: its operand's label, or else a name on its line that has a fitting value.
#include "common/contracts/solver.h"
#include "common/excerpt.h"
#include "common/names.h"
#include "common/sort.h"

#include <ctype.h>

enum {
    DEEPEST_MACRO = 4,
    LONGEST_ARRAY = 0x100,
};

typedef struct {
    ItemNumber item;
    uint32_t routine;
} Use;

struct Namer {
    ContractSolver *solver;
    Indexes by_value;       // the symbols
    ItemNumber *first_uses; // by VariableId; 0 if none
    ItemNumber *own_uses;   // likewise, in `routine`
    uint32_t routine;
    NameTable words; // the last parts of the symbols' names
    Groups by_word;
    SourceCache *sources;
    VECTOR(Use) uses;     // of memory
    Groups accesses;      // by VariableId: indexes of those
    ItemNumber **nearest; // see nearest_uses
};

// A symbol plus a number, or without a symbol an address.
typedef struct {
    const Symbol *symbol;
    uint32_t offset;
} Designation;

static const char *last_part(const char *name) {
    const char *part = name;
    for (; *name; name++)
        part = *name == '.' || *name == ':' ? name + 1 : part;
    return part;
}

static uint64_t value_key(const void *file, uint32_t symbol) {
    return (uint32_t)((const LinkedFile *)file)->symbols.at[symbol].value;
}

static void note_uses(const Namer *namer, const FlowNode *node, ItemNumber *uses) {
    for (uint32_t i = 0; i < node->item_count; i++) {
        const ItemEffect *effect = &namer->solver->effects[node->item + i];
        VariableRange range = effect->written.end ? effect->written : effect->read;
        for (VariableId id = range.first; id < range.end; id++)
            if (!uses[id] || (namer->solver->effects[uses[id]].is_weak && !effect->is_weak))
                uses[id] = node->item + i;
    }
}

static void list_accesses(Namer *namer) {
    const ContractSolver *solver = namer->solver;
    uint32_t count = solver->contracts->variables.count;
    Memberships pairs = {0};
    FOR_EACH (node, &solver->flow->nodes)
        for (uint32_t i = 0; node->routine && i < node->item_count; i++) {
            const ItemEffect *effect = &solver->effects[node->item + i];
            VariableRange range = effect->written.end ? effect->written : effect->read;
            for (VariableId id = range.first; id < range.end; id++)
                VECTOR_PUSH(solver->arena, &pairs, (Membership){id, namer->uses.count});
            if (range.end)
                VECTOR_PUSH(solver->arena, &namer->uses, (Use){node->item + i, node->routine});
        }
    namer->accesses = groups_build(solver->arena, &pairs, count);
    namer->nearest = ARENA_ARRAY(solver->arena, ItemNumber *, 2 * (size_t)count);
}

static Namer *create_namer(ContractSolver *solver) {
    const LinkedFile *file = solver->file;
    Arena *arena = solver->arena;
    Namer *namer = ARENA_NEW(arena, Namer);
    uint32_t count = solver->contracts->variables.count;
    *namer = (Namer){solver, .first_uses = ARENA_ARRAY(arena, ItemNumber, count),
                     ARENA_ARRAY(arena, ItemNumber, count)};
    namer->sources = source_cache_create(arena);
    names_init(&namer->words, arena);
    Memberships words = {0};
    for (uint32_t i = 0; i < file->symbols.count; i++) {
        const char *word = last_part(file->symbols.at[i].name);
        VECTOR_PUSH(arena, &words,
                    (Membership){names_intern(&namer->words, word, strlen(word)), i});
        VECTOR_PUSH(arena, &namer->by_value, i);
    }
    namer->by_word = groups_build(arena, &words, file->symbols.count + 1);
    sort_by_key(arena, &namer->by_value, value_key, file);
    FOR_EACH (node, &solver->flow->nodes)
        if (node->routine)
            note_uses(namer, node, namer->first_uses);
    return namer;
}

static Namer *namer_for(ContractSolver *solver, uint32_t routine) {
    Namer *namer = solver->namer ? solver->namer : (solver->namer = create_namer(solver));
    if (namer->routine == routine)
        return namer;
    namer->routine = routine;
    memset(namer->own_uses, 0, solver->contracts->variables.count * sizeof *namer->own_uses);
    FOR_GROUP (id, &solver->routine_nodes, routine)
        note_uses(namer, flow_node(solver, *id), namer->own_uses);
    return namer;
}

// The label at the address or before it, in the unit.
static Designation find_label(const Namer *namer, UnitId unit, uint32_t address) {
    const LinkedFile *file = namer->solver->file;
    uint32_t i = 0;
    BISECT(i, namer->by_value.count, value_key(file, namer->by_value.at[i]) <= address);
    Designation name = {0};
    while (unit && i-- > 0) {
        const Symbol *symbol = &file->symbols.at[namer->by_value.at[i]];
        uint32_t offset = address - (uint32_t)symbol->value;
        if (offset > file->units.at[unit].size || (name.symbol && offset > name.offset))
            break;
        if (symbol->unit == unit && symbol->kind == SYMBOL_LABEL &&
            (!name.symbol || symbol->size >= name.symbol->size))
            name = (Designation){symbol, offset};
    }
    return name;
}

static const char *routine_name_at(const LinkedFile *file, ItemNumber item) {
    uint32_t after = first_routine_from(file, item + 1);
    return after ? file->routines.at[after - 1].name : "";
}

// The length of the symbol's scope and its dot, if that scope is the routine or lies around it.
static size_t shared_scope(const Symbol *symbol, const char *routine) {
    size_t length = (size_t)(last_part(symbol->name) - symbol->name);
    return length && strncmp(symbol->name, routine, length - 1) == 0 &&
                   (!routine[length - 1] || routine[length - 1] == '.')
               ? length
               : 0;
}

// Of the symbols that end in this word, the one that the routine may mean by it.
static Designation find_word(const Namer *namer, const char *word, size_t length, uint32_t address,
                             const char *routine) {
    Designation best = {0};
    size_t best_rate = 0;
    FOR_GROUP (index, &namer->by_word, names_find(&namer->words, word, length)) {
        const Symbol *symbol = &namer->solver->file->symbols.at[*index];
        uint32_t offset = address - (uint32_t)symbol->value;
        size_t rate = shared_scope(symbol, routine) + (last_part(symbol->name) == symbol->name);
        if (offset < LONGEST_ARRAY &&
            (!best.symbol || rate > best_rate || (rate == best_rate && offset < best.offset))) {
            best = (Designation){symbol, offset};
            best_rate = rate;
        }
    }
    return best;
}

static bool is_in_word(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '@' || c == '$';
}

// The first word of the item's line that fits, or of a line that invoked its macro.
static Designation find_written_name(const Namer *namer, ItemNumber item, uint32_t address) {
    const LinkedFile *file = namer->solver->file;
    const char *routine = routine_name_at(file, item);
    Location where = item_location(file, item);
    for (int depth = 0; where.origin && depth < DEEPEST_MACRO; depth++) {
        const Origin *origin = &file->origins.at[where.origin];
        const char *text = source_line(namer->sources, origin, location_line(where));
        for (const char *end; text && !strchr(";\r\n", *text); text = end + !!*end) {
            for (end = text; is_in_word(*end);)
                end++;
            bool is_index = end == text + 1 && strchr("xXyY", *text);
            Designation name = end == text || is_index || *end == ':'
                                   ? (Designation){0}
                                   : find_word(namer, text, (size_t)(end - text), address, routine);
            if (name.symbol)
                return name;
            if (strchr(";\r\n", *end))
                break;
        }
        where = origin->macro ? origin->parent : NOWHERE;
    }
    return (Designation){0};
}

// By routine: the access to the variable that is the fewest calls away, or 0. One search upwards
// from the accesses serves all routines.
static const ItemNumber *nearest_uses(Namer *namer, VariableId id, Access access) {
    const ContractSolver *solver = namer->solver;
    bool reads = access == ACCESS_READ;
    if (!namer->nearest)
        list_accesses(namer);
    ItemNumber **known = &namer->nearest[2 * (size_t)id + reads];
    if (*known)
        return *known;
    ItemNumber *uses = *known =
        ARENA_ARRAY(solver->arena, ItemNumber, solver->flow->routines.count);
    Indexes found = {0};
    FOR_GROUP (index, &namer->accesses, id) {
        const Use *use = &namer->uses.at[*index];
        const ItemEffect *effect = &solver->effects[use->item];
        if (uses[use->routine] ||
            !(reads ? effect_reads(effect, id) && set_has(solver->summaries[use->routine].reads, id)
                    : effect_writes(effect, id)))
            continue;
        uses[use->routine] = use->item;
        VECTOR_PUSH(solver->arena, &found, use->routine);
    }
    for (uint32_t i = 0; i < found.count; i++)
        FOR_GROUP (site, &solver->call_sites, found.at[i]) {
            uint32_t caller = flow_node(solver, *site)->routine;
            const Summary *summary = &solver->summaries[caller];
            if (uses[caller] || !set_has(reads ? summary->reads : summary->writes, id))
                continue;
            uses[caller] = uses[found.at[i]];
            VECTOR_PUSH(solver->arena, &found, caller);
        }
    VECTOR_RELEASE(solver->arena, &found);
    return uses;
}

// An instruction that the routine runs, and that touches the variable.
static ItemNumber find_use(Namer *namer, VariableId id) {
    const Contracts *contracts = namer->solver->contracts;
    const Contract *contract = &contracts->of_routines[namer->routine];
    if (namer->own_uses[id])
        return namer->own_uses[id];
    // Only scratch goes by many names, and so is worth a search.
    const Variable *variable = &contracts->variables.at[id];
    bool is_scratch = variable->unit
                          ? contracts->file->units.at[variable->unit].kind == UNIT_TEMPORARY
                          : variable->address < ZERO_PAGE_END;
    if (!namer->routine || !is_scratch)
        return namer->first_uses[id];
    Access access = set_has(contract->reads, id) ? ACCESS_READ : ACCESS_WRITE;
    ItemNumber use = nearest_uses(namer, id, access)[namer->routine];
    return use ? use : namer->first_uses[id];
}

static Designation find_name(Namer *namer, VariableId id) {
    const LinkedFile *file = namer->solver->file;
    const Variable *variable = &namer->solver->contracts->variables.at[id];
    ItemNumber use = find_use(namer, id), referent = file->referents.at[use];
    UnitId unit = referent == NO_ITEM ? NO_UNIT : locate_item(file, referent).unit;
    Designation label = find_label(namer, unit, variable->address);
    if (label.symbol && file->units.at[unit].kind == UNIT_TEMPORARY)
        return label;
    Designation name = find_written_name(namer, use, variable->address);
    if (name.symbol && (!label.symbol || name.offset <= label.offset))
        return name;
    name = label.symbol ? label : find_label(namer, variable->unit, variable->address);
    return name.symbol ? name : (Designation){NULL, variable->address};
}

// `size` bytes from the name on.
static const char *spell(const Namer *namer, Designation name, uint32_t size, bool is_whole) {
    Arena *arena = namer->solver->arena;
    if (!name.symbol) {
        int digits = name.offset + size > LONGEST_ARRAY ? 4 : 2;
        return size == 1 ? arena_format(arena, "$%0*X", digits, name.offset)
                         : arena_format(arena, "$%0*X-$%0*X", digits, name.offset, digits,
                                        name.offset + size - 1);
    }
    const LinkedFile *file = namer->solver->file;
    uint32_t row = file->flow.routines.at[namer->routine].row;
    const char *text = name.symbol->name;
    text += row == NO_OWNER ? 0 : shared_scope(name.symbol, file->routines.at[row].name);
    if (!name.offset && (size == 1 || is_whole))
        return text;
    if (size == 1)
        return arena_format(arena, "%s+%u", text, name.offset);
    return arena_format(arena, "%s+%u..%u", text, name.offset, name.offset + size - 1);
}

static const char *const REGISTER_NAMES[FIRST_IN_MEMORY] = {"A", "X", "Y", "C", "Z", "N", "V", "D"};

const char *variable_name(const Contracts *contracts, VariableId id, uint32_t routine) {
    if (id < FIRST_IN_MEMORY)
        return REGISTER_NAMES[id];
    Namer *namer = namer_for(contracts->solver, routine);
    return spell(namer, find_name(namer, id), 1, false);
}

Strings variable_names(const Contracts *contracts, VariableSet set, uint32_t routine,
                       uint32_t most) {
    Namer *namer = namer_for(contracts->solver, routine);
    const Variable *variables = contracts->variables.at;
    Strings names = {0};
    for (VariableId id = next_in_set(contracts, set, 0), next; id != NO_VARIABLE; id = next) {
        next = next_in_set(contracts, set, id + 1);
        if (names.count == most) {
            VECTOR_PUSH(contracts->solver->arena, &names, "...");
            break;
        }
        if (id < FIRST_IN_MEMORY) {
            VECTOR_PUSH(contracts->solver->arena, &names, REGISTER_NAMES[id]);
            continue;
        }
        Designation name = find_name(namer, id);
        uint32_t size = variables[id].size;
        while (next != NO_VARIABLE && variables[next].address == variables[id].address + size &&
               find_name(namer, next).symbol == name.symbol) {
            size += variables[next].size;
            next = next_in_set(contracts, set, next + 1);
        }
        VECTOR_PUSH(contracts->solver->arena, &names,
                    spell(namer, name, size, name.symbol && size >= name.symbol->size));
    }
    return names;
}
