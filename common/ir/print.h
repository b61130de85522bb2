// IR as text, for dumps and tests.
//
//     function sum(count:1):2 noinline {      the widths of parameters and of the result
//         slot $1 4 buffer                    its size and name
//     b1:
//         v3 = extend.2 %count                a parameter
//         v4 = add.2 @table+4, v3             an address; also <@table, >@table, $1+2, @far:3
//         v5 = load.2 volatile v4
//         v6 = less.1 v5, 300:2               a number has the result's width, or else 2, unless
//         branch v6, b2, b3                   it says otherwise; so has ?, which is undefined
//     b2:
//         switch v5, b3, 1 b4, 7 b4
//     b3:
//         v9 = phi.2 b1 v5, b2 0
//         return v9
#ifndef COMMON_IR_PRINT_H
#define COMMON_IR_PRINT_H

#include "common/ir/ir.h"
#include "common/object.h"

#include <stdio.h>

// The words for the bits of IrFunction.flags and IrValue.flags, lowest first; NULL for unused ones.
enum {
    IR_FLAG_BITS = 16
};
extern const char *const IR_FUNCTION_FLAG_NAMES[IR_FLAG_BITS];
extern const char *const IR_VALUE_FLAG_NAMES[IR_FLAG_BITS];

// The object gives the symbols their names.
void ir_print(FILE *out, const Object *object, const IrFunction *function);

#endif
