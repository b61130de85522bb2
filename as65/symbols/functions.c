// The built-in functions and variables of expressions, such as .sizeof, .defined and .cpu.
#include "as65/assembler.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    CA65_VERSION = 0x320, // what that of cc65 2.19 answers
    NEWER_CA65_VERSION = 0x213,
    BYTE_BITS = 8,
};

// The innermost entry of the name, even one that has only been used.
static EntryId find_mentioned(const Assembler *as, Reference reference) {
    EntryId id = entry_in_scope(as, reference.scope, reference.name);
    for (ScopeId scope = reference.scope; !id && scope && !reference.is_exact;
         scope = scope_at(as, scope)->parent)
        id = entry_in_scope(as, scope, reference.name);
    return id ? id : find_referenced(as, reference);
}

// To ca65, using an outer name in a scope makes it undefined there.
bool parse_is_defined(Assembler *as) {
    Reference reference = parse_reference(as);
    EntryId id = as->native ? find_referenced(as, reference) : find_mentioned(as, reference);
    return (id && entry_at(as, id)->kind >= ENTRY_LABEL) ||
           first_rival(as, reference.scope, reference.name);
}

bool parse_is_referenced(Assembler *as) {
    Reference reference = parse_reference(as);
    unsigned flags = entry_at(as, find_mentioned(as, reference))->flags;
    for (NameId name = reference.name; name && is_cheap_name(as, name);
         name = word_of(as, name)->general)
        flags |= entry_at(as, entry_in_scope(as, reference.scope, name))->flags |
                 entry_at(as, find_expanded_label(as, reference.scope, name))->flags;
    return flags & ENTRY_REFERENCED;
}

bool parse_is_constant(Assembler *as) {
    int64_t number;
    Value value = parse_real_expression(as);
    if (is_real(value))
        return true;
    return as->native ? try_constant(as, value, &number) : is_constant_as_written(as, value);
}

// The scope that a name or a path means, if any.
ScopeId find_referenced_scope(const Assembler *as, Reference reference) {
    const char *path = text_of(as, reference.name);
    ScopeId scope = reference.scope;
    for (bool is_exact = reference.is_exact; scope; is_exact = true) {
        size_t length = strcspn(path, ".");
        NameId name = names_find(&as->text.names, path, length);
        scope = (is_exact ? find_inner_scope : find_visible_scope)(as, scope, name);
        if (!path[length])
            break;
        path += length + 1;
    }
    return scope;
}

static Value size_of_items(Assembler *as, Position start, uint32_t end_item) {
    if (start.item == end_item)
        return number_value(0);
    start.org_end = 0;
    Value end = label_at(as, (Position){start.unit, end_item, 0});
    Value size = combine(as, EXPR_SUBTRACT, end, label_at(as, start));
    return with_tree(size, 0);
}

static Value parse_sizeof(Assembler *as) {
    Reference reference = parse_reference(as);
    ScopeId scope_id = find_referenced_scope(as, reference);
    const Scope *scope = scope_at(as, scope_id);
    EntryId id = find_referenced(as, reference);
    const Entry *entry = entry_at(as, id);
    if (scope->has_size)
        return scope->is_record ? (Value){.number = scope->extent, .tree_high = as->native}
                                : size_of_items(as, scope->start, scope->extent);
    Value value = as->options->inline_assembly ? resolve(as, entry_value(id)) : number_value(0);
    const OuterName *outer = value.number || value.part ? NULL : outer_name_of(as, value.base);
    if (outer && outer->size)
        return number_value(outer->size);
    if (scope_id || !(entry->flags & ENTRY_SIZED))
        FAIL(as, reference.where, "the size of '%s' is not known here",
             text_of(as, reference.name));
    return entry->kind == ENTRY_LABEL ? size_of_items(as, entry->position, entry->extent)
                                      : number_value(entry->extent);
}

static uint32_t parse_token_count(Assembler *as) {
    TokenList *list = take_list(as);
    collect_argument(as, list, TOKEN_CLOSE);
    release_list(as, list);
    return list->tokens.count;
}

static bool are_synonyms(const Assembler *as, Token first, Token second) {
    const Word *left = word_of(as, first.value), *right = word_of(as, second.value);
    if (first.kind != TOKEN_DIRECTIVE)
        return left->code == right->code;
    if (!left->directive || !right->directive)
        return spelled(as, first, text_of(as, second.value));
    return left->directive->assemble == right->directive->assemble &&
           left->directive->variant == right->directive->variant &&
           left->directive->role == right->directive->role;
}

static bool is_unnamed_label(Token token) {
    return token.kind == TOKEN_UNNAMED_AHEAD || token.kind == TOKEN_UNNAMED_BEHIND;
}

static bool is_number(Token token) {
    return token.kind == TOKEN_NUMBER || token.kind == TOKEN_REAL || token.kind == TOKEN_ARGUMENT;
}

static bool tokens_match(const Assembler *as, Token left, Token right, bool exactly) {
    if (is_unnamed_label(left) && is_unnamed_label(right) && !(exactly && as->native))
        return true;
    if (!exactly && is_number(left) && is_number(right))
        return true;
    if (left.kind != right.kind)
        return false;
    if (left.kind >= TOKEN_DIRECTIVE && left.kind <= TOKEN_REWRITER)
        return are_synonyms(as, left, right);
    if (exactly && left.kind == TOKEN_CHEAP_NAME)
        return written_name(as, left.value) == written_name(as, right.value);
    if (exactly && left.kind == TOKEN_STRING)
        return string_without_raw(as, left.value) == string_without_raw(as, right.value);
    return !exactly || left.kind > TOKEN_CHEAP_NAME || left.value == right.value;
}

static bool parse_match(Assembler *as, bool exactly) {
    TokenList *list = take_list(as);
    collect_argument(as, list, TOKEN_COMMA);
    expect(as, TOKEN_COMMA, "','");
    collect_argument(as, list, TOKEN_CLOSE);
    uint32_t count = list->ends.at[0];
    bool matches = list->tokens.count == 2 * count;
    for (uint32_t i = 0; matches && i < count; i++)
        matches = tokens_match(as, list->tokens.at[i], list->tokens.at[count + i], exactly);
    release_list(as, list);
    return matches;
}

static uint8_t parse_strat(Assembler *as) {
    Token string = expect(as, TOKEN_STRING, "a string");
    expect(as, TOKEN_COMMA, "','");
    uint32_t length = name_of(as, string.value)->length;
    if (!length)
        FAIL(as, string.where, "this string has no characters");
    uint32_t index = parse_bounded(as, "the index into this string", 0, length - 1);
    return translate_character(as, text_of(as, string.value) + index, string.where);
}

static Value parse_extreme(Assembler *as, Operator op) {
    Value value = parse_real_expression(as);
    expect(as, TOKEN_COMMA, "','");
    do
        value = combine(as, op, value, parse_real_expression(as));
    while (accept(as, TOKEN_COMMA));
    return value;
}

static bool parse_is_macro(Assembler *as) {
    NameId name = expect(as, TOKEN_NAME, "a name").value;
    return word_of(as, name)->macro || is_packaged_branch(as, name);
}

static bool parse_is_mnemonic(Assembler *as) {
    Token token = expect(as, TOKEN_NAME, "a name");
    NameId name = token.value;
    // The ca65 of 2.19 overlooks the first instruction of its table.
    if (!as->native && !as->is_newer &&
        spelled(as, token, as->code.cpu == CPU_SWEET16 ? "add" : "adc"))
        return false;
    return is_instruction(as, name) && !word_of(as, name)->macro && !is_packaged_branch(as, name);
}

// In bytes; 0 if it is not known.
static int64_t parse_address_size(Assembler *as) {
    EntryId id = find_referenced(as, parse_reference(as));
    return id ? size_of_name(as, id) : WIDTH_UNKNOWN;
}

static Value parse_arguments(Assembler *as, Function function) {
    switch (function) {
    case FUNCTION_BANK: return apply(as, EXPR_BANK, parse_expression(as));
    case FUNCTION_BANKBYTE: return apply(as, EXPR_BANK_BYTE, parse_expression(as));
    case FUNCTION_HIBYTE: return apply(as, EXPR_HIGH_BYTE, parse_expression(as));
    case FUNCTION_HIWORD: return apply(as, EXPR_HIGH_WORD, parse_expression(as));
    case FUNCTION_LOBYTE: return apply(as, EXPR_LOW_BYTE, parse_expression(as));
    case FUNCTION_LOWORD: return apply(as, EXPR_LOW_WORD, parse_expression(as));
    case FUNCTION_MAX: return parse_extreme(as, EXPR_MAX);
    case FUNCTION_MIN: return parse_extreme(as, EXPR_MIN);
    case FUNCTION_SIZEOF: return parse_sizeof(as);
    case FUNCTION_ADDRSIZE: return number_value(parse_address_size(as));
    case FUNCTION_BLANK: return number_value(parse_token_count(as) == 0);
    case FUNCTION_CAPABILITY: return number_value(parse_capabilities(as));
    case FUNCTION_CONST: return number_value(parse_is_constant(as));
    case FUNCTION_DEFINED: return number_value(parse_is_defined(as));
    case FUNCTION_DEFINEDMACRO: return number_value(parse_is_macro(as));
    case FUNCTION_ISMNEMONIC: return number_value(parse_is_mnemonic(as));
    case FUNCTION_REFERENCED: return number_value(parse_is_referenced(as));
    case FUNCTION_STRAT: return number_value(parse_strat(as));
    case FUNCTION_STRLEN:
        return number_value(name_of(as, expect(as, TOKEN_STRING, "a string").value)->length);
    case FUNCTION_TCOUNT: return number_value(parse_token_count(as));
    default: return number_value(parse_match(as, function == FUNCTION_XMATCH));
    }
}

static int64_t time_of_assembly(Assembler *as, Location where) {
    const char *fixed = getenv("SOURCE_DATE_EPOCH");
    if (!fixed || !*fixed) {
        if (!as->symbols.time)
            as->symbols.time = time(NULL);
        return as->symbols.time;
    }
    char *end;
    errno = 0;
    int64_t seconds = strtoll(fixed, &end, 10);
    if (*end || errno)
        FATAL(as, where, "SOURCE_DATE_EPOCH is not a number of seconds");
    return seconds;
}

Value parse_function(Assembler *as) {
    Token name = as->token;
    Function function = word_of(as, name.value)->code;
    if (function >= FIRST_NATIVE_FUNCTION && !as->native)
        FAIL(as, name.where, "ca65's syntax has no %s; use it in a file of native syntax",
             text_of(as, name.value));
    advance_token(as);
    switch (function) {
    case FUNCTION_PI: return real_value(as, real_pi(), name.where);
    case FUNCTION_PARAMCOUNT: FAIL(as, name.where, ".paramcount is outside any macro");
    case FUNCTION_ASIZE:
        return number_value(BYTE_BITS * (int64_t)register_size(as, as->code.has_wide_a));
    case FUNCTION_ISIZE:
        return number_value(BYTE_BITS * (int64_t)register_size(as, as->code.has_wide_index));
    case FUNCTION_CPU: return number_value(instruction_sets(as, as->code.cpu));
    case FUNCTION_TIME: return number_value(time_of_assembly(as, name.where));
    case FUNCTION_VERSION: return number_value(as->is_newer ? NEWER_CA65_VERSION : CA65_VERSION);
    default: break;
    }
    expect(as, TOKEN_OPEN, "'('");
    Value value = function >= FIRST_NATIVE_FUNCTION ? parse_mathematics(as, function, name.where)
                                                    : parse_arguments(as, function);
    expect(as, TOKEN_CLOSE, "')'");
    return value;
}
