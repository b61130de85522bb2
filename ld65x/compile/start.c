#include "ld65x/compile/start.h"

#include "common/ir/procs.h"
#include "ld65x/compile/core/references.h"
#include "ld65x/compile/emit/writer.h"
#include "ld65x/compile/whole/calls.h"
#include "ld65x/compile/whole/whole.h"
#include "ld65x/input/read/inputs.h"
#include "ld65x/program/editor.h"
#include "ld65x/program/exports.h"
#include "ld65x/program/options.h"

#include <string.h>

// In runtime/c/.
#define FINISH "__c_finish"           // if it is linked, main's result goes to it
#define INITIALISER "__c_initialise"  // for start-up code of the program's own
#define ENTRY_STACK "__c_entry_stack" // S at the entry, for exit

enum {
    MOST_SINGLE_STORES = 2,
    MOST_UNROLLED_PAGES = 8,
    MOST_STORED_BYTES = 4, // of a variable that gets its first value by single stores
    RESET_OFFSET = 2,      // among the vectors
};

static bool may_lead_to_entry(const Link *link, UnitId id, const Item *item, bool entry_is_c) {
    const Unit *unit = &link->program.units.at[id];
    if (is_from_c(link, id)) // only a table of vectors does
        return unit->kind == UNIT_SECTION && unit->flags & (UNIT_SEGMENT_NAMED | UNIT_PINNED);
    if (item > unit->items.at && item[-1].kind == ITEM_TRANSITION)
        return false;
    return entry_is_c || is_support_file(link, unit->file);
}

// Has the program begin at `start`. Assembly may go back to an entry of its own, so only the
// target's way to that changes. False if there is no way.
static bool replace_entry(Link *link, SymbolId start) {
    bool entry_is_c = is_from_c(link, link->program.symbols.at[link->entry].unit);
    if (!link->entry || !(entry_is_c || link->options->target))
        return false;
    for (UnitId id = 1; id < link->program.units.count; id++)
        FOR_EACH (item, &link->program.units.at[id].items)
            if (item->operand.symbol == link->entry &&
                may_lead_to_entry(link, id, item, entry_is_c))
                reform_operand(link, id, item,
                               (Operand){start, item->operand.addend, item->operand.part});
    link->entry = start;
    return true;
}

static ValueId address_of(IrFunction *ir, SymbolId label) {
    return ir_address(ir, POINTER_WIDTH, (Operand){.symbol = label});
}

void wrap_main(Compilation *compilation) {
    static const char *const ARGUMENTS[] = {ARGUMENT_COUNT, ARGUMENT_VECTOR};
    Link *link = compilation->link;
    const IrFunction *main = function_at(compilation, function_named(compilation, link->entry))->ir;
    SymbolId finish = find_export(link, FINISH);
    if (!main || !(main->parameters.count || finish))
        return;
    IrFunction *ir = ir_new_function(compilation->arena, main->symbol, main->where);
    ir->level = main->level;
    ir->cpu = main->cpu;
    ir->result_width = main->result_width;
    IrBuilder builder = {ir, ENTRY_BLOCK, main->where};
    ValueId *operands = ARENA_ARRAY(compilation->arena, ValueId, main->parameters.count + 1);
    operands[0] = address_of(ir, main->symbol);
    for (uint32_t i = 0; i < main->parameters.count; i++) {
        unsigned width = main->parameters.at[i].width;
        operands[i + 1] = i < COUNT_OF(ARGUMENTS) && width <= POINTER_WIDTH
                              ? IR_BUILD(&builder, IR_CALL, width,
                                         address_of(ir, runtime_routine(compilation, ARGUMENTS[i])))
                              : ir_constant(ir, width, 0);
    }
    ValueId status =
        ir_add(&builder, IR_CALL, ir->result_width, operands, main->parameters.count + 1);
    if (finish)
        IR_BUILD(&builder, IR_CALL, 0, address_of(ir, finish),
                 ir->result_width == POINTER_WIDTH ? status : ir_constant(ir, POINTER_WIDTH, 0));
    ir_add(&builder, IR_RETURN, 0, &status, ir->result_width > 0);
    add_function(compilation, ir, "__c_main");
    append_mentions(&link->program,
                    &link->program.units.at[link->program.symbols.at[ir->symbol].unit], ir);
    replace_entry(link, ir->symbol);
}

// Bytes that a loop gives their first values.
typedef struct {
    SymbolId label;
    UnitId last; // of the units that are chained to make it
    uint32_t size;
    SymbolId values; // or NO_SYMBOL for zeros
} Stretch;

typedef struct {
    Compilation *compilation;
    Link *link;
    const bool *is_live; // by UnitId
    bool has_pins;
    bool may_end;              // it goes back to what started it
    Stretch chains[2];         // outside zero page, and in it
    VECTOR(Stretch) stretches; // of zeros
    VECTOR(Stretch) copies;
    Indexes stored;        // GlobalIds that get their values by single stores
    const Segment *copied; // DATA, if it is stored in ROM and nothing else copies it
    Writer writer;
} Starter;

static bool is_live(const Starter *starter, SymbolId label) {
    return label && starter->is_live[starter->link->program.symbols.at[label].unit];
}

static bool is_all_zero(const Unit *unit) {
    FOR_EACH (item, &unit->items)
        if (!item_is_blank(unit, item))
            return false;
    return true;
}

// Memory in another area may not be mapped yet, or may be kept by a battery.
static bool lies_with_variables(const Link *link, const Unit *unit) {
    const Segment *segment = segment_named(link->layout, unit->segment);
    const Segment *usual =
        segment_named(link->layout, unit->flags & UNIT_ZEROPAGE ? "ZEROPAGE" : "BSS");
    return segment && usual && segment->run == usual->run && !segment_is_stored(segment);
}

// One loop clears a chain. But a long one might fit in no gap between pins.
static void add_zeros(Starter *starter, const Global *global) {
    Link *link = starter->link;
    const Unit *unit = &link->program.units.at[global->unit];
    Stretch *chain = &starter->chains[(unit->flags & UNIT_ZEROPAGE) != 0];
    Stretch own = {global->symbol, global->unit, .size = unit->size};
    if (unit->align > 1 || unit->within || unit->flags & UNIT_SEGMENT_NAMED) {
        VECTOR_PUSH(starter->compilation->arena, &starter->stretches, own);
    } else if (!chain->size) {
        *chain = own;
    } else if (starter->has_pins && chain->size + own.size > 2 * PAGE_BYTES) {
        VECTOR_PUSH(starter->compilation->arena, &starter->stretches, *chain);
        *chain = own;
    } else {
        chain_units(link, chain->last, own.last);
        *chain = (Stretch){chain->label, own.last, .size = chain->size + own.size};
    }
}

// A module's loader clears its BSS.
static bool is_cleared_already(const Link *link, const Unit *unit) {
    if (link->options->writes_module)
        return !(unit->flags & UNIT_ZEROPAGE);
    return has_start_up(link->options) && link->options->target->clears_ram &&
           !link->options->layout_path;
}

// It may return to a system that starts it again, without loading it again.
static bool may_restart(const Link *link) {
    const Options *options = link->options;
    return has_start_up(options) && options->target->platform != PLATFORM_PLAIN &&
           !options->target->is_cartridge && segment_named(link->layout, "BSS");
}

static bool may_end(const Starter *starter) {
    const Compilation *compilation = starter->compilation;
    FunctionId entry = function_named(compilation, starter->link->entry);
    const IrFunction *ir = function_at(compilation, entry)->ir;
    if (!ir || is_live(starter, find_export(starter->link, ENTRY_STACK)))
        return true;
    FOR_CODE (id, ir)
        if (ir_value(ir, *id)->op == IR_RETURN)
            return true;
    return false;
}

// A large variable then takes its room twice, which a program that never ends is spared.
static bool needs_restoring(const Starter *starter, const Global *global, const Unit *unit) {
    return may_restart(starter->link) && !global->is_constant &&
           (unit->size <= MOST_STORED_BYTES || starter->may_end) &&
           strcmp(unit->segment, "DATA") == 0 &&
           !(unit->flags & (UNIT_SEGMENT_NAMED | UNIT_PINNED | UNIT_TRANSIENT | UNIT_PACKED));
}

static void leave_only_space(Link *link, UnitId id) {
    const Unit *unit = &link->program.units.at[id];
    Item space = {.where = unit->where, .size = unit->size, .kind = ITEM_RESERVE};
    clear_items(link, id);
    append_item(link, id, space);
}

// Moves its first value to a constant of its own.
static void add_copy(Starter *starter, Global global) {
    Compilation *compilation = starter->compilation;
    Link *link = starter->link;
    const Unit unit = link->program.units.at[global.unit];
    const char *name = arena_format(compilation->arena, "__first_%s", unit.name);
    GlobalId id = add_global(compilation, name, NULL, unit.size, true);
    const Global *values = &compilation->globals.at[id];
    clear_items(link, values->unit);
    link->program.units.at[values->unit].bytes = unit.bytes;
    FOR_EACH (item, &unit.items)
        append_item(link, values->unit, *item);
    leave_only_space(link, global.unit);
    VECTOR_PUSH(compilation->arena, &starter->copies,
                (Stretch){global.symbol, global.unit, unit.size, values->symbol});
}

// Start-up code that copies a segment has to ask where that is stored.
static const Segment *find_uncopied_data(const Starter *starter) {
    const Link *link = starter->link;
    const Segment *data = segment_named(link->layout, "DATA");
    if (!data || !segment_is_copied(data) || link->options->writes_module)
        return NULL;
    bool is_used = false;
    for (UnitId id = 1; id < link->program.units.count; id++) {
        const Unit *unit = &link->program.units.at[id];
        if (!starter->is_live[id])
            continue;
        is_used |= unit->size && segment_named(link->layout, unit->segment) == data;
        FOR_EACH (item, &unit->items)
            if (item->operand.symbol && item->operand.symbol == data->symbols[SEGMENT_LOAD])
                return NULL;
    }
    if (is_used && !data->define) {
        report_error(link->diagnostics, data->where, "nothing copies DATA to where it runs");
        report_note(link->diagnostics, NOWHERE, "give it 'define = yes', and the linker will");
    }
    return is_used && data->define ? data : NULL;
}

static void survey_globals(Starter *starter) {
    Link *link = starter->link;
    FOR_EACH (unit, &link->program.units)
        starter->has_pins |= unit->flags & UNIT_PINNED && unit->address >= ZERO_PAGE_END;
    starter->may_end = may_end(starter);
    for (GlobalId id = 1, count = starter->compilation->globals.count; id < count; id++) {
        const Global *global = &starter->compilation->globals.at[id];
        Unit *unit = &link->program.units.at[global->unit];
        if (starter->is_live[global->unit] && needs_restoring(starter, global, unit)) {
            unit->segment = "BSS";
            if (unit->size > MOST_STORED_BYTES && !is_all_zero(unit)) {
                add_copy(starter, *global);
                continue;
            }
        }
        if (!starter->is_live[global->unit] || !unit->size || unit->flags & UNIT_TRANSIENT ||
            (unit->flags & UNIT_PINNED && unit_only_reserves(unit)) ||
            !lies_with_variables(link, unit))
            continue;
        if (!is_all_zero(unit) || (unit->flags & UNIT_ZEROPAGE && unit->flags & UNIT_PINNED))
            VECTOR_PUSH(starter->compilation->arena, &starter->stored, id);
        else if (!(unit->flags & UNIT_PINNED) && !is_cleared_already(link, unit))
            add_zeros(starter, global);
    }
    for (size_t i = 0; i < COUNT_OF(starter->chains); i++)
        if (starter->chains[i].size)
            VECTOR_PUSH(starter->compilation->arena, &starter->stretches, starter->chains[i]);
}

static void write_number(const Writer *writer, Mnemonic mnemonic, uint32_t number) {
    write_instruction(writer, mnemonic, MODE_IMMEDIATE,
                      (Operand){.addend = (int32_t)(number & UINT8_MAX)});
}

static void write_store(const Writer *writer, Mode mode, SymbolId label, uint32_t offset) {
    write_instruction(writer, OP_STA, mode, (Operand){label, (int32_t)offset, PART_WHOLE});
}

static void write_branch(const Writer *writer, Mnemonic branch, SymbolId label) {
    write_instruction(writer, branch, MODE_RELATIVE, (Operand){.symbol = label});
}

static SymbolId begin_loop(const Writer *writer) {
    SymbolId label = new_label(writer);
    place_label(writer, label);
    return label;
}

static void end_loop(const Writer *writer, Mnemonic step, Mnemonic branch, SymbolId loop) {
    write_implied(writer, step);
    write_branch(writer, branch, loop);
}

static void write_address(const Writer *writer, SymbolId variable, SymbolId label, int32_t offset) {
    for (int32_t byte = 0; byte < POINTER_WIDTH; byte++) {
        write_instruction(writer, OP_LDX, MODE_IMMEDIATE,
                          (Operand){label, offset, byte ? PART_HIGH : PART_LOW});
        write_instruction(writer, OP_STX, MODE_ABS, (Operand){variable, byte, PART_WHOLE});
    }
}

static SymbolId new_pointer(const Writer *writer, const char *name, SymbolId label,
                            int32_t offset) {
    Storage storage = {name, .size = POINTER_WIDTH, .needs_zeropage = true};
    SymbolId pointer = add_c_temporary(writer->link, written_unit(writer)->owner, storage);
    write_address(writer, pointer, label, offset);
    return pointer;
}

static void copy_segment(const Writer *writer, const Segment *segment) {
    SymbolId from = new_pointer(writer, "from", segment->symbols[SEGMENT_LOAD], 0);
    SymbolId to = new_pointer(writer, "to", segment->symbols[SEGMENT_RUN], 0);
    SymbolId size = segment->symbols[SEGMENT_SIZE], copy = new_label(writer),
             done = new_label(writer);
    write_instruction(writer, OP_LDX, MODE_IMMEDIATE, (Operand){size, 0, PART_HIGH});
    write_number(writer, OP_LDY, 0);
    SymbolId loop = begin_loop(writer);
    write_instruction(writer, OP_CPY, MODE_IMMEDIATE, (Operand){size, 0, PART_LOW});
    write_branch(writer, OP_BNE, copy);
    end_loop(writer, OP_DEX, OP_BMI, done);
    place_label(writer, copy);
    write_instruction(writer, OP_LDA, MODE_ZP_INDIRECT_Y, (Operand){.symbol = from});
    write_store(writer, MODE_ZP_INDIRECT_Y, to, 0);
    end_loop(writer, OP_INY, OP_BNE, loop);
    write_instruction(writer, OP_INC, MODE_ABS, (Operand){from, 1, PART_WHOLE});
    write_instruction(writer, OP_INC, MODE_ABS, (Operand){to, 1, PART_WHOLE});
    write_instruction(writer, OP_JMP, MODE_ABS, (Operand){.symbol = loop});
    place_label(writer, done);
}

// The part of a page comes first, so Y begins above 0, and the pointer as far below the start.
static void clear_by_pointer(const Writer *writer, Stretch stretch) {
    uint32_t skipped = -stretch.size % PAGE_BYTES;
    SymbolId pointer = new_pointer(writer, "pointer", stretch.label, -(int32_t)skipped);
    write_number(writer, OP_LDX, (stretch.size + skipped) / PAGE_BYTES);
    write_number(writer, OP_LDY, skipped);
    SymbolId loop = begin_loop(writer);
    write_store(writer, MODE_ZP_INDIRECT_Y, pointer, 0);
    end_loop(writer, OP_INY, OP_BNE, loop);
    write_instruction(writer, OP_INC, MODE_ABS, (Operand){pointer, 1, PART_WHOLE});
    end_loop(writer, OP_DEX, OP_BNE, loop);
}

// One loop fills rows of equal length, of which the last may overlap the one before.
static void fill(const Writer *writer, Stretch stretch) {
    uint32_t rows = (stretch.size + PAGE_BYTES - 1) / PAGE_BYTES;
    uint32_t length = (stretch.size + rows - 1) / rows;
    if (stretch.size <= MOST_SINGLE_STORES) {
        for (uint32_t byte = 0; byte < stretch.size; byte++)
            write_store(writer, MODE_ABS, stretch.label, byte);
        return;
    }
    if (rows > MOST_UNROLLED_PAGES && !stretch.values) {
        clear_by_pointer(writer, stretch);
        return;
    }
    bool counts_to_sign = length <= INT8_MAX + 1;
    uint32_t lowest = !counts_to_sign && length < PAGE_BYTES;
    write_number(writer, OP_LDX, length - counts_to_sign);
    SymbolId loop = begin_loop(writer);
    for (uint32_t row = 0; row < rows; row++) {
        uint32_t offset = (row + 1 < rows ? row * length : stretch.size - length) - lowest;
        if (stretch.values)
            write_instruction(writer, OP_LDA, MODE_ABS_X,
                              (Operand){stretch.values, (int32_t)offset, PART_WHOLE});
        write_store(writer, MODE_ABS_X, stretch.label, offset);
    }
    end_loop(writer, OP_DEX, counts_to_sign ? OP_BPL : OP_BNE, loop);
}

static void write_first_values(Starter *starter) {
    const Writer *writer = &starter->writer;
    Operand in_a = {.addend = starter->stretches.count ? 0 : -1};
    if (starter->copied)
        copy_segment(writer, starter->copied);
    SymbolId limit = find_export(starter->link, STACK_LIMIT);
    if (may_restart(starter->link) && is_live(starter, limit))
        write_address(writer, limit, find_export(starter->link, HEAP_START), 0);
    FOR_EACH (copy, &starter->copies)
        fill(writer, *copy);
    if (starter->stretches.count)
        write_number(writer, OP_LDA, 0);
    FOR_EACH (stretch, &starter->stretches)
        fill(writer, *stretch);
    FOR_EACH (id, &starter->stored) {
        const Global *global = &starter->compilation->globals.at[*id];
        for (uint32_t i = 0; i < global->size; i++) {
            Operand byte = initial_byte(starter->compilation, *id, i);
            if (!operands_are_equal(byte, in_a))
                write_instruction(writer, OP_LDA, MODE_IMMEDIATE, in_a = byte);
            write_store(writer, MODE_ABS, global->symbol, i);
        }
        leave_only_space(starter->link, global->unit);
    }
}

// With no start-up code, a function of C in the reset vector is what runs first.
static void enter_by_reset(Link *link) {
    FOR_EACH (unit, &link->program.units) {
        if (!unit->segment || strcmp(unit->segment, "VECTORS") != 0)
            continue;
        FOR_EACH (item, &unit->items) {
            const Symbol *label = &link->program.symbols.at[item->operand.symbol];
            if (item->offset == RESET_OFFSET && label->kind == SYMBOL_LABEL &&
                is_from_c(link, label->unit))
                link->entry = item->operand.symbol;
        }
    }
}

// It falls into a function of C that may lie anywhere.
static void write_way_to_entry(Starter *starter, bool initialises) {
    Link *link = starter->link;
    if (!has_start_up(link->options))
        enter_by_reset(link);
    SymbolId entry = link->entry, stack = find_export(link, ENTRY_STACK);
    const Unit home = link->program.units.at[link->program.symbols.at[entry].unit];
    IrFunction *blank = ir_new_function(starter->compilation->arena, entry, home.where);
    FunctionId start = add_function(starter->compilation, blank, C_START_NAME);
    function_at(starter->compilation, start)->ir = NULL; // only its proc is wanted
    if (!replace_entry(link, blank->symbol)) {
        report_error(link->diagnostics, NOWHERE,
                     "nothing gives the variables of C their first values");
        report_note(link->diagnostics, NOWHERE,
                    "have the start-up code call '" INITIALISER "', or a 'main' that is in C");
        return;
    }
    const Writer *writer = &starter->writer;
    open_proc(&starter->writer, link, function_at(starter->compilation, start)->proc, CPU_6502);
    if (initialises)
        write_first_values(starter);
    if (is_live(starter, stack)) {
        write_implied(writer, OP_TSX);
        write_instruction(writer, OP_STX, MODE_ABS, (Operand){.symbol = stack});
    }
    if (home.flags == UNIT_FROM_C && home.align == 1 && !home.within)
        written_unit(writer)->then = entry;
    else
        write_instruction(writer, OP_JMP, MODE_ABS, (Operand){.symbol = entry});
    close_proc(writer);
}

// Code that cc65 has compiled keeps its arguments on a stack that only cc65's start-up code sets
// up.
static void check_stack_of_cc65(const Starter *starter) {
    const Link *link = starter->link;
    SymbolId pointer = find_export(link, "sp");
    if (!has_start_up(link->options) || !is_live(starter, pointer) ||
        !unit_is_opaque(&link->program, link->program.symbols.at[pointer].unit))
        return;
    const Item *use = NULL;
    for (UnitId id = 1; id < link->program.units.count; id++) {
        FOR_EACH (item, &link->program.units.at[id].items) {
            if (item->operand.symbol != pointer || !starter->is_live[id])
                continue;
            const Instruction *instruction = &INSTRUCTIONS[item->instruction];
            if (item_is_instruction(item) && instruction->access == ACCESS_WRITE &&
                !mode_reads_pointer(instruction->mode))
                return;
            use = use ? use : item;
        }
    }
    if (!use)
        return;
    report_error(link->diagnostics, use->where, "this needs cc65's stack, but nothing sets 'sp'");
    report_note(link->diagnostics, NOWHERE, "compile all of the program's C with cc65x");
}

void write_start(Compilation *compilation) {
    Link *link = compilation->link;
    bool *marks = ARENA_ARRAY(compilation->arena, bool, link->program.units.count);
    Indexes roots = list_possible_roots(link, compilation->arena);
    mark_reached_units(link, compilation->arena, &roots, marks);
    Starter starter = {compilation, link, .is_live = marks};
    check_stack_of_cc65(&starter);
    survey_globals(&starter);
    starter.copied = find_uncopied_data(&starter);

    SymbolId initialiser = find_export(link, INITIALISER);
    bool initialises =
        starter.stretches.count || starter.copies.count || starter.stored.count || starter.copied;
    if (is_live(&starter, initialiser)) {
        Unit *unit = &link->program.units.at[link->program.symbols.at[initialiser].unit];
        unit->flags |= UNIT_FROM_C;
        open_proc(&starter.writer, link, unit->owner, CPU_6502);
        write_first_values(&starter);
        write_implied(&starter.writer, OP_RTS);
        close_proc(&starter.writer);
        initialises = false;
    }
    if (initialises && link->options->writes_module) {
        report_error(link->diagnostics, NOWHERE,
                     "nothing gives a module's variables in zero page their first values");
        report_note(link->diagnostics, NOWHERE, "leave out the attribute 'zeropage'");
    } else if (initialises || is_live(&starter, find_export(link, ENTRY_STACK))) {
        write_way_to_entry(&starter, initialises);
    }
}
