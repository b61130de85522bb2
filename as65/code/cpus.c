// Choosing the CPU, and what a source can ask about it.
#include "as65/assembler.h"

enum {
    CMOS_CPUS = CPU_65SC02 | CPU_65C02 | CPU_W65C02 | CPU_65816 | CPU_HUC6280,
    CSG_CPUS = CPU_65CE02 | CPU_4510 | CPU_45GS02,
    // The variants of .a8 and its kin.
    WIDE = 1,
    INDEX = 2,
};

// ca65 numbers the instruction sets by their places in a list, which has grown in its middle.
typedef struct {
    Cpu own;
    CpuSet also; // the further CPUs that are said to have it
} InstructionSet;

static const InstructionSet OLDER_SETS[] = {
    {CPU_NONE, 0},
    {CPU_6502, 2 * LAST_CPU - 1 - CPU_SWEET16},
    {CPU_6502X, 0},
    {CPU_65SC02, CMOS_CPUS | CSG_CPUS},
    {CPU_65C02, (CMOS_CPUS & ~CPU_65SC02) | CSG_CPUS},
    {CPU_65816, 0},
    {CPU_SWEET16, 0},
    {CPU_HUC6280, 0},
    {CPU_M740, 0},
    {CPU_4510, CPU_45GS02},
    // 2.19 lacks these.
    {CPU_6502DTV, 0},
    {CPU_45GS02, 0},
    {CPU_W65C02, 0},
    {CPU_65CE02, 0},
};

static const InstructionSet NEWER_SETS[COUNT_OF(OLDER_SETS)] = {
    {CPU_NONE, 0},           {CPU_6502, 2 * LAST_CPU - 1 - CPU_SWEET16},
    {CPU_6502X, 0},          {CPU_6502DTV, 0},
    {CPU_65SC02, CMOS_CPUS}, {CPU_65C02, CPU_W65C02 | CPU_HUC6280 | CSG_CPUS},
    {CPU_65816, 0},          {CPU_SWEET16, 0},
    {CPU_HUC6280, 0},        {CPU_M740, 0},
    {CPU_4510, CPU_45GS02},  {CPU_45GS02, 0},
    {CPU_W65C02, 0},         {CPU_65CE02, CSG_CPUS},
};

static const struct {
    const char *name;
    CpuSet cpus;
} CAPABILITIES[] = {
    {"CPU_HAS_BITIMM", CMOS_CPUS},
    {"CPU_HAS_BRA8", CMOS_CPUS | CSG_CPUS | CPU_M740},
    {"CPU_HAS_INA", CMOS_CPUS | CSG_CPUS | CPU_M740},
    {"CPU_HAS_PUSHXY", CMOS_CPUS | CSG_CPUS},
    {"CPU_HAS_STZ", CMOS_CPUS | CPU_65CE02},
    {"CPU_HAS_ZPIND", CMOS_CPUS},
};

int64_t instruction_sets(const Assembler *as, Cpu cpu) {
    const InstructionSet *sets = as->is_newer ? NEWER_SETS : OLDER_SETS;
    int64_t bits = 0;
    for (size_t i = 0; i < COUNT_OF(OLDER_SETS); i++)
        bits |= (int64_t)(sets[i].own == cpu || sets[i].also & cpu) << i;
    return bits;
}

static void define_cpu_name(Assembler *as, const char *prefix, Cpu cpu, int64_t value) {
    const char *text = arena_format(as->arena, "%s%s", prefix, cpu_name(cpu));
    Reference name = {.name = upper_case(as, intern_string(as, text)), .scope = TOP_SCOPE};
    EntryId id = define_value(as, name, number_value(value));
    entry_at(as, id)->flags |= ENTRY_UNLISTED;
}

// What 2.19 has in .macpack cpu, the later ca65 always has.
void define_cpu_names(Assembler *as) {
    for (size_t i = 0; i < COUNT_OF(NEWER_SETS); i++) {
        Cpu cpu = NEWER_SETS[i].own;
        define_cpu_name(as, "CPU_ISET_", cpu, (int64_t)1 << i);
        define_cpu_name(as, "CPU_", cpu, instruction_sets(as, cpu));
    }
    as->symbols.cheap_owner = NO_ENTRY;
}

// True if the CPU has all that a list names.
bool parse_capabilities(Assembler *as) {
    bool has_all = true;
    do {
        size_t i = 0;
        while (i < COUNT_OF(CAPABILITIES) && !accept_word(as, CAPABILITIES[i].name))
            i++;
        if (i == COUNT_OF(CAPABILITIES))
            fail_wanting(as, "a capability, such as CPU_HAS_STZ");
        has_all &= (CAPABILITIES[i].cpus & as->code.cpu) != 0;
    } while (accept(as, TOKEN_COMMA));
    return has_all;
}

uint32_t register_size(const Assembler *as, bool is_wide) {
    return is_wide && as->code.cpu == CPU_65816 ? 2 : 1;
}

void require_known_cpu(Assembler *as, Location where, const char *what) {
    if (!as->code.other)
        return;
    report_error(as->diagnostics, where, "%s are not supported on the %s", what,
                 cpu_name(as->code.cpu));
    report_note(as->diagnostics, NOWHERE,
                "write the instructions yourself, or choose the 6502 or the 65c02 for this code");
    abandon_line(as);
}

// With no CPU no word is an instruction, but a proc or a call still becomes 6502 code.
void select_cpu(Assembler *as, Cpu cpu) {
    Cpu encoded = cpu == CPU_NONE || cpu & OTHER_CPUS ? CPU_6502 : cpu_of_rows(cpu);
    if (cpu != as->code.cpu || cpu == CPU_NONE)
        encodings_init(&as->code.encodings, encoded);
    as->code.cpu = cpu;
    as->code.other = cpu & OTHER_CPUS ? obtain_other_cpu(as, cpu) : NULL;
    as->object.files.at[0].cpus |= (CpuSet)(as->code.other ? cpu : encoded);
}

static void assemble_setcpu(Assembler *as) {
    Token name = expect(as, TOKEN_STRING, "the name of a CPU, in quotes");
    Cpu cpu;
    if (!cpu_from_name(text_of(as, name.value), &cpu))
        FATAL(as, name.where, "'%s' is not a CPU: " CPU_NAMES_TEXT, text_of(as, name.value));
    select_cpu(as, cpu);
}

static void assemble_cpu_shorthand(Assembler *as) {
    select_cpu(as, directive_variant(as));
}

static void assemble_pushcpu(Assembler *as) {
    VECTOR_PUSH(as->arena, &as->code.cpu_stack, as->code.cpu);
}

static void assemble_popcpu(Assembler *as) {
    Indexes *stack = &as->code.cpu_stack;
    if (!stack->count)
        FAIL(as, as->code.statement.where, ".popcpu has no .pushcpu");
    select_cpu(as, stack->at[--stack->count]);
}

static void assemble_register_size(Assembler *as) {
    if (as->code.cpu != CPU_65816)
        FAIL(as, as->code.statement.where, "%s is for the 65816; choose that with .p816",
             as->code.statement.directive->name);
    *(directive_variant(as) & INDEX ? &as->code.has_wide_index : &as->code.has_wide_a) =
        directive_variant(as) & WIDE;
}

const Directive CPU_DIRECTIVES[] = {
    {".setcpu", assemble_setcpu, 0, ROLE_NONE},
    {".p02", assemble_cpu_shorthand, CPU_6502, ROLE_NONE},
    {".p02x", assemble_cpu_shorthand, CPU_6502X, ROLE_NONE},
    {".psc02", assemble_cpu_shorthand, CPU_65SC02, ROLE_NONE},
    {".pc02", assemble_cpu_shorthand, CPU_65C02, ROLE_NONE},
    {".pwc02", assemble_cpu_shorthand, CPU_W65C02, ROLE_NONE},
    {".pdtv", assemble_cpu_shorthand, CPU_6502DTV, ROLE_NONE},
    {".p816", assemble_cpu_shorthand, CPU_65816, ROLE_NONE},
    {".p6280", assemble_cpu_shorthand, CPU_HUC6280, ROLE_NONE},
    {".pm740", assemble_cpu_shorthand, CPU_M740, ROLE_NONE},
    {".pce02", assemble_cpu_shorthand, CPU_65CE02, ROLE_NONE},
    {".p4510", assemble_cpu_shorthand, CPU_4510, ROLE_NONE},
    {".p45gs02", assemble_cpu_shorthand, CPU_45GS02, ROLE_NONE},
    {".psweet16", assemble_cpu_shorthand, CPU_SWEET16, ROLE_NONE},
    {".pushcpu", assemble_pushcpu, 0, ROLE_NONE},
    {".popcpu", assemble_popcpu, 0, ROLE_NONE},
    {".a8", assemble_register_size, 0, ROLE_NONE},
    {".a16", assemble_register_size, WIDE, ROLE_NONE},
    {".i8", assemble_register_size, INDEX, ROLE_NONE},
    {".i16", assemble_register_size, INDEX | WIDE, ROLE_NONE},
    {0},
};
