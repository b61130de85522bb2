// IR as text, for dumps and tests.
#ifndef COMMON_IR_PRINT_H
#define COMMON_IR_PRINT_H

#include "common/ir/ir.h"

#include <stdio.h>

typedef struct Object Object;

// The object gives the symbols their names.
void ir_print(FILE *out, const Object *object, const IrFunction *function);

#endif
