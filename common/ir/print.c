#include "common/ir/print.h"

#include <inttypes.h>

const char *const IR_FUNCTION_FLAG_NAMES[IR_FLAG_BITS] = {
    "noinline", "always_inline", "inline", "noreturn", "calls_setjmp", [8] = "keeps_frequencies"};
const char *const IR_VALUE_FLAG_NAMES[IR_FLAG_BITS] = {"volatile", "likely",
                                                       "unlikely", [8] = "pure", "carries_none"};

typedef struct {
    FILE *out;
    const Object *object;
    const IrFunction *function;
} Printer;

static void print_flags(FILE *out, uint32_t flags, const char *const *names) {
    for (unsigned bit = 0; bit < IR_FLAG_BITS; bit++)
        if (flags >> bit & 1)
            fprintf(out, " %s", names[bit] ? names[bit] : "?");
}

static void print_symbol(const Printer *printer, SymbolId id) {
    const char *name =
        id < printer->object->symbols.count ? printer->object->symbols.at[id].name : "";
    if (*name)
        fputs(name, printer->out);
    else
        fprintf(printer->out, ".%u", id);
}

static void print_parameter(const Printer *printer, uint32_t index) {
    const IrFunction *function = printer->function;
    const char *name =
        index < function->parameters.count ? function->parameters.at[index].name : "";
    if (name && *name)
        fputs(name, printer->out);
    else
        fprintf(printer->out, "%u", index);
}

static void print_address(const Printer *printer, const IrValue *value) {
    if (value->address.part != PART_WHOLE)
        fputc(value->address.part == PART_LOW ? '<' : '>', printer->out);
    if (value->op == IR_SLOT) {
        fprintf(printer->out, "$%u", value->address.symbol);
    } else {
        fputc('@', printer->out);
        print_symbol(printer, value->address.symbol);
    }
    if (value->address.addend)
        fprintf(printer->out, "%+d", value->address.addend);
}

static void print_operand(const Printer *printer, ValueId id, unsigned usual_width) {
    const IrValue *value =
        ir_value(printer->function, id < printer->function->values.count ? id : 0);
    switch (value->op) {
    case IR_CONSTANT: fprintf(printer->out, "%" PRIu64, value->number); break;
    case IR_UNDEFINED: fputc('?', printer->out); break;
    case IR_ADDRESS:
    case IR_SLOT:
        print_address(printer, value);
        usual_width = value->address.part == PART_WHOLE ? POINTER_WIDTH : 1;
        break;
    case IR_PARAMETER:
        fputc('%', printer->out);
        print_parameter(printer, value->index);
        return;
    default: fprintf(printer->out, "v%u", id); return;
    }
    if (value->width != usual_width)
        fprintf(printer->out, ":%u", value->width);
}

static void print_targets(FILE *out, const IrValue *value, const Indexes *successors) {
    uint32_t plain = ir_has_cases(value) ? value->op == IR_SWITCH : successors->count;
    for (uint32_t i = 0; i < plain && i < successors->count; i++)
        fprintf(out, "%s b%u", i || value->operand_count ? "," : "", successors->at[i]);
    if (ir_has_cases(value) && value->cases)
        FOR_EACH (entry, value->cases)
            fprintf(out, ", %" PRIu64 " b%u", entry->number,
                    entry->successor < successors->count ? successors->at[entry->successor] : 0);
}

static void print_value(const Printer *printer, const IrBlock *block, ValueId id) {
    FILE *out = printer->out;
    const IrValue *value = ir_value(printer->function, id);
    if (value->width)
        fprintf(out, "    v%u = %s.%u", id, IR_OPS[value->op].name, value->width);
    else
        fprintf(out, "    %s", IR_OPS[value->op].name);
    print_flags(out, value->flags, IR_VALUE_FLAG_NAMES);
    for (uint32_t i = 0; i < value->operand_count; i++) {
        fputs(i ? ", " : " ", out);
        if (value->op == IR_PHI)
            fprintf(out, "b%u ", i < block->predecessors.count ? block->predecessors.at[i] : 0);
        print_operand(printer, value->operands[i], value->width ? value->width : POINTER_WIDTH);
    }
    if (value->op == IR_RESULT)
        fprintf(out, ", %u", value->index);
    if (ir_is(value, IR_IS_TERMINATOR))
        print_targets(out, value, &block->successors);
    if (value->name && *value->name)
        fprintf(out, "  ; %s", value->name);
    fputc('\n', out);
}

static void print_heading(const Printer *printer) {
    FILE *out = printer->out;
    const IrFunction *function = printer->function;
    fputs("function ", out);
    print_symbol(printer, function->symbol);
    fputc('(', out);
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        fputs(i ? ", " : "", out);
        print_parameter(printer, i);
        fprintf(out, ":%u", function->parameters.at[i].width);
    }
    fputc(')', out);
    if (function->result_width)
        fprintf(out, ":%u", function->result_width);
    print_flags(out, function->flags, IR_FUNCTION_FLAG_NAMES);
    if (function->level != LEVEL_SPEED)
        fputs(function->level == LEVEL_SIZE ? " Os" : " O0", out);
    fputs(" {\n", out);
    for (SlotId id = 1; id < function->slots.count; id++) {
        const IrSlot *slot = &function->slots.at[id];
        if (slot->size)
            fprintf(out, "    slot $%u %u%s%s\n", id, slot->size, *slot->name ? " " : "",
                    slot->name);
    }
}

void ir_print(FILE *out, const Object *object, const IrFunction *function) {
    Printer printer = {out, object, function};
    print_heading(&printer);
    for (BlockId id = ENTRY_BLOCK; id < function->blocks.count; id++) {
        const IrBlock *block = ir_block(function, id);
        if (block->code.count)
            fprintf(out, "b%u:\n", id);
        FOR_EACH (value, &block->code)
            if (ir_value(function, *value)->op != IR_DELETED)
                print_value(&printer, block, *value);
    }
    fputs("}\n", out);
}
