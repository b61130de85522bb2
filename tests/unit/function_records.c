#include "tests/unit/damage.h"

#include "common/elf/object_file.h"
#include "common/ir/print.h"
#include "common/ir/procs.h"
#include "common/ir/verify.h"

#include <stdlib.h>

// Ends a block in a switch on the value, which leads back to it, or on to a return.
static void add_switch(IrBuilder *builder, ValueId value) {
    IrFunction *function = builder->function;
    ValueId choice = IR_BUILD(builder, IR_SWITCH, 0, value);
    for (uint64_t number = 1; number; number <<= 4)
        VECTOR_PUSH(function->arena, ir_value(function, choice)->cases, (IrCase){number, 1});
    BlockId loop = builder->block;
    builder->block = ir_new_block(function);
    ir_add_edge(function, loop, builder->block);
    ir_add_edge(function, loop, loop);
    IR_BUILD(builder, IR_RETURN, 0, value);
}

static Object object_with_function(Arena *arena) {
    enum {
        CALLS = 100 // so that most of the file is IR
    };
    Object object;
    object_init(&object, arena);
    VECTOR_PUSH(arena, &object.files, (ObjectFile){.source = "a.c", .cpus = CPU_6502});
    Location where = location_at(object_add_origin(&object, (Origin){.path = "a.c"}), 7, 3);
    SymbolId callee = object_add_symbol(&object, (Symbol){"callee", .kind = SYMBOL_IMPORT});
    IrFunction *function =
        ir_new_function(arena, object_add_symbol(&object, (Symbol){.name = "f"}), where);
    function->cpu = CPU_6502;
    function->result_width = MAX_WIDTH;
    function->flags = FUNCTION_NOINLINE;
    VECTOR_PUSH(arena, &function->parameters, (IrParameter){"wide", MAX_WIDTH});
    SlotId slot = ir_new_slot(function, (IrSlot){"buffer", where, .size = 300});
    IrBuilder builder = {function, ENTRY_BLOCK, where};
    ir_add(&builder, IR_JUMP, 0, NULL, 0);
    builder.block = ir_new_block(function);
    ir_add_edge(function, ENTRY_BLOCK, builder.block);
    ValueId phi = IR_BUILD(&builder, IR_PHI, MAX_WIDTH, ir_parameter(function, 0)), last = phi;
    for (int32_t i = 0; i < CALLS; i++)
        last = IR_BUILD(&builder, IR_CALL, MAX_WIDTH,
                        ir_address(function, POINTER_WIDTH, (Operand){callee, -i, PART_WHOLE}),
                        ir_slot_address(function, slot, i, PART_HIGH), last,
                        ir_constant(function, MAX_WIDTH, UINT64_MAX));
    add_switch(&builder, last);
    ir_add_operand(function, phi, last);
    ir_compact(function);
    add_proc_for_function(&object, function, (Unit){.segment = "CODE"}, (Proc){0});
    VECTOR_PUSH(arena, &object.functions, function);
    return object;
}

static const char *last_function_as_text(Arena *arena, const Object *object) {
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    ir_print(stream, object, VECTOR_LAST(&object->functions));
    fclose(stream);
    const char *copy = arena_string(arena, text, size);
    free(text);
    return copy;
}

static Contents written(Fixture *fixture, const Object *object) {
    ck_assert(object_write(object, &fixture->outputs, "a.o") && outputs_commit(&fixture->outputs));
    return file_contents(fixture->arena, "a.o");
}

static bool consume_function(Elf *elf, Diagnostics *diagnostics) {
    Object object;
    object_init(&object, diagnostics->arena);
    if (!object_read(&object, elf, "a.o", diagnostics))
        return false;
    FOR_EACH (function, &object.functions) {
        ir_compact(*function);
        if (ir_verify(object.arena, *function) || !*last_function_as_text(object.arena, &object))
            ck_abort_msg("a function that is wrong was taken");
    }
    return true;
}

TEST(functions_come_back_the_same_after_others) {
    Object original = object_with_function(fixture->arena), program;
    Contents file = written(fixture, &original);
    Elf *elf = elf_memory(file.data, file.size);
    object_init(&program, fixture->arena);
    for (uint32_t copy = 1; copy <= 2; copy++) {
        ck_assert_msg(object_read(&program, elf, "a.o", &fixture->diagnostics), "%s",
                      take_messages(fixture));
        ck_assert_str_eq(last_function_as_text(fixture->arena, &program),
                         last_function_as_text(fixture->arena, &original));
        const IrFunction *function = VECTOR_LAST(&program.functions);
        ck_assert_uint_eq(program.symbols.at[function->symbol].file, copy - 1);
        ck_assert_uint_eq(VECTOR_LAST(&function->values).where.origin, copy);
    }
    elf_end(elf);
}

TEST(damaged_functions_are_refused_or_harmless) {
    Object object = object_with_function(fixture->arena);
    check_random_damage(fixture, written(fixture, &object), consume_function);
}

TEST(a_proc_of_c_needs_its_function) {
    Object object = object_with_function(fixture->arena);
    object.functions.count = 0;
    ASSERT_CONTAINS(verdict_on(fixture, written(fixture, &object), consume_function),
                    "a function of C is malformed");
}

void add_function_records_tests(TCase *tests) {
    ADD_TESTS(tests, functions_come_back_the_same_after_others,
              damaged_functions_are_refused_or_harmless, a_proc_of_c_needs_its_function);
}
