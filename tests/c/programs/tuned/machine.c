/* A stack machine runs bytecode that counts the steps of Collatz sequences. */
#include <stdint.h>

enum {
    HALT,
    PUSH,
    LOAD,
    STORE,
    DUP,
    DROP,
    ADD,
    SUB,
    AND,
    HALVE,
    LESS,
    JUMP,
    UNLESS,
    CALL,
    RETURN
};
enum {
    START,
    STEPS,
    LAST
};

struct machine {
    uint8_t pc, depth, calls;
    int16_t stack[16];
    uint8_t returns[8];
    int16_t variables[4];
};

volatile uint8_t seed[1] = {12};

// clang-format off
static const uint8_t collatz[] = {
    /*  0 */ LOAD, START,
    /*  2 */ DUP, PUSH, 1, SUB, UNLESS, 19,
    /*  8 */ CALL, 35, LOAD, STEPS, PUSH, 1, ADD, STORE, STEPS, JUMP, 2,
    /* 19 */ DROP, LOAD, START, PUSH, 1, ADD, DUP, STORE, START,
    /* 28 */ LOAD, LAST, LESS, UNLESS, 51, JUMP, 0,
    /* 35 */ DUP, PUSH, 1, AND, UNLESS, 49,
    /* 41 */ DUP, DUP, ADD, ADD, PUSH, 1, ADD, RETURN,
    /* 49 */ HALVE, RETURN,
    /* 51 */ HALT
};
// clang-format on

static struct machine vm;

static void push(struct machine *m, int16_t value) {
    m->stack[m->depth++] = value;
}

static int16_t pop(struct machine *m) {
    return m->stack[--m->depth];
}

static uint16_t execute(struct machine *m, const uint8_t *code) {
    uint16_t executed = 0;
    int16_t value;
    for (;; executed++) {
        switch (code[m->pc++]) {
        case PUSH: push(m, code[m->pc++]); break;
        case LOAD: push(m, m->variables[code[m->pc++]]); break;
        case STORE:
            value = pop(m);
            m->variables[code[m->pc++]] = value;
            break;
        case DUP: push(m, m->stack[m->depth - 1]); break;
        case DROP: m->depth--; break;
        case ADD:
            value = pop(m);
            m->stack[m->depth - 1] += value;
            break;
        case SUB:
            value = pop(m);
            m->stack[m->depth - 1] -= value;
            break;
        case AND:
            value = pop(m);
            m->stack[m->depth - 1] &= value;
            break;
        case HALVE: push(m, pop(m) >> 1); break;
        case LESS:
            value = pop(m);
            push(m, pop(m) < value);
            break;
        case JUMP: m->pc = code[m->pc]; break;
        case UNLESS: m->pc = pop(m) ? m->pc + 1 : code[m->pc]; break;
        case CALL:
            m->returns[m->calls++] = m->pc + 1;
            m->pc = code[m->pc];
            break;
        case RETURN: m->pc = m->returns[--m->calls]; break;
        default: return executed;
        }
    }
}

int main(void) {
    uint16_t sum;
    vm.variables[START] = seed[0];
    vm.variables[LAST] = seed[0] + 14;
    sum = execute(&vm, collatz);
    sum = sum * 9 + vm.variables[STEPS] + vm.depth;
    return sum != 0x7892;
}
