// A module's code may be spread over several objects, and a client sees only its library file. Each
// of those is a part. This joins the parts into modules, numbers their exports, and checks that
// they agree.
#ifndef COMMON_MODULES_H
#define COMMON_MODULES_H

#include "common/diagnostics.h"
#include "common/names.h"
#include "common/object.h"

enum {
    MAX_MODULE_TEXT = 240, // an alias, a name or a copyright must fit an option of an o65 header
    MAX_MODULE_EXPORTS = 255,
    DEFAULT_MODULE_VERSION = 1,
    LOWEST_MODULE_ADDRESS = 0x200,
};

typedef struct {
    const char *name; // as .moduleprop takes it
    uint32_t least, most;
    uint32_t spec; // the flag of a Proc that it stands for, if any
} PropertyRule;

extern const PropertyRule PROPERTIES[PROPERTY_KIND_COUNT];
extern const char *const CALL_MODE_NAMES[CALL_MODE_COUNT];

// With an alias after it, the name of what .modname stands for.
#define ALIAS_LABEL "__modname_"

// The loader comes in four forms, each of which can do all that the one before can.
typedef enum {
    LOADER_NONE,
    LOADER_SMALL,
    LOADER_STREAMING,
    LOADER_FULL,
} LoaderForm;

typedef struct {
    const char *name;
    LoaderForm form; // the least that has it; none for a reader of files, which calls the loader
} LoaderCall;

enum {
    LOADER_CALL_COUNT = 18
};

extern const LoaderCall LOADER_CALLS[LOADER_CALL_COUNT];

enum {
    GAP_AFTER_LEVEL = 2 // between the loader's count of residents and their list
};

// The bytes that the loader keeps for each module that is resident.
static inline uint32_t resident_size(bool is_full) {
    return is_full ? 11 : 8;
}

// CALL_BY_DEFAULT if it names none.
CallMode call_mode_named(const char *name);

typedef uint32_t ModuleId;
enum {
    NO_MODULE = 0
};

typedef VECTOR(ModuleExport) ModuleExports;

typedef struct {
    const char *alias;
    Location where;
    Property properties[PROPERTY_KIND_COUNT]; // defaults where `part` is NO_PART
    ModuleExports exports;                    // the definitions if it has them, else declarations
    bool is_defined;                          // its code is at hand, not only its library file
} Module;

typedef struct {
    VECTOR(Module) all; // by ModuleId, in the order of their first parts
    NameTable aliases;  // each NameId is a ModuleId
    ModuleId *of_part;  // by PartId
} Modules;

// Reports parts that disagree. Exports are numbered file by file, in the order of `ranks`, or with
// NULL as the files were read.
Modules gather_modules(const Object *object, const uint64_t *ranks, Diagnostics *diagnostics);

// The export that on_load or on_unload names, or NULL.
const ModuleExport *export_named_by(const Object *object, const Module *module, PropertyKind kind);

// By an alias that need not end in NUL.
ModuleId find_module(const Modules *modules, const char *alias, size_t length);

// True if the name is the alias, a dot, and more.
bool is_member_name(const char *alias, const char *name);

// True if the address is known without linking: a number, or a label in a pinned unit.
bool fixed_address_of(const Object *object, Operand operand, uint32_t *address);

// True for one symbol, and for two labels of one item, as a label and its export may be.
bool symbols_coincide(const Object *object, SymbolId a, SymbolId b);

// The first parameter that a caller must store at an address which is not fixed, or NULL.
const Parameter *parameter_in_own_memory(const Object *object, const Proc *proc);
void report_own_memory(const Object *object, const ModuleExport *export, Location where,
                       Diagnostics *diagnostics);

static inline uint32_t module_value(const Module *module, PropertyKind kind) {
    return module->properties[kind].value;
}

static inline bool module_is_relocatable(const Module *module) {
    return module_value(module, PROPERTY_LOADABLE) && !module_value(module, PROPERTY_ADDRESS);
}

static inline const char *export_name(const Object *object, const ModuleExport *export) {
    return object->symbols.at[export->symbol].name;
}

#endif
