// Which cc65 a source in ca65's syntax is meant for: 2.19, or the later one that chain65-ca65(7)
// names. Each takes things that the other refuses, and a few lines give different bytes.
//
// Unless something says that it is the later one, the source is assembled as 2.19 would. If that
// fails, it is assembled once more as the later one would. So the bytes are always those of one of
// the two, never a mixture. Messages are held back until it is known which run counts.
#include "as65/assembler.h"

typedef struct {
    Assembler assembler;
    Diagnostics diagnostics;
    Sink sink;
    HeldMessages messages;
    const struct NameIndex *names; // if the caller asks for them
} Attempt;

// Its parts are in the arena of the run, so they last.
static void hold_diagnostic(Sink *sink, const Diagnostic *diagnostic) {
    Attempt *attempt = sink->context;
    VECTOR_PUSH(attempt->diagnostics.arena, &attempt->messages,
                (HeldMessage){.diagnostic = diagnostic});
}

static void hold_names(Sink *sink, const struct NameIndex *names) {
    ((Attempt *)sink->context)->names = names;
}

void print_line(Assembler *as, const char *text) {
    FILE *output = standard_output(as->diagnostics);
    if (as->held_messages)
        VECTOR_PUSH(as->arena, as->held_messages, (HeldMessage){.line = text});
    else
        fprintf(output, "%s\n", text);
}

static Attempt *make_attempt(const Options *options, const Diagnostics *diagnostics,
                             const Assembler *earlier) {
    Attempt *attempt = ARENA_NEW(diagnostics->arena, Attempt);
    attempt->sink = (Sink){.receive = hold_diagnostic,
                           .context = attempt,
                           .receive_names = diagnostics->sink->receive_names ? hold_names : NULL};
    attempt->diagnostics = *diagnostics;
    attempt->diagnostics.sink = &attempt->sink;
    attempt->assembler.held_messages = &attempt->messages;
    if (earlier)
        attempt->assembler.text.source = earlier->text.source;
    assemble(&attempt->assembler, options, &attempt->diagnostics, NULL);
    diagnostics_flush(&attempt->diagnostics);
    return attempt;
}

static Assembler *adopt_attempt(Attempt *attempt, Diagnostics *diagnostics) {
    Sink *sink = diagnostics->sink;
    FOR_EACH (message, &attempt->messages) {
        if (message->diagnostic)
            sink->receive(sink, message->diagnostic);
        else
            fprintf(sink->output, "%s\n", message->line);
    }
    if (attempt->names)
        sink->receive_names(sink, attempt->names);
    *diagnostics = attempt->diagnostics;
    diagnostics->sink = sink;
    attempt->assembler.diagnostics = diagnostics;
    attempt->assembler.held_messages = NULL;
    return &attempt->assembler;
}

// If both runs fail, the errors that help are those of the version that the source was written for.
static bool went_better(const Attempt *one, const Attempt *other) {
    if (one->assembler.is_abandoned != other->assembler.is_abandoned)
        return other->assembler.is_abandoned;
    return one->diagnostics.error_count < other->diagnostics.error_count;
}

Assembler *assemble_for_its_version(const Options *options, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    Options *newer = ARENA_NEW(arena, Options);
    *newer = *options;
    newer->is_newer = options->ca65_syntax;
    if (!options->ca65_syntax || options->is_newer || has_newer_includes(arena, options)) {
        Assembler *as = ARENA_NEW(arena, Assembler);
        assemble(as, newer, diagnostics, NULL);
        return as;
    }
    diagnostics_flush(diagnostics);
    Attempt *first = make_attempt(options, diagnostics, NULL);
    bool must_be_newer = first->assembler.text.met_newer_include;
    if (!first->diagnostics.error_count && !must_be_newer)
        return adopt_attempt(first, diagnostics);
    Attempt *second = make_attempt(newer, diagnostics, &first->assembler);
    return adopt_attempt(must_be_newer || went_better(second, first) ? second : first, diagnostics);
}
