#include "map65/stack.h"

StackWords spell_stack_step(const LinkedFile *file, const Pieces *pieces, const StackStep *step) {
    static const char *const VERBS[STACK_STEP_KIND_COUNT] = {
        [STACK_STEP_CALL] = "calls",
        [STACK_STEP_PUSH] = "pushes",
        [STACK_STEP_INTERRUPT] = "interrupts",
        [STACK_STEP_KEPT] = "begins",
    };
    const char *verb = VERBS[step->kind];
    if (step->item == NO_ITEM)
        return (StackWords){NO_PIECE,
                            step->kind == STACK_STEP_INTERRUPT ? "(default handler)" : "(outside)",
                            verb, NOWHERE};
    PieceId piece = pieces->of[step->item];
    return (StackWords){piece, pieces->all.at[piece].name, verb, written_line(file, step->item)};
}
