// The back half of cc65x: from the checked tree to an object. A function becomes IR, a variable a
// section, and an `asm` statement a proc.
#ifndef CC65X_LOWER_LOWER_H
#define CC65X_LOWER_LOWER_H

#include "cc65x/parse/tree.h"
#include "common/diagnostics.h"
#include "common/ir/ir.h"
#include "common/object.h"
#include "common/targets.h"

typedef struct {
    const char *source;
    const Target *target;
    Cpu cpu;
    IrLevel level;
    Strings include_folders; // for the .include and .incbin of `asm`
} LowerOptions;

typedef struct {
    Object object;
    Object *with_tests;     // the same with the file's tests, if it has any
    Strings assembly_files; // that its `asm` has read
} Lowered;

// `origins` are those of the tree's locations. False after reporting an error.
bool lower_translation_unit(const TranslationUnit *tree, const Origins *origins,
                            const LowerOptions *options, Diagnostics *diagnostics,
                            Lowered *lowered);

#endif
