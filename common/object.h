// The object model. as65 builds one for a source file; ld65x reads all of its inputs into one.
//
// A unit is what the linker places or drops: a list of items. A label names an item, so it
// stays right however the sizes of the items before it turn out.
#ifndef COMMON_OBJECT_H
#define COMMON_OBJECT_H

#include "common/charsets.h"
#include "common/cpu.h"
#include "common/debug.h"
#include "common/declarations.h"
#include "common/item.h"

// Element 0 of each table is a blank, so that a zeroed id means "none".
typedef uint32_t UnitId;
typedef uint32_t ExpressionId;
typedef uint32_t PartId;
enum {
    NO_UNIT = 0,
    NO_EXPRESSION = 0,
    NO_PROC = 0,
    NO_PART = 0,
};

enum {
    MAX_UNIT_SIZE = 16 << 20,
    MAX_UNITS_PER_OBJECT = 30000,
    MAX_ALIGNMENT = 0x10000,
};

typedef enum {
    UNIT_SEGMENT, // a stretch of loose code and data: always kept, never reordered
    UNIT_PROC,
    UNIT_SECTION,
    UNIT_TEMPORARY,
    UNIT_KIND_COUNT,
} UnitKind;

typedef uint32_t UnitFlags;
enum {
    UNIT_ZEROPAGE = 1,
    UNIT_ROOT = 2,
    UNIT_PINNED = 4,
    UNIT_SEGMENT_NAMED = 8, // the source said `in`
    UNIT_CA65 = 16,         // loose code in ca65 syntax
    UNIT_DECODED = 32,      // ld65x's own: from cc65's object, and turned into instructions by -O
    // A linked file stores these in one word with PLACEMENT_UNREACHED and PLACEMENT_OPAQUE, which
    // are 64 and 128.
    UNIT_TEST = 256, // a proc whose name is TEST_PREFIX, the test's own name, and a closing quote
    UNIT_SCRATCH = 512,    // ld65x's own: a pinned temporary that is a scratch byte of old code
    UNIT_FAR = 1024,       // a section that may lie in any bank, and is read inside a .with
    UNIT_PACKED = 2048,    // a section that is stored in the format of ZX0
    UNIT_TRANSIENT = 4096, // a section that lasts for one phase
    UNIT_THUNK = 8192,     // ld65x's own: code that takes a call to another bank
    UNIT_FROM_C = 16384,   // a function, a variable or a temporary of cc65x; no assembly wrote it
    UNIT_CONSTANT = 32768, // such a variable that nothing writes
    UNIT_NUMBERS = 65536,  // a variable of C, static or local, whose type has no pointer
    UNIT_LONG_ADDRESSES = 131072, // its segment is `far` to the 65816
};

#define UNPACK "unpack" // the proc that reads a packed section; it needs no .import

// What a packed section may hold, and what it cannot also be.
#define PACKED_KINDS (KIND_BIT(ITEM_BYTES) | KIND_BIT(ITEM_VALUE) | KIND_BIT(ITEM_RESERVE))
#define UNIT_NOT_PACKED ((UnitFlags)(UNIT_ZEROPAGE | UNIT_TRANSIENT))

#define TEST_PREFIX "test \""
#define TEST_DRIVER "__tests" // the entry of a program that is linked with --test

// Those that an object may hold.
#define UNIT_OBJECT_FLAGS                                                                          \
    ((UnitFlags)(UNIT_ZEROPAGE | UNIT_ROOT | UNIT_PINNED | UNIT_SEGMENT_NAMED | UNIT_CA65 |        \
                 UNIT_TEST | UNIT_FAR | UNIT_PACKED | UNIT_TRANSIENT | UNIT_FROM_C |               \
                 UNIT_CONSTANT | UNIT_NUMBERS | UNIT_LONG_ADDRESSES))

typedef struct {
    const char *name;    // qualified; a section's first label; a loose stretch's segment
    const char *segment; // with the defaults applied
    Location where;
    Items items;
    Bytes bytes;      // what its ITEM_BYTES items hold
    ItemKinds kinds;  // at least those of its items; most searches end here
    uint32_t size;    // the sum of the items' sizes
    uint32_t address; // if UNIT_PINNED
    uint32_t align;   // 1 for none
    uint32_t within;  // 0 for none
    SymbolId then;    // the proc that it falls into
    ProcId owner;     // the proc that it is, or that it was declared in
    PartId part;      // of the module that it is in
    uint32_t file;    // index into Object.files
    UnitFlags flags;
    uint8_t kind; // UnitKind
} Unit;

typedef enum {
    SYMBOL_IMPORT,
    SYMBOL_LABEL,
    SYMBOL_CONSTANT,
    SYMBOL_EXPRESSION,
    SYMBOL_STACK, // a stack parameter's name; ld65x gives it its value
} SymbolKind;

enum {
    SYMBOL_EXPORTED = 1,
    SYMBOL_ZEROPAGE = 2,
    SYMBOL_FORCED = 4,       // an import that must be resolved although nothing uses it
    SYMBOL_STRUCTURAL = 8,   // ld65x's own: a label of .when or a loop, which counts as named
    SYMBOL_NEGATIVE = 16,    // an exported label on bytes, of which some were written as negative
    SYMBOL_RECORD_STEP = 32, // no name: its line steps from its label by the size of a structure
    SYMBOL_EQUATE = 64,      // defined with =, so that a debugger does not take it for an address
    SYMBOL_WIDE = 128,       // an export that is not zero page to ca65, however small its value
};

// What a line of data declares.
typedef enum {
    TYPE_UNKNOWN,
    TYPE_BYTE,
    TYPE_BYTES,
    TYPE_BYTE_PAIR, // `.byte 3, 3`, which may be meant as a word
    TYPE_WORD,      // just one
    TYPE_WORDS,
    TYPE_TWO_BYTES,  // `.res 2`: a word, unless it is indexed
    TYPE_SPACE,      // any more
    TYPE_HIGH_FIRST, // .dbyt
    TYPE_TRIPLES,
    TYPE_LONGS,
    TYPE_RECORD,         // a structure that has more than bytes
    TYPE_NUMERIC_WORD,   // a numeric address that other lines use as a word
    TYPE_NUMBER,         // one of a NumberType
    TYPE_COLUMNS,        // an array of those: first the low byte of each, then the next, and so on
    TYPE_RECORD_COLUMNS, // an array of structures, which is such an array for each member
} DeclaredType;

typedef struct {
    const char *name; // qualified, as "outer.name"; "" for `*`, `:` and bare expressions
    Location where;
    UnitId unit;             // of a label
    uint32_t item;           // that a label stands before; the item count at the unit's end
    int32_t value;           // of a constant
    ExpressionId expression; // of a SYMBOL_EXPRESSION
    uint32_t size;           // what .sizeof gives, or 0; a file gives every proc its size
    uint32_t file;           // index into Object.files
    uint8_t kind;            // SymbolKind
    uint8_t flags;
    uint8_t type;         // DeclaredType, of an exported label or a typed variable
    TypeCode number;      // with TYPE_NUMBER and TYPE_COLUMNS
    uint8_t address_size; // AddressSize, of an export in ca65's syntax
} Symbol;

typedef enum {
    EXPR_NUMBER, // left and right are the low and high 32 bits
    EXPR_SYMBOL, // left is the symbol

    // Unary, on left.
    EXPR_NEGATE,
    EXPR_COMPLEMENT,
    EXPR_NOT,
    EXPR_LOW_BYTE,
    EXPR_HIGH_BYTE,
    EXPR_BANK_BYTE,
    EXPR_LOW_WORD,
    EXPR_HIGH_WORD,
    EXPR_BANK, // the `bank` attribute of the memory area that holds the label

    // Binary.
    EXPR_ADD,
    EXPR_SUBTRACT,
    EXPR_MULTIPLY,
    EXPR_DIVIDE,
    EXPR_MODULO,
    EXPR_BIT_AND,
    EXPR_BIT_OR,
    EXPR_BIT_XOR,
    EXPR_SHIFT_LEFT,
    EXPR_SHIFT_RIGHT,
    EXPR_EQUAL,
    EXPR_NOT_EQUAL,
    EXPR_LESS,
    EXPR_LESS_EQUAL,
    EXPR_GREATER,
    EXPR_GREATER_EQUAL,
    EXPR_AND,
    EXPR_OR,
    EXPR_XOR,
    EXPR_MIN,
    EXPR_MAX,
    EXPR_OPERATOR_COUNT,
} Operator;

// A node's children come before it in the table.
typedef struct {
    uint32_t op; // Operator
    uint32_t left, right;
} Expression;

typedef enum {
    PLACE_NONE, // the high byte of a byte
    PLACE_A,
    PLACE_X,
    PLACE_Y,
    PLACE_STACK,
    PLACE_MEMORY,
    PLACE_ZTEMP, // a temporary made for the parameter; a declaration has no address for it
    PLACE_TEMP,
    PLACE_KIND_COUNT,
} PlaceKind;

// Where one byte of a parameter goes.
typedef struct {
    Operand address;
    uint8_t kind; // PlaceKind
} Place;

typedef enum {
    PARAMETER_REQUIRED,
    PARAMETER_COUNT, // `?`: takes no argument, and all after it are optional
    PARAMETER_OPTIONAL,
    PARAMETER_ROLE_COUNT,
} ParameterRole;

typedef struct {
    const char *name; // as written, or ""
    Location where;
    Place low, high;
    SymbolId stack_symbol; // a SYMBOL_STACK, if it is on the stack and has a name
    uint8_t role;          // ParameterRole
    TypeCode type;
    // A parameter of more than 16 bits is two of these. The first has the name and the type, and
    // places the low word. The second places the rest.
    bool is_upper;
    bool is_split; // written as HI,LO; only as65 knows
} Parameter;

enum {
    PROC_NAKED = 1,
    PROC_PLAIN_SCOPE = 2, // ca65's .proc: nothing was added, and flow may run in and out
    PROC_IMPORTED = 4,    // a declaration: no unit, and its symbol is a constant or an import
    PROC_HAS_RETURNS = 8, // `returns:` was given, if only as `none`
    PROC_RECURSIVE = 16,
    PROC_SELFMODIFY = 32,
    PROC_INTERRUPT = 64,
    PROC_CLEANSTACK = 128,
    PROC_SAVESTACK = 256,
    PROC_ROM = 512,
    PROC_KEEPSTACK = 1024, // said so, which overrides its module
    PROC_DEBUG = 2048,
    PROC_CHECKED = 4096, // by as65 --checks, which adds no late piece for it
    PROC_EXACT = 8192,
    PROC_COMPILED = 16384, // its file says `.fopt compiler`
    PROC_PHASE = 32768,
    PROC_TRANSITION = 65536, // ld65x's own: it resets the stack, brings in a phase and goes there
    PROC_SPLICED = 131072,   // an asm statement of C: its code takes the place of each call
    PROC_SAVES_SHARED = 262144, // ld65x's own: it saves temporaries for a handler that cannot
    PROC_INLINE = 1 << 20,
};

// A range of items that begins with an ITEM_ENTRY: a whole unit, or in ca65 syntax a part of one,
// where ranges may nest. An outer proc comes before its inner ones in the table.
typedef struct {
    SymbolId symbol;
    UnitId unit;
    uint32_t first_item, end_item;
    uint32_t flags;
    uint32_t first_parameter, parameter_count;
    const char *group;       // of an interrupt; "" for one of its own
    const char *depends;     // of a module's declared export: the aliases that it calls, as "a,b"
    Location where;          // the .proc
    uint32_t uses[256 / 32]; // a bit for each zero-page address of `uses:`
    RegisterSet preserves;   // out of A, X and Y; never a result; all three for an interrupt
    RegisterSet returns;
    RegisterSet inputs;  // what its own instructions may read before they write it
    RegisterSet changes; // what they write
} Proc;

// What one file says of a module: some of its code, or its library file.
typedef struct {
    const char *alias;
    Location where;
    uint32_t file; // index into Object.files
    bool is_library;
} ModulePart;

typedef enum {
    CALL_BY_DEFAULT,
    CALL_FIXED,
    CALL_TABLE,
    CALL_DYNAMIC,
    CALL_MODE_COUNT,
} CallMode;

typedef enum {
    PROPERTY_NAME, // this and the next are texts
    PROPERTY_COPYRIGHT,
    PROPERTY_VERSION,
    PROPERTY_LOADABLE,
    PROPERTY_ADDRESS,
    PROPERTY_LINK,       // a CallMode
    PROPERTY_CLEANSTACK, // this and the next three are specs that procs inherit
    PROPERTY_SAVESTACK,
    PROPERTY_ROM,
    PROPERTY_DEBUG,
    PROPERTY_DISCARDABLE,
    PROPERTY_ON_LOAD, // this and the next name an export
    PROPERTY_ON_UNLOAD,
    PROPERTY_KIND_COUNT,
} PropertyKind;

typedef struct {
    const char *text;
    Location where;
    PartId part;
    uint32_t kind; // PropertyKind
    uint32_t value;
} Property;

// A way into a proc that its module offers; in a library file, a declaration.
typedef struct {
    PartId part;
    SymbolId symbol;
    ProcId proc;
} ModuleExport;

typedef struct {
    Operand condition;
    const char *message;
    Location where;
    UnitId unit; // the proc or section that it was written in, with which it is dropped
    bool is_warning;
} Assertion;

enum {
    CONSTRUCTOR_TYPE_COUNT = 7, // 0 constructor, 1 destructor, 2 interruptor, and the user's own
    MAX_PRIORITY = 32,
};

// An exported routine that asks to stand in the layout's table of its type.
typedef struct {
    SymbolId symbol;
    uint32_t type;
    uint32_t priority; // from 1
} Constructor;

// One name in a comment `; chain65: allow NAME`.
typedef struct {
    const char *name;
    Location where;
} Allowance;

typedef struct {
    const char *path;    // of the object, or "archive(member)"; as65 leaves it NULL
    const char *source;  // the file that was assembled
    const char *library; // the archive, if it is a member
    CpuSet cpus;         // each CPU that was selected in it
    bool is_opaque;      // one of cc65's: its code is in data items, where flow cannot be followed
    bool is_native;      // its source was not in ca65's syntax
    bool is_for_machine; // of C: it was compiled for a target other than raw
    CharsetSet wrong_charsets; // of C: those in which its text would have other codes
} ObjectFile;

struct IrFunction;

typedef struct Object {
    Arena *arena;
    VECTOR(ObjectFile) files; // this one and `assertions` have no blank element
    Origins origins;
    VECTOR(Unit) units; // in source order, file after file
    VECTOR(Symbol) symbols;
    VECTOR(Expression) expressions;
    VECTOR(Proc) procs;
    VECTOR(Parameter) parameters; // no blank element either
    VECTOR(Assertion) assertions;
    VECTOR(Constructor) constructors; // no blank element
    VECTOR(ModulePart) parts;
    VECTOR(Property) properties;           // no blank element
    VECTOR(ModuleExport) exports;          // nor here; in source order
    VECTOR(Allowance) allowances;          // nor here
    VECTOR(Declaration) declarations;      // nor here; of C, file after file
    VECTOR(struct IrFunction *) functions; // nor here; the bodies of the procs that are C
    DebugInfo debug;
} Object;

void object_init(Object *object, Arena *arena);
OriginId object_add_origin(Object *object, Origin origin);
UnitId object_add_unit(Object *object, Unit unit);
SymbolId object_add_symbol(Object *object, Symbol symbol);
ExpressionId object_add_expression(Object *object, Expression expression);
ProcId object_add_proc(Object *object, Proc proc);

// Sets the item's offset, and adds its size to the unit's.
static inline void unit_append(Arena *arena, Unit *unit, Item item) {
    item.offset = unit->size;
    unit->size += item.size;
    unit->kinds |= KIND_BIT(item.kind);
    VECTOR_PUSH(arena, &unit->items, item);
}

static inline void unit_change_kind(Unit *unit, Item *item, ItemKind kind) {
    item->kind = (uint8_t)kind;
    unit->kinds |= KIND_BIT(kind);
}

static inline bool unit_may_hold(const Unit *unit, ItemKind kind) {
    return unit->kinds & KIND_BIT(kind);
}

// True if it has nothing but finished instructions, data and entries, as most units do.
static inline bool unit_is_plain(const Unit *unit) {
    return !(unit->kinds & ~(KIND_BIT(ITEM_INSTRUCTION) | KIND_BIT(ITEM_BYTES) |
                             KIND_BIT(ITEM_VALUE) | KIND_BIT(ITEM_RESERVE) | KIND_BIT(ITEM_ENTRY)));
}

// Brings offsets and the unit's size up to date after items changed size.
void unit_update_offsets(Unit *unit);

// True if it is space, zeros or a note.
bool item_is_blank(const Unit *unit, const Item *item);

// True if they are no code and no data, only space.
bool items_only_reserve(const Items *items);

// as65 and the reader refuse a temporary that holds more.
static inline bool unit_only_reserves(const Unit *unit) {
    return unit->kind == UNIT_TEMPORARY || items_only_reserve(&unit->items);
}

static inline uint32_t unit_index_of(const Unit *unit, const Item *item) {
    return (uint32_t)(item - unit->items.at);
}

// The note that gives an ITEM_WITH the number of its bank; NULL if it names a label instead.
static inline const Item *bank_argument(const Unit *unit, const Item *with) {
    return with > unit->items.at && with[-1].kind == ITEM_ARGUMENT ? with - 1 : NULL;
}

static inline uint32_t unit_offset_of(const Unit *unit, uint32_t item) {
    if (!item) // where most labels stand, and the items of their units are seldom in the cache
        return 0;
    return item < unit->items.count ? unit->items.at[item].offset : unit->size;
}

static inline uint32_t proc_size(const Object *object, const Proc *proc) {
    const Unit *unit = &object->units.at[proc->unit];
    return unit_offset_of(unit, proc->end_item) - unit_offset_of(unit, proc->first_item);
}

bool has_opaque_file(const Object *object);

static inline bool unit_is_opaque(const Object *object, UnitId id) {
    const Unit *unit = &object->units.at[id];
    return id && object->files.at[unit->file].is_opaque && !(unit->flags & UNIT_DECODED);
}

// The number of elements, if it is an array of numbers; or else 0.
static inline uint32_t symbol_length(const Symbol *symbol) {
    return symbol->type == TYPE_COLUMNS ? symbol->size / number_type(symbol->number).size : 0;
}

static inline bool symbol_is_global(const Symbol *symbol) {
    return symbol->kind == SYMBOL_IMPORT || symbol->flags & SYMBOL_EXPORTED;
}

#endif
