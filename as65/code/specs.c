// Parses the *specs* on a proc's first line, such as `interrupt` or `exported`, which say how it is
// called and what it may change. Reports those that contradict each other.
#include "as65/assembler.h"

#include <ctype.h>
#include <string.h>

// Those that are one word, and set a flag.
static const struct {
    const char *word;
    uint32_t flag;
} PLAIN_SPECS[] = {
    {"naked", PROC_NAKED},
    {"imported", PROC_IMPORTED},
    {"recursive", PROC_RECURSIVE},
    {"selfmodify", PROC_SELFMODIFY},
    {"cleanstack", PROC_CLEANSTACK},
    {"savestack", PROC_SAVESTACK},
    {"rom", PROC_ROM},
    {"debug", PROC_DEBUG},
    {"exact", PROC_EXACT},
    {"phase", PROC_PHASE},
    {"inline", PROC_INLINE},
    {"exported", SPEC_EXPORTED},
    {"keepstack", PROC_KEEPSTACK},
};

static bool accept_spec(Assembler *as, Specs *specs, const char *word, uint32_t flag) {
    Token token = as->token;
    if (!accept_word(as, word))
        return false;
    if (specs->proc.flags & flag)
        FAIL(as, token.where, "'%s' is given twice", text_of(as, token.value));
    specs->proc.flags |= flag;
    return true;
}

// As in `axy` or `a/x/y`.
static RegisterSet parse_registers(Assembler *as, RegisterSet allowed, const char *wanted) {
    RegisterNames all = register_names(REGS_ALL);
    RegisterSet set = 0;
    do {
        const char *letters = looking_at(as, TOKEN_NAME) || token_is_register(as->token)
                                  ? text_of(as, as->token.value)
                                  : "?";
        for (; *letters; letters++) {
            const char *found = strchr(all.text, tolower((unsigned char)*letters));
            RegisterSet one = (RegisterSet)(found ? 1 << (found - all.text) : 0);
            if (!(one & allowed & ~set))
                FAIL(as, as->token.where, "expected %s, each at most once", wanted);
            set |= one;
        }
        advance_token(as);
    } while (accept(as, TOKEN_SLASH));
    return set;
}

static uint32_t parse_zero_page_address(Assembler *as) {
    Location where = as->token.where;
    int64_t address;
    if (!try_constant(as, parse_factor(as), &address) || address < 0 || address > UINT8_MAX)
        FAIL(as, where, "expected a constant address in zero page");
    return (uint32_t)address;
}

static void parse_uses(Assembler *as, Proc *proc) {
    expect(as, TOKEN_COLON, "':' and a list like $fb-$fe,$02");
    do {
        Location where = as->token.where;
        uint32_t first = parse_zero_page_address(as);
        uint32_t last = accept(as, TOKEN_MINUS) ? parse_zero_page_address(as) : first;
        if (last < first)
            FAIL(as, where, "this range ends before it begins");
        for (uint32_t address = first; address <= last; address++)
            proc->uses[address / 32] |= 1U << address % 32;
    } while (accept(as, TOKEN_COMMA));
}

static const char *parse_dependencies(Assembler *as) {
    expect(as, TOKEN_COLON, "':' and the aliases of modules");
    const char *list = NULL;
    do {
        const char *alias = text_of(as, expect(as, TOKEN_NAME, "the alias of a module").value);
        list = list ? arena_format(as->arena, "%s,%s", list, alias) : alias;
        if (strlen(list) > MAX_STRING_LENGTH)
            FAIL(as, as->token.where, "this list is longer than %d bytes", MAX_STRING_LENGTH);
    } while (accept(as, TOKEN_COMMA));
    return list;
}

static bool parse_promise(Assembler *as, Specs *specs) {
    Proc *proc = &specs->proc;
    if (accept_spec(as, specs, "preserve", SPEC_PRESERVE)) {
        if (accept(as, TOKEN_COLON))
            proc->preserves = parse_registers(as, REGS_AXY, "some of the registers a, x and y");
    } else if (accept_spec(as, specs, "returns", PROC_HAS_RETURNS)) {
        expect(as, TOKEN_COLON, "':' and the results");
        if (!accept_word(as, "none"))
            proc->returns = parse_registers(as, REGS_ALL & ~FLAG_D,
                                            "'none', or some of a, x, y, c, z, n and v");
    } else if (accept_spec(as, specs, "interrupt", PROC_INTERRUPT)) {
        if (accept(as, TOKEN_COLON))
            proc->group = text_of(as, expect(as, TOKEN_NAME, "the name of the group").value);
    } else if (accept_spec(as, specs, "depends", SPEC_DEPENDS)) {
        proc->depends = parse_dependencies(as);
    } else if (accept_word(as, "uses")) {
        parse_uses(as, proc);
    } else {
        return false;
    }
    return true;
}

// Constants in these are the outer scope's, as the proc has defined nothing yet.
static void parse_worded_spec(Assembler *as, Specs *specs) {
    for (size_t i = 0; i < COUNT_OF(PLAIN_SPECS); i++)
        if (accept_spec(as, specs, PLAIN_SPECS[i].word, PLAIN_SPECS[i].flag))
            return;
    ScopeId scope = as->symbols.scope;
    as->symbols.scope = scope_at(as, scope)->parent;
    bool is_known = parse_promise(as, specs) || parse_placement(as, &specs->placement, true);
    as->symbols.scope = scope;
    if (!is_known)
        fail_unknown_option(
            as, "spec of a proc",
            "8:PLACE 16:PLACE ?:PLACE preserve returns:LIST uses:LIST recursive "
            "selfmodify interrupt naked cleanstack keepstack savestack rom debug exact exported "
            "imported inline phase depends:LIST root at:ADDRESS align:N within:N in:SEGMENT");
}

static void conflict(Assembler *as, const Specs *specs, bool holds, const char *fault,
                     const char *cure) {
    if (!holds)
        return;
    report_error(as->diagnostics, specs->proc.where, "%s", fault);
    report_note(as->diagnostics, NOWHERE, "%s", cure);
}

static bool has_all(const Specs *specs, uint32_t flags) {
    return (specs->proc.flags & flags) == flags;
}

static void check_inline(Assembler *as, const Specs *specs) {
    bool has_frame = false;
    FOR_EACH (parameter, &specs->parameters)
        has_frame |= parameter->low.kind == PLACE_STACK || parameter->role == PARAMETER_COUNT;
    conflict(as, specs, has_frame,
             "an inline proc has no optional parameters, and none on the stack",
             "pass them in registers or in temporaries, as in 8:ztemp:name");
    conflict(as, specs,
             specs->proc.flags &
                 (PROC_INTERRUPT | PROC_RECURSIVE | PROC_SELFMODIFY | PROC_PHASE | PROC_IMPORTED),
             "'inline' does not go with interrupt, recursive, selfmodify, phase or imported",
             "leave it out; only the definition of an ordinary proc says it");
    conflict(as, specs, !as->native, "an inline proc needs the native syntax", "write a macro");
}

static void check_conflicts(Assembler *as, const Specs *specs) {
    const Proc *proc = &specs->proc;
    Placement place = specs->placement;
    bool is_declaration = proc->flags & PROC_IMPORTED;
    conflict(as, specs, proc->preserves & proc->returns,
             "a register cannot be both preserved and a result",
             "a bare 'preserve' keeps all but the results");
    conflict(
        as, specs, has_all(specs, PROC_CLEANSTACK | PROC_KEEPSTACK),
        "'cleanstack' and 'keepstack' contradict each other",
        "with cleanstack the proc removes its stack arguments, with keepstack its caller does");
    conflict(as, specs,
             proc->flags & PROC_INTERRUPT &&
                 (specs->parameters.count || proc->returns || proc->flags & PROC_CLEANSTACK),
             "an interrupt handler has no parameters and no results",
             "share a variable with the main program instead");
    conflict(as, specs, has_all(specs, PROC_INTERRUPT | PROC_IMPORTED),
             "an interrupt handler cannot be called, so it has no declaration", ".import its name");
    conflict(as, specs, has_all(specs, PROC_PHASE | PROC_INTERRUPT),
             "an interrupt handler cannot begin a phase", "let it say .transition to another proc");
    conflict(as, specs, proc->flags & PROC_PHASE && specs->parameters.count,
             "a phase has no parameters, as .transition passes none",
             "leave the value in a variable");
    conflict(as, specs, has_all(specs, PROC_ROM | PROC_SELFMODIFY),
             "a proc in ROM cannot modify itself", "leave out 'rom' or 'selfmodify'");
    conflict(as, specs,
             is_declaration &&
                 (place.align || place.within || place.segment || place.flags & UNIT_ROOT),
             "a declaration has no code to place", "of these specs it takes only at:ADDRESS");
    conflict(as, specs,
             has_all(specs, PROC_IMPORTED | SPEC_EXPORTED) && !(place.flags & UNIT_PINNED),
             "a declaration can be exported only if it has an address",
             "add at:ADDRESS, or export the proc where it is defined");

    conflict(as, specs, specs->proc.flags & SPEC_DEPENDS && !specs->library,
             "'depends' is for the declarations in a library file",
             "lib65 --interface works it out from what the proc calls");
    conflict(as, specs, specs->library && specs->placement.flags & UNIT_PINNED,
             "a module's export is found by its number, and has no address of its own",
             "give the module one, with '.moduleprop address'");
    conflict(as, specs, as->code.part && has_all(specs, PROC_INTERRUPT | SPEC_EXPORTED),
             "a module cannot export an interrupt handler, as exports are called",
             "export a proc that installs it");
}

void parse_specs(Assembler *as, Specs *specs) {
    while (!at_line_end(as)) {
        if (looking_at(as, TOKEN_NUMBER) || looking_at(as, TOKEN_QUESTION) ||
            number_type_follows(as))
            parse_parameter(as, specs);
        else
            parse_worded_spec(as, specs);
    }
    if (specs->placement.is_relative && !(specs->proc.flags & PROC_IMPORTED))
        fail_not_constant(as, specs->placement.relative, specs->proc.where);
    inherit_specs(as, specs);
    check_conflicts(as, specs);
    if (!(specs->proc.flags & PROC_IMPORTED) &&
        (specs->parameters.count ||
         specs->proc.flags & ~(uint32_t)(PROC_PLAIN_SCOPE | PROC_NAKED | SPEC_EXPORTED)))
        require_known_cpu(as, specs->proc.where, "specs other than for placement");
    if (specs->proc.flags & PROC_INLINE)
        check_inline(as, specs);
    check_parameters(as, specs);
    Proc *proc = &specs->proc;
    if (proc->flags & PROC_ROM && !(proc->flags & PROC_IMPORTED))
        await_execregs(as, proc->where);
    if (proc->flags & PROC_INTERRUPT || (proc->flags & SPEC_PRESERVE && !proc->preserves))
        proc->preserves = REGS_AXY & (RegisterSet)~proc->returns;
    if (proc->flags & PROC_INTERRUPT)
        proc->flags &= ~(uint32_t)PROC_HAS_RETURNS;
    specs->is_exported = proc->flags & SPEC_EXPORTED;
    proc->flags &= ~(uint32_t)(SPEC_EXPORTED | SPEC_DEPENDS | SPEC_PRESERVE);
}
