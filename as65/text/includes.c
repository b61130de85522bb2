// Finds and opens the source, and the files of .include, .incbin and .macpack. A file is sought
// beside the one that names it and in the folders of the options; in ca65 syntax, in ca65's order.
// Some include files are built in.
#include "as65/assembler.h"
#include "common/cc65/installation.h"
#include "common/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    TOKENS_PER_INCLUDE = 200, // what opening a file counts as, towards the limit on expansion
    BYTES_PER_TOKEN = 4,
    BYTES_PER_LINE = 16,
    LARGEST_GUESS = 8 << 20, // bytes of source
};

static const struct {
    const char *name, *text;
} BUILT_IN_FILES[] = {
#include "as65/built_in_files.h"
};

static const char *file_in_prefix(Assembler *as, const char *folder, size_t length,
                                  const char *name) {
    if (name[0] == '/')
        length = 0;
    const char *separator = length && folder[length - 1] != '/' ? "/" : "";
    const char *path = arena_format(as->arena, "%.*s%s%s", (int)length, folder, separator, name);
    struct stat status;
    path = path_to_read(as->diagnostics, path);
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode) ? path : NULL;
}

// The folder is NULL for an environment variable that is not set.
static const char *file_in(Assembler *as, const char *folder, const char *name) {
    return folder ? file_in_prefix(as, folder, strlen(folder), name) : NULL;
}

// ca65 goes on to the files that included the one being read.
static const char *find_beside_readers(Assembler *as, const char *name) {
    for (uint32_t depth = as->text.frames.count; depth--;) {
        const Frame *frame = &as->text.frames.at[depth];
        if (frame->kind != FRAME_FILE)
            continue;
        const char *reader = as->object.origins.at[frame->lexer.origin].path;
        if (as->diagnostics->overlay)
            skip_prefix(&reader, as->diagnostics->overlay);
        const char *slash = strrchr(reader, '/');
        const char *path =
            file_in_prefix(as, reader, slash ? (size_t)(slash + 1 - reader) : 0, name);
        if (path || as->native)
            return path;
    }
    return NULL;
}

static const char *find_nearby(Assembler *as, const char *name, const Strings *folders) {
    const char *path = find_beside_readers(as, name);
    for (uint32_t i = 0; !path && i < folders->count; i++)
        path = file_in(as, folders->at[i], name);
    return path;
}

static const char *find_own_include(Assembler *as, const char *name) {
    const char *path = find_nearby(as, name, &as->options->include_folders);
    return path || as->native ? path : file_in(as, getenv("CA65_INC"), name);
}

static const char *find_include(Assembler *as, const char *name) {
    const char *path = find_own_include(as, name);
    if (!path && !as->native)
        path = cc65_installed_file(as->arena, "asminc", name);
    return path ? path : file_in(as, "", name);
}

// The first of cc65's folders in the order of the search decides.
bool has_newer_includes(Arena *arena, const Options *options) {
    FolderKind kind = FOLDER_OTHER;
    for (uint32_t i = 0; !kind && i < options->include_folders.count; i++)
        kind = kind_of_include_folder(arena, options->include_folders.at[i]);
    if (!kind)
        kind = kind_of_include_folder(arena, getenv("CA65_INC"));
    return kind ? kind == FOLDER_NEWER : installed_cc65_is_newer(arena);
}

static void push_file(Assembler *as, const char *path, const char *text, size_t size,
                      Location where) {
    if (as->text.include_depth > MAX_INCLUDE_DEPTH)
        FATAL(as, where, "files are included more than %d deep; does one include itself?",
              MAX_INCLUDE_DEPTH);
    if (as->text.include_depth)
        charge_expansion(as, TOKENS_PER_INCLUDE + size / BYTES_PER_TOKEN);
    OriginId origin =
        object_add_origin(&as->object, (Origin){.path = path, .parent = where, .text = text});
    push_frame(as, FRAME_FILE, NULL, NULL)->lexer = lexer_for(as, text, size, origin);
}

static void note_input(Assembler *as, const char *path) {
    NameId name = intern_string(as, path);
    if (!word_of(as, name)->is_input)
        VECTOR_PUSH(as->arena, &as->text.files, name);
    word_of(as, name)->is_input = true;
}

static Contents read_input(Assembler *as, const char *path, bool is_text, Location where) {
    Contents contents;
    if (!(is_text ? read_text_file : read_file)(as->arena, path, &contents))
        FATAL(as, where, "cannot read '%s': %s", path, read_failure(errno));
    note_input(as, path);
    return contents;
}

static void open_text(Assembler *as, const char *path, Location where) {
    NameId name = intern_string(as, path);
    // A source may name such a file by its path. It is then assembled afresh.
    if (!as->native && !as->is_newer && !word_of(as, name)->is_input &&
        is_newer_include(as->arena, path)) {
        as->text.met_newer_include = true;
        abandon_source(as);
    }
    Contents contents = read_input(as, path, true, where);
    push_file(as, path, contents.data, contents.size, where);
    if (!as->native && !as->is_newer) // the ca65 of 2.19 reads no file while it expands
        postpone_frame(as);
}

static void open_inline_assembly(Assembler *as, const InlineAssembly *assembly) {
    Lexer lexer = lexer_for(as, assembly->text, strlen(assembly->text), assembly->lines[0].origin);
    lexer.fast_end = lexer.next;
    push_frame(as, FRAME_FILE, NULL, NULL)->lexer = lexer;
    as->text.lexer->inline_assembly = assembly;
}

void open_source(Assembler *as) {
    if (as->options->inline_assembly) {
        open_inline_assembly(as, as->options->inline_assembly);
        return;
    }
    const char *path = path_to_read(as->diagnostics, as->options->source);
    if (as->text.source.data)
        note_input(as, path);
    else
        as->text.source = read_input(as, path, true, NOWHERE);
    push_file(as, path, as->text.source.data, as->text.source.size, NOWHERE);
    // A table that doubles as it grows takes twice the memory, so the two largest go by a guess.
    size_t size = (size_t)(as->text.lexer->end - as->text.lexer->next);
    uint32_t lines = (uint32_t)(size < LARGEST_GUESS ? size : LARGEST_GUESS) / BYTES_PER_LINE;
    VECTOR_RESERVE(as->arena, &as->symbols.entries, lines / 2);
    as->code.expected_items = lines;
}

static bool open_built_in(Assembler *as, const char *name, Location where) {
    for (size_t i = 0; i < COUNT_OF(BUILT_IN_FILES); i++) {
        const char *text = BUILT_IN_FILES[i].text;
        if (strcasecmp(name, BUILT_IN_FILES[i].name) == 0) {
            push_file(as, arena_format(as->arena, "<%s>", name), text, strlen(text), where);
            return true;
        }
    }
    return false;
}

_Noreturn static void fail_not_found(Assembler *as, Token name, const char *option) {
    const char *text = text_of(as, name.value);
    report_error(as->diagnostics, name.where, "cannot find '%s'", text);
    if (strchr(text, '\\'))
        report_note(as->diagnostics, NOWHERE, "write '/' between folders, not '\\'");
    else
        report_note(as->diagnostics, NOWHERE, "name its folder with %s", option);
    abandon_source(as);
}

static void assemble_include(Assembler *as) {
    Token name = expect(as, TOKEN_STRING, "a file name in quotes");
    expect_line_end(as);
    const char *path = find_include(as, text_of(as, name.value));
    if (path)
        open_text(as, path, as->code.statement.where);
    else if (!open_built_in(as, text_of(as, name.value), as->code.statement.where))
        fail_not_found(as, name, "-I");
}

static Contents read_binary_file(Assembler *as, Token name) {
    const char *here = file_in(as, "", text_of(as, name.value));
    const char *nearby = find_nearby(as, text_of(as, name.value), &as->options->binary_folders);
    const char *path = here && (!nearby || !as->native) ? here : nearby;
    if (!path)
        fail_not_found(as, name, "--bin-include-dir");
    Contents contents = read_input(as, path, false, name.where);
    charge_expansion(as, TOKENS_PER_INCLUDE + contents.size / BYTES_PER_TOKEN / BYTES_PER_TOKEN);
    return contents;
}

Contents parse_binary_file(Assembler *as) {
    Token name = expect(as, TOKEN_STRING, "a file name in quotes");
    uint32_t depth = as->text.frames.count;
    while (depth && as->text.frames.at[depth - 1].kind != FRAME_FILE)
        depth--;
    OriginId reader = depth ? as->text.frames.at[depth - 1].lexer.origin : 0;
    for (uint32_t i = as->text.binary_files.count; i--;) {
        const BinaryFile *file = &as->text.binary_files.at[i];
        if (file->name == name.value && file->reader == reader)
            return file->contents;
        charge_expansion(as, 1);
    }
    BinaryFile file = {name.value, reader, read_binary_file(as, name)};
    VECTOR_PUSH(as->arena, &as->text.binary_files, file);
    return file.contents;
}

static void assemble_incbin(Assembler *as) {
    Contents contents = read_binary_file(as, expect(as, TOKEN_STRING, "a file name in quotes"));
    uint32_t size = (uint32_t)contents.size, start = 0;
    if (accept(as, TOKEN_COMMA))
        start = parse_bounded(as, "the offset into this file", 0, size);
    size -= start;
    if (accept(as, TOKEN_COMMA)) {
        Location where = as->token.where;
        int64_t wanted = parse_constant(as);
        if (wanted > size)
            FAIL(as, where, "the size to take from this file must be from 0 to %u, not %lld", size,
                 (long long)wanted);
        size = wanted < 0 ? size : (uint32_t)wanted; // as in ca65, less than nothing is all
    }
    if (size)
        memcpy(emit_bytes(as, size), contents.data + start, size);
}

// A package is a file like any other, but the built-in ones stand in for cc65's. Its own screen
// codes take an expression apart in ways of their own, so ca65's stand-in prefers those.
static void assemble_macpack(Assembler *as) {
    Token name = expect(as, TOKEN_NAME, "the name of a macro package");
    expect_line_end(as);
    const char *file = arena_format(as->arena, "%s.mac", text_of(as, name.value));
    const char *path = find_own_include(as, file);
    if (!path && spelled(as, name, "longbranch")) {
        as->code.long_branches = ALL_LONG_BRANCHES;
        return;
    }
    if (!path && as->is_newer && spelled(as, name, "cpu")) // its names are defined already
        return;
    if (!path && as->options->is_ca65 &&
        (spelled(as, name, "cbm") || spelled(as, name, "atari") || spelled(as, name, "apple2")) &&
        as->is_newer == has_newer_includes(as->arena, as->options))
        path = find_include(as, file);
    if (!path && open_built_in(as, file, as->code.statement.where))
        return;
    path = find_include(as, file);
    if (!path)
        FAIL(as, name.where, "there is no macro package '%s'", text_of(as, name.value));
    open_text(as, path, as->code.statement.where);
}

static void assemble_end(Assembler *as) {
    skip_line(as);
    while (as->text.frames.count)
        pop_frame(as);
    as->text.conditions.count = 0;
}

const Directive INCLUDE_DIRECTIVES[] = {
    {".include", assemble_include, 0, ROLE_MEMBER},
    {".incbin", assemble_incbin, 0, ROLE_NONE},
    {".macpack", assemble_macpack, 0, ROLE_NONE},
    {".end", assemble_end, 0, ROLE_NONE},
    {0},
};
