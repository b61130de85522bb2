// The types of C. A type never changes once it is made, but for the tag of a struct or a union,
// which its definition fills in. Types are not interned: compare them with types_are_compatible.
#ifndef CC65X_PARSE_TYPES_H
#define CC65X_PARSE_TYPES_H

#include "common/source.h"

typedef enum {
    TYPE_ERROR, // of what has been reported; never in a finished tree
    TYPE_VOID,
    // The integers, by rank. An enum is one of these, with a tag.
    TYPE_BOOL,
    TYPE_CHAR, // unsigned
    TYPE_SIGNED_CHAR,
    TYPE_UNSIGNED_CHAR,
    TYPE_SHORT,
    TYPE_UNSIGNED_SHORT,
    TYPE_INT,
    TYPE_UNSIGNED,
    TYPE_LONG,
    TYPE_UNSIGNED_LONG,
    TYPE_LONG_LONG,
    TYPE_UNSIGNED_LONG_LONG,
    // All three are IEEE single.
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_LONG_DOUBLE,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_FUNCTION,
    TYPE_STRUCT,
    TYPE_UNION,
} TypeKind;

// An array has the qualifiers of its elements, and a member those of the struct that it is in.
enum {
    QUALIFIER_CONST = 1,
    QUALIFIER_VOLATILE = 2,
    QUALIFIER_RESTRICT = 4,
    QUALIFIER_FAR = 8, // may be in any bank, so a pointer to it has a third byte
};

enum {
    POINTER_SIZE = 2,
    FAR_POINTER_SIZE = 3,
};

typedef struct Type Type;

typedef struct {
    const char *name; // NULL for a struct or a union whose members count as the outer one's
    Location where;
    const Type *type;
    uint32_t offset; // of its first byte
    // A bit-field starts at this bit of that byte, from the low end, and runs on into the next
    // bytes with no regard to its type: it may touch up to 9. Its type says if it has a sign.
    uint8_t bit_offset;
    uint8_t bit_width; // 0 if it is no bit-field
} RecordMember;

// What `struct x`, `union x` or `enum x` names.
typedef struct {
    const char *name; // or NULL
    Location where;
    uint32_t number; // counts the tags of a file
    bool is_complete, is_being_defined;
    bool has_const_member, has_volatile_member;    // at any depth
    bool has_pointer_member, has_function_pointer; // likewise
    bool has_negative_value;                       // of an enum
    uint32_t size, alignment;
    uint32_t fingerprint;         // a hash of the members' names, places and types
    uint16_t depth;               // of the structs, unions and arrays in it
    VECTOR(RecordMember) members; // in order, without the bit-fields that have no name
} Tag;

typedef struct {
    const char *name; // or NULL
    Location where;
    const Type *type; // arrays and functions have become pointers

} TypeParameter;

struct Type {
    TypeKind kind;
    uint8_t qualifiers;
    bool has_length;    // of an array
    bool has_prototype; // of a function; without one it lists no parameters
    bool is_variadic;
    uint8_t precision;  // the bits of a value from a bit-field wider than int, or 0
    uint16_t depth;     // how many types are nested in it
    uint32_t length;    // of an array, in elements
    uint32_t size;      // read it with type_size
    uint32_t alignment; // 0 unless a typedef asks for one; read it with type_alignment
    const Type *target; // what is pointed to, the element, or the result
    Tag *tag;
    const TypeParameter *parameters;
    uint32_t parameter_count;
    const char *alias; // the typedef by which it was named, for messages
};

// Any kind up to TYPE_LONG_DOUBLE.
const Type *basic_type(TypeKind kind);
const Type *pointer_to(Arena *arena, const Type *target);
const Type *array_of(Arena *arena, const Type *element, bool has_length, uint32_t length);
const Type *qualified(Arena *arena, const Type *type, unsigned qualifiers); // adds them
const Type *unqualified(Arena *arena, const Type *type);

// In bytes; 0 for void, a function and an incomplete type, and also for an empty struct or array.
static inline uint32_t type_size(const Type *type) {
    return type->kind >= TYPE_STRUCT ? type->tag->size : type->size;
}

uint32_t type_alignment(const Type *type);
bool type_is_complete(const Type *type);

static inline bool type_is_integer(const Type *type) {
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_UNSIGNED_LONG_LONG;
}

static inline bool type_is_float(const Type *type) {
    return type->kind >= TYPE_FLOAT && type->kind <= TYPE_LONG_DOUBLE;
}

static inline bool type_is_arithmetic(const Type *type) {
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_LONG_DOUBLE;
}

static inline bool type_is_scalar(const Type *type) {
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_POINTER;
}

// A struct or a union.
// Itself, unless it is an array.
static inline const Type *innermost_element(const Type *type) {
    while (type->kind == TYPE_ARRAY)
        type = type->target;
    return type;
}

static inline bool type_is_record(const Type *type) {
    return type->kind >= TYPE_STRUCT;
}

// False of pointers and floats.
static inline bool type_is_signed(const Type *type) {
    return type->kind == TYPE_SIGNED_CHAR || type->kind == TYPE_SHORT || type->kind == TYPE_INT ||
           type->kind == TYPE_LONG || type->kind == TYPE_LONG_LONG;
}

static inline bool type_is_far_pointer(const Type *type) {
    return type->kind == TYPE_POINTER && type->target->qualifiers & QUALIFIER_FAR;
}

// What the integer promotions make of it, and what an argument with no parameter becomes.
const Type *promoted_type(const Type *type);
const Type *promoted_argument_type(const Type *type);

bool types_are_compatible(const Type *a, const Type *b);
// The same, but for the outermost qualifiers.
bool unqualified_types_are_compatible(const Type *a, const Type *b);
// All that two compatible types say between them.
const Type *composite_type(Arena *arena, const Type *a, const Type *b);

// As a programmer would write it, for messages: "const char *", or "int (*name)(void)" with a name.
const char *type_spelling(Arena *arena, const Type *type, const char *name);

// A text by which to compare declarations across files. Compatible types have the same text, except
// that "(?)" stands for the parameters of a function with no prototype and "[?]" for an unknown
// length: a "?" agrees with all that the other text has up to the matching bracket. A struct that
// is pointed to may be incomplete in one file, so it goes by its tag alone.
const char *type_signature(Arena *arena, const Type *type);

#endif
