#include "ld65x/compile/declarations.h"

#include "ld65x/input/resolve/split_arrays.h"
#include "ld65x/program/exports.h"
#include "ld65x/program/options.h"

// At the bracket that closes the one before `text`.
static const char *skip_bracketed(const char *text) {
    for (unsigned depth = 0; *text; text++) {
        depth += *text == '(' || *text == '[';
        if ((*text == ')' || *text == ']') && !depth--)
            break;
    }
    return text;
}

static bool signatures_agree(const char *one, const char *other) {
    while (*one && *other) {
        if (*one == '?' || *other == '?') {
            one = skip_bracketed(one);
            other = skip_bracketed(other);
        } else if (*one++ != *other++) {
            return false;
        }
    }
    return *one == *other;
}

static bool defines(const Link *link, const Declaration *declaration) {
    return link->program.symbols.at[declaration->symbol].kind != SYMBOL_IMPORT;
}

static SymbolId definition_of(const Link *link, const Declaration *declaration) {
    return defines(link, declaration)
               ? declaration->symbol
               : find_import(link, &link->program.symbols.at[declaration->symbol]);
}

// Make's built-in rule for a link does not pass CFLAGS, and a bare image is no program for a
// machine.
static void check_target(const Link *link) {
    if (!link->options->is_target_assumed || link->options->writes_module)
        return;
    FOR_EACH (file, &link->program.files) {
        if (!file->is_for_machine)
            continue;
        report_error(link->diagnostics, NOWHERE,
                     "'%s' was compiled for a target, but the link names none", file->source);
        report_note(link->diagnostics, NOWHERE,
                    "give the same -t here, as in make's LDFLAGS; or '-t raw' for a bare image");
        return;
    }
}

static void check_charsets(const Link *link) {
    const Target *target = link->options->target;
    if (!target || !target->start_up) // it may stand for any machine
        return;
    Charset charset = charset_of_target(target->name);
    FOR_EACH (file, &link->program.files) {
        if (!(file->wrong_charsets >> charset & 1))
            continue;
        report_error(link->diagnostics, NOWHERE,
                     "the text of '%s' was compiled for another character set than that of %s",
                     file->source, target->name);
        report_note(link->diagnostics, NOWHERE, "compile it with '-t %s' too", target->name);
    }
}

// C lays the bytes of an element side by side.
static void check_layout(const Link *link, const Declaration *declaration, const Symbol *array) {
    if (array->kind != SYMBOL_LABEL || !label_is_split(array) || symbol_length(array) == 1 ||
        declaration->element_size == 1 || declaration->size == 1)
        return;
    report_error(link->diagnostics, declaration->where,
                 "this declares '%s', but that array is split by byte", declaration->spelling);
    report_note(link->diagnostics, array->where, "it is defined here");
    report_note(link->diagnostics, NOWHERE,
                "declare each column, as in 'extern u8 column[] __asm__(\"%s.%s\");'", array->name,
                array->type == TYPE_COLUMNS ? "lo" : "MEMBER");
}

// Each is held against the definition, or for a name of assembly against the first.
void check_declarations(Compilation *compilation) {
    const Link *link = compilation->link;
    check_target(link);
    check_charsets(link);
    const Declaration **models =
        ARENA_ARRAY(compilation->arena, const Declaration *, link->program.symbols.count);
    FOR_EACH (declaration, &link->program.declarations) {
        const Declaration **model = &models[definition_of(link, declaration)];
        if (!*model || defines(link, declaration))
            *model = declaration;
    }
    FOR_EACH (declaration, &link->program.declarations) {
        SymbolId symbol = definition_of(link, declaration);
        const Declaration *model = models[symbol];
        check_layout(link, declaration, &link->program.symbols.at[symbol]);
        if (!symbol || signatures_agree(model->signature, declaration->signature))
            continue;
        report_warning(link->diagnostics, WARN_DECLARATIONS, declaration->where,
                       "this declares '%s', which disagrees with another file",
                       declaration->spelling);
        if (strcmp(model->spelling, declaration->spelling) == 0)
            report_note(link->diagnostics, model->where,
                        "there it reads the same, but a type in it is defined otherwise");
        else
            report_note(link->diagnostics, model->where, "there it is '%s'", model->spelling);
    }
}
