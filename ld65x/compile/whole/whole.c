#include "ld65x/compile/whole/whole.h"

void optimise_whole_program(Compilation *compilation) {
    find_calls(compilation);
}
