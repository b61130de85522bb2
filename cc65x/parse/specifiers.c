// The words that begin a declaration: its storage class, its type and its qualifiers.
#include "cc65x/parse/parser.h"

#include <sys/param.h>

// The words of a basic type may come in any order, so each is counted in two bits.
#define WORD(keyword) (1U << 2 * ((keyword)-KEYWORD_VOID))
enum {
    SHORT = WORD(KEYWORD_SHORT),
    LONG = WORD(KEYWORD_LONG),
    SIGNED = WORD(KEYWORD_SIGNED),
    UNSIGNED = WORD(KEYWORD_UNSIGNED),
    CHAR = WORD(KEYWORD_CHAR),
    INT = WORD(KEYWORD_INT),
    DOUBLE = WORD(KEYWORD_DOUBLE),
};

// TYPE_ERROR if the words make no type. Any part of a valid set is valid too.
static TypeKind kind_of_words(unsigned words) {
    switch (words) {
    case WORD(KEYWORD_VOID): return TYPE_VOID;
    case WORD(KEYWORD_BOOL): return TYPE_BOOL;
    case WORD(KEYWORD_FLOAT): return TYPE_FLOAT;
    case DOUBLE: return TYPE_DOUBLE;
    case LONG + DOUBLE: return TYPE_LONG_DOUBLE;
    case CHAR: return TYPE_CHAR;
    case SIGNED + CHAR: return TYPE_SIGNED_CHAR;
    case UNSIGNED + CHAR: return TYPE_UNSIGNED_CHAR;
    default: break;
    }
    bool is_unsigned = words & UNSIGNED;
    switch (words & ~(unsigned)(INT | (is_unsigned ? UNSIGNED : SIGNED))) {
    case 0: return is_unsigned ? TYPE_UNSIGNED : TYPE_INT;
    case SHORT: return is_unsigned ? TYPE_UNSIGNED_SHORT : TYPE_SHORT;
    case LONG: return is_unsigned ? TYPE_UNSIGNED_LONG : TYPE_LONG;
    case LONG + LONG: return is_unsigned ? TYPE_UNSIGNED_LONG_LONG : TYPE_LONG_LONG;
    default: return TYPE_ERROR;
    }
}

static const Type *typedef_named(const Parser *p, const CToken *token) {
    const Binding *binding = token->kind == TOKEN_NAME ? p->meanings[token->name].ordinary : NULL;
    return binding && binding->kind == BINDING_TYPEDEF ? binding->type : NULL;
}

bool starts_type_name(const Parser *p, const CToken *token) {
    return (token->kind >= KEYWORD_VOID && token->kind < KEYWORD_TYPEDEF) ||
           typedef_named(p, token);
}

// An undeclared name with a declarator after it was meant as a type.
static bool is_unknown_type(const Parser *p, const CToken *token) {
    if (token->kind != TOKEN_NAME || p->meanings[token->name].ordinary ||
        starts_attribute(p, token))
        return false;
    int next = token[1].kind;
    return next == TOKEN_NAME || next == '*' || next == KEYWORD_CONST || next == KEYWORD_VOLATILE;
}

bool starts_declaration(const Parser *p, const CToken *token) {
    return (token->kind >= KEYWORD_VOID && token->kind <= KEYWORD_CDECL) ||
           typedef_named(p, token) || is_unknown_type(p, token);
}

static const Type *unknown_type(Parser *p) {
    const CToken *name = p->token++;
    if (!p->meanings[name->name].is_excused) {
        const Binding *tag = p->meanings[name->name].tag;
        ERROR(p, name->where, "'%s' is not a type", name_of(p, name));
        if (tag)
            NOTE(p, NOWHERE, "did you mean '%s'?", SPELLED(p, tag->type));
        else
            suggest_header(p, name_of(p, name));
    }
    p->meanings[name->name].is_excused = true;
    return basic_type(TYPE_ERROR);
}

// type-qualifier: "const" | "volatile" | "restrict" | "__far" | "__near__"
unsigned type_qualifier_list(Parser *p, Attributes *attributes) {
    for (unsigned qualifiers = 0;; p->token++) {
        attribute_specifiers(p, attributes);
        int kind = p->token->kind;
        if (kind == KEYWORD_ATOMIC)
            unsupported(p, p->token->where, "atomics");
        if (kind >= KEYWORD_CONST && kind <= KEYWORD_FAR)
            qualifiers |= 1U << (kind - KEYWORD_CONST);
        else if (kind != KEYWORD_NEAR)
            return qualifiers;
    }
}

// typeof-specifier: "typeof" "(" (type-name | expression) ")"
static const Type *typeof_specifier(Parser *p) {
    p->token++;
    expect_token(p, '(');
    const Type *type =
        starts_type_name(p, p->token) ? type_name(p) : unevaluated(p, expression)->type;
    expect_token(p, ')');
    return type;
}

// alignment-specifier: "_Alignas" "(" (type-name | constant-expression) ")"
static void alignment_specifier(Parser *p, Attributes *attributes) {
    expect_token(p, '(');
    uint32_t alignment = starts_type_name(p, p->token)
                             ? type_alignment(type_name(p))
                             : checked_alignment(p, constant_expression(p, "an alignment"));
    attributes->alignment = MAX(attributes->alignment, alignment);
    expect_token(p, ')');
}

// storage-class-specifier: "typedef" | "extern" | "static" | "auto" | "register"
// function-specifier: "inline" | "_Noreturn"
static bool other_specifier(Parser *p, Specifiers *specifiers) {
    const CToken *token = p->token;
    switch (token->kind) {
    case KEYWORD_TYPEDEF:
    case KEYWORD_EXTERN:
    case KEYWORD_STATIC:
    case KEYWORD_AUTO:
    case KEYWORD_REGISTER:
        if (specifiers->storage)
            ERROR(p, token->where, "a declaration can have only one storage class");
        specifiers->storage = token->kind;
        break;
    case KEYWORD_INLINE: specifiers->is_inline = true; break;
    case KEYWORD_NORETURN: specifiers->attributes.is_noreturn = true; break;
    case KEYWORD_EXTENSION: break;
    case KEYWORD_ALIGNAS:
        p->token++;
        alignment_specifier(p, &specifiers->attributes);
        return true;
    case KEYWORD_THREAD_LOCAL: unsupported(p, token->where, "threads and their variables");
    case KEYWORD_COMPLEX: unsupported(p, token->where, "complex numbers");
    case KEYWORD_FOREIGN_TYPE:
        unsupported(p, token->where, arena_format(p->arena, "'%s' types", name_of(p, token)));
    default: return false;
    }
    p->token++;
    return true;
}

// type-specifier: "void" | "char" | ... | struct-or-union-specifier | enum-specifier
//               | typeof-specifier | typedef-name
static bool type_specifier(Parser *p, Specifiers *specifiers, unsigned *words) {
    const CToken *token = p->token;
    bool has_type = specifiers->type;
    if (token->kind >= KEYWORD_VOID && token->kind <= KEYWORD_TYPEOF) {
        bool is_word = token->kind <= KEYWORD_UNSIGNED, follows_words = *words;
        *words += is_word ? WORD(token->kind) : 0;
        if ((has_type && !(is_word && follows_words)) || kind_of_words(*words) == TYPE_ERROR) {
            ERROR(p, token->where, "'%s' cannot follow the type '%s'", name_of(p, token),
                  SPELLED(p, specifiers->type));
            if (specifiers->defines_tag)
                NOTE(p, NOWHERE, "is a ';' missing after the '}'?");
            abandon(p);
        }
        p->token += is_word;
        specifiers->type = is_word                       ? basic_type(kind_of_words(*words))
                           : token->kind == KEYWORD_ENUM ? enum_specifier(p, specifiers)
                           : token->kind == KEYWORD_TYPEOF
                               ? typeof_specifier(p)
                               : struct_or_union_specifier(p, specifiers);
    } else if (!has_type && typedef_named(p, token)) {
        specifiers->type = typedef_named(p, p->token++);
    } else if (!has_type && is_unknown_type(p, token)) {
        specifiers->type = unknown_type(p);
    } else {
        return false;
    }
    return true;
}

// declaration-specifiers: (storage-class-specifier | type-specifier | type-qualifier
//                          | function-specifier | alignment-specifier | attribute-specifier)*
void declaration_specifiers(Parser *p, Specifiers *specifiers) {
    *specifiers = (Specifiers){.where = p->token->where};
    unsigned qualifiers = 0, words = 0;
    nest(p);
    do
        qualifiers |= type_qualifier_list(p, &specifiers->attributes);
    while (type_specifier(p, specifiers, &words) || other_specifier(p, specifiers));
    unnest(p);
    specifiers->lacks_type = !specifiers->type;
    specifiers->type =
        qualified(p->arena, specifiers->type ? specifiers->type : basic_type(TYPE_INT), qualifiers);
    if (qualifiers & QUALIFIER_RESTRICT && !specifiers->type->target &&
        specifiers->type->kind != TYPE_ERROR)
        ERROR(p, specifiers->where, "only a pointer can be 'restrict'");
}

// specifier-qualifier-list: (type-specifier | type-qualifier | alignment-specifier)+
void specifier_qualifier_list(Parser *p, Specifiers *specifiers) {
    const CToken *first = p->token;
    declaration_specifiers(p, specifiers);
    if (p->token == first)
        expected(p, "a type");
    if (specifiers->storage || specifiers->is_inline)
        ERROR(p, first->where, "only a type and its qualifiers may stand here");
    else if (specifiers->lacks_type)
        give_warning(p, WARN_IMPLICIT_INT, first->where, "no type is given, so it is 'int'");
}
