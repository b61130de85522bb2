// Reads a program in the text that common/ir/print.h describes. Values, blocks and slots may have
// any names, a semicolon begins a comment, and these go beside functions:
//
//     global NAME SIZE [constant] [visible] [shared] [= OPERAND, ...]
//
// There a number has one byte unless it says otherwise. A function may also be `visible`, as main
// always is, or `in_handler`. A name that nothing defines stands for assembly.
#ifndef TESTS_IR_PARSE_H
#define TESTS_IR_PARSE_H

#include "ld65x/compile/core/compilation.h"

// Fills the compilation and its link's program. A mistake ends the tool.
void parse_program(Compilation *compilation, const char *path);

#endif
