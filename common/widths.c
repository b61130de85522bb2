#include "common/widths.h"

#include "common/formulas.h"
#include "common/landing.h"

// What an operand's declaration says of its width.
typedef struct {
    unsigned width;    // as in an argument's form
    const char *doubt; // why it is unclear, or NULL; a call may still go by any `width` but 0
    bool starts_high;  // the high byte comes first, so not even the low byte is where it seems
} Reading;

DeclaredType type_of_space(uint32_t size) {
    return size == 1 ? TYPE_BYTE : size == 2 ? TYPE_TWO_BYTES : TYPE_SPACE;
}

static Reading read_word(Referent referent, bool is_indexed) {
    if (is_indexed && referent.type == TYPE_TWO_BYTES)
        return (Reading){0};
    if (referent.offset == 1)
        return (Reading){.width = ARGUMENT_PART};
    if (is_indexed || referent.offset)
        return (Reading){.doubt = "may be a word, or one byte of a word"};
    if (referent.has_offset)
        return (Reading){ARGUMENT_PART, .doubt = "may be a word, or its low byte"};
    return (Reading){.width = ARGUMENT_WORD};
}

static Reading read_wide(Referent referent, int64_t size) {
    if (referent.offset % size)
        return (Reading){.width = ARGUMENT_PART};
    if (referent.type == TYPE_HIGH_FIRST)
        return (Reading){.doubt = "has its high byte first", .starts_high = true};
    return (Reading){.doubt = "is wider than a word"};
}

static Reading read_referent(Referent referent, bool is_indexed) {
    bool is_whole = !is_indexed && !referent.has_offset && !referent.offset;
    switch (referent.type) {
    case TYPE_BYTE:
        return (Reading){.width = is_indexed || referent.offset ? ARGUMENT_PART : ARGUMENT_BYTE};
    case TYPE_BYTES: return (Reading){.width = ARGUMENT_PART};
    case TYPE_BYTE_PAIR:
        return (Reading){ARGUMENT_PART, .doubt = is_whole ? "may be a word, or two bytes" : NULL};
    case TYPE_WORD:
    case TYPE_TWO_BYTES: return read_word(referent, is_indexed);
    case TYPE_WORDS: return (Reading){.width = referent.offset % 2 ? ARGUMENT_PART : ARGUMENT_WORD};
    case TYPE_HIGH_FIRST: return read_wide(referent, 2);
    case TYPE_TRIPLES: return read_wide(referent, 3);
    case TYPE_LONGS: return read_wide(referent, 4);
    case TYPE_SPACE:
        return (Reading){.doubt = is_whole ? "names more bytes than a word has" : NULL};
    case TYPE_RECORD: return (Reading){.doubt = "is in a structure, but names no member"};
    case TYPE_NUMERIC_WORD:
        return (Reading){.doubt = "is used as a word elsewhere, but has no declared width"};
    default: return (Reading){0};
    }
}

// True if the statement is a .let of one byte, on which the high bytes of its operands have no
// effect.
static bool assigns_low_byte(const Unit *unit, uint32_t statement, const Item *operand) {
    Arguments notes = formula_of(unit, statement);
    if (unit->items.at[statement].kind != ITEM_LET || operand == notes.at ||
        argument_width(notes.at) != 1 || formula_has_call(notes))
        return false;
    FOR_EACH (note, &notes) {
        Operator op = note->op;
        if (note->kind == ITEM_OPERATOR &&
            (op == EXPR_DIVIDE || op == EXPR_MODULO || op == EXPR_SHIFT_RIGHT))
            return false;
    }
    return true;
}

// Why the operand, which may state its own width, does not suit a typed variable; or NULL.
static const char *typed_fault(const Item *note, Referent referent, const char **cure) {
    uint32_t size = number_type(referent.number).size, stated = argument_width(note);
    bool is_indexed = (note->form & ARGUMENT_SOURCE) != ARGUMENT_MEMORY;
    if (referent.type == TYPE_RECORD_COLUMNS) {
        *cure = "name a member, as in [name.member,x]";
        return "is an array of structures, whose members lie apart";
    }
    if (referent.type == TYPE_NUMBER) {
        *cure = is_indexed
                    ? "declare an array, as in u16[8]; or write [(name),y] to go through a "
                      "pointer, or byte[...] for its bytes"
                    : "write name.lo, name.hi, name.b2 or name.b3 for one byte, or byte[...]";
        return !stated && (referent.offset || referent.has_offset || (is_indexed && size > 1))
                   ? "is one number, but it has an offset or an index"
                   : NULL;
    }
    if (referent.type != TYPE_COLUMNS)
        return NULL;
    if (note->flags & ITEM_BARE) {
        *cure = "write [name,x], [name,y] or [name,[i]]; the first element is [name+0]";
        return "is an array, but it has no index";
    }
    if (size > 1 && (stated > size || (stated > 1 && !note->type))) {
        *cure = "leave out the width, or give a type that is no wider than the array's";
        return "is an array that is split by byte, so the next byte is of another element";
    }
    *cure = "an offset counts elements, and the first is [name+0]";
    int64_t last = referent.offset + (stated > size ? stated - 1 : 0);
    return !is_indexed && (referent.offset < 0 || last >= referent.length) ? "is outside its array"
                                                                           : NULL;
}

static bool suits_type(Diagnostics *diagnostics, const Item *note, Referent referent) {
    const char *cure = NULL, *fault = typed_fault(note, referent, &cure);
    if (!fault)
        return true;
    report_error(diagnostics, note->where, "this %s", fault);
    report_note(diagnostics, referent.declared_at, "it is declared here");
    report_note(diagnostics, NOWHERE, "%s", cure);
    return false;
}

Item settle_width(Diagnostics *diagnostics, const Unit *unit, uint32_t index, Referent referent) {
    const Item *note = &unit->items.at[index];
    Item settled = *note;
    uint32_t statement = skip_notes(unit, index);
    settled.flags |= referent.is_negative ? ITEM_NEGATIVE : 0;
    if (!suits_type(diagnostics, note, referent) || note->form & ARGUMENT_WIDTH)
        return settled;
    if (referent.type == TYPE_NUMBER || referent.type == TYPE_COLUMNS) {
        settled.type = referent.number;
        settled.form |= width_of_type(referent.number);
        return settled;
    }
    Reading reading = read_referent(referent, (note->form & ARGUMENT_SOURCE) != ARGUMENT_MEMORY);
    // For plain space or a numeric address, the width of a call's parameter settles the doubt.
    bool suits_any_parameter =
        reading.width || referent.type == TYPE_SPACE || referent.type == TYPE_NUMERIC_WORD;
    if (!reading.doubt || (suits_any_parameter && is_passed_whole(unit, index))) {
        settled.form |= (ArgumentForm)reading.width;
        return settled;
    }
    settled.form |= ARGUMENT_BYTE;
    settled.flags |= ITEM_LOW_ONLY;
    if (!reading.starts_high && assigns_low_byte(unit, statement, note))
        return settled;
    report_error(diagnostics, note->where, "this %s", reading.doubt);
    if (referent.declared_at.origin)
        report_note(diagnostics, referent.declared_at, "it is declared here");
    report_note(diagnostics, NOWHERE, "%swrite byte[...]%s",
                referent.type == TYPE_RECORD ? "name one, or " : "",
                reading.starts_high             ? " for each of its bytes"
                : referent.type == TYPE_TRIPLES ? ", word[...] or u24[...]"
                : referent.type == TYPE_LONGS   ? ", word[...] or u32[...]"
                                                : " or word[...]");
    return settled;
}

uint32_t argument_stride(const Object *object, const Item *argument) {
    const Symbol *label = &object->symbols.at[argument->operand.symbol];
    uint32_t length = number_type(label->number).size > 1 ? symbol_length(label) : 0;
    return length && argument->type && argument->operand.part == PART_WHOLE ? length : 1;
}

uint32_t argument_width(const Item *argument) {
    unsigned form = argument->form;
    if (argument->type && form != ARGUMENT_VALUE)
        return number_type(argument->type).size;
    if ((form & ARGUMENT_SOURCE) >= ARGUMENT_A)
        return form & ARGUMENT_HIGH ? 2 : 1;
    return (form & ARGUMENT_WIDTH) == ARGUMENT_WORD ? 2 : (form & ARGUMENT_WIDTH) != 0;
}

void check_may_widen(Diagnostics *diagnostics, const Item *argument) {
    if (!(argument->flags & ITEM_NEGATIVE))
        return;
    report_error(diagnostics, argument->where,
                 "this byte was declared negative, but it would be widened with a high byte of 0");
    report_note(
        diagnostics, NOWHERE,
        "declare it as a word to keep its sign, or with a value from 0 to 255 if it has none");
}
