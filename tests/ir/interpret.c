#include "tests/ir/interpret.h"

#include "ld65x/compile/whole/whole.h"
#include "ld65x/program/exports.h"
#include "ld65x/program/target.h"

#include <inttypes.h>
#include <string.h>

// A symbol that is no global has an address from FIRST_NAME on, by its number.
enum {
    FIRST_GLOBAL = 0x200,
    FIRST_SLOT = 0x4000,
    FIRST_FREE = 0x8000,
    END_OF_FREE = 0xc000,
    FIRST_NAME = 0xe000,
    BUDGET = 20000000,
    DEEPEST_STATIC_CALL = 128,
    GARBAGE = 0xa5,
};

typedef struct {
    uint64_t *values, *parameters;
    uint32_t *slots; // their addresses
} Locals;

typedef struct {
    const IrFunction *function;
    Locals locals;
    BlockId block;
    uint32_t position;
    uint32_t first_slot;
} Frame;

typedef struct {
    Arena *arena;
    const Compilation *compilation;
    uint8_t *memory;
    uint32_t *addresses; // by GlobalId
    Locals *statics;     // by FunctionId, or NULL
    VECTOR(Frame) frames;
    VECTOR(uint64_t) in; // the operands of this step
    uint32_t next_slot;
    Bytes trace;
} Machine;

PRINTF_LIKE(2) static void note(Machine *machine, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(machine->arena, format, arguments);
    va_end(arguments);
    bytes_append(machine->arena, &machine->trace, text, (uint32_t)strlen(text));
}

static void stop(Machine *machine, const char *reason) {
    note(machine, "%s\n", reason);
    machine->frames.count = 0;
}

static uint64_t part_of(uint32_t base, Operand operand) {
    uint16_t address = (uint16_t)(base + (uint32_t)operand.addend);
    return operand.part == PART_WHOLE ? address
                                      : (uint8_t)(address >> 8 * (operand.part - PART_LOW));
}

static uint64_t address_of(const Machine *machine, Operand operand) {
    GlobalId global = global_named(machine->compilation, operand.symbol);
    return part_of(global           ? machine->addresses[global]
                   : operand.symbol ? FIRST_NAME + operand.symbol
                                    : 0,
                   operand);
}

static uint64_t evaluate(const Machine *machine, const Frame *frame, ValueId id) {
    id = ir_resolve(frame->function, id);
    const IrValue *value = ir_value(frame->function, id);
    switch (value->op) {
    case IR_CONSTANT: return value->number;
    case IR_UNDEFINED: return UINT64_MAX / UINT8_MAX * GARBAGE & width_mask(value->width);
    case IR_ADDRESS: return address_of(machine, value->address);
    case IR_SLOT: return part_of(frame->locals.slots[value->address.symbol], value->address);
    case IR_PARAMETER: return frame->locals.parameters[value->index] & width_mask(value->width);
    default: return frame->locals.values[id];
    }
}

static void enter(Machine *machine, FunctionId id, const uint64_t *arguments, uint32_t count) {
    const IrFunction *function = function_at(machine->compilation, id)->ir;
    if (!function || (machine->statics && machine->frames.count == DEEPEST_STATIC_CALL)) {
        stop(machine, function ? "the hardware stack overflowed" : "called a dropped function");
        return;
    }
    Frame frame = {function, .block = ENTRY_BLOCK, .first_slot = machine->next_slot};
    Locals *locals = machine->statics ? &machine->statics[id] : &frame.locals;
    if (!locals->values) {
        *locals = (Locals){ARENA_ARRAY(machine->arena, uint64_t, function->values.count),
                           ARENA_ARRAY(machine->arena, uint64_t, function->parameters.count + 1),
                           ARENA_ARRAY(machine->arena, uint32_t, function->slots.count)};
        for (SlotId slot = 1; slot < function->slots.count; slot++) {
            locals->slots[slot] = machine->next_slot;
            machine->next_slot += function->slots.at[slot].size;
        }
    }
    frame.locals = *locals;
    for (uint32_t i = 0; i < count && i < function->parameters.count; i++)
        locals->parameters[i] = arguments[i];
    VECTOR_PUSH(machine->arena, &machine->frames, frame);
    if (machine->next_slot > FIRST_FREE)
        stop(machine, "out of memory");
}

static void leave(Machine *machine) {
    uint64_t result = 0;
    Frame frame = machine->frames.at[--machine->frames.count];
    for (uint32_t i = machine->in.count; i-- > 0;)
        result = result << 8 | machine->in.at[i];
    if (!machine->statics) {
        machine->next_slot = frame.first_slot;
        ARENA_RELEASE(machine->arena, frame.locals.values, frame.function->values.count);
    }
    if (!machine->frames.count) {
        note(machine, "returned %" PRIu64 "\n", result);
        return;
    }
    Frame *caller = &VECTOR_LAST(&machine->frames);
    ValueId call = ir_block(caller->function, caller->block)->code.at[caller->position - 1];
    caller->locals.values[call] = result & width_mask(ir_value(caller->function, call)->width);
}

static void call(Machine *machine, uint64_t *result) {
    const Object *program = &machine->compilation->link->program;
    uint64_t symbol = machine->in.at[0] - FIRST_NAME;
    bool is_named = symbol < program->symbols.count;
    const char *name = is_named ? program->symbols.at[symbol].name : "(elsewhere)";
    FunctionId callee = is_named ? function_named(machine->compilation, (SymbolId)symbol) : 0;
    if (callee) {
        enter(machine, callee, machine->in.at + 1, machine->in.count - 1);
    } else if (strcmp(name, STACK_ROOM) == 0) {
        *result = UINT8_MAX - RETURN_ADDRESS_SIZE * machine->frames.count;
    } else {
        note(machine, "%s(", name);
        for (uint32_t i = 1; i < machine->in.count; i++)
            note(machine, "%s%" PRIu64, i > 1 ? ", " : "", machine->in.at[i]);
        note(machine, ")\n");
        *result = 0;
    }
}

static void go_to(Machine *machine, Frame *frame, uint32_t successor) {
    BlockId to = ir_block(frame->function, frame->block)->successors.at[successor];
    uint32_t way = ir_predecessor_index(frame->function, to, frame->block);
    const Indexes *code = &ir_block(frame->function, to)->code;
    machine->in.count = 0;
    for (const ValueId *id = code->at; ir_value(frame->function, *id)->op <= IR_PHI; id++) {
        const IrValue *phi = ir_value(frame->function, *id);
        VECTOR_PUSH(machine->arena, &machine->in,
                    phi->op == IR_PHI ? evaluate(machine, frame, phi->operands[way]) : 0);
    }
    for (uint32_t i = 0; i < machine->in.count; i++)
        frame->locals.values[code->at[i]] = machine->in.at[i];
    frame->block = to;
    frame->position = machine->in.count;
}

static uint32_t chosen_successor(const IrValue *value, const uint64_t *in) {
    if (ir_has_cases(value))
        FOR_EACH (entry, value->cases)
            if (entry->number == in[0])
                return entry->successor;
    return value->op == IR_BRANCH && !in[0];
}

static uint64_t read_memory(const Machine *machine, uint64_t address, unsigned width) {
    uint64_t number = 0;
    while (width--)
        number = number << 8 | machine->memory[(uint16_t)(address + width)];
    return number;
}

static void write_memory(Machine *machine, uint64_t address, unsigned width, uint64_t number) {
    for (unsigned i = 0; i < width; i++)
        machine->memory[(uint16_t)(address + i)] = (uint8_t)(number >> 8 * i);
}

static void access_memory(Machine *machine, const Frame *frame, const IrValue *value,
                          uint64_t *result) {
    const uint64_t *in = machine->in.at;

    bool is_seen = in[0] < FIRST_GLOBAL || (in[0] >= END_OF_FREE && in[0] < FIRST_NAME);
    if (value->op == IR_LOAD)
        *result = read_memory(machine, in[0], value->width);
    else if (value->op == IR_STORE)
        write_memory(machine, in[0], ir_value(frame->function, value->operands[1])->width, in[1]);
    else
        for (uint64_t i = 0; i < in[2]; i++)
            write_memory(machine, in[0] + i, 1,
                         value->op == IR_FILL ? in[1] : read_memory(machine, in[1] + i, 1));
    if (is_seen)
        note(machine, "%s $%04" PRIx64 " %" PRIu64 "\n", IR_OPS[value->op].name, in[0],
             value->op == IR_LOAD ? *result : in[1]);
}

static void step(Machine *machine) {
    Frame *frame = &VECTOR_LAST(&machine->frames);
    ValueId id = ir_block(frame->function, frame->block)->code.at[frame->position++];
    const IrValue *value = ir_value(frame->function, id);
    if (value->op == IR_DELETED || value->op == IR_COPY)
        return;
    machine->in.count = 0;
    for (uint32_t i = 0; i < value->operand_count; i++)
        VECTOR_PUSH(machine->arena, &machine->in, evaluate(machine, frame, value->operands[i]));
    uint64_t *result = &frame->locals.values[id];
    if (value->op == IR_CALL)
        call(machine, result);
    else if (value->op == IR_RETURN)
        leave(machine);
    else if (value->op == IR_UNREACHABLE)
        stop(machine, "stopped");
    else if (ir_is(value, IR_IS_TERMINATOR))
        go_to(machine, frame, chosen_successor(value, machine->in.at));
    else if (value->op > IR_SCALE)
        stop(machine, "cannot run IR that is split into bytes");
    else if (value->op >= IR_LOAD && value->op != IR_SCALE)
        access_memory(machine, frame, value, result);
    else if (!ir_fold(value->op, value->width, ir_value(frame->function, value->operands[0])->width,
                      machine->in.at, result))
        *result = GARBAGE;
}

static void load_globals(Machine *machine) {
    const Compilation *compilation = machine->compilation;
    memset(machine->memory + FIRST_SLOT, GARBAGE, END_OF_FREE - FIRST_SLOT);
    uint32_t next = FIRST_GLOBAL;
    for (GlobalId id = 1; id < compilation->globals.count; id++) {
        machine->addresses[id] = next;
        next += compilation->globals.at[id].size;
    }
    for (GlobalId id = 1; id < compilation->globals.count; id++)
        for (uint32_t i = 0; i < compilation->globals.at[id].size; i++)
            write_memory(machine, machine->addresses[id] + i, 1,
                         address_of(machine, initial_byte(compilation, id, i)));
    const struct {
        const char *name;
        uint32_t value;
    } bounds[] = {{STACK_POINTER, END_OF_FREE}, {STACK_LIMIT, FIRST_FREE}};
    for (size_t i = 0; i < COUNT_OF(bounds); i++)
        write_memory(machine, FIRST_NAME + find_export(compilation->link, bounds[i].name),
                     POINTER_WIDTH, bounds[i].value);
}

const char *interpret(Arena *arena, const Compilation *compilation, bool has_static_frames) {
    Machine machine = {arena, compilation, arena_alloc(arena, ADDRESS_SPACE),
                       ARENA_ARRAY(arena, uint32_t, compilation->globals.count),
                       .next_slot = FIRST_SLOT};
    if (has_static_frames)
        machine.statics = ARENA_ARRAY(arena, Locals, compilation->functions.count);
    load_globals(&machine);
    for (FunctionId id = 1; id < compilation->functions.count; id++)
        if (strcmp(function_at(compilation, id)->name, "main") == 0)
            enter(&machine, id, NULL, 0);
    for (uint32_t steps = 0; machine.frames.count; steps++)
        if (steps < BUDGET)
            step(&machine);
        else
            stop(&machine, "ran too long");
    VECTOR_PUSH(arena, &machine.trace, 0);
    return (const char *)machine.trace.at;
}
