#include "tests/unit/damage.h"

#include "common/elf/format.h"
#include "common/elf/item_records.h"
#include "common/elf/object_file.h"
#include "common/elf/relocations.h"
#include "common/formulas.h"
#include "tests/unit/describe.h"
#include "tests/unit/sample.h"

#include <gelf.h>

static Contents written(Fixture *fixture, const Object *object) {
    ck_assert(object_write(object, &fixture->outputs, "a.o") && outputs_commit(&fixture->outputs));
    return file_contents(fixture->arena, "a.o");
}

static Contents written_sample(Fixture *fixture) {
    Object object = sample_object(fixture->arena);
    return written(fixture, &object);
}

static bool consume_object(Elf *elf, Diagnostics *diagnostics) {
    Object object;
    object_init(&object, diagnostics->arena);
    if (object_read(&object, elf, "a.o", diagnostics))
        return *describe_last_file(diagnostics->arena, &object);
    if (object.units.count != 1 || object.symbols.count != 1 || object.files.count ||
        object.procs.count != 1 || object.parameters.count || object.parts.count != 1 ||
        object.properties.count || object.exports.count)
        ck_abort_msg("part of a refused file was kept");
    return false;
}

TEST(objects_come_back_the_same_after_others) {
    Object original = sample_object(fixture->arena), program;
    Contents file = written(fixture, &original);
    Elf *elf = elf_memory(file.data, file.size);
    object_init(&program, fixture->arena);
    for (int copy = 0; copy < 3; copy++) {
        ck_assert_msg(object_read(&program, elf, "a.o", &fixture->diagnostics), "%s",
                      take_messages(fixture));
        ck_assert_str_eq(describe_last_file(fixture->arena, &program),
                         describe_last_file(fixture->arena, &original));
    }
    elf_end(elf);
}

// A member of an archive may begin at any even offset.
TEST(objects_need_no_alignment) {
    Contents file = written_sample(fixture);
    char *shifted =
        memcpy((char *)arena_alloc(fixture->arena, file.size + 2) + 2, file.data, file.size);
    Elf *elf = elf_memory(shifted, file.size);
    ck_assert(consume_object(elf, &fixture->diagnostics));
    elf_end(elf);
}

TEST(bytes_are_as_final_as_they_can_be) {
    static const uint8_t EXPECTED[] = {
        0xad, 0x34, 0x12, 0xa9, 0xff, // numbers
        0xd0, 0xf9, 0x90, 0xf8,       // branches back
        0x0f, 0x00, 0xf4,             // bbr0, with an address still to come
        0xf0, 0x00,                   // a branch across late pieces
    };
    Contents file = written_sample(fixture);
    Elf *elf = elf_memory(file.data, file.size);
    ck_assert_mem_eq(elf_getdata(elf_getscn(elf, SAMPLE_MAIN), NULL)->d_buf, EXPECTED,
                     sizeof EXPECTED);
    elf_end(elf);
}

TEST(the_most_units_fit_in_one_object) {
    Object object = sample_object(fixture->arena);
    while (object.units.count <= MAX_UNITS_PER_OBJECT) {
        Unit unit = {"table", "DATA", .kind = UNIT_SECTION, .align = MAX_ALIGNMENT};
        unit_append(fixture->arena, &unit,
                    (Item){.operand = {.symbol = 1}, .kind = ITEM_VALUE, .size = 2});
        object_add_unit(&object, unit);
    }
    ck_assert_str_eq(verdict_on(fixture, written(fixture, &object), consume_object), "");
}

TEST(cut_objects_are_refused) {
    check_every_truncation(fixture, written_sample(fixture), consume_object);
}

TEST(damaged_objects_are_refused_or_harmless) {
    check_random_damage(fixture, written_sample(fixture), consume_object);
}

static const char *verdict_with_byte(Fixture *fixture, size_t offset, char value) {
    Contents file = written_sample(fixture);
    file.data[offset] = value;
    return verdict_on(fixture, file, consume_object);
}

static size_t offset_of_table(Contents file, Table table) {
    Elf *elf = elf_memory(file.data, file.size);
    GElf_Shdr header;
    for (size_t i = 1; gelf_getshdr(elf_getscn(elf, i), &header); i++)
        if (header.sh_type == table_section_type(table))
            break;
    elf_end(elf);
    return header.sh_offset;
}

TEST(foreign_files_are_named_for_what_they_are) {
    ASSERT_CONTAINS(verdict_with_byte(fixture, offsetof(Elf32_Ehdr, e_machine), 3),
                    "another processor");
    ASSERT_CONTAINS(verdict_with_byte(fixture, offsetof(Elf32_Ehdr, e_type), ET_EXEC),
                    "a linked program");
    size_t version = offset_of_table(written_sample(fixture), TABLE_HEADER);
    ASSERT_CONTAINS(verdict_with_byte(fixture, version, 99), "format version 99");
}

// Writes the sample with one change, which the reader must refuse.
#define ASSERT_REFUSED(change, fault)                                                              \
    do {                                                                                           \
        Object object = sample_object(fixture->arena);                                             \
        object.change;                                                                             \
        ASSERT_CONTAINS(verdict_on(fixture, written(fixture, &object), consume_object), fault);    \
    } while (0)

TEST(objects_that_break_the_models_rules_are_refused) {
    ASSERT_REFUSED(origins.at[2].parent.origin = 2, "origins are out of order");
    ASSERT_REFUSED(expressions.at[3].right = 3, "expressions are out of order");
    ASSERT_REFUSED(symbols.at[5].item = 2, "a symbol is malformed");
    ASSERT_REFUSED(procs.at[1].end_item = 18, "a proc's range is malformed");
    ASSERT_REFUSED(procs.at[3].end_item = 7, "two procs overlap");
    ASSERT_REFUSED(procs.at[3].symbol = 1, "label is not at its start");
    ASSERT_REFUSED(procs.count = 1, "an index is out of range");
    ASSERT_REFUSED(units.at[SAMPLE_MAIN].owner = 2, "a proc has no record");
    ASSERT_REFUSED(units.at[SAMPLE_MAIN].align = 0, "alignment is out of range");
    ASSERT_REFUSED(units.at[SAMPLE_MAIN].items.at[1].instruction = 0xa5, "size disagree");
    ASSERT_REFUSED(units.at[SAMPLE_MAIN].items.at[6].kind = ITEM_VALUE, "are apart");
    ASSERT_REFUSED(units.at[SAMPLE_LOOSE].items.at[8].alignment = 0, "does not suit");
    ASSERT_REFUSED(units.at[SAMPLE_LOOSE].items.at[9].kind = ITEM_ENTRY, "outside any proc");
    ASSERT_REFUSED(units.at[SAMPLE_LOOSE].kind = UNIT_TEMPORARY, "a temporary holds data");
    ASSERT_REFUSED(units.at[SAMPLE_SCRATCH].items.at[0].kind = ITEM_ALIGN;
                   object.units.at[SAMPLE_SCRATCH].items.at[0].alignment = 2,
                   "a temporary holds data");
    ASSERT_REFUSED(units.at[SAMPLE_LOOSE].flags |= UNIT_PINNED, "loose code asks for a place");
    ASSERT_REFUSED(units.at[SAMPLE_LOOSE].within = 256, "loose code asks for a place");
    ASSERT_REFUSED(units.at[SAMPLE_LOOSE].then = 1, "falls into a proc, but is not one");
    ASSERT_REFUSED(units.at[SAMPLE_FORMULAS].then = 1, "falls into a proc, but is not one");
    ASSERT_REFUSED(units.at[SAMPLE_MAIN].flags |= UNIT_DECODED, "a unit is of an unknown kind");
}

TEST(each_kind_is_finished_or_late_or_a_note) {
    for (unsigned kind = 0; kind <= UINT8_MAX; kind++)
        ck_assert_int_eq(
            __builtin_popcount(KIND_CLASSES[kind] & (KIND_FINISHED | KIND_LATE | KIND_NOTE)),
            kind < ITEM_KIND_COUNT);
}

// Writes an item's record and reads it back. Returns the number of its words.
static uint32_t round_trip(Fixture *fixture, Item item) {
    ElfWriter writer = {.arena = fixture->arena};
    expect_item_records(&writer, 1);
    put_item_record(&writer, &item, true);
    ElfReader reader = {.tables[TABLE_ITEMS] = {writer.item_words.at, writer.item_words.count}};
    Item read = {0};
    ck_assert(take_item_record(&reader, &read) && !reader.fault && !item_words_left(&reader));
    ck_assert(read.kind == item.kind && read.flags == item.flags && read.size == item.size);
    return writer.item_words.count;
}

TEST(records_have_room_for_new_kinds_and_flags) {
    for (unsigned kind = 0; kind <= UINT8_MAX; kind++) {
        Item item = {.operand = {1, 0, PART_HIGH}, .kind = (uint8_t)kind, .flags = ITEM_RIGID};
        ck_assert_uint_eq(round_trip(fixture, item), kind < 63 ? 2 : 3);
        ck_assert_uint_le(relocation_type(&item), UINT8_MAX);
        if (kind >= ITEM_KIND_COUNT)
            ck_assert_uint_eq(relocation_part(relocation_type(&item)), PART_HIGH);
    }
    for (ItemFlags flag = 1; flag < ITEM_FIRST_UNSTORED_FLAG; flag *= 2)
        ck_assert_uint_eq(
            round_trip(fixture, (Item){.kind = ITEM_LONG_BRANCH, .size = 500, .flags = flag}),
            flag <= UINT8_MAX ? 3 : 4);
    ck_assert_uint_eq(round_trip(fixture, (Item){.kind = ITEM_BYTES, .flags = ITEM_OTHER_CODE}), 2);
    ck_assert_uint_eq(round_trip(fixture, (Item){.kind = ITEM_CHECK, .flags = ITEM_OPTIONAL}), 2);
    ck_assert_uint_eq(round_trip(fixture, (Item){.kind = ITEM_ARGUMENT, .flags = ITEM_NEGATIVE}),
                      2);
}

TEST(kinds_and_flags_of_a_later_release_are_refused) {
    ASSERT_REFUSED(units.at[SAMPLE_LOOSE].items.at[0].kind = ITEM_KIND_COUNT, "of an unknown kind");
    ASSERT_REFUSED(units.at[SAMPLE_LOOSE].items.at[0].kind = 200, "of an unknown kind");
    ASSERT_REFUSED(units.at[SAMPLE_MAIN].items.at[2].flags = 1 << 19, "of an unknown kind");
    ASSERT_REFUSED(units.at[SAMPLE_MAIN].flags |= UNIT_TEST << 1, "of an unknown kind");
}

#define CALLEE_ITEM(index) units.at[SAMPLE_CALLEE].items.at[index]
#define HANDLER_ITEM(index) units.at[SAMPLE_HANDLER].items.at[index]

TEST(malformed_calls_are_refused) {
    ASSERT_REFUSED(HANDLER_ITEM(2).size = 1, "size disagree");
    ASSERT_REFUSED(HANDLER_ITEM(2).kind = ITEM_STACK_FIX, "size disagree");
    ASSERT_REFUSED(HANDLER_ITEM(3).operand.symbol = 1, "does not suit");
    ASSERT_REFUSED(HANDLER_ITEM(3).form |= ARGUMENT_WORD, "does not suit");
    ASSERT_REFUSED(HANDLER_ITEM(4).form |= ARGUMENT_BYTE, "does not suit");
    ASSERT_REFUSED(HANDLER_ITEM(5).form |= ARGUMENT_ABSOLUTE | ARGUMENT_ZEROPAGE, "does not suit");
    ASSERT_REFUSED(HANDLER_ITEM(6).form |= ARGUMENT_HIGH_X, "does not suit");
    ASSERT_REFUSED(HANDLER_ITEM(7).kind = ITEM_MASKED, "an argument has no call");
    ASSERT_REFUSED(HANDLER_ITEM(8).kind = ITEM_INSTRUCTION, "an argument has no call");
    ASSERT_REFUSED(HANDLER_ITEM(8).instruction = 0x4c, "size disagree");
    ASSERT_REFUSED(HANDLER_ITEM(8).operand.addend = 1, "does not suit");
    ASSERT_REFUSED(HANDLER_ITEM(8).operand.symbol = NO_SYMBOL, "does not suit");
}

#define FORMULA_ITEM(index) units.at[SAMPLE_FORMULAS].items.at[index]

TEST(malformed_formulas_are_refused) {
    const char *malformed = "a formula is malformed";
    ASSERT_REFUSED(FORMULA_ITEM(0).form = ARGUMENT_VALUE, malformed);
    ASSERT_REFUSED(FORMULA_ITEM(2).op = EXPR_ADD, malformed);
    ASSERT_REFUSED(FORMULA_ITEM(2).op = EXPR_NOT, malformed);
    ASSERT_REFUSED(FORMULA_ITEM(2).op = EXPR_BANK, malformed);
    ASSERT_REFUSED(FORMULA_ITEM(2).op = UINT32_MAX, malformed);
    ASSERT_REFUSED(FORMULA_ITEM(4).op = EXPR_NEGATE, malformed);
    ASSERT_REFUSED(FORMULA_ITEM(4).op = EXPR_LESS, malformed);
    ASSERT_REFUSED(FORMULA_ITEM(6).op = FIRST_FLAG_TEST + FLAG_D, malformed);
    ASSERT_REFUSED(FORMULA_ITEM(6).op += FIRST_FLAG_TEST, malformed);
    ASSERT_REFUSED(FORMULA_ITEM(9).op = EXPR_ADD, malformed);
    ASSERT_REFUSED(FORMULA_ITEM(10).op = EXPR_XOR, malformed);
    ASSERT_REFUSED(FORMULA_ITEM(2).operand.symbol = 1, "does not suit");
    ASSERT_REFUSED(FORMULA_ITEM(12).operand.symbol = NO_SYMBOL, "does not suit");
    ASSERT_REFUSED(FORMULA_ITEM(5).instruction = 0xad, "size disagree");
    ASSERT_REFUSED(FORMULA_ITEM(5).kind = ITEM_INSTRUCTION, "an argument has no call");
}

// Adds `.let a = a`, with as many minus signs as make up the count.
static const char *verdict_on_terms(Fixture *fixture, uint32_t count) {
    Object object = sample_object(fixture->arena);
    Unit *unit = &object.units.at[SAMPLE_FORMULAS];
    Item let = object.FORMULA_ITEM(5), negation = object.FORMULA_ITEM(2);
    Item operand = {.where = let.where, .form = ARGUMENT_A, .kind = ITEM_ARGUMENT};
    for (uint32_t i = 0; i < count; i++)
        unit_append(fixture->arena, unit, i < 2 ? operand : negation);
    unit_append(fixture->arena, unit, let);
    return verdict_on(fixture, written(fixture, &object), consume_object);
}

TEST(formulas_have_a_limit) {
    ck_assert_str_eq(verdict_on_terms(fixture, MAX_FORMULA_TERMS), "");
    ASSERT_CONTAINS(verdict_on_terms(fixture, MAX_FORMULA_TERMS + 1), "a formula is malformed");
}

TEST(malformed_entries_and_exits_are_refused) {
    ASSERT_REFUSED(CALLEE_ITEM(1).instruction = 0x60, "size disagree");
    ASSERT_REFUSED(CALLEE_ITEM(1).kind = ITEM_INSTRUCTION, "an entry has no prologue");
    ASSERT_REFUSED(CALLEE_ITEM(3).kind = ITEM_INSTRUCTION, "an entry has no prologue");
    ASSERT_REFUSED(CALLEE_ITEM(2).kind = ITEM_MASKED, "belongs to no proc");
    ASSERT_REFUSED(CALLEE_ITEM(5).operand.addend = 256, "does not suit");
    ASSERT_REFUSED(CALLEE_ITEM(6).instruction = 0xea, "size disagree");
    ASSERT_REFUSED(procs.at[SAMPLE_HANDLER_PROC].flags |= PROC_NAKED, "belongs to no proc");
    ASSERT_REFUSED(procs.at[SAMPLE_HANDLER_PROC].end_item = 1, "an entry has no prologue");
    ASSERT_REFUSED(procs.at[SAMPLE_HANDLER_PROC].end_item = 9, "belongs to no proc");
}

TEST(malformed_specs_are_refused) {
    ASSERT_REFUSED(procs.at[SAMPLE_CALLEE_PROC].preserves |= FLAG_C, "a proc is malformed");
    ASSERT_REFUSED(procs.at[SAMPLE_ROM_PROC].parameter_count = 3, "a proc is malformed");
    ASSERT_REFUSED(procs.at[SAMPLE_ROM_PROC].unit = SAMPLE_MAIN, "a declaration is malformed");
    ASSERT_REFUSED(procs.at[SAMPLE_CALLEE_PROC].parameter_count = 5, "parameters are malformed");
    ASSERT_REFUSED(parameters.at[0].low.kind = PLACE_KIND_COUNT, "a parameter is malformed");
    ASSERT_REFUSED(parameters.at[0].role = PARAMETER_ROLE_COUNT, "a parameter is malformed");
    ASSERT_REFUSED(parameters.at[0].high.kind = PLACE_STACK, "parameters are malformed");
    ASSERT_REFUSED(parameters.at[0].role = PARAMETER_OPTIONAL, "parameters are malformed");
    ASSERT_REFUSED(parameters.at[1].low.address.symbol = 1, "parameters are malformed");
    ASSERT_REFUSED(parameters.at[2].high.kind = PLACE_A, "parameters are malformed");
    ASSERT_REFUSED(parameters.at[3].stack_symbol = 1, "parameters are malformed");
    ASSERT_REFUSED(parameters.at[4].high.kind = PLACE_MEMORY, "parameters are malformed");
    ASSERT_REFUSED(parameters.at[5].low.kind = PLACE_NONE, "parameters are malformed");
    ASSERT_REFUSED(parameters.at[5].role = PARAMETER_REQUIRED, "parameters are malformed");
    ASSERT_REFUSED(parameters.at[5].role = PARAMETER_COUNT, "parameters are malformed");
}

TEST(malformed_modules_are_refused) {
    ASSERT_REFUSED(parts.at[1].alias = "", "a module is malformed");
    ASSERT_REFUSED(parts.at[1].alias = arena_format(fixture->arena, "%241s", ""),
                   "a module is malformed");
    ASSERT_REFUSED(units.at[SAMPLE_MAIN].part = 3, "an index is out of range");
    ASSERT_REFUSED(properties.at[0].part = NO_PART, "property is malformed");
    ASSERT_REFUSED(properties.at[0].kind = PROPERTY_KIND_COUNT, "property is malformed");
    ASSERT_REFUSED(properties.at[0].text = arena_format(fixture->arena, "%241s", ""),
                   "property is malformed");
    ASSERT_REFUSED(properties.at[1].value = CALL_MODE_COUNT, "property is malformed");
    ASSERT_REFUSED(properties.at[2].value = 0x1ff, "property is malformed");
    ASSERT_REFUSED(exports.at[0].part = NO_PART, "export is malformed");
    ASSERT_REFUSED(exports.at[0].part = 2, "export is malformed");
    ASSERT_REFUSED(exports.at[0].proc = SAMPLE_HANDLER_PROC, "export is malformed");
    ASSERT_REFUSED(exports.at[1].proc = SAMPLE_ROM_PROC, "export is malformed");
    ASSERT_REFUSED(parts.at[1].is_library = true, "export is malformed");
    ASSERT_REFUSED(parts.at[2].is_library = false, "export is malformed");
}

// Gives the sample's declaration that many byte parameters.
static const char *verdict_on_parameters(Fixture *fixture, PlaceKind place, uint32_t count) {
    Object object = sample_object(fixture->arena);
    object.procs.at[SAMPLE_ROM_PROC].first_parameter = object.parameters.count;
    object.procs.at[SAMPLE_ROM_PROC].parameter_count = count;
    while (count--)
        VECTOR_PUSH(fixture->arena, &object.parameters,
                    (Parameter){"", .low = {.kind = (uint8_t)place}});
    return verdict_on(fixture, written(fixture, &object), consume_object);
}

TEST(parameters_have_limits) {
    ck_assert_str_eq(verdict_on_parameters(fixture, PLACE_TEMP, MAX_ARGUMENTS), "");
    ASSERT_CONTAINS(verdict_on_parameters(fixture, PLACE_TEMP, MAX_ARGUMENTS + 1), "malformed");
    ck_assert_str_eq(verdict_on_parameters(fixture, PLACE_STACK, MAX_STACK_ARGUMENT_BYTES), "");
    ASSERT_CONTAINS(verdict_on_parameters(fixture, PLACE_STACK, MAX_STACK_ARGUMENT_BYTES + 1),
                    "malformed");
}

void add_object_file_tests(TCase *tests) {
    ADD_TESTS(tests, objects_come_back_the_same_after_others, objects_need_no_alignment,
              bytes_are_as_final_as_they_can_be, the_most_units_fit_in_one_object,
              cut_objects_are_refused, damaged_objects_are_refused_or_harmless,
              foreign_files_are_named_for_what_they_are,
              objects_that_break_the_models_rules_are_refused,
              each_kind_is_finished_or_late_or_a_note, records_have_room_for_new_kinds_and_flags,
              kinds_and_flags_of_a_later_release_are_refused, malformed_calls_are_refused,
              malformed_entries_and_exits_are_refused, malformed_specs_are_refused,
              malformed_formulas_are_refused, formulas_have_a_limit, malformed_modules_are_refused,
              parameters_have_limits);
}
