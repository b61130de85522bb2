// Names, scopes, and the values of expressions.
#ifndef AS65_SYMBOLS_SYMBOLS_H
#define AS65_SYMBOLS_SYMBOLS_H

#include "as65/reals/real.h"
#include "as65/text/text.h"
#include "common/object.h"

typedef uint32_t EntryId;
typedef uint32_t ScopeId;
enum {
    NO_ENTRY = 0,
    NO_SCOPE = 0,
    TOP_SCOPE = 1,
    MAX_TERMS = 4,
    MAX_TREE_NODES = (1 << 24) - 1,
    ESTIMATE_STEPS = 200, // through definitions, after which a width counts as unknown
};

// Each is its size in bytes.
typedef enum {
    WIDTH_UNKNOWN,
    WIDTH_ZEROPAGE,
    WIDTH_ABSOLUTE,
    WIDTH_FAR,
    WIDTH_LONG,
} Width;

// part(base + number), or with NO_ENTRY just the number. Until the object is finished, the
// operands of its items are values too, with an EntryId in place of the symbol.
typedef struct {
    int64_t number;
    EntryId base;
    uint8_t part; // Part
    // Three bytes, for one more than an index into Symbols.nodes, or 0. A bit-field would keep
    // values out of registers. Native syntax has no trees. It keeps an Exactness in the low part,
    // and in the high one whether the number counts in sizes of a structure.
    uint8_t tree_high;
    uint16_t tree_low;
} Value;

// The base of a real number, whose `number` is an index into Symbols.reals. It is no entry, so only
// the functions that say so take or give such a value.
#define REAL_BASE UINT32_MAX

// Whether a division on the way to an integer has dropped a remainder.
typedef enum {
    EXACT,
    FLOORED_QUOTIENT, // it is that quotient itself, and not negative
    FROM_QUOTIENT,
} Exactness;

// A multiple of a unit's address, or of an import.
typedef struct {
    int64_t factor;
    UnitId unit;
    EntryId import;
    Width size;
} LinearTerm;

// What ca65 knows of an expression: if it is linear, its number and its terms.
typedef struct {
    int64_t number;
    LinearTerm terms[MAX_TERMS];
    Width size;
    uint8_t term_count;
    bool is_sum;     // of the number and the terms
    bool is_literal; // a number, or a name for one
    bool is_open;    // a name in it is not defined yet
} LinearForm;

// An operation as written. EXPR_SYMBOL defines a name as `left`; EXPR_NUMBER stands for a `:+`.
typedef struct {
    LinearForm form;
    Value left, right;
    Operator op;
    Width defined_size;
    uint32_t epoch; // when the form was evaluated
} TreeNode;

// The place before an item.
typedef struct {
    UnitId unit;
    uint32_t item;
    uint32_t org_end; // just after the ITEM_ORG in force, or 0
} Position;

typedef struct {
    Operator op;
    Value left, right;
    ExpressionId expression; // in the finished object
} Operation;

typedef enum {
    ENTRY_UNDEFINED,
    ENTRY_IMPORT,
    ENTRY_LABEL,
    ENTRY_VALUE,
    ENTRY_OPERATION,
} EntryKind;

enum {
    ENTRY_REFERENCED = 1 << 0,
    ENTRY_VARIABLE = 1 << 1,    // .set
    ENTRY_OUTER_ALIAS = 1 << 2, // its value is the name's entry in an outer scope
    ENTRY_GLOBAL = 1 << 3,      // an import unless it gets defined
    ENTRY_FORCED = 1 << 4,      // .forceimport
    ENTRY_SIZED = 1 << 5,       // `extent` is set
    ENTRY_CONFINED = 1 << 6,    // no outer name can be meant
    ENTRY_REPORTED = 1 << 7,    // an error has been given about it
    ENTRY_RESOLVING = 1 << 8,   // met again, its definition is circular
    ENTRY_UNLISTED = 1 << 9,    // left out of the symbol table
    ENTRY_CHECKED = 1 << 10,    // for undefined names in its definition
    ENTRY_ON_STACK = 1 << 11,   // a stack parameter, which is treated as an import
    ENTRY_QUALIFIED = 1 << 12,  // other files know it by its qualified name
    ENTRY_REAL = 1 << 14,       // its value is an index into Symbols.reals
    ENTRY_ADDRESS = 1 << 15,    // defined with :=
};

// A name in a scope, or something nameless that a value can be based on.
typedef struct {
    union {
        Position position;  // of a label
        Value value;        // of an ENTRY_VALUE
        uint32_t operation; // index into Symbols.operations
        EntryId guess;      // while undefined: the outer entry that was in sight when it was used
    };
    Location where; // its definition, or before that its first use
    NameId name;
    ScopeId scope;
    uint32_t extent; // for .sizeof: the item that a label's line ends at, or a member's size
    uint32_t epoch;  // when it was last resolved
    SymbolId symbol; // in the finished object
    uint16_t flags;
    uint8_t kind;  // EntryKind
    uint8_t width; // Width, if one was declared
} Entry;

typedef struct {
    const char *text;
    size_t length;
} Slice;

typedef struct {
    Slice prefix; // of its names, as "outer.inner."
    ScopeId parent;
    Position start;  // of its code
    uint32_t extent; // the item at which that ends, or the size of a record
    NameId name;
    uint32_t first_field, end_field; // of a record, in Code.fields; with those of records inside it
    EntryId owner;                   // of a scope of @names: what began it
    uint8_t block;                   // BlockKind
    uint8_t width;                   // Width, if one was declared
    bool is_announced;               // a name in it was met, but it has not been opened
    bool has_size;
    bool is_record; // a struct or a union
    bool has_wide_member;
} Scope;

typedef struct {
    EntryId entry;
    NameId name; // for other files
    Location where;
    Width width; // if it says one
} Export;

typedef struct {
    uint32_t export; // an index into Symbols.exports
    uint32_t type, priority;
} PendingConstructor;

typedef struct {
    uint64_t key;
    uint32_t id;
} Member;

// A `:+` or a `:-`.
typedef struct {
    EntryId label;
    ProcId proc; // that it stands in
    Location where;
} UnnamedUse;

// A hash table of what scopes hold, by scope and name.
typedef struct {
    Member *slots;
    uint32_t count, slot_count;
} MemberTable;

// Few entries are looked up once a later scope has their name, so they are hashed only on demand.
typedef struct {
    MemberTable table;
    Indexes waiting;
} OlderEntries;

// A line that steps from an address by what may be the size of a structure.
typedef struct {
    Value step;
    EntryId from;
    Location where;
} RecordStep;

typedef struct {
    VECTOR(Entry) entries;
    VECTOR(RecordStep) record_steps;
    VECTOR(Operation) operations;
    VECTOR(TreeNode) nodes;
    uint32_t kept_nodes; // those of definitions; the others end with their line
    uint32_t tree_epoch; // incremented whenever an open form may have changed
    VECTOR(Real) reals;
    uint32_t kept_reals;     // likewise those of definitions
    VECTOR(Value) arguments; // of the calls of a .function that are under way
    uint32_t call_depth;
    ScopeId calling_scope; // of the outermost
    VECTOR(Scope) scopes;
    VECTOR(Export) exports;
    VECTOR(PendingConstructor) constructors;
    MemberTable inner_scopes;
    OlderEntries *older_entries; // those that their words do not hold
    ScopeId scope;
    EntryId cheap_owner; // the label that began the scope of the current @names
    ScopeId cheap_scope; // that scope, once one of them is met
    Indexes unnamed;     // the EntryId of each `:`
    uint32_t unnamed_defined;
    VECTOR(UnnamedUse) unnamed_uses; // in native syntax
    Indexes bare_labels;             // with no colon, alone on their lines
    uint32_t epoch;                  // incremented whenever resolving may get further than before
    uint32_t depth;                  // of resolving
    EntryId line_start;              // the first entry that this line made
    int64_t time;                    // of .time, once it has been asked for
    bool binds_outward;              // resolving binds undefined names to outer ones
    bool sizes_may_change;           // so distances must not be folded
    bool guessed_wrong;              // a name came to mean something other than its guess
    bool auto_import;
    bool lists_mentions; // while a formula or a memory operand is parsed
    Indexes mentions;
    EntryId first_outer_name; // those of inline assembly have the entries from here on
} Symbols;

// A name as written. A qualified one whose scope is not known yet is joined with dots.
typedef struct {
    NameId name;
    ScopeId scope;
    bool is_exact; // no outer scope is searched
    Location where;
} Reference;

typedef enum {
    FUNCTION_ADDRSIZE,
    FUNCTION_ASIZE,
    FUNCTION_BANK,
    FUNCTION_BANKBYTE,
    FUNCTION_BLANK,
    FUNCTION_CAPABILITY,
    FUNCTION_CONST,
    FUNCTION_CPU,
    FUNCTION_DEFINED,
    FUNCTION_DEFINEDMACRO,
    FUNCTION_HIBYTE,
    FUNCTION_HIWORD,
    FUNCTION_ISIZE,
    FUNCTION_ISMNEMONIC,
    FUNCTION_LOBYTE,
    FUNCTION_LOWORD,
    FUNCTION_MATCH,
    FUNCTION_MAX,
    FUNCTION_MIN,
    FUNCTION_PARAMCOUNT,
    FUNCTION_REFERENCED,
    FUNCTION_SIZEOF,
    FUNCTION_STRAT,
    FUNCTION_STRLEN,
    FUNCTION_TCOUNT,
    FUNCTION_TIME,
    FUNCTION_VERSION,
    FUNCTION_XMATCH,

    // Native syntax alone has these.
    FUNCTION_ABS,
    FUNCTION_ATAN2,
    FUNCTION_CEIL,
    FUNCTION_COND,
    FUNCTION_COS,
    FUNCTION_EXP,
    FUNCTION_FILEBYTE,
    FUNCTION_FILESIZE,
    FUNCTION_FLOOR,
    FUNCTION_LOG,
    FUNCTION_PI,
    FUNCTION_POW,
    FUNCTION_RANDOM,
    FUNCTION_ROUND,
    FUNCTION_SIN,
    FUNCTION_SQRT,
    FUNCTION_TAN,
    FIRST_NATIVE_FUNCTION = FUNCTION_ABS,
} Function;

typedef enum {
    LEVEL_NONE,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_COMPARISON,
    LEVEL_SUM,
    LEVEL_PRODUCT,
} Level;

typedef struct {
    uint8_t level; // Level
    uint8_t op;    // Operator
} BinaryOperator;

static inline Value number_value(int64_t number) {
    return (Value){.number = number};
}

static inline Value entry_value(EntryId entry) {
    return (Value){.base = entry};
}

static inline bool is_real(Value value) {
    return value.base == REAL_BASE;
}

static inline uint32_t tree_of(Value value) {
    return (uint32_t)value.tree_high << 16 | value.tree_low;
}

static inline Value with_tree(Value value, uint32_t node) {
    value.tree_high = (uint8_t)(node >> 16);
    value.tree_low = (uint16_t)node;
    return value;
}

// In native syntax: it is the .sizeof a structure, or a sum or a multiple of that.
static inline bool counts_records(Value value) {
    return value.tree_high;
}

static inline Value operand_value(Operand operand) {
    return (Value){.number = operand.addend, .base = operand.symbol, .part = operand.part};
}

static inline int64_t wrapping_sum(int64_t left, int64_t right) {
    return (int64_t)((uint64_t)left + (uint64_t)right);
}

static inline int64_t wrapping_product(int64_t left, int64_t right) {
    return (int64_t)((uint64_t)left * (uint64_t)right);
}

static inline Width width_of_number(int64_t number) {
    return number >= 0 && number <= UINT8_MAX ? WIDTH_ZEROPAGE : WIDTH_ABSOLUTE;
}

// scopes.c
void symbols_init(Assembler *as);
EntryId add_entry(Assembler *as, Entry entry);
EntryId entry_in_scope(const Assembler *as, ScopeId scope, NameId name);
EntryId add_named_entry(Assembler *as, ScopeId scope, NameId name, Location where);
bool scope_encloses(const Assembler *as, ScopeId outer, ScopeId inner);
EntryId obtain_entry(Assembler *as, ScopeId scope, NameId name, Location where);
EntryId find_visible(const Assembler *as, ScopeId scope, NameId name);
ScopeId find_visible_scope(const Assembler *as, ScopeId scope, NameId name);
ScopeId find_inner_scope(const Assembler *as, ScopeId scope, NameId name);
ScopeId announce_scope(Assembler *as, ScopeId parent, NameId name);
void open_scope(Assembler *as, NameId name, Location where);
ScopeId cheap_scope(Assembler *as);
const char *qualified_name(Assembler *as, EntryId id);

// definitions.c
Reference reference_to(Assembler *as, Token name);
Reference finish_reference(Assembler *as, Token first);
Reference parse_reference(Assembler *as);
EntryId find_referenced(const Assembler *as, Reference reference);

Value use_reference(Assembler *as, Reference reference);
Value use_real_reference(Assembler *as, Reference reference); // which may be an integer too
Value use_unnamed_label(Assembler *as, Token token);
void suppress_errors_for(Assembler *as, Reference name);
EntryId check_undefined(Assembler *as, Reference name);
EntryId define_label(Assembler *as, Reference name);
EntryId define_member_label(Assembler *as, Reference path, Position position);
EntryId define_value(Assembler *as, Reference name, Value value);
EntryId define_address(Assembler *as, Reference name, Value value); // as := does
void define_variable(Assembler *as, Reference name, Value value);
void define_unnamed_label(Assembler *as, Location where);
_Noreturn void fail_redefinition(Assembler *as, Reference name, EntryId id);
EntryId outer_meaning(const Assembler *as, EntryId id);
void settle_guess(Assembler *as, EntryId id, EntryId meaning);
bool bind_outward(Assembler *as, EntryId id);

// expanded_labels.c
void offer_own_label(Assembler *as, EntryId label);
EntryId find_expanded_label(const Assembler *as, ScopeId scope, NameId name);
EntryId first_rival(const Assembler *as, ScopeId scope, NameId name);
bool report_if_ambiguous(Assembler *as, EntryId id);
NameId listed_name(const Assembler *as, EntryId id);

// values.c; the first two take reals too
Value combine(Assembler *as, Operator op, Value left, Value right);
Value apply(Assembler *as, Operator op, Value value);
Value resolve(Assembler *as, Value value);
void descend_definition(Assembler *as, EntryId id);
bool known_number(const Assembler *as, Value value, int64_t *number);

void note_record_step(Assembler *as, EntryId from, Value step, Location where);
bool take_number(Assembler *as, Value value, int64_t *number);
EntryId entry_for_value(Assembler *as, Value value);

// The same value, with a number that an operand can hold.
static inline Value narrow_value(Assembler *as, Value value) {
    return value.number == (int32_t)value.number ? value : entry_value(entry_for_value(as, value));
}

static inline Operand operand_of(Assembler *as, Value value) {
    value = narrow_value(as, value);
    return (Operand){value.base, (int32_t)value.number, (uint8_t)value.part};
}

// widths.c
Width operator_width(Operator op);
Width label_width(const Assembler *as, Position position, int64_t offset);
Width operand_width(Assembler *as, Value value); // never more than absolute
Width full_width(Assembler *as, Value value);
AddressSize final_address_size(Assembler *as, EntryId id);

// trees.c
Value attach_operation_tree(Assembler *as, Operation operation, Value result);
Value attach_definition_tree(Assembler *as, Value value);
Value attach_computed_tree(Assembler *as, Value number);
Value attach_forward_label_tree(Assembler *as, Value label);
Width size_of_name(Assembler *as, EntryId id);
Width size_as_written(Assembler *as, Value value);
bool is_constant_as_written(Assembler *as, Value value);

// constants.c
bool take_constant(Assembler *as, Value value, int64_t *number);
bool try_constant(Assembler *as, Value value, int64_t *number);
const char *constant_operation_fault(const Assembler *as, EntryId id);
_Noreturn void fail_not_constant(Assembler *as, Value value, Location where);
int64_t parse_constant(Assembler *as);
uint32_t parse_bounded(Assembler *as, const char *what, uint32_t least, uint32_t most);

// expressions.c
extern const BinaryOperator BINARY[TOKEN_KIND_COUNT];
extern const uint8_t UNARY[TOKEN_KIND_COUNT]; // each an Operator
Value parse_expression(Assembler *as);
Value parse_factor(Assembler *as); // with no binary operator outside parentheses
Value continue_product(Assembler *as, Value first);
Value continue_expression(Assembler *as, Value first);
// The same, where a real number is as welcome as an integer.
Value parse_real_expression(Assembler *as);
Value parse_real_factor(Assembler *as);
Value finish_named_factor(Assembler *as, Token first); // which has been read
Value continue_real_expression(Assembler *as, Value first);

// reals.c; any value that these take may be real
Value real_value(Assembler *as, Real real, Location where);
Value keep_only(Assembler *as, Value value, uint32_t mark);
_Noreturn void fail_real(Assembler *as, Location where);
Value require_constant(Assembler *as, Value value, Location where);
Real real_of(Assembler *as, Value value, Location where);
int64_t round_real(Assembler *as, Real real, Rounding rounding, Location where);
// A constant times 2^fraction_bits, rounded as by .round.
int64_t scale_constant(Assembler *as, Value value, unsigned fraction_bits, Location where);
Real divide_reals(Assembler *as, Real dividend, Real divisor, Location where);
Value combine_reals(Assembler *as, Operator op, Value left, Value right, Location where);
Exactness exactness_of(Operator op, Value left, Value right);

static inline Value require_integer(Assembler *as, Value value, Location where) {
    if (is_real(value))
        fail_real(as, where);
    return value;
}

// mathematics.c
Value parse_mathematics(Assembler *as, Function function, Location where);

// own_functions.c
Value parse_cond(Assembler *as);
Value parse_own_function(Assembler *as, Token name);
void recover_calls(Assembler *as);

// functions.c
Value parse_function(Assembler *as);
ScopeId find_referenced_scope(const Assembler *as, Reference reference);
bool parse_is_defined(Assembler *as);
bool parse_is_referenced(Assembler *as);
bool parse_is_constant(Assembler *as);

// linkage.c
extern const Directive LINKAGE_DIRECTIVES[];
Width parse_width(Assembler *as);
const char *width_name(Width width);
void make_import(Assembler *as, EntryId id);
void import_outer_names(Assembler *as, const OuterNames *names);
const OuterName *outer_name_of(const Assembler *as, EntryId id); // or NULL
void export_entry(Assembler *as, EntryId entry, NameId name, Location where);

// records.c
extern const Directive RECORD_DIRECTIVES[];
void assemble_member(Assembler *as);

#endif
