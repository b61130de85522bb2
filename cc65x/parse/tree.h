// A translation unit of C, typed and checked. Nothing in it is implicit: each load, conversion,
// promotion and decay is a node, operators on constants are folded, and initialisers are flat.
// No path from a function's body to a leaf has more than MAX_TREE_DEPTH nodes, so it is safe to
// walk by recursion.
#ifndef CC65X_PARSE_TREE_H
#define CC65X_PARSE_TREE_H

#include "cc65x/parse/types.h"
#include "common/charsets.h"

enum {
    MAX_NESTING = 500,           // of statements, brackets, declarators and types
    MAX_EXPRESSION_DEPTH = 2000, // in nodes; `a + b + c` nests to the left
    MAX_TREE_DEPTH = MAX_EXPRESSION_DEPTH + 3 * MAX_NESTING,
    MAX_OBJECT_SIZE = 0xffff,
    MAX_TYPE_PARTS = 2000, // pointers, arrays, functions and parameters in one type
    MAX_PARAMETERS = 127,  // and arguments
};

typedef struct Entity Entity;
typedef struct Node Node;
typedef struct Stmt Stmt;
typedef VECTOR(Entity *) Entities;

// ---- Expressions

// An lvalue says where an object or a function is, and is only ever the `left` of MEMBER, ADDRESS,
// LOAD, ASSIGN, MODIFY, VA_START or VA_ARG. Its type has the qualifiers, such as volatile and
// __far. All else is a value: a scalar, a struct, a union or void, of an unqualified type.
// A "condition" is an integer or a pointer, and true unless it is 0.
typedef enum {
    NODE_ERROR, // never in a finished tree

    NODE_INTEGER, // `integer`, extended to 64 bits as its type says; the type may be a pointer
    NODE_FLOAT,   // `float_bits`

    // Lvalues.
    NODE_ENTITY,  // `entity`; a string literal is a static variable too
    NODE_LITERAL, // a compound literal: run the initialiser of the automatic `entity`, then that
    NODE_DEREFERENCE, // *left
    // left.member. If `left` is a value, such as a call, it has to be put in memory that lasts to
    // the end of the statement.
    NODE_MEMBER,

    NODE_ADDRESS, // &left, also where an array or a function decays
    NODE_LOAD,    // what `left` holds; a bit-field is extended to its declared type
    // `left` as another type: any scalar to any scalar, but never between floats and pointers, or
    // anything to void. To _Bool it is `left != 0`. Between integers and pointers it cuts, or
    // extends as the type of `left` says; a near pointer that becomes far needs its bank.
    NODE_CONVERT,

    // The operands have the type of the result, which is int or wider, or a float.
    NODE_NEGATE,
    NODE_COMPLEMENT,
    NODE_ADD,
    NODE_SUBTRACT,
    NODE_MULTIPLY,
    NODE_DIVIDE,
    NODE_REMAINDER,
    NODE_AND,
    NODE_OR,
    NODE_XOR,
    NODE_SHIFT_LEFT, // but the count, `right`, is always an int
    NODE_SHIFT_RIGHT,

    // left + right * scale, in bytes. `right` is an int, or a long if the pointer is far. The scale
    // is negative for a subtraction.
    NODE_POINTER_ADD,
    NODE_POINTER_DIFFERENCE, // (left - right) / scale, an int; both are near, or both far

    // An int, 0 or 1. The operands have one type, or are pointers of one size.
    NODE_EQUAL,
    NODE_NOT_EQUAL,
    NODE_LESS,
    NODE_LESS_EQUAL,
    NODE_GREATER,
    NODE_GREATER_EQUAL,

    // An int, 0 or 1. The operands are conditions.
    NODE_NOT,
    NODE_LOGICAL_AND,
    NODE_LOGICAL_OR,

    NODE_CONDITIONAL, // condition ? left : right; both have the type of the result
    NODE_COMMA,
    // `right` has the type of `left`. The result is what was stored, cut to the width of a
    // bit-field, and is not read back.
    NODE_ASSIGN,
    // `op=`, `++` and `--`. Evaluate `right`; only then load `left`, convert that to
    // `modify.computation_type`, apply `modify.operation` (ADD to POINTER_ADD) with `right`,
    // convert back, and store. The result is as for ASSIGN, or what was loaded if
    // `modify.is_postfix`.
    NODE_MODIFY,
    // `left` is a pointer to a function, whose type says how many arguments are named. Those have
    // the types of their parameters, and the others are promoted.
    NODE_CALL,
    NODE_STATEMENTS, // ({ ... }): run the block `statements`, then give `left`, or void if NULL

    NODE_VA_START,    // `left` is the va_list, a pointer to bytes
    NODE_VA_ARG,      // the same; the result is the next argument, of a promoted type
    NODE_UNREACHABLE, // void
    NODE_TRAP,        // void
} NodeKind;

struct Node {
    NodeKind kind;
    uint16_t depth;
    bool has_effects;                        // it stores, calls, or reads what is volatile
    bool is_in_parentheses : 1, is_mask : 1; // for warnings
    Location where;
    const Type *type;
    Node *left, *right;
    int32_t scale; // POINTER_ADD, POINTER_DIFFERENCE, and a MODIFY of a pointer
    union {
        uint64_t integer;
        uint32_t float_bits;
        Entity *entity;
        const RecordMember *member;
        Node *condition;
        Stmt *statements;
        struct {
            NodeKind operation;
            bool is_postfix;
            const Type *computation_type;
        } modify;
        struct {
            Entity *function; // if it is called by name
            Node **arguments;
            uint32_t argument_count;
        } call;
    };
};

// ---- Initialisers

typedef enum {
    ADDRESS_WHOLE, // cut or extended with zeros to the size of the part; with its bank if that is
                   // far
    ADDRESS_LOW_BYTE,  // extended with zeros
    ADDRESS_HIGH_BYTE, // the same
} AddressPiece;

typedef enum {
    PART_BYTES,      // from a string
    PART_NUMBER,     // an integer, a pointer or the bits of a float
    PART_ADDRESS,    // only in static storage, and never a bit-field
    PART_EXPRESSION, // only in automatic storage; a scalar, a struct or a union
} PartKind;

typedef struct {
    PartKind kind;
    Location where;
    uint32_t offset, size;         // in bytes; the size of a bit-field is that of its type
    uint8_t bit_offset, bit_width; // as in a RecordMember
    const Type *type;
    union {
        const uint8_t *bytes;
        uint64_t number; // may have more bits than fit
        Node *expression;
        struct {
            Entity *base;
            int32_t addend;
            AddressPiece piece;
        } address;
    };
} InitialPart;

// The parts are in the order of their places and share no bit. All other bits are zero.
typedef struct {
    uint32_t size; // that of the variable, and more if it fills a flexible array member
    VECTOR(InitialPart) parts;
} Initializer;

// ---- Statements

// The variables of a block. They live as long as it runs, even if a jump passes their declarations.
typedef struct BlockScope {
    const struct BlockScope *parent; // NULL for that of the parameters and the function's body
    Location start, end;
    Entities variables; // automatic and static
} BlockScope;

// A place to jump to. The labels of a function, with its cases, are numbered from 0.
typedef uint32_t LabelNumber;

typedef struct {
    uint64_t low, high; // the same but in `case 1 ... 5`; extended as in NODE_INTEGER
    LabelNumber label;
    Location where;
} SwitchCase;

typedef struct {
    Node *condition;
    Stmt *body;
} IfArm;

// A word in the text of `asm` that names something of C in the statement's scope. Every such word
// is listed once, even if it stands where the assembler takes it for a mnemonic or a comment.
typedef struct {
    const char *name;
    Entity *entity; // NULL for an enumerator
    int64_t value;  // of an enumerator
} AsmName;

typedef struct {
    const char *text;       // in ASCII, whatever the target
    Location where;         // of the first string
    VECTOR(Location) lines; // where each line of the text starts
    VECTOR(AsmName) names;
    Bytes joined; // holds the text, if it is that of several statements of one line
} AsmText;

typedef enum {
    STMT_BLOCK, // `first` and those that follow it; `scope` may be NULL; also the empty statement
    STMT_EXPRESSION, // `expression`, whose value is dropped
    STMT_DECLARE,    // the automatic `variable`: run its initialiser, if it has one
    STMT_IF,         // the first of `arms` that is true, or `otherwise`, which may be NULL
    // While the condition `expression`: `body`, then `step`. Either expression may be NULL. This is
    // `while` and `for`, whose first clause comes before it in a block.
    STMT_LOOP,
    STMT_DO,     // `body` while the condition `expression`
    STMT_SWITCH, // on `expression`, which is promoted, to a label in `body`
    STMT_LABEL,  // `label` is here; a named label, a case or a default, with no statement in it
    STMT_GOTO,   // `label`
    STMT_BREAK,  // of the innermost loop or switch whose body it is in
    STMT_CONTINUE,
    // `expression` has the function's result type. It is NULL in a void function, and may be in
    // another, whose result is then undefined. So it is if the end is reached, but that main has
    // a `return 0` there.
    STMT_RETURN,
    STMT_ASM, // `assembly`
} StmtKind;

struct Stmt {
    StmtKind kind;
    Location where;
    Stmt *next; // in its block
    Node *expression;
    Stmt *body;
    union {
        struct {
            Stmt *first;
            const BlockScope *scope;
        };
        Entity *variable;
        struct {
            VECTOR(IfArm) arms;
            Stmt *otherwise;
        };
        Node *step;
        struct {
            VECTOR(SwitchCase) cases; // in rising order
            bool has_default;
            LabelNumber default_label;
        };
        LabelNumber label;
        AsmText *assembly;
    };
};

// ---- Variables and functions

// What all declarations of a name say together. Each is only set on what it can apply to.
typedef struct {
    bool is_interrupt;
    bool is_zeropage, is_transient, is_packed; // variables in static storage
    bool is_exported;                          // from a module
    bool is_phase, is_noinline, is_always_inline, is_noreturn;
    bool is_fastcall, is_cdecl; // cc65's words
    bool is_unused, is_used;
    bool has_refused_one; // never in a finished tree
    bool has_address;
    uint32_t address;            // at(N)
    uint32_t alignment;          // a power of two, or 0; a variable's includes that of its type
    const char *interrupt_group; // or NULL
    const char *section;         // or NULL
    const char *test;            // the name in test("name"), or NULL
    enum {
        FORMAT_NONE,
        FORMAT_PRINTF,
        FORMAT_SCANF
    } format;
    // Positions among the parameters, from 1. The second is 0 if the values come in a va_list.
    uint8_t format_position, first_formatted;
} Attributes;

typedef enum {
    LINKAGE_NONE, // declared in a block, or with no name
    LINKAGE_INTERNAL,
    LINKAGE_EXTERNAL,
} Linkage;

typedef struct {
    // As they are passed. In an old-style definition those have the promoted types, and the body
    // begins by copying them to variables of the declared ones.
    Entities parameters;
    Entities locals; // all automatic variables, the parameters first; by Entity.number
    Stmt *body;      // a block
    uint32_t label_count;
    Location end; // the closing brace
} FunctionDefinition;

// A variable or a function. All declarations of one are the same Entity.
struct Entity {
    const char *name;      // NULL for a literal, and for a variable that the parser made
    const char *link_name; // from __asm__("name"), or NULL
    Location where;        // of the definition, or else of the first declaration
    const Type *type;      // the composite of all; complete if it is a variable and is defined
    Linkage linkage;
    uint32_t number; // its index in the function's locals if it is automatic, else in the unit's
    bool is_automatic, is_parameter, is_register;
    bool is_defined; // in this file, if only tentatively
    bool is_string;  // a string literal or __func__, which is never written to
    bool is_inline;
    // The body is only C99's inline definition: this file may use it, but does not export it, and
    // the function's address is that of the definition in another file.
    bool is_inline_only;
    bool is_implicit;      // a function that was called and never declared
    bool is_referenced;    // by what is evaluated, and so not only by sizeof
    bool is_address_taken; // by & or by decay, also that of a member; a call by name is neither
    bool is_named_in_asm;
    bool is_in_system_header;
    Attributes attributes;
    const Entity *function;         // that it is local to, or NULL
    const BlockScope *scope;        // likewise
    const Initializer *initializer; // NULL if it has none: then it is zero if it is static
    const FunctionDefinition *definition;
    const char *ascii; // a narrow string as it was before the target's character set

    // The parser's own.
    bool is_mentioned, has_external_declaration, ends_program;
};

typedef struct {
    // All that is not automatic, in the order of first declaration; by Entity.number. Much of it
    // comes from headers, and is neither defined nor referenced.
    Entities entities;
    VECTOR(const AsmText *) assembly; // `asm` outside any function
    CharsetSet wrong_charsets;        // those in which its text would have other codes
    bool casts_functions; // a call through a pointer may not match the parameters of its callee
} TranslationUnit;

static inline bool is_register_name(const char *word, size_t length) {
    int letter = length == 1 ? *word | 0x20 : 0;
    return letter == 'a' || letter == 'x' || letter == 'y';
}

static inline bool entity_is_function(const Entity *entity) {
    return entity->type->kind == TYPE_FUNCTION;
}

#endif
