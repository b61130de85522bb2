// A module is linked by itself and loaded at run time, so its callers cannot know its addresses. If
// only its library file is in this link, the module is said to be apart.
//
// Each export is a way into its module. For a module that is here, that is the entry of a proc. For
// one that is apart it is a slot: a proc of one jmp, with the export's specs. The analysis takes
// the slot for the export, and the loader points it there. It is dropped if in the end no call goes
// through it. The lists are what the loader reads: the sites to bind, what they need, and what is
// offered.
#ifndef LD65X_PROGRAM_LINKAGE_H
#define LD65X_PROGRAM_LINKAGE_H

#include "common/modules.h"
#include "common/specs.h"
#include "ld65x/program/layout.h"
#include "ld65x/program/relocations.h"
#include "ld65x/program/values.h"

enum {
    RELOCATABLE_BASE = 0x1000, // where such a module is linked
    MAX_MODULES = 255,
    MAX_RESIDENTS = 16,
    INIT_ARGUMENTS = 4, // the bounds of the memory and the zero page for modules
};

// What an export promises, or a client demands of it. chain65-module(5) describes the bytes.
enum {
    TERM_IDENTITY = 0,
    TERM_RECURSIVE = 4,
    TERM_USES = 5,
    TERM_DEPENDS = 8,
    TERM_TYPES = 10,
    TYPE_LANES = 3, // of two bytes each
    SIGNATURE_SIZE = TERM_TYPES + 2 * TYPE_LANES,
};

typedef struct {
    uint8_t terms[SIGNATURE_SIZE];
} Signature;

typedef struct {
    CallMode mode;
    UnitId table; // of jumps to its exports; only a module that is here has one
    SymbolId table_label;
} LinkedModule;

typedef struct {
    ModuleId module;
    uint32_t number;
    ModuleExport export;
    SymbolId label;
    UnitId slot;
    uint32_t previous;      // way into the same unit
    SymbolId unbound;       // where its slot leads while the module is not loaded
    Signature signature;    // of a module that is apart, only the identity
    bool counts_on_depends; // the analysis would be wrong if it called more than it declares
} Way;

// An item that names an export from outside its module.
typedef struct {
    UnitId unit;
    uint32_t item;
    const Way *way;
    CallMode mode;
} Reference;

typedef VECTOR(Reference) References;

// The procs that the program passes to the loader, which names them by a label in a .calls.
typedef struct {
    SymbolId label;
    VECTOR(Operand) seen;
    bool has_unseen;
} PassedProcs;

// Where the full loader may point a call whose module is absent, as Unbound in rebind.inc.
enum {
    FIRST_FETCHING_WAY = 2,
    UNBOUND_WAY_COUNT = 7,
};

struct Linkage {
    bool is_checked; // by check_module_use, which the flow graph has to wait for
    // set_up_modules
    Modules modules;
    VECTOR(LinkedModule) linked; // by ModuleId
    VECTOR(Way) ways;            // module by module, after a blank one
    ModuleId written;            // by --module
    SymbolId unbound;            // the label of UNBOUND_CALL, if that is linked
    UnitId lists;                // if a module is written, or the loader is linked
    bool has_full_loader, has_preset_loader;
    SymbolId state_label, unbound_ways_label, module_label;
    SymbolId first_page, end_page, state_size, handler_flag;
    SymbolId given[INIT_ARGUMENTS];                   // what modload.init () stands for
    SymbolId unbound_ways[UNBOUND_WAY_COUNT], settle; // labels in the full loader

    // check_module_use
    PassedProcs streams, fetchers; // to modload.read or add_stream, and to modload.on_demand
    SymbolId demand;               // where the loader fetches a module that is called, if it does

    // bind_modules
    References references;
    uint32_t alignment; // of the module that is written

    // list_relocations
    uint32_t bounds[BASE_ZERO_PAGE + 1]; // where text, data and BSS begin, then where BSS ends
    Relocations relocations;             // by address
};

static inline const Module *module_at(const Link *link, ModuleId id) {
    return &link->linkage->modules.all.at[id];
}

// In a module that is being written, all code counts as its own.
static inline ModuleId client_of(const Link *link, UnitId id) {
    const Linkage *linkage = link->linkage;
    return linkage->written ? linkage->written
                            : linkage->modules.of_part[link->program.units.at[id].part];
}

static inline CallMode mode_for_clients(const Module *module) {
    if (module_value(module, PROPERTY_LINK))
        return module_value(module, PROPERTY_LINK);
    return module_value(module, PROPERTY_ADDRESS) ? CALL_FIXED : CALL_TABLE;
}

static inline Item jump_item(Operand target, Location where) {
    return (Item){.operand = target,
                  .where = where,
                  .size = JMP_SIZE,
                  .instruction = OPCODE_JMP,
                  .kind = ITEM_INSTRUCTION,
                  .flags = ITEM_GENERATED};
}

static inline bool proc_removes_arguments(const Object *program, const Proc *proc) {
    return proc->flags & PROC_CLEANSTACK && has_stack_arguments(program, proc);
}

// The aliases of the modules that a call to the way may lead on to, some of which may have no
// library file here.
NameTable find_dependencies(const Link *link, const Way *way);

// The same by ModuleId. One that has no library file here may lead to any.
const bool *modules_reached_by(const Link *link, Arena *arena, const Way *way);

ModuleId module_named(const Link *link, const char *alias); // or NO_MODULE

// The label of one of the loader's calls if that is kept, or NULL.
const Symbol *kept_loader_call(const Link *link, const char *name);

#endif
