// Preprocessing, which the system's cpp does. It is told of nothing but our headers and macros.
#ifndef CC65X_PREPROCESS_H
#define CC65X_PREPROCESS_H

#include "cc65x/children.h"
#include "cc65x/options.h"
#include "common/files.h"

// Lets cpp begin on a source whose turn has not come. If that cannot be done, nothing is said.
void start_preprocessing(const CompilerOptions *options, const char *source, Child *cpp,
                         const Diagnostics *diagnostics);

// `cpp` may have been started. False after reporting why.
bool preprocess(const CompilerOptions *options, const char *source, Child *cpp, Contents *text,
                Diagnostics *diagnostics);

// Adds each file that the line markers of cpp's output name, once, in their order.
void list_included_files(Arena *arena, Contents text, bool with_system_headers, Strings *files);

#endif
