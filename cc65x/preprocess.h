// Preprocessing, which the system's cpp does. It is told of nothing but our headers and macros.
#ifndef CC65X_PREPROCESS_H
#define CC65X_PREPROCESS_H

#include "cc65x/options.h"
#include "common/files.h"

// False after reporting why.
bool preprocess(const CompilerOptions *options, const char *source, Contents *text,
                Diagnostics *diagnostics);

// Adds each file that the line markers of cpp's output name, once, in their order.
void list_included_files(Arena *arena, Contents text, bool with_system_headers, Strings *files);

#endif
