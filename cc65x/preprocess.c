#include "cc65x/preprocess.h"

#include "common/names.h"
#include "common/text.h"
#include "common/version.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#define HEADERS "share/chain65/" // beside the folder of the programs

static const char *const FIXED_OPTIONS[] = {
    "cpp",
    "-undef",
    "-nostdinc",
    "-std=gnu11",
    "-funsigned-char",
    "-fno-builtin",
    "-ftabstop=1",
    "-fdiagnostics-color=never",
    "-fno-diagnostics-show-caret",
    "-fmessage-length=0",
};

// With the names that gcc gives them, so that headers and programs can ask what it would tell.
static const char *const MACROS[] = {
    "__CC65X__=1",
    "__6502__=1",
    "__CHAR_BIT__=8",
    "__CHAR_UNSIGNED__=1",
    "__ORDER_LITTLE_ENDIAN__=1234",
    "__ORDER_BIG_ENDIAN__=4321",
    "__BYTE_ORDER__=__ORDER_LITTLE_ENDIAN__",
    "__STDC_NO_ATOMICS__=1",
    "__STDC_NO_COMPLEX__=1",
    "__STDC_NO_THREADS__=1",
    "__STDC_NO_VLA__=1",
    "__FLT_RADIX__=2",
    "__SIZEOF_POINTER__=2",
    "__SIZEOF_FLOAT__=4",
    "__SIZEOF_DOUBLE__=4",
    "__SIZEOF_LONG_DOUBLE__=4",
    "__SCHAR_MAX__=0x7f",
    "__WCHAR_MIN__=(-__WCHAR_MAX__ - 1)",
};

typedef struct {
    const char *spelling, *most;
    unsigned size;
} IntegerType;

enum {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64
};

static const IntegerType INTEGER_TYPES[] = {
    {"signed char", "0x7f", 1},
    {"unsigned char", "0xff", 1},
    {"int", "0x7fff", 2},
    {"unsigned int", "0xffffU", 2},
    {"long", "0x7fffffffL", 4},
    {"unsigned long", "0xffffffffUL", 4},
    {"long long", "0x7fffffffffffffffLL", 8},
    {"unsigned long long", "0xffffffffffffffffULL", 8},
};

// Each gets __NAME_MAX__; and __NAME_TYPE__ unless C has a keyword for it.
static const struct {
    const char *name;
    const char *size_name; // for __SIZEOF_NAME__, or NULL
    unsigned type;
    bool is_keyword;
} NAMED_TYPES[] = {
    {"SHRT", "SHORT", I16, true},     {"INT", "INT", I16, true},
    {"LONG", "LONG", I32, true},      {"LONG_LONG", "LONG_LONG", I64, true},
    {"SIZE", "SIZE_T", U16, false},   {"PTRDIFF", "PTRDIFF_T", I16, false},
    {"WCHAR", "WCHAR_T", I16, false}, {"WINT", "WINT_T", U16, false},
    {"CHAR16", NULL, U16, false},     {"CHAR32", NULL, U32, false},
    {"INTPTR", NULL, I16, false},     {"UINTPTR", NULL, U16, false},
    {"INTMAX", NULL, I64, false},     {"UINTMAX", NULL, U64, false},
};

PRINTF_LIKE(3) static void add_word(Arena *arena, Strings *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *word = arena_vformat(arena, format, arguments);
    va_end(arguments);
    VECTOR_PUSH(arena, command, word);
}

static void define_type_macros(Arena *arena, Strings *command) {
    for (size_t i = 0; i < COUNT_OF(NAMED_TYPES); i++) {
        const IntegerType *type = &INTEGER_TYPES[NAMED_TYPES[i].type];
        add_word(arena, command, "-D__%s_MAX__=%s", NAMED_TYPES[i].name, type->most);
        if (!NAMED_TYPES[i].is_keyword)
            add_word(arena, command, "-D__%s_TYPE__=%s", NAMED_TYPES[i].name, type->spelling);
        if (NAMED_TYPES[i].size_name)
            add_word(arena, command, "-D__SIZEOF_%s__=%u", NAMED_TYPES[i].size_name, type->size);
    }
    static const char *const FAMILIES[] = {"", "_LEAST", "_FAST"};
    for (size_t family = 0; family < COUNT_OF(FAMILIES); family++) {
        for (size_t i = 0; i < COUNT_OF(INTEGER_TYPES); i++) {
            const IntegerType *type = &INTEGER_TYPES[i];
            const char *name = arena_format(arena, "%sINT%s%u", i % 2 ? "U" : "", FAMILIES[family],
                                            8 * type->size);
            add_word(arena, command, "-D__%s_TYPE__=%s", name, type->spelling);
            add_word(arena, command, "-D__%s_MAX__=%s", name, type->most);
        }
    }
}

// All three types are IEEE single.
static void define_float_macros(Arena *arena, Strings *command) {
    static const char *const TYPES[][2] = {{"FLT", "F"}, {"DBL", ""}, {"LDBL", "L"}};
    static const char *const INTEGERS[][2] = {{"MANT_DIG", "24"},      {"DIG", "6"},
                                              {"MIN_EXP", "(-125)"},   {"MAX_EXP", "128"},
                                              {"MIN_10_EXP", "(-37)"}, {"MAX_10_EXP", "38"}};
    static const char *const FLOATS[][2] = {{"MAX", "3.40282347e+38"},
                                            {"MIN", "1.17549435e-38"},
                                            {"EPSILON", "1.19209290e-7"},
                                            {"DENORM_MIN", "1.40129846e-45"}};
    for (size_t type = 0; type < COUNT_OF(TYPES); type++) {
        const char *prefix = TYPES[type][0], *suffix = TYPES[type][1];
        for (size_t i = 0; i < COUNT_OF(INTEGERS); i++)
            add_word(arena, command, "-D__%s_%s__=%s", prefix, INTEGERS[i][0], INTEGERS[i][1]);
        for (size_t i = 0; i < COUNT_OF(FLOATS); i++)
            add_word(arena, command, "-D__%s_%s__=%s%s", prefix, FLOATS[i][0], FLOATS[i][1],
                     suffix);
    }
}

static void define_macros(Arena *arena, const LowerOptions *code, Strings *command) {
    for (size_t i = 0; i < COUNT_OF(MACROS); i++)
        add_word(arena, command, "-D%s", MACROS[i]);
    add_word(arena, command, "-D__VERSION__=\"%s\"", CHAIN65_VERSION);
    define_type_macros(arena, command);
    define_float_macros(arena, command);
    for (size_t i = 0; i < COUNT_OF(code->target->symbols) && code->target->symbols[i]; i++)
        add_word(arena, command, "-D%s=1", code->target->symbols[i]);
    if (code->cpu == CPU_6502X)
        add_word(arena, command, "-D__6502X__=1");
    if (code->cpu & (CPU_65SC02 | CPU_65C02))
        add_word(arena, command, "-D__65SC02__=1");
    if (code->cpu == CPU_65C02)
        add_word(arena, command, "-D__65C02__=1");
    if (code->level != LEVEL_NONE)
        add_word(arena, command, "-D__OPTIMIZE__=1");
    if (code->level == LEVEL_SIZE)
        add_word(arena, command, "-D__OPTIMIZE_SIZE__=1");
}

// cpp's own messages would not name the cause. A pipe can only be read once, so that is left to it.
static bool check_source(const char *source, Diagnostics *diagnostics) {
    struct stat status;
    Contents contents;
    if (strcmp(source, "-") == 0 ||
        (stat(source, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) ||
        read_text_file(diagnostics->arena, source, &contents))
        return true;
    report_error(diagnostics, NOWHERE, "cannot read '%s': %s", source, read_failure(errno));
    return false;
}

// Headers that other compilers have, each between two blanks, and what to do without them.
static const struct {
    const char *headers, *advice;
} ABSENT_HEADERS[] = {
    {" complex.h ", "complex numbers are not supported"},
    {" stdatomic.h ", "atomics are not supported; a variable that a handler shares is volatile"},
    {" threads.h ", "threads are not supported"},
    {" conio.h ", "that is cc65's own; use <stdio.h> for text, and for keys and the cursor the "
                  "machine's header, such as <c64.h> with c64_getin and c64_plot"},
    {" peekpoke.h ", "that is cc65's own; write *(volatile u8 *)address"},
    {" 6502.h ", "that is cc65's own; write asm(\"sei\") and the like, and call a routine by "
                 "declaring it with __attribute__((at(address)))"},
    {" cbm.h cbm_petscii_charmap.h cbm_screen_charmap.h em.h joystick.h mouse.h serial.h tgi.h ",
     "that is cc65's own; <c64.h>, <nes.h>, <atari.h> and <apple2.h> name the machines' registers "
     "and routines"},
    {" fcntl.h unistd.h ", "use the files of <stdio.h>"},
    {" strings.h ", "<string.h> has strcasecmp and strncasecmp"},
    {" fenv.h locale.h signal.h tgmath.h time.h uchar.h wchar.h wctype.h ",
     "the library lacks this header of standard C; chain65-c(7) lists those that it has"},
};

// cpp stops at a header that it cannot find, so that is its last message.
static void explain_absent_header(Diagnostics *diagnostics) {
    const char *text = diagnostics->pending ? diagnostics->pending->text : "";
    const char *end = strstr(text, ": No such file");
    if (!end)
        return;
    const char *word = arena_format(diagnostics->arena, " %.*s ", (int)(end - text), text);
    for (size_t i = 0; i < COUNT_OF(ABSENT_HEADERS); i++)
        if (strstr(ABSENT_HEADERS[i].headers, word))
            report_note(diagnostics, NOWHERE, "%s", ABSENT_HEADERS[i].advice);
}

// The program `cpp` hands its options on to another, and takes a tenth longer if it must look at
// each of our macros. So they go in one -Wp. It hands that on after all -D and -U, so the user's
// have to go the same way, to have the last word.
static void add_macros_and_options(Arena *arena, const CompilerOptions *options, Strings *command) {
    Strings macros = {0};
    define_macros(arena, &options->code, &macros);
    Bytes list = {0};
    FOR_EACH (word, &macros) {
        VECTOR_PUSH(arena, &list, ',');
        bytes_append(arena, &list, *word, (uint32_t)strlen(*word));
    }
    add_word(arena, command, "-Wp%.*s", (int)list.count, (const char *)list.at);
    bool is_argument = false;
    FOR_EACH (word, &options->for_cpp) {
        const char *rest = *word;
        bool is_option = !is_argument && (skip_prefix(&rest, "-D") || skip_prefix(&rest, "-U"));
        if (is_option || is_argument)
            VECTOR_PUSH(arena, command, "-Xpreprocessor");
        VECTOR_PUSH(arena, command, *word);
        is_argument = is_option && !*rest;
    }
}

static Strings command_for(const CompilerOptions *options, const char *source, const char *folder,
                           const Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    Strings command = {0};
    for (size_t i = 0; i < COUNT_OF(FIXED_OPTIONS); i++)
        VECTOR_PUSH(arena, &command, FIXED_OPTIONS[i]);
    if (diagnostics->warnings_are_errors && !options->is_silent)
        add_word(arena, &command, "-Werror");
    add_macros_and_options(arena, options, &command);
    if (!options->has_no_library_headers) {
        add_word(arena, &command, "-isystem%s/" HEADERS "include", folder_of(arena, folder));
        add_word(arena, &command, "-isystem%s/" HEADERS "machines", folder_of(arena, folder));
    }
    add_word(arena, &command, "-xc");
    add_word(arena, &command, "%s", source);
    return command;
}

void start_preprocessing(const CompilerOptions *options, const char *source, Child *cpp,
                         const Diagnostics *diagnostics) {
    struct stat status;
    const char *folder = find_own_folder(diagnostics->arena);
    if (!folder || strcmp(source, "-") == 0 || stat(source, &status) != 0 ||
        !S_ISREG(status.st_mode))
        return;
    Strings command = command_for(options, source, folder, diagnostics);
    start_child(diagnostics->arena, &command, cpp);
}

bool preprocess(const CompilerOptions *options, const char *source, Child *cpp, Contents *text,
                Diagnostics *diagnostics) {
    const char *folder = own_folder(diagnostics);
    if (!folder || !check_source(source, diagnostics))
        return false;
    Strings command = command_for(options, source, folder, diagnostics);
    if (options->is_verbose)
        show_command(&command, diagnostics);
    bool is_done = run_child(&command, cpp, options->is_silent, text, diagnostics);
    if (!is_done)
        explain_absent_header(diagnostics);
    return is_done;
}

// Reads the name in a marker such as `# 1 "a.h" 1 3`, and returns what follows it.
static const char *read_marked_name(Arena *arena, const char *next, Bytes *name) {
    name->count = 0;
    for (; *next && *next != '"' && *next != '\n'; next++) {
        bool is_escape = *next == '\\' && next[1];
        next += is_escape;
        VECTOR_PUSH(arena, name, is_escape && *next == 'n' ? '\n' : (uint8_t)*next);
    }
    return next + (*next == '"');
}

void list_included_files(Arena *arena, Contents text, bool with_system_headers, Strings *files) {
    NameTable listed;
    names_init(&listed, arena);
    Bytes name = {0};
    for (const char *line = text.data; (line = strstr(line, "\n# 1 \""));) {
        line = read_marked_name(arena, line + strlen("\n# 1 \""), &name);
        bool enters = strncmp(line, " 1", strlen(" 1")) == 0;
        if (!enters || !name.count ||
            (!with_system_headers && !strncmp(line, " 1 3", strlen(" 1 3"))))
            continue;
        uint32_t count = listed.names.count;
        NameId id = names_intern(&listed, (const char *)name.at, name.count);
        if (id >= count)
            VECTOR_PUSH(arena, files, listed.names.at[id].text);
    }
}
