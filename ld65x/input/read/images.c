// A program may hold the files of all the modules that it loads, as a cartridge does. If none of
// them is fixed, the loader needs no search for room. If the linker chooses their memory, its
// bounds are constants.
#include "common/landing.h"
#include "common/specs.h"
#include "ld65x/input/read/inputs.h"
#include "ld65x/program/exports.h"

#include <string.h>

enum {
    FIXED_PAGE = 31, // in a module's file; the next byte repeats it
};

typedef struct {
    const Link *link;
    bool *is_loaded, *is_named; // by UnitId: as an image, and in any other way
    bool is_open;               // the loader is given an image that the link does not show
    bool takes_bounds;
} Survey;

static const Symbol *definition_of(const Link *link, SymbolId id) {
    const Symbol *symbol = &link->program.symbols.at[id];
    SymbolId found = id && symbol->kind == SYMBOL_IMPORT ? find_import(link, symbol) : NO_SYMBOL;
    return found ? &link->program.symbols.at[found] : symbol;
}

static bool is_call_named(const Link *link, SymbolId id, const char *name) {
    return strcmp(link->program.symbols.at[id].name, name) == 0;
}

static void note_mention(Survey *survey, SymbolId id) {
    const Link *link = survey->link;
    survey->is_open |= is_call_named(link, id, "modload.load");
    survey->takes_bounds |= is_call_named(link, id, "modload.init");
    survey->is_named[definition_of(link, id)->unit] = true;
}

static bool is_relocatable_image(const Link *link, const Item *argument) {
    const Symbol *label = definition_of(link, argument->operand.symbol);
    if (argument->form != ARGUMENT_VALUE || argument->operand.addend ||
        argument->operand.part != PART_WHOLE || label->kind != SYMBOL_LABEL)
        return false;
    const Unit *unit = &link->program.units.at[label->unit];
    uint32_t first = skip_notes(unit, label->item);
    if (first == unit->items.count || unit->items.at[first].kind != ITEM_BYTES ||
        unit->items.at[first].size < FIXED_PAGE + 2)
        return false;
    const uint8_t *image = unit->bytes.at + unit->items.at[first].first_byte;
    return !image[FIXED_PAGE] && !image[FIXED_PAGE + 1];
}

// Backwards, as a call's arguments come before it.
static void survey_unit(Survey *survey, const Unit *unit) {
    const Link *link = survey->link;
    for (uint32_t i = unit->items.count; i-- > 0;) {
        const Item *item = &unit->items.at[i];
        SymbolId callee = item->kind == ITEM_CALL ? item->operand.symbol : NO_SYMBOL;
        Arguments arguments = callee ? call_arguments(unit, i) : (Arguments){0};
        if (arguments.count == 1 && is_call_named(link, callee, "modload.load") &&
            is_relocatable_image(link, arguments.at)) {
            survey->is_loaded[definition_of(link, arguments.at->operand.symbol)->unit] = true;
            i--;
        } else if (item->operand.symbol &&
                   (arguments.count || !callee || !is_call_named(link, callee, "modload.init"))) {
            note_mention(survey, item->operand.symbol);
        }
    }
    if (unit->then)
        note_mention(survey, unit->then);
}

// An image that is named in another way might be overwritten with another file.
const char *choose_small_loader(Link *link) {
    const Object *program = &link->program;
    Survey survey = {link, ARENA_ARRAY(link->arena, bool, program->units.count),
                     ARENA_ARRAY(link->arena, bool, program->units.count), false, false};
    FOR_EACH (unit, &program->units)
        survey_unit(&survey, unit);
    FOR_EACH (expression, &program->expressions)
        if (expression->op == EXPR_SYMBOL)
            note_mention(&survey, expression->left);
    for (UnitId id = 1; id < program->units.count; id++)
        survey.is_open |= survey.is_loaded[id] && survey.is_named[id];
    link->inputs->has_preset_loader = !survey.takes_bounds;
    if (survey.takes_bounds)
        return survey.is_open ? "__modload_small" : "__modload_relocating";
    return survey.is_open ? "__modload_preset" : "__modload_embedded";
}
