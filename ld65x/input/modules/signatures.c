#include "ld65x/input/modules/signatures.h"

#include "common/interface/reach.h"
#include "common/specs.h"

#include <string.h>

enum {
    IDENTITY_DIGITS = 3,
    IDENTITY_BASE = 85, // so that the digits' sum fits a byte
};

// FNV-1a. Files hold these hashes, so it can never change.
static const uint32_t EMPTY_HASH = 2166136261U;

static uint32_t hash_byte(uint32_t hash, uint32_t byte) {
    return (hash ^ (uint8_t)byte) * 16777619U;
}

static uint32_t hash_text(const char *text, size_t length) {
    uint32_t hash = EMPTY_HASH;
    for (size_t i = 0; i < length; i++)
        hash = hash_byte(hash, (uint8_t)text[i]);
    return hash;
}

static uint32_t hash_place(uint32_t hash, const Object *object, Place place) {
    uint32_t address;
    hash = hash_byte(hash, place.kind);
    if (place.kind != PLACE_MEMORY || !fixed_address_of(object, place.address, &address))
        return hash;
    return hash_byte(hash_byte(hash, address), address >> 8);
}

// Hashes all that a caller's code depends on. The place of a count is left out, as the caller
// always passes it in A.
static uint32_t hash_export(const Object *object, const ModuleExport *export) {
    const Proc *proc = &object->procs.at[export->proc];
    const char *name = export_name(object, export);
    uint32_t hash = hash_text(name, strlen(name) + 1);
    hash = hash_byte(hash, proc->preserves);
    hash = hash_byte(hash, proc->flags & PROC_HAS_RETURNS ? proc->returns : UINT8_MAX);
    hash = hash_byte(hash, proc_removes_arguments(object, proc));
    Parameters parameters = proc_parameters(object, proc);
    FOR_EACH (parameter, &parameters) {
        hash = hash_byte(hash, parameter->role);
        if (parameter->role != PARAMETER_COUNT)
            hash = hash_place(hash_place(hash, object, parameter->low), object, parameter->high);
    }
    return hash;
}

// The loader can test only "not less than". So the hash is written as three digits and a fourth
// byte that makes their sum 255: then if no byte is less than its counterpart, all are equal.
static void put_identity(uint8_t *terms, uint32_t hash) {
    terms[IDENTITY_DIGITS] = UINT8_MAX;
    for (int i = 0; i < IDENTITY_DIGITS; i++, hash /= IDENTITY_BASE) {
        terms[i] = (uint8_t)(hash % IDENTITY_BASE);
        terms[IDENTITY_DIGITS] -= terms[i];
    }
}

// The parameters are dealt to the lanes in turn. A lane has a digest of their types and 255 less
// that, so only equal ones pass. One with no type has `untyped` twice, which passes with any.
static void put_types(uint8_t *terms, const Object *object, const Proc *proc, uint8_t untyped) {
    uint8_t digests[TYPE_LANES] = {0};
    bool is_typed[TYPE_LANES] = {false};
    uint32_t count = 0;
    Parameters parameters = proc_parameters(object, proc);
    FOR_EACH (parameter, &parameters) {
        if (parameter->is_upper || parameter->role == PARAMETER_COUNT)
            continue;
        uint32_t lane = count++ % TYPE_LANES;
        NumberType plain = {.size = (uint8_t)parameter_width(parameter)};
        digests[lane] =
            (uint8_t)hash_byte(digests[lane], parameter->type ? parameter->type : type_code(plain));
        is_typed[lane] |= parameter->type != UNTYPED;
    }
    for (size_t lane = 0; lane < TYPE_LANES; lane++) {
        terms[2 * lane] = is_typed[lane] ? digests[lane] : untyped;
        terms[2 * lane + 1] = is_typed[lane] ? (uint8_t)~digests[lane] : untyped;
    }
}

// Writes a set's least member, and 255 less its greatest, so that a subset has no lesser bytes.
// Returns the number of members.
static uint32_t put_range(uint8_t *terms, const bool set[ZERO_PAGE_SIZE]) {
    uint32_t count = 0;
    terms[0] = terms[1] = UINT8_MAX;
    for (uint32_t member = 0; member < ZERO_PAGE_SIZE; member++) {
        if (set[member] && !count++)
            terms[0] = (uint8_t)member;
        if (set[member])
            terms[1] = (uint8_t)(UINT8_MAX - member);
    }
    return count;
}

static void put_uses(uint8_t *terms, const bool uses[ZERO_PAGE_SIZE]) {
    uint32_t count = put_range(terms, uses);
    terms[2] = count < UINT8_MAX ? (uint8_t)(UINT8_MAX - count) : 0;
}

static uint8_t hash_alias(const char *alias, size_t length) {
    return (uint8_t)(hash_text(alias, length) >> 24);
}

static void sign_definition(const Program *program, const char *alias, Way *way) {
    uint8_t *terms = way->signature.terms;
    Reach reach =
        follow_export(program, find_module(&program->modules, alias, strlen(alias)), &way->export);
    terms[TERM_RECURSIVE] =
        program->object->procs.at[way->export.proc].flags & PROC_RECURSIVE && !reach.obstacle;
    put_uses(terms + TERM_USES, reach.uses);
    put_types(terms + TERM_TYPES, program->object, &program->object->procs.at[way->export.proc],
              UINT8_MAX);
    bool depends[ZERO_PAGE_SIZE] = {false};
    FOR_EACH (other, &reach.depends)
        depends[hash_alias(*other, strlen(*other))] = true;
    put_range(terms + TERM_DEPENDS, depends);
}

// It does no harm if a module uses more of the zero page than was declared, in bytes that the
// layout doesn't give the program. A demand has room for only one range, so this widens `uses` to
// the longest range that holds all the declared bytes and no other byte of the program's.
static void allow_unowned_bytes(const Link *link, bool uses[ZERO_PAGE_SIZE]) {
    bool is_owned[ZERO_PAGE_SIZE] = {false};
    for (int32_t i = 0; i < (int32_t)link->layout->areas.count; i++) {
        const Area *area = &link->layout->areas.at[i];
        if (area_has_variables(link->layout, i, SEGMENT_ZERO_PAGE))
            for (uint32_t address = area->start.value;
                 address < area_end(area) && address < ZERO_PAGE_SIZE; address++)
                is_owned[address] = true;
    }
    uint32_t declared = 0, held = 0, first = 0;
    for (uint32_t address = 0; address < ZERO_PAGE_SIZE; address++)
        declared += uses[address];
    Extent best = {0};
    for (uint32_t address = 0; address < ZERO_PAGE_SIZE; address++) {
        held += uses[address];
        if (is_owned[address] && !uses[address]) {
            first = address + 1;
            held = 0;
        } else if (held == declared && address + 1 - first > best.end - best.start) {
            best = (Extent){first, address + 1};
        }
    }
    memset(uses + best.start, true, best.end - best.start);
}

Signature demand_of(const Link *link, const Way *way) {
    const Proc *proc = &link->program.procs.at[way->export.proc];
    Signature demand = way->signature;
    demand.terms[TERM_RECURSIVE] = (proc->flags & PROC_RECURSIVE) != 0;
    put_types(demand.terms + TERM_TYPES, &link->program, proc, 0);
    // An export of the main program is in no loadable module, and that program's link has seen what
    // it uses and calls.
    if (!module_value(module_at(link, way->module), PROPERTY_LOADABLE))
        return demand;
    bool uses[ZERO_PAGE_SIZE];
    for (uint32_t address = 0; address < ZERO_PAGE_SIZE; address++)
        uses[address] = proc_uses(proc, address);
    if (!link->linkage->written)
        allow_unowned_bytes(link, uses);
    put_uses(demand.terms + TERM_USES, uses);
    if (!link->linkage->written && !way->counts_on_depends)
        return demand;
    bool depends[ZERO_PAGE_SIZE] = {false};
    NameTable aliases = find_dependencies(link, way);
    for (NameId id = 1; id < aliases.names.count; id++)
        depends[hash_alias(aliases.names.at[id].text, aliases.names.at[id].length)] = true;
    put_range(demand.terms + TERM_DEPENDS, depends);
    return demand;
}

// A copy of the program without what library files say their exports use and depend on. A signature
// must agree with what lib65 found, and lib65 may not have had those files. Each module's own
// demands cover what is left out.
static Object without_declared_reach(const Link *link) {
    Object object = link->program;
    memset(&object.procs, 0, sizeof object.procs);
    memset(&object.parameters, 0, sizeof object.parameters);
    FOR_EACH (proc, &link->program.procs)
        VECTOR_PUSH(link->arena, &object.procs, *proc);
    FOR_EACH (parameter, &link->program.parameters)
        VECTOR_PUSH(link->arena, &object.parameters, *parameter);
    FOR_EACH (export, &object.exports) {
        Proc *proc = &object.procs.at[export->proc];
        if (!object.parts.at[export->part].is_library)
            continue;
        proc->depends = "";
        memset(proc->uses, 0, sizeof proc->uses);
    }
    return object;
}

void find_signatures(Link *link) {
    Linkage *linkage = link->linkage;
    if (linkage->ways.count == 1)
        return;
    Object object = without_declared_reach(link);
    Program program = join_program(&object, NULL, link->diagnostics);
    for (Way *way = linkage->ways.at + 1; way <= &VECTOR_LAST(&linkage->ways); way++) {
        const Module *module = module_at(link, way->module);
        put_identity(way->signature.terms + TERM_IDENTITY, hash_export(&object, &way->export));
        if (module->is_defined)
            sign_definition(&program, module->alias, way);
    }
}
