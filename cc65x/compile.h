// One source of C, as far as the options ask: to cpp's output, to a Make rule, or to an object.
#ifndef CC65X_COMPILE_H
#define CC65X_COMPILE_H

#include "cc65x/children.h"
#include "cc65x/options.h"

typedef struct {
    Input source;
    const char *object;    // the file to write
    const char *rule_name; // of what the Make rule is for, which also names the rule's file
    bool is_object_named;  // by the user, or in a folder of our own
    Strings other_inputs;  // which no output may replace
    Child *cpp;            // which may have been started
} CompileJob;

// It writes all of its outputs or none. False after reporting why.
bool compile_source(const CompilerOptions *options, const CompileJob *job,
                    Diagnostics *diagnostics);

// With another extension, or with one if it had none.
const char *with_extension(Arena *arena, const char *path, const char *extension);

#endif
