// Each family of the library ends in one function, which takes the kind of place and the format.
// Both are followed back through the parameters of its callers, the library's and the program's
// alike, to constants. One that leads anywhere else needs everything.
#include "ld65x/compile/formats/formats.h"

#include "common/format_needs.h"
#include "ld65x/compile/formats/needs.h"
#include "ld65x/compile/ssa/ssa.h"
#include "ld65x/compile/whole/calls.h"
#include "ld65x/input/read/inputs.h"
#include "ld65x/program/exports.h"

enum {
    PLACE_PARAMETER,
    FORMAT_PARAMETER,
    LETTER_COUNT = 26,
};

// NO_SYMBOL unless the library's own is linked.
static SymbolId library_symbol(const Compilation *compilation, const char *name, const char *end) {
    const Link *link = compilation->link;
    SymbolId id =
        find_export(link, arena_format(compilation->arena, C_LIBRARY_PREFIX "%s%s", name, end));
    return id && is_support_file(link, link->program.symbols.at[id].file) ? id : NO_SYMBOL;
}

// The bytes of the constant string that the value points at, or NULL.
static char *string_at(const Compilation *compilation, Arena *arena, const IrValue *value) {
    if (value->op != IR_ADDRESS || value->address.part != PART_WHOLE)
        return NULL;
    GlobalId id = global_named(compilation, value->address.symbol);
    const Global *global = &compilation->globals.at[id];
    Bytes text = {0};
    for (uint32_t at = (uint32_t)value->address.addend; global->is_constant && at < global->size;
         at++) {
        Operand byte = initial_byte(compilation, id, at);
        if (byte.symbol)
            break;
        VECTOR_PUSH(arena, &text, (uint8_t)byte.addend);
        if (!byte.addend)
            return (char *)text.at;
    }
    return NULL;
}

static bool names_symbol(const IrFunction *function, ValueId id, SymbolId symbol) {
    return ir_value(function, id)->op == IR_ADDRESS &&
           ir_value(function, id)->address.symbol == symbol;
}

// The constant string that is the first argument, if the value is a call of that function.
static const char *text_of_call(const Compilation *compilation, Arena *arena,
                                const IrFunction *function, const IrValue *call, SymbolId callee) {
    return callee && call->op == IR_CALL && call->operand_count > 1 &&
                   names_symbol(function, call->operands[0], callee)
               ? string_at(compilation, arena, ir_value(function, call->operands[1]))
               : NULL;
}

// printf names the plain function too, so that is at hand wherever printf is.
static void shorten_calls(Compilation *compilation, Arena *arena) {
    SymbolId measure = library_symbol(compilation, "strlen", "");
    SymbolId plain = library_symbol(compilation, "console_text", "");
    SymbolId general = function_at(compilation, function_named(compilation, plain))->ir
                           ? library_symbol(compilation, "printf", "")
                           : NO_SYMBOL;
    if (!measure && !general)
        return;
    FOR_FUNCTIONS (id, compilation) {
        IrFunction *function = function_at(compilation, id)->ir;
        FOR_CODE (value, function) {
            IrValue call = *ir_value(function, *value);
            const char *text = text_of_call(compilation, arena, function, &call, measure);
            if (text && call.width)
                ir_replace(function, *value, ir_constant(function, call.width, strlen(text)));
            text = text_of_call(compilation, arena, function, &call, general);
            if (text && !strchr(text, '%')) {
                call.operands[0] = ir_address(function, POINTER_WIDTH, (Operand){.symbol = plain});
                ir_value(function, *value)->operand_count = 2;
            }
        }
        ir_tidy(function);
    }
}

// A function as the search sees it.
typedef struct {
    IrFunction *promoted; // a copy whose variables are values
    bool *is_seen;        // by its ValueIds
} View;

typedef struct {
    Compilation *compilation;
    Arena *arena;
    const Sites *calls;
    GlobalId alphabet;
    View *views;   // by FunctionId
    Sites pending; // values of the copies
    uint32_t needs;
} Search;

static View *view_of(const Search *search, FunctionId id) {
    View *view = &search->views[id];
    if (!view->promoted) {
        view->promoted = ir_clone_function(search->arena, function_at(search->compilation, id)->ir);
        promote_slots(view->promoted);
        view->is_seen = ARENA_ARRAY(search->arena, bool, view->promoted->values.count);
    }
    return view;
}

static uint32_t needs_of_constant(const Search *search, const IrValue *value) {
    if (value->op == IR_CONSTANT && value->width == 1) // a kind of place
        return (uint32_t)value->number;
    char *text = string_at(search->compilation, search->arena, value);
    if (!text)
        return NEEDS_ALL;
    int small = initial_byte(search->compilation, search->alphabet, 0).addend;
    int capital = initial_byte(search->compilation, search->alphabet, 1).addend;
    for (char *next = text; *next; next++) {
        int code = (uint8_t)*next;
        *next = (char)(code >= small && code < small + LETTER_COUNT       ? 'a' + code - small
                       : code >= capital && code < capital + LETTER_COUNT ? 'A' + code - capital
                                                                          : code);
    }
    return needs_of_format(text);
}

static void follow_value(Search *search, FunctionId function, ValueId value) {
    bool *is_seen = &view_of(search, function)->is_seen[value];
    if (!*is_seen)
        VECTOR_PUSH(search->arena, &search->pending, (Site){function, value});
    *is_seen = true;
}

static void follow_parameter(Search *search, FunctionId id, uint32_t index) {
    if (has_unseen_callers(function_at(search->compilation, id)))
        search->needs = NEEDS_ALL;
    FOR_EACH (site, &search->calls[id]) {
        const IrFunction *caller = function_at(search->compilation, site->function)->ir;
        const IrValue *call = ir_value(caller, site->value);
        if (index + 1 >= call->operand_count) {
            search->needs = NEEDS_ALL;
        } else if (ir_value(caller, call->operands[index + 1])->op == IR_ADDRESS) {
            search->needs |= needs_of_constant(search, ir_value(caller, call->operands[index + 1]));
        } else {
            call = ir_value(view_of(search, site->function)->promoted, site->value);
            if (call->op == IR_CALL)
                follow_value(search, site->function, call->operands[index + 1]);
        }
    }
}

static uint32_t needs_of_parameter(Search *search, FunctionId core, uint32_t index) {
    search->needs = 0;
    follow_parameter(search, core, index);
    while (search->pending.count) {
        Site site = search->pending.at[--search->pending.count];
        const IrValue *value = ir_value(search->views[site.function].promoted, site.value);
        if (value->op == IR_PARAMETER)
            follow_parameter(search, site.function, value->index);
        else if (value->op == IR_PHI)
            for (uint32_t i = 0; i < value->operand_count; i++)
                follow_value(search, site.function, value->operands[i]);
        else if (value->op != IR_UNDEFINED)
            search->needs |= needs_of_constant(search, value);
    }
    return search->needs;
}

// The functions that read it are optimised at once, so that no time goes on what they then drop.
static void set_constant(Compilation *compilation, SymbolId constant, uint32_t number) {
    FOR_FUNCTIONS (id, compilation) {
        IrFunction *function = function_at(compilation, id)->ir;
        bool reads_it = false;
        FOR_CODE (load, function) {
            const IrValue *value = ir_value(function, *load);
            if (value->op != IR_LOAD || !names_symbol(function, value->operands[0], constant))
                continue;
            ir_replace(function, *load, ir_constant(function, value->width, number));
            reads_it = true;
        }
        if (reads_it) {
            ir_tidy(function);
            optimise_function(compilation, id);
        }
    }
}

static void trim_family(Compilation *compilation, Arena *arena, const char *family) {
    FunctionId core = function_named(compilation, library_symbol(compilation, family, ""));
    if (!function_at(compilation, core)->ir)
        return;
    find_calls(compilation);
    if (!function_at(compilation, core)->ir)
        return;
    Search search = {compilation, arena, find_call_sites(arena, compilation),
                     global_named(compilation, library_symbol(compilation, family, "_alphabet")),
                     .views = ARENA_ARRAY(arena, View, compilation->functions.count)};
    uint32_t needs = needs_of_parameter(&search, core, PLACE_PARAMETER) & NEEDS_ANY_PLACE;
    needs |= needs_of_parameter(&search, core, FORMAT_PARAMETER) &
             ~(uint32_t)(NEEDS_ANY_PLACE | NEEDS_REENTRY);
    if (function_at(compilation, core)->is_in_handler)
        needs |= NEEDS_REENTRY;
    set_constant(compilation, library_symbol(compilation, family, "_needs"), needs);
}

void trim_formatting(Compilation *compilation) {
    Arena *arena = arena_create_within(compilation->arena);
    shorten_calls(compilation, arena);
    trim_family(compilation, arena, "print");
    trim_family(compilation, arena, "scan");
    arena_destroy(arena);
}
