// missing-hash: `lda 5` where `lda #5` was meant. Both are good code, so the rest of the program
// has to tell. A variable is stored to, under the name or number by which it is read, and scratch
// is stored to shortly before. A constant stands after a # elsewhere, and so do its namesakes.
#include "common/semantics.h"
#include "ld65x/analysis/memory/systems.h"
#include "ld65x/lint/nearby.h"
#include "ld65x/program/values.h"

#include <sys/param.h>

enum {
    MOST_SLIPS = 3, // more of a kind are the author's habit
    // An instruction usually has a # if that is so on several lines, and is that much commoner.
    FEWEST_IMMEDIATES = 2,
    IMMEDIATES_PER_READ = 4,
    MANY_IMMEDIATES = 16,
    FARTHEST_COMPANY = 64, // in operands, each way
};

// How the program uses a name or a number.
typedef struct {
    const Item *immediate; // one use after a #
    Location last_read;
    uint32_t read_count; // of lines that could have had a #
    bool is_address;     // it is stored to, indexed, or a pointer
} Habit;

// How often one mnemonic has one number for its operand.
typedef struct {
    uint32_t immediates, reads;
} Tally;

// The lines of a routine that read by number what no store seems to be meant for.
typedef struct {
    Location first;
    bool has_several;
} Strays;

// How the lines round a read by number, in its routine, spell scratch.
typedef struct {
    bool names_it;    // that byte, by a name
    bool stores_it;   // by its number, and does not read it again before this line
    bool numbers_any; // of the bytes
} Company;

typedef struct {
    Lint *lint;
    Usage *usage;
    NearbyStores *stores;
    Habit *habits;  // by term
    Habit capitals; // of all names that have no small letter
    Tally *tallies; // see tally_of
    Strays *strays; // by routine
    // By address: it is stored to under a spelling that we do not know, or by number.
    bool by_unknown[PAGE_BYTES], by_number[PAGE_BYTES];
    uint32_t odd_counts[SPELT_PATTERN][2]; // by SpellingKind, and for scratch; see is_odd_number
    bool numbers_variables;                // the program stores to zero page by number
} Hashes;

// True if it would assemble with a # as well.
static bool could_be_immediate(const Mention *mention) {
    const Instruction *instruction = instruction_of(mention->item);
    return is_direct(mention->item) && instruction->access == ACCESS_READ &&
           mention->value < PAGE_BYTES && instruction->mnemonic != OP_NOP &&
           instruction->mnemonic != OP_LAX &&
           (instruction->mnemonic != OP_BIT || mention->item->instruction >= CMOS_PAGE);
}

static bool is_plain_number(const Mention *mention) {
    return (mention->spelling.kind == SPELT_DECIMAL ||
            mention->spelling.kind == SPELT_HEXADECIMAL) &&
           !mention->item->operand.symbol && mention->value < PAGE_BYTES;
}

static Tally *tally_of(const Hashes *hashes, const Mention *mention) {
    return &hashes->tallies[instruction_of(mention->item)->mnemonic * PAGE_BYTES + mention->value];
}

static void note_habit(Habit *habit, const Mention *mention, bool is_base) {
    if (instruction_of(mention->item)->mode == MODE_IMMEDIATE) {
        habit->immediate = habit->immediate ? habit->immediate : mention->item;
    } else if (could_be_immediate(mention)) {
        habit->read_count +=
            habit->last_read.line_and_column != mention->item->where.line_and_column;
        habit->last_read = mention->item->where;
    } else if (mention->value < PAGE_BYTES && is_base) {
        habit->is_address |=
            mention->spelling.kind == SPELT_NAME || !item_is_indexed(mention->item);
    }
}

static void note_habits(Hashes *hashes, const Mention *mention) {
    const Spelling *spelling = &mention->spelling;
    for (int i = 0; i < spelling->term_count; i++)
        note_habit(&hashes->habits[spelling->terms[i]], mention, i == 0);
    if (spelling->prefix)
        note_habit(&hashes->habits[spelling->prefix], mention, true);
    if (spelling->is_in_capitals)
        note_habit(&hashes->capitals, mention, true);
    if (is_plain_number(mention)) {
        tally_of(hashes, mention)->immediates +=
            instruction_of(mention->item)->mode == MODE_IMMEDIATE;
        tally_of(hashes, mention)->reads += could_be_immediate(mention);
    }
    if (writes_directly(mention->item) && mention->value < PAGE_BYTES && !mention->label &&
        spelling->kind != SPELT_NAME)
        (spelling->kind ? hashes->by_number : hashes->by_unknown)[mention->value] = true;
}

static bool usually_has_hash(const Hashes *hashes, const Mention *mention) {
    const Tally *tally = tally_of(hashes, mention);
    return tally->immediates >= FEWEST_IMMEDIATES &&
           (tally->reads == 1 || tally->immediates >= IMMEDIATES_PER_READ * tally->reads);
}

static bool is_of_numbers(const Habit *habit) {
    return habit->immediate && !habit->is_address;
}

// `lda <variable` is how some assemblers ask for zero page.
static bool takes_part_of_address(const Hashes *hashes, const Mention *mention) {
    const Spelling *spelling = &mention->spelling;
    Operand operand = mention->item->operand;
    if (mention->label)
        return operand.part == PART_HIGH ||
               (operand.part == PART_LOW &&
                label_address(hashes->lint->link, mention->label) >= PAGE_BYTES);
    const Symbol *symbol = symbol_of_term(&hashes->usage->speller, spelling->terms[0]);
    bool is_wide = !symbol || symbol->kind != SYMBOL_CONSTANT || symbol->value >= PAGE_BYTES ||
                   symbol->value < 0;
    return spelling->takes_high_byte ||
           (spelling->takes_byte && is_wide && !hashes->habits[spelling->terms[0]].is_address);
}

// What the system keeps is fetched, or compared with a constant.
static bool is_lone_operand(const Hashes *hashes, const Mention *mention) {
    const Graph *graph = hashes->lint->graph;
    const Instruction *instruction = instruction_of(mention->item);
    const Habit *habit = &hashes->habits[mention->spelling.terms[0]];
    if (!(instruction->writes & FLAG_C) || habit->read_count > 1 || habit->is_address ||
        (mention->spelling.kind == SPELT_NAME && !mention->spelling.has_offset))
        return false;
    uint32_t index = unit_index_of(node_unit(graph, mention->node), mention->item);
    const Item *load = find_last_write(graph, mention->node, index, input_register(instruction));
    return !load || !loaded_register(instruction_of(load)) ||
           instruction_of(load)->mode != MODE_IMMEDIATE;
}

static bool may_ask_system(const Hashes *hashes, const Mention *mention) {
    const Machine *machine = &hashes->usage->machine;
    const Habit *habit = &hashes->habits[mention->spelling.terms[0]];
    unsigned marks = hashes->usage->bytes[mention->value];
    if (marks & BYTE_IS_LABELLED || !is_system_input(machine, mention->value))
        return false;
    // A program reads the C64's port in order to change it.
    if (machine->platform == PLATFORM_C64 && mention->value <= C64_PORT)
        return !(instruction_of(mention->item)->writes & FLAG_C) &&
               (mention->spelling.kind == SPELT_NAME
                    ? marks & BYTE_IS_WRITTEN || mention->value == C64_PORT
                    : marks & BYTE_IS_WRITTEN &&
                          (habit->is_address || !hashes->by_number[mention->value]));
    if (machine->platform != PLATFORM_PLAIN)
        return !is_lone_operand(hashes, mention);
    // Where any byte may be the system's, a number is taken for what it is on other lines.
    return habit->read_count > 1 || hashes->numbers_variables ||
           !(habit->immediate || mention->spelling.kind == SPELT_DECIMAL);
}

static const char *reason_for_name(Hashes *hashes, const Mention *mention) {
    const Spelling *spelling = &mention->spelling;
    const Habit *habit = &hashes->habits[spelling->terms[0]];
    const Symbol *symbol = symbol_of_term(&hashes->usage->speller, spelling->terms[0]);
    for (int i = 0; i < spelling->term_count; i++)
        if (hashes->habits[spelling->terms[i]].is_address)
            return NULL;
    unsigned marks = hashes->usage->bytes[mention->value];
    if (habit->immediate && !(habit->read_count > 1 && marks & BYTE_IS_WRITTEN))
        return "elsewhere that name is a number";
    if (habit->read_count == 1 && !may_ask_system(hashes, mention) &&
        (is_of_numbers(&hashes->habits[spelling->prefix]) ||
         (spelling->is_in_capitals && is_of_numbers(&hashes->capitals))))
        return "names like it are numbers";
    if (symbol && symbol->kind == SYMBOL_CONSTANT && !(symbol->flags & SYMBOL_EQUATE))
        return NULL; // := says that it is an address
    if (spelling->has_logic ||
        (symbol && symbol->kind == SYMBOL_LABEL && !mention->item->operand.symbol))
        return "it is computed like a number";
    if (mention->item->operand.symbol || habit->read_count > 1 ||
        hashes->by_unknown[mention->value] || may_ask_system(hashes, mention))
        return NULL;
    if (!(marks & BYTE_IS_WRITTEN))
        return "nothing writes that byte";
    bool is_alias = !(marks & BYTE_IS_LABELLED) || hashes->by_number[mention->value];
    // A routine may have its own name for an argument, but a variable that files share is stored
    // to.
    Nearness worst = symbol && symbol->flags & SYMBOL_EXPORTED ? STORE_IS_NEAR : STORE_IS_DOUBTFUL;
    return is_alias && find_nearness(hashes->stores, mention) <= worst
               ? NULL
               : "nothing is stored under that name";
}

// The program stores to this byte only in other ways than this read spells it.
static bool is_odd_number(const Hashes *hashes, const Mention *mention) {
    const Spelling *spelling = &mention->spelling;
    const Habit *habit = &hashes->habits[spelling->terms[0]];
    return is_plain_number(mention) && !habit->is_address && habit->read_count < 2 &&
           !spelling->has_offset && !hashes->by_unknown[mention->value] &&
           hashes->usage->bytes[mention->value] & BYTE_IS_WRITTEN;
}

static Strays *strays_of(const Hashes *hashes, const Mention *mention) {
    return &hashes->strays[hashes->lint->graph->nodes.at[mention->node].routine];
}

// A slip comes alone. Several such reads in one routine are a way of passing values that we miss.
static void note_stray(Hashes *hashes, const Mention *mention) {
    bool is_odd = is_odd_number(hashes, mention), is_scratch = mention->value < SCRATCH_END;
    hashes->odd_counts[mention->spelling.kind][is_scratch] += is_odd;
    if (!is_odd && (!is_scratch || find_nearness(hashes->stores, mention) == STORE_IS_NEAR))
        return;
    Strays *strays = strays_of(hashes, mention);
    if (!strays->first.origin)
        strays->first = mention->item->where;
    strays->has_several |= strays->first.line_and_column != mention->item->where.line_and_column;
}

// `adc #0` passes a carry on to the high byte. The byte at 0 is seldom the high byte of anything.
static bool passes_carry_on(const Graph *graph, const Mention *mention) {
    Mnemonic mnemonic = instruction_of(mention->item)->mnemonic;
    if (mention->value || (mnemonic != OP_ADC && mnemonic != OP_SBC))
        return false;
    uint32_t index = unit_index_of(node_unit(graph, mention->node), mention->item);
    const Item *low = find_last_write(graph, mention->node, index, FLAG_C);
    return low && instruction_of(low)->mnemonic == mnemonic &&
           find_last_write(graph, mention->node, index, REG_A) == mention->item - 1 &&
           loaded_register(instruction_of(mention->item - 1));
}

static Company find_company(const Hashes *hashes, const Mention *mention) {
    const Graph *graph = hashes->lint->graph;
    const Usage *usage = hashes->usage;
    uint32_t index = (uint32_t)(mention - usage->mentions.at);
    uint32_t end = MIN(index + FARTHEST_COMPANY, usage->mentions.count);
    Company company = {0};
    for (uint32_t i = index - MIN(index, FARTHEST_COMPANY); i < end; i++) {
        const Mention *other = &usage->mentions.at[i];
        if (other == mention || !item_accesses_memory(other->item) ||
            routine_of(graph, other->node) != routine_of(graph, mention->node))
            continue;
        uint32_t size = mode_reads_pointer(instruction_of(other->item)->mode) ? 2 : 1;
        bool is_same = mention->value - other->value < size;
        if (other->spelling.kind == SPELT_NAME) {
            company.names_it |= is_same;
        } else if (other->value < SCRATCH_END) {
            company.numbers_any = true;
            if (is_same && other < mention)
                company.stores_it = instruction_of(other->item)->access & ACCESS_WRITE;
        }
    }
    return company;
}

// The program does use numbers for bytes like this one.
static const char *reason_among_numbers(Hashes *hashes, const Mention *mention) {
    bool is_scratch = mention->value < SCRATCH_END, is_usual = usually_has_hash(hashes, mention);
    bool is_odd = is_odd_number(hashes, mention),
         is_alone = !strays_of(hashes, mention)->has_several;
    if (is_odd && hashes->odd_counts[mention->spelling.kind][is_scratch] <= MOST_SLIPS)
        return "no store spells it that way";
    if (!is_scratch && !is_usual)
        return NULL;
    Nearness nearness = find_nearness(hashes->stores, mention);
    if (is_odd && is_alone && is_usual && (is_scratch || nearness != STORE_IS_NEAR))
        return "no store spells it that way";
    const Tally *tally = tally_of(hashes, mention);
    bool is_unique = tally->reads == 1 && tally->immediates >= IMMEDIATES_PER_READ;
    if (nearness == STORE_IS_MISSING && (is_scratch ? is_alone || is_usual : is_unique))
        return "no store to that byte is meant for it";
    if (!is_scratch)
        return nearness != STORE_IS_NEAR && tally->reads == 1 &&
                       tally->immediates >= MANY_IMMEDIATES
                   ? "no store is sure to lead here, and it usually has a '#'"
                   : NULL;
    Company company = find_company(hashes, mention);
    if (passes_carry_on(hashes->lint->graph, mention) && !company.stores_it)
        return "it stands where a carry is passed on";
    if (company.names_it && !company.numbers_any && tally->immediates)
        return "the routine has a name for it";
    return nearness != STORE_IS_NEAR && is_alone && is_usual
               ? "no store is sure to lead here, and it usually has a '#'"
               : NULL;
}

static const char *reason_for_number(Hashes *hashes, const Mention *mention) {
    const Spelling *spelling = &mention->spelling;
    const Habit *habit = &hashes->habits[spelling->terms[0]];
    uint32_t address = mention->value;
    unsigned marks = hashes->usage->bytes[address];
    if (spelling->kind == SPELT_PATTERN || (spelling->has_logic && !habit->is_address) ||
        spelling->is_product)
        return "it is written like a number";
    if (may_ask_system(hashes, mention))
        return NULL;
    if (hashes->usage->machine.platform == PLATFORM_C64 && address <= C64_PORT &&
        instruction_of(mention->item)->writes & FLAG_C)
        return "that is the processor's port";
    if (!(marks & BYTE_IS_WRITTEN))
        return habit->read_count > 1 && spelling->kind == SPELT_HEXADECIMAL &&
                       hashes->numbers_variables
                   ? NULL
                   : "nothing writes that byte";
    bool is_spelt_as_word =
        spelling->kind == SPELT_HEXADECIMAL && spelling->length == sizeof "$0000" - 1;
    if (!spelling->kind || is_spelt_as_word)
        return NULL;
    return hashes->numbers_variables ? reason_among_numbers(hashes, mention)
                                     : "the program stores to its variables by name";
}

static const char *find_reason(Hashes *hashes, const Mention *mention) {
    if (takes_part_of_address(hashes, mention))
        return "it is a part of an address";
    if (mention->spelling.kind == SPELT_NAME)
        return mention->label ? NULL : reason_for_name(hashes, mention);
    return mention->item->operand.symbol ? NULL : reason_for_number(hashes, mention);
}

static void check_read(Hashes *hashes, Mention *mention) {
    Lint *lint = hashes->lint;
    const char *reason = find_reason(hashes, mention);
    if (!reason)
        return;
    mention->is_explained = true;
    const char *text = operand_text(lint, mention);
    add_finding(lint, WARN_MISSING_HASH, node_block(lint->graph, mention->node)->unit,
                mention->item->where, "this reads the byte at $%02X, but %s; did you mean '#%s'?",
                mention->value, reason, text);
    const Item *immediate = hashes->habits[mention->spelling.terms[0]].immediate;
    if (mention->spelling.kind == SPELT_NAME && immediate && !mention->spelling.takes_byte)
        add_step(lint, immediate->where, "here it has a '#'");
}

void check_hashes(Lint *lint) {
    if (!lint_wants(lint, WARN_MISSING_HASH))
        return;
    Usage *usage = lint_usage(lint);
    Graph *graph = lint->graph;
    Hashes hashes = {lint,
                     usage,
                     survey_stores(lint),
                     ARENA_ARRAY(lint->arena, Habit, usage->speller.terms.names.count),
                     .tallies =
                         ARENA_ARRAY(lint->arena, Tally, (size_t)MNEMONIC_COUNT * PAGE_BYTES),
                     .strays = ARENA_ARRAY(lint->arena, Strays, graph->routines.count)};
    FOR_EACH (mention, &usage->mentions)
        note_habits(&hashes, mention);
    for (uint32_t address = usage->machine.platform == PLATFORM_C64 ? C64_PORT + 1 : 0;
         address < PAGE_BYTES; address++)
        hashes.numbers_variables |= hashes.by_number[address];
    FOR_EACH (mention, &usage->mentions)
        if (could_be_immediate(mention) && is_plain_number(mention))
            note_stray(&hashes, mention);
    FOR_EACH (mention, &usage->mentions)
        if (could_be_immediate(mention) && !(mention->item->flags & ITEM_GENERATED) &&
            !item_is_patched(graph, mention->node, mention->item))
            check_read(&hashes, mention);
}
