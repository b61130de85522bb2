// What the files of the parser share. It reads the tokens once, by recursive descent, and checks
// and types each construct as it is read.
//
// A mistake of meaning is reported and gives TYPE_ERROR, about which nothing more is said. A
// mistake of syntax abandons the statement or the declaration that it is in: see parse_or_skip.
#ifndef CC65X_PARSE_PARSER_H
#define CC65X_PARSE_PARSER_H

#include "cc65x/parse/parse.h"
#include "cc65x/parse/tokens.h"

enum {
    BUILT_IN_SCOPE, // that of u8 and its kin, which a program's own names hide
    FILE_SCOPE,
};

typedef enum {
    BINDING_ENTITY,
    BINDING_TYPEDEF,
    BINDING_ENUMERATOR,
    BINDING_TAG,
} BindingKind;

// What a name means in a scope.
typedef struct Binding {
    BindingKind kind;
    NameId name;
    uint32_t scope; // how deep it is
    Location where;
    struct Binding *hidden; // the same name in an outer scope
    Entity *entity;
    const Type *type;
    uint64_t value; // of an enumerator
} Binding;

typedef VECTOR(Binding *) Bindings;
typedef struct NamedLabel NamedLabel;

// All that is known by one name.
typedef struct {
    Binding *ordinary, *tag;
    Entity *linked;           // the one with linkage, even if it is not in scope
    Entity *library_function; // that __builtin_NAME stands for
    bool is_called_undeclared;
    NamedLabel *label;
    const AsmText *last_assembly; // that lists it
    bool is_excused;              // its declaration may have been lost to an error
} Meanings;

// The tokens of a statement expression, which no jump may enter.
typedef struct {
    const CToken *first, *last;
} TokenRange;

typedef struct {
    Entity *entity;
    FunctionDefinition *definition;
    VECTOR(NamedLabel *) labels;
    Entity *name; // __func__, once it is used
} CurrentFunction;

// Where the parser is. Abandoning a construct puts all this back.
typedef struct {
    uint32_t scope, nesting;
    bool is_unevaluated; // as in sizeof
    bool is_dead;        // as after `0 &&`, where arithmetic gives no warning
    bool may_break, may_continue;
    CurrentFunction *function;
    BlockScope *block;
    Stmt *switch_statement;
    const TokenRange *statement_expression;
    jmp_buf *recovery;
} Surroundings;

typedef struct {
    const char *name; // NULL for the usual one
    VECTOR(const char *) pushed;
} SegmentChoice;

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    Charset charset;
    uint8_t charmap[UINT8_MAX + 1];
    bool has_charmap;                           // it may change something
    bool is_remapped[UINT8_MAX + 1];            // by a pragma
    bool is_in_text[UINT8_MAX + 1];             // with the code that the target gives it
    SegmentChoice segments[SEGMENT_KIND_COUNT]; // by PragmaKind
    uint32_t pragmas_obeyed;
    CTokens source;
    const CToken *token; // the next
    Meanings *meanings;  // by NameId
    Bindings bindings;   // those in scope, the innermost last
    Surroundings in;
    TranslationUnit *unit;
    NameTable member_keys;  // pairs of a tag's number and a NameId
    Indexes member_indexes; // by the NameId of such a pair, from 1
    uint32_t tag_count, warning_count;
    unsigned harmless_errors;  // those before the parse, and the warnings that -Werror counts
    uint32_t implied_elements; // that designators have skipped or repeated
    uint16_t deepest_node;     // since the start of the innermost statement expression
    bool has_given_up;
} Parser;

typedef struct {
    Stmt *first, *last;
} StmtList;

// ---- parser.c: tokens, errors and scopes

static inline bool next_is(const Parser *p, int kind) {
    return p->token->kind == kind;
}

static inline bool take(Parser *p, int kind) {
    bool is_there = next_is(p, kind);
    p->token += is_there;
    return is_there;
}

static inline const char *name_of(const Parser *p, const CToken *token) {
    return p->source.names.names.at[token->name].text;
}

static inline bool has_failed(const Parser *p) {
    return p->diagnostics->error_count > p->harmless_errors;
}

void expect_token(Parser *p, char punctuator);
const CToken *expect_name(Parser *p, const char *what);
const char *token_text(Parser *p, const CToken *token);
const CToken *after_brackets(const CToken *open);

#define ERROR(p, ...) report_error((p)->diagnostics, __VA_ARGS__)
#define NOTE(p, ...) report_note((p)->diagnostics, __VA_ARGS__)
#define SPELLED(p, type) type_spelling((p)->arena, type, NULL)

_Noreturn void abandon(Parser *p);
_Noreturn void expected(Parser *p, const char *what);
_Noreturn void unsupported(Parser *p, Location where, const char *what); // "WHAT are not supported"
// Ends the whole parse: "WHAT; the limit is LIMIT".
_Noreturn void past_limit(Parser *p, Location where, const char *what, unsigned limit);

// Runs a rule. If that is abandoned, skips to the end of the statement or declaration.
typedef void Rule(Parser *p, void *result);
void parse_or_skip(Parser *p, Rule *rule, void *result);
bool completes(Parser *p, Rule *rule, void *result); // and skips nothing

static inline void nest(Parser *p) {
    if (++p->in.nesting > MAX_NESTING)
        past_limit(p, p->token->where, "this is nested too deeply", MAX_NESTING);
}

static inline void unnest(Parser *p) {
    p->in.nesting--;
}

void enter_scope(Parser *p);
void leave_scope(Parser *p);
void suggest_name(Parser *p, const CToken *name); // notes its header, or a like name in scope
Binding *bind_name(Parser *p, Binding binding);   // in the present scope

// ---- warnings.c

// False if it was not shown, so that no note should follow.
bool give_warning(Parser *p, Warning warning, Location where, const char *format, ...) REPORTS(4);
void warn_of_unused_variables(Parser *p, const BlockScope *block);
void warn_of_unused_statics(Parser *p);
void warn_of_unused_value(Parser *p, const Node *node);
void warn_if_address_is_local(Parser *p, const Node *result);
// `width` is that of a bit-field, or 0.
void warn_if_constant_changes(Parser *p, const Node *value, const Type *type, unsigned width);
void warn_if_outside_array(Parser *p, const Node *lvalue); // that is read or written
void warn_if_never_equal(Parser *p, const Node *comparison);
void warn_if_loop_is_endless(Parser *p, const Node *condition);

// ---- headers.c

// Adds a note if a header of the library declares the name, and says whether one does.
bool suggest_header(Parser *p, const char *name);

// ---- paths.c and formats.c

void check_paths(Parser *p, const Entity *function);
void check_format(Parser *p, const Node *call);

// ---- literals.c

Node *number_constant(Parser *p);
Node *character_constant(Parser *p);
Node *string_literal(Parser *p);
const char *plain_string(Parser *p); // not in the target's character set
// The same, and notes where each of its lines starts.
void read_lines_of_text(Parser *p, AsmText *assembly);
Entity *string_of_text(Parser *p, const char *text, Location where);
CharsetSet find_wrong_charsets(const Parser *p); // for the text so far

// ---- pragmas.c

void obey_pragmas(Parser *p);                        // those before the next token
void give_chosen_segment(Parser *p, Entity *entity); // as it is defined

// ---- attributes.c

bool starts_attribute(const Parser *p, const CToken *token);
void attribute_specifiers(Parser *p, Attributes *attributes);
uint32_t checked_alignment(Parser *p, const Node *value);
void apply_attributes(Parser *p, Entity *entity, const Attributes *attributes, Location where);
// For a typedef, a member or a tag, which `what` names.
void refuse_placement(Parser *p, const Attributes *attributes, Location where, const char *what);

// ---- specifiers.c and tags.c

typedef struct {
    Location where;
    const Type *type;
    int storage; // the keyword, or 0
    bool is_inline;
    bool lacks_type;  // so it is int
    bool defines_tag; // the type is a struct, a union or an enum, with its braces
    Attributes attributes;
} Specifiers;

bool starts_type_name(const Parser *p, const CToken *token);
bool starts_declaration(const Parser *p, const CToken *token);
void declaration_specifiers(Parser *p, Specifiers *specifiers);
void specifier_qualifier_list(Parser *p, Specifiers *specifiers);
unsigned type_qualifier_list(Parser *p, Attributes *attributes);
const Type *struct_or_union_specifier(Parser *p, Specifiers *specifiers);
const Type *enum_specifier(Parser *p, Specifiers *specifiers);
// The member of that name, or the unnamed one that it is in. NULL after reporting that none is.
const RecordMember *member_named(Parser *p, const Type *record, const CToken *name);

// ---- declarators.c

typedef struct {
    Bindings bindings; // all that the list declares
    Entities parameters;
    bool is_identifier_list; // then the parameters have no types yet
} ParameterList;

typedef enum {
    DECLARATOR_NAMED,
    DECLARATOR_ABSTRACT,
    DECLARATOR_PARAMETER, // either
} DeclaratorKind;

typedef struct {
    const CToken *name; // or NULL
    Location where;
    const Type *type;
    Attributes attributes; // with those of the specifiers
    const char *link_name;
    const ParameterList *parameters; // if it declares a function, and not by a typedef
} Declarator;

void full_declarator(Parser *p, const Specifiers *specifiers, DeclaratorKind kind,
                     Declarator *result);
const Type *type_name(Parser *p);
const Type *parameter_type(Parser *p, const Type *declared);
const Type *function_returning(Parser *p, const Type *result, const TypeParameter *parameters,
                               uint32_t count, bool has_prototype, bool is_variadic);

// ---- declarations.c, entities.c and functions.c

void declaration(Parser *p, StmtList *statements); // those are NULL at file scope
void static_assert_declaration(Parser *p);
void function_definition(Parser *p, const Specifiers *specifiers, const Declarator *declarator);

Entity *new_entity(Parser *p, const char *name, const Type *type, Location where);
void add_static(Parser *p, Entity *entity);
void add_automatic(Parser *p, Entity *entity);
// False after reporting that the present scope has the name already.
bool is_free_to_declare(Parser *p, const CToken *name);
void bind_entity(Parser *p, const CToken *name, Entity *entity);
Entity *declare_entity(Parser *p, const Specifiers *specifiers, const Declarator *declarator);
void define_entity(Parser *p, Entity *entity, Location where);
void complete_variable(Parser *p, Entity *variable);
void finish_entities(Parser *p);

// ---- library.c

// For a call of a name that is not in scope.
Entity *declare_implicitly(Parser *p, const CToken *name);
// What __builtin_NAME means, or NULL if the library has no NAME.
Entity *library_function(Parser *p, const char *name, Location where);
void add_library_attributes(Parser *p, Entity *function);
// Old programs declare `int printf();`, by which no variadic function can be called.
void assume_library_prototype(Parser *p, Entity *function);

// ---- initializers.c and constants.c

// Reads one, gives it to the variable, and completes an array of unknown length.
void initializer(Parser *p, Entity *variable);
// Fills in the kind and the value of a scalar part. False if only running the program would tell.
bool evaluate_constant(Parser *p, Node *value, InitialPart *part);

// ---- statements.c and assembly.c

Stmt *new_statement(Parser *p, StmtKind kind, Location where);
void append_statement(StmtList *list, Stmt *statement);
BlockScope *begin_block_scope(Parser *p);
void end_block_scope(Parser *p);
void block_item_list(Parser *p, StmtList *list); // with its braces, in the present scope
Node *statement_expression(Parser *p);
void check_labels(Parser *p);
AsmText *asm_text(Parser *p);
// False if `more` has to stay a statement of its own.
bool join_asm_texts(Parser *p, AsmText *text, const AsmText *more);

// ---- expressions.c and builtins.c: these give lvalues as they are

Node *expression(Parser *p);
Node *assignment_expression(Parser *p);
// A NODE_INTEGER, or a NODE_ERROR after reporting that `what` must be one.
Node *constant_expression(Parser *p, const char *what);
Node *checked_constant(Parser *p, Node *node, const char *what);
Node *unevaluated(Parser *p, Node *rule(Parser *p));
Node *builtin(Parser *p); // NULL if the next token is none

// ---- nodes.c and fold.c

Node *new_node(Parser *p, NodeKind kind, const Type *type, Location where, Node *left, Node *right);
void add_operand(Parser *p, Node *node, const Node *operand); // counts its depth and its effects
Node *error_node(Parser *p, Location where);
Node *bad_node(Parser *p, Location where, const char *format, ...) REPORTS(3);
Node *integer_node(Parser *p, const Type *type, uint64_t value, Location where);
Node *float_node(Parser *p, const Type *type, float value, Location where);
Node *entity_node(Parser *p, Entity *entity, Location where);

static inline bool is_error(const Node *node) {
    return node->type->kind == TYPE_ERROR;
}

static inline bool is_negative(const Node *integer) {
    return type_is_signed(integer->type) && (int64_t)integer->integer < 0;
}

bool is_lvalue(const Node *node);
bool is_string(const Node *node);
bool is_null_pointer_constant(const Node *node);
unsigned bit_field_width(const Node *node); // of an lvalue or of its value; 0 for all else
Entity *entity_at_root(const Node *lvalue); // that it is, or is a member of; or NULL
const char *integer_text(Parser *p, const Node *integer);

uint64_t cut_to_width(uint64_t value, unsigned width, bool is_signed);
// The constant that an operator on constants comes to; any other node as it is.
Node *fold(Parser *p, Node *node);

// ---- conversions.c

// How a value comes to be converted as if by assignment, for messages.
typedef struct {
    enum {
        USE_ASSIGNMENT,
        USE_INITIALIZATION,
        USE_RETURN,
        USE_ARGUMENT
    } kind;
    unsigned bit_width;
    uint32_t position;      // of an argument, from 1
    const Entity *function; // or NULL
} ValueUse;

Node *value_of(Parser *p, Node *node); // loads an lvalue, or lets it decay
Node *address_of(Parser *p, Node *lvalue, const Type *pointer, Location where);
Node *convert(Parser *p, Node *value, const Type *type);
bool holds_function_pointer(const Type *type); // at any depth
// Bytes that are written as one type may be read as the other; see casts_functions.
void note_pun(Parser *p, const Type *written, const Type *read);
Node *wrapped(Parser *p, Node *value); // to the precision of its type
const Type *promoted_type_of(Parser *p, const Node *node);
const Type *common_arithmetic_type(Parser *p, const Node *left, const Node *right);
Node *as_condition(Parser *p, Node *node);
Node *as_argument(Parser *p, Node *node); // for which there is no parameter
Node *as_assigned(Parser *p, Node *node, const Type *type, ValueUse use);
Node *make_cast(Parser *p, Node *node, const Type *type, Location where);

// ---- operators.c, accesses.c and calls.c: each checks its operands and converts them

Node *make_unary(Parser *p, const CToken *symbol, Node *operand); // + - ~ !
Node *make_binary(Parser *p, NodeKind kind, const CToken *symbol, Node *left, Node *right);
Node *make_conditional(Parser *p, Location where, Node *condition, Node *left, Node *right);
Node *make_comma(Parser *p, Location where, Node *left, Node *right);
Node *make_assignment(Parser *p, Location where, Node *left, Node *right);
Node *make_modification(Parser *p, NodeKind kind, const CToken *symbol, Node *left, Node *right);
Node *make_address(Parser *p, Location where, Node *operand);
Node *make_dereference(Parser *p, Location where, Node *operand);
Node *make_subscript(Parser *p, const CToken *bracket, Node *array, Node *index);
Node *make_member(Parser *p, const CToken *symbol, Node *operand, const CToken *name);
bool is_modifiable(Parser *p, const Node *lvalue, Location where); // or reports why not
Node *function_call(Parser *p, Node *callee);                      // from its parenthesis

#endif
