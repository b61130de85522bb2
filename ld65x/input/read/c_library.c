// The library of C is an archive of runtime/c/ that is built into the linker, and searched only
// when an input has C.
#include "ld65x/input/read/archives.h"

#include "common/embed.h"
#include "common/ir/ir.h"
#include "ld65x/input/entry.h"
#include "ld65x/program/editor.h"
#include "ld65x/program/exports.h"
#include "ld65x/program/options.h"

EMBED(c_archive, C_ARCHIVE);
EMBED(c_names, C_NAMES); // of the functions that its headers declare, each between two blanks

// The back end calls what these hold after all names are resolved, so they are always read.
static bool is_always_read(const char *member) {
    static const char *const PREFIXES[] = {"any-core-", "any-arithmetic-"};
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++)
        if (strncmp(member, PREFIXES[i], strlen(PREFIXES[i])) == 0)
            return true;
    return false;
}

// Placement gives it its value, as it does the layout's own symbols.
static SymbolId export_late_value(Link *link, const char *name) {
    SymbolId id = object_add_symbol(&link->program, (Symbol){name, .kind = SYMBOL_IMPORT});
    export_symbol(link, id);
    return id;
}

// No memory is free in a module, so it gets some of its own for the frames of recursive functions.
static void reserve_frames(Link *link) {
    enum {
        FRAME_BYTES = 256
    };
    Object *program = &link->program;
    UnitId unit =
        object_add_unit(program, (Unit){"__c_frames", "BSS", .align = 1, .kind = UNIT_SECTION});
    append_item(link, unit, (Item){.size = FRAME_BYTES, .kind = ITEM_RESERVE});
    link->heap_start =
        object_add_symbol(program, (Symbol){HEAP_START, .unit = unit, .kind = SYMBOL_LABEL});
    link->heap_end = object_add_symbol(
        program, (Symbol){HEAP_END, .unit = unit, .item = 1, .kind = SYMBOL_LABEL});
    export_symbol(link, link->heap_start);
    export_symbol(link, link->heap_end);
}

// A program may say where the free memory is by defining these itself. Nothing gives a module's
// zero page its first values, so there the stack's pointer is in DATA.
static void define_free_memory(Link *link) {
    Object *program = &link->program;
    bool is_module = link->options->writes_module;
    bool has_own = find_export(link, HEAP_START) && find_export(link, HEAP_END);
    if (!has_own && is_module) {
        reserve_frames(link);
    } else if (!has_own) {
        link->heap_start = export_late_value(link, HEAP_START);
        link->heap_end = export_late_value(link, HEAP_END);
    }
    UnitId unit =
        object_add_unit(program, (Unit){STACK_POINTER, is_module ? "DATA" : "ZEROPAGE", .align = 1,
                                        .flags = UNIT_FROM_C | (is_module ? 0 : UNIT_ZEROPAGE),
                                        .kind = UNIT_SECTION});
    append_item(link, unit,
                (Item){.operand.symbol = find_export(link, HEAP_END),
                       .size = POINTER_WIDTH,
                       .kind = ITEM_VALUE});
    export_symbol(link,
                  object_add_symbol(program, (Symbol){STACK_POINTER, .unit = unit,
                                                      .size = POINTER_WIDTH, .kind = SYMBOL_LABEL,
                                                      .flags = is_module ? 0 : SYMBOL_ZEROPAGE}));
}

static SymbolId add_bank_symbol(Object *program, SymbolId label) {
    ExpressionId name = object_add_expression(program, (Expression){EXPR_SYMBOL, label, 0});
    Symbol bank = {"", .kind = SYMBOL_EXPRESSION,
                   .expression = object_add_expression(program, (Expression){EXPR_BANK, name, 0})};
    return object_add_symbol(program, bank);
}

// No expression can be added once names are resolved.
void prepare_far_accesses(Link *link, Catalogue *catalogue) {
    bool has_any = false;
    FOR_EACH (function, &link->program.functions) {
        has_any |= ir_has_far_values(*function);
        FOR_EACH (value, &(*function)->values) {
            if (value->op != IR_ADDRESS || value->width != FAR_POINTER_WIDTH)
                continue;
            SymbolId bank = add_bank_symbol(&link->program, value->address.symbol);
            VECTOR_PUSH(link->arena, &link->far_banks, (Membership){value->address.symbol, bank});
        }
    }
    if (has_any)
        pull_member(link, catalogue, FAR_LOAD);
}

// C that declares a function of the library by hand, or not at all, imports its plain name. The
// target's assembly may have a proc of that name too, such as putchar, which is not what is meant.
static void give_link_names(Link *link) {
    FOR_EACH (declaration, &link->program.declarations) {
        Symbol *import = &link->program.symbols.at[declaration->symbol];
        if (import->kind != SYMBOL_IMPORT)
            continue;
        SymbolId definition = find_import(link, import);
        if (definition && !is_support_file(link, link->program.symbols.at[definition].file))
            continue;
        const char *word = arena_format(link->arena, " %s ", import->name);
        if (memmem(c_names, (uintptr_t)c_names_end - (uintptr_t)c_names, word, strlen(word)))
            import->name = arena_format(link->arena, C_LIBRARY_PREFIX "%s", import->name);
    }
}

static void offer_library(Link *link, Catalogue *catalogue) {
    size_t size = (uintptr_t)c_archive_end - (uintptr_t)c_archive;
    catalogue_built_in(link, catalogue,
                       (Contents){arena_string(link->arena, c_archive, size), size});
}

// Converting a bcd multiplies and divides too.
static bool may_multiply(const Object *program) {
    FOR_EACH (unit, &program->units) {
        for (uint32_t i = 0; i < unit->items.count && unit_may_hold(unit, ITEM_ARGUMENT); i++) {
            const Item *note = &unit->items.at[i];
            if (number_type(note->type).is_decimal ||
                (note->kind == ITEM_OPERATOR && note->op >= EXPR_MULTIPLY &&
                 note->op <= EXPR_MODULO))
                return true;
        }
    }
    FOR_EACH (symbol, &program->symbols)
        if (number_type(symbol->number).is_decimal)
            return true;
    return false;
}

void pull_arithmetic(Link *link, Catalogue *catalogue) {
    if (!(link->inputs->item_kinds & KIND_BIT(ITEM_ARGUMENT)) || !may_multiply(&link->program))
        return;
    offer_library(link, catalogue);
    pull_member(link, catalogue, "__mul8");
    pull_member(link, catalogue, "__div8");
}

void catalogue_c_library(Link *link, Catalogue *catalogue) {
    uint32_t first = catalogue->offers.count;
    offer_library(link, catalogue);
    let_library_yield(link);
    give_link_names(link);
    for (uint32_t i = first; i < catalogue->offers.count; i++)
        if (is_always_read(catalogue->offers.at[i].member->name))
            pull_member(link, catalogue, catalogue->offers.at[i].name);
    FOR_EACH (function, &link->program.functions)
        if ((*function)->parameters.count &&
            strcmp(link->program.symbols.at[(*function)->symbol].name, entry_name(link)) == 0) {
            pull_member(link, catalogue, ARGUMENT_COUNT);
            break;
        }
    define_free_memory(link);
    catalogue->swept_symbols = 0;
}
