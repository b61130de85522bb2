// Interns every spelling, and tags those that are keywords. A new spelling takes the tags of its
// lower-case form, so that `LDA` needs no second look-up to be known as `lda`.
#include "as65/assembler.h"

#include <ctype.h>
#include <string.h>

enum {
    LONGEST_KEYWORD = 16,
    FIRST_WORD_COUNT = 512, // the keywords, and the names of a small source
};

typedef struct {
    const char *name;
    uint8_t token, code, form;
} Keyword;

#define OPERATOR(name, token)                                                                      \
    { name, token, 0, FORM_NONE }
#define FUNCTION(name, function)                                                                   \
    { name, TOKEN_FUNCTION, function, FORM_NONE }
#define REWRITER(name, rewriter)                                                                   \
    { name, TOKEN_REWRITER, rewriter, FORM_NONE }
#define LONG_BRANCH(name, branch)                                                                  \
    { name, TOKEN_NAME, branch, FORM_LONG_BRANCH }

static const Keyword KEYWORDS[] = {
    {"a", TOKEN_A, 0, FORM_NONE},
    {"x", TOKEN_X, 0, FORM_NONE},
    {"y", TOKEN_Y, 0, FORM_NONE},
    {"dea", TOKEN_NAME, OP_DEC, FORM_ACCUMULATOR},
    {"ina", TOKEN_NAME, OP_INC, FORM_ACCUMULATOR},
    LONG_BRANCH("jcc", OP_BCC),
    LONG_BRANCH("jcs", OP_BCS),
    LONG_BRANCH("jeq", OP_BEQ),
    LONG_BRANCH("jmi", OP_BMI),
    LONG_BRANCH("jne", OP_BNE),
    LONG_BRANCH("jpl", OP_BPL),
    LONG_BRANCH("jvc", OP_BVC),
    LONG_BRANCH("jvs", OP_BVS),
    OPERATOR(".and", TOKEN_AND),
    OPERATOR(".bitand", TOKEN_AMPERSAND),
    OPERATOR(".bitnot", TOKEN_TILDE),
    OPERATOR(".bitor", TOKEN_BAR),
    OPERATOR(".bitxor", TOKEN_CARET),
    OPERATOR(".mod", TOKEN_MOD),
    OPERATOR(".not", TOKEN_NOT),
    OPERATOR(".or", TOKEN_OR),
    OPERATOR(".shl", TOKEN_SHIFT_LEFT),
    OPERATOR(".shr", TOKEN_SHIFT_RIGHT),
    OPERATOR(".xor", TOKEN_XOR),
    FUNCTION(".addrsize", FUNCTION_ADDRSIZE),
    FUNCTION(".asize", FUNCTION_ASIZE),
    FUNCTION(".bank", FUNCTION_BANK),
    FUNCTION(".bankbyte", FUNCTION_BANKBYTE),
    FUNCTION(".blank", FUNCTION_BLANK),
    FUNCTION(".cap", FUNCTION_CAPABILITY),
    FUNCTION(".capability", FUNCTION_CAPABILITY),
    FUNCTION(".const", FUNCTION_CONST),
    FUNCTION(".cpu", FUNCTION_CPU),
    FUNCTION(".def", FUNCTION_DEFINED),
    FUNCTION(".defined", FUNCTION_DEFINED),
    FUNCTION(".definedmacro", FUNCTION_DEFINEDMACRO),
    FUNCTION(".hibyte", FUNCTION_HIBYTE),
    FUNCTION(".hiword", FUNCTION_HIWORD),
    FUNCTION(".isize", FUNCTION_ISIZE),
    FUNCTION(".ismnem", FUNCTION_ISMNEMONIC),
    FUNCTION(".ismnemonic", FUNCTION_ISMNEMONIC),
    FUNCTION(".lobyte", FUNCTION_LOBYTE),
    FUNCTION(".loword", FUNCTION_LOWORD),
    FUNCTION(".match", FUNCTION_MATCH),
    FUNCTION(".max", FUNCTION_MAX),
    FUNCTION(".min", FUNCTION_MIN),
    FUNCTION(".paramcount", FUNCTION_PARAMCOUNT),
    FUNCTION(".ref", FUNCTION_REFERENCED),
    FUNCTION(".referenced", FUNCTION_REFERENCED),
    FUNCTION(".sizeof", FUNCTION_SIZEOF),
    FUNCTION(".strat", FUNCTION_STRAT),
    FUNCTION(".strlen", FUNCTION_STRLEN),
    FUNCTION(".tcount", FUNCTION_TCOUNT),
    FUNCTION(".time", FUNCTION_TIME),
    FUNCTION(".version", FUNCTION_VERSION),
    FUNCTION(".xmatch", FUNCTION_XMATCH),
    FUNCTION(".abs", FUNCTION_ABS),
    FUNCTION(".atan2", FUNCTION_ATAN2),
    FUNCTION(".ceil", FUNCTION_CEIL),
    FUNCTION(".cond", FUNCTION_COND),
    FUNCTION(".cos", FUNCTION_COS),
    FUNCTION(".exp", FUNCTION_EXP),
    FUNCTION(".filebyte", FUNCTION_FILEBYTE),
    FUNCTION(".filesize", FUNCTION_FILESIZE),
    FUNCTION(".floor", FUNCTION_FLOOR),
    FUNCTION(".log", FUNCTION_LOG),
    FUNCTION(".pi", FUNCTION_PI),
    FUNCTION(".pow", FUNCTION_POW),
    FUNCTION(".random", FUNCTION_RANDOM),
    FUNCTION(".round", FUNCTION_ROUND),
    FUNCTION(".sin", FUNCTION_SIN),
    FUNCTION(".sqrt", FUNCTION_SQRT),
    FUNCTION(".tan", FUNCTION_TAN),
    REWRITER(".concat", REWRITE_CONCAT),
    REWRITER(".ident", REWRITE_IDENT),
    REWRITER(".left", REWRITE_LEFT),
    REWRITER(".mid", REWRITE_MID),
    REWRITER(".modname", REWRITE_MODNAME),
    REWRITER(".right", REWRITE_RIGHT),
    REWRITER(".sprintf", REWRITE_SPRINTF),
    REWRITER(".string", REWRITE_STRING),
};

static const Directive *const CA65_TABLES[] = {
    BLOCK_DIRECTIVES,   CONDITIONAL_DIRECTIVES, DATA_DIRECTIVES,    DEBUG_DIRECTIVES,
    INCLUDE_DIRECTIVES, LINKAGE_DIRECTIVES,     LISTING_DIRECTIVES, MACRO_DIRECTIVES,
    MESSAGE_DIRECTIVES, PROC_DIRECTIVES,        RECORD_DIRECTIVES,  SEGMENT_DIRECTIVES,
    SETTING_DIRECTIVES, CPU_DIRECTIVES,
};

static const Directive *const ADDED_TABLES[] = {
    EXECREG_DIRECTIVES,  COMPUTING_DIRECTIVES, CONTROL_DIRECTIVES, MODULE_DIRECTIVES,
    COUNTING_DIRECTIVES, VARIABLE_DIRECTIVES,  NOTE_DIRECTIVES,    SECTION_DIRECTIVES,
    TEST_DIRECTIVES,     FUNCTION_DIRECTIVES,  TIMING_DIRECTIVES,
};

// Those in the tables of ca65 that its version 2.19 lacks.
static const char *const ADDED_WORDS[] = {
    ".alias",      ".asciih",      ".endp",    ".entry", ".literal", ".modname",
    ".popcharmap", ".pushcharmap", ".referto", ".refto", ".return",
};

// Those of the later ca65 that are names to 2.19, where a name may begin with a dot.
static const char *const LATER_WORDS[] = {
    ".cap",    ".capability", ".ifp02x",     ".ifp45gs02", ".ifp6280",  ".ifpce02",
    ".ifpdtv", ".ifpm740",    ".ifpsweet16", ".ifpwc02",   ".p02x",     ".p45gs02",
    ".p6280",  ".pce02",      ".pdtv",       ".pm740",     ".psweet16", ".pwc02",
};

static NameId find_lower_case(const Assembler *as, const char *text, size_t length) {
    if (length > LONGEST_KEYWORD || (length > sizeof "bbr0" - 1 && text[0] != '.'))
        return NO_NAME;
    char lower[LONGEST_KEYWORD];
    for (size_t i = 0; i < length; i++)
        lower[i] = (char)tolower((unsigned char)text[i]);
    return memcmp(lower, text, length) ? names_find(&as->text.names, lower, length) : NO_NAME;
}

static void add_word(Assembler *as, const Name *name) {
    Word word = {.token = name->text[0] == '.'                           ? TOKEN_DIRECTIVE
                          : name->text[0] == '@' || name->text[0] == '?' ? TOKEN_CHEAP_NAME
                                                                         : TOKEN_NAME};
    NameId lower = find_lower_case(as, name->text, name->length);
    if (lower) {
        const Word *model = word_of(as, lower);
        word = (Word){.directive = model->directive,
                      .token = model->token,
                      .code = model->code,
                      .form = model->form,
                      .is_added = model->is_added,
                      .is_later = model->is_later};
    }
    word.is_path = memchr(name->text, '.', name->length) > (const void *)name->text;
    VECTOR_PUSH(as->arena, &as->text.words, word);
}

OUT_OF_LINE NameId intern(Assembler *as, const char *text, size_t length) {
    NameId name = names_intern(&as->text.names, text, length);
    if (name == as->text.words.count)
        add_word(as, name_of(as, name));
    return name;
}

NameId intern_string(Assembler *as, const char *text) {
    return intern(as, text, strlen(text));
}

// The marks are those of Word.raw_bytes, up to the last that is set.
void mark_raw_byte(Assembler *as, Bytes *marks, uint32_t index) {
    while (marks->count <= index)
        VECTOR_PUSH(as->arena, marks, 0);
    marks->at[index] = 1;
}

// The same text may stand elsewhere with no raw bytes, so one with some gets a word of its own.
NameId intern_with_raw(Assembler *as, const Bytes *text, const Bytes *marks) {
    NameId string = intern(as, (const char *)text->at, text->count);
    if (!marks->count)
        return string;
    NameId raw_bytes = intern(as, (const char *)marks->at, marks->count);
    VECTOR_PUSH(as->arena, &as->text.words, (Word){.raw_bytes = raw_bytes});
    return names_add_twin(&as->text.names, string);
}

bool is_raw_byte(const Assembler *as, NameId string, uint32_t index) {
    const Name *marks = name_of(as, word_of(as, string)->raw_bytes);
    return index < marks->length && marks->text[index];
}

// The one with the same text and no raw bytes.
NameId string_without_raw(const Assembler *as, NameId string) {
    const Name *name = name_of(as, string);
    return word_of(as, string)->raw_bytes ? names_find(&as->text.names, name->text, name->length)
                                          : string;
}

// Where case is ignored, every name is read as its upper-case form.
NameId upper_case(Assembler *as, NameId name) {
    Bytes *text = &as->text.scratch;
    text->count = 0;
    for (const char *next = text_of(as, name); *next; next++)
        VECTOR_PUSH(as->arena, text, (uint8_t)toupper((unsigned char)*next));
    return intern(as, (const char *)text->at, text->count);
}

static void tag(Assembler *as, Keyword keyword) {
    NameId name = intern_string(as, keyword.name);
    *word_of(as, name) = (Word){.token = keyword.token, .code = keyword.code, .form = keyword.form};
}

static void tag_directives(Assembler *as, const Directive *table, bool are_added) {
    for (const Directive *directive = table; directive->name; directive++) {
        NameId name = intern_string(as, directive->name);
        word_of(as, name)->directive = directive;
        word_of(as, name)->is_added = are_added;
    }
}

void words_init(Assembler *as) {
    names_init(&as->text.names, as->arena);
    VECTOR_RESERVE(as->arena, &as->text.names.names, FIRST_WORD_COUNT);
    VECTOR_RESERVE(as->arena, &as->text.words, FIRST_WORD_COUNT);
    VECTOR_PUSH(as->arena, &as->text.words, (Word){0});
    for (Mnemonic mnemonic = 0; mnemonic < MNEMONIC_COUNT; mnemonic++)
        tag(as, (Keyword){mnemonic_name(mnemonic), TOKEN_NAME, (uint8_t)mnemonic, FORM_PLAIN});
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++)
        tag(as, KEYWORDS[i]);
    for (size_t i = 0; i < COUNT_OF(CA65_TABLES); i++)
        tag_directives(as, CA65_TABLES[i], false);
    for (size_t i = 0; i < COUNT_OF(ADDED_TABLES); i++)
        tag_directives(as, ADDED_TABLES[i], true);
    for (size_t i = 0; i < COUNT_OF(ADDED_WORDS); i++)
        word_of(as, intern_string(as, ADDED_WORDS[i]))->is_added = true;
    for (size_t i = 0; i < COUNT_OF(LATER_WORDS) && !as->native && !as->is_newer; i++)
        word_of(as, intern_string(as, LATER_WORDS[i]))->is_later = true;
}

Role role_of(const Assembler *as, Token token) {
    if (token.kind != TOKEN_DIRECTIVE || !word_of(as, token.value)->directive)
        return ROLE_NONE;
    return word_of(as, token.value)->directive->role;
}

// For words that mean something only in one place, and are free to be names elsewhere.
bool spelled(const Assembler *as, Token token, const char *word) {
    return (token.kind == TOKEN_NAME || token.kind == TOKEN_DIRECTIVE) &&
           strcasecmp(text_of(as, token.value), word) == 0;
}

bool accept_word(Assembler *as, const char *word) {
    return spelled(as, as->token, word) && accept(as, as->token.kind);
}
