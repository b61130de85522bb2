// The ways to do each operation. Every one has at least one way from any state. None is judged
// here: each is offered, and the search keeps those that turn out cheap.
#include "ld65x/compile/select/steps.h"

static const float SELDOM = 0.02F, OFTEN = 0.3F; // shares of the runs that change a high byte
// A number goes through A if all else is equal, as other blocks are likelier to share that code.
static const float TIE_BREAK = 0.01F;

// An operation, with perhaps the load before it and the store after it.
typedef struct {
    Walk *walk;
    Search *search;
    const Selector *selector;
    ValueId id;
    const IrValue *value;
    ValueId fused; // an operand that is not loaded, but read from where it is; or NO_VALUE
    Register via;  // the index register for that
    uint32_t stride;
    bool keeps_carry;
} Job;

static void done(const Job *job, Path path) {
    offer_path(job->walk, path, job->stride);
}

static int number_of(const Job *job, ValueId id) {
    return byte_number(job->selector->ir, id);
}

static bool is_used(const Job *job) {
    return job->selector->values[job->id].uses;
}

static bool carries(const Job *job) {
    return job->selector->values[job->id].carries;
}

static bool is_indexed(const IrValue *access) {
    return access->op == IR_LOAD_INDEXED || access->op == IR_STORE_INDEXED;
}

static Mode mode_of_access(const Job *job, const IrValue *access, Register via) {
    if (is_indexed(access))
        return via == X ? MODE_ABS_X : MODE_ABS_Y;
    if (!has_pointer(job->selector, access))
        return MODE_ABS;
    return via == Y ? MODE_ZP_INDIRECT_Y : MODE_ZP_INDIRECT;
}

// X stands for no index where the access needs none.
static bool can_go_via(const Job *job, const IrValue *access, Register via) {
    if (has_pointer(job->selector, access))
        return via == Y || (number_of(job, access->operands[2]) == 0 &&
                            can_encode(job->search, OP_LDA, MODE_ZP_INDIRECT));
    const IrValue *address = value_at(job->selector, access->operands[0]);
    bool wraps = address->op == IR_SLOT &&
                 job->selector->ir->slots.at[address->address.symbol].flags & SLOT_WRAPS;
    return via == X || (is_indexed(access) && !wraps);
}

static ValueId index_of_access(const Job *job, const IrValue *access, Register via) {
    if (is_indexed(access))
        return access->operands[1];
    return has_pointer(job->selector, access) && via == Y ? access->operands[2] : NO_VALUE;
}

// Sets up the pointer and the index of an access, and with them loads one more register.
static Site reach(const Job *job, Path *path, const IrValue *access, Register via, Register which,
                  ValueId with) {
    Site site = job->selector->values[access->operands[0]].home;
    if (has_pointer(job->selector, access)) {
        send_home(job->search, path, access->operands[0]);
        send_home(job->search, path, access->operands[1]);
    }
    ValueId wanted[REGISTER_COUNT] = {0};
    wanted[via] = index_of_access(job, access, via);
    if (with)
        wanted[which] = with;
    load_all(job->search, path, wanted);
    site.mode = (uint8_t)mode_of_access(job, access, via);
    site.is_volatile = access->flags & IR_VOLATILE;
    return site;
}

// Reads the byte of a load into a register.
static void read_into(const Job *job, Path *path, Register which, ValueId id, Register via) {
    Site site = reach(job, path, value_at(job->selector, id), via, A, NO_VALUE);
    compute_in(job->search, path, which, load_mnemonic(which), site, id);
}

// Puts one operand into a register, and gives the site of the other.
static Site set_up(const Job *job, Path *path, Register which, ValueId first, ValueId second) {
    if (second == job->fused)
        return reach(job, path, value_at(job->selector, second), job->via, which, first);
    Site site = send_home(job->search, path, second);
    load_register(job->search, path, which, first);
    return site;
}

static bool can_set_up(const Job *job, Mnemonic mnemonic, ValueId first, ValueId second) {
    if (!job->fused)
        return true;
    return second == job->fused && first != second &&
           can_encode(job->search, mnemonic,
                      mode_of_access(job, value_at(job->selector, second), job->via));
}

static Mnemonic compare_mnemonic(Register which) {
    return which == A ? OP_CMP : which == X ? OP_CPX : OP_CPY;
}

// A register that does not hold a value is worth loading only with one that lives on.
static bool is_worth_trying(const Job *job, const Path *path, Register which, ValueId id) {
    return which == A || path->state.holds[which] == id ||
           (!is_immediate(job->selector, id) &&
            (outlives_step(job->search, id) || register_holding(&path->state, id) == NO_REGISTER));
}

static void try_compare(const Job *job, const Path *from, ValueId first, ValueId second,
                        int number) {
    for (Register which = A; which < REGISTER_COUNT; which++) {
        if (!is_worth_trying(job, from, which, first) ||
            !can_set_up(job, compare_mnemonic(which), first, second))
            continue;
        Path path = *from;
        Site site = set_up(job, &path, which, first, second);
        emit(job->search, &path, compare_mnemonic(which),
             number < 0 ? site : immediate((unsigned)number));
        path.state.tested = NO_VALUE;
        path.state.carry = CARRY_UNKNOWN;
        done(job, path);
    }
}

// Makes N and Z describe the value by way of this register. False if that would be no use.
static bool test_in(const Job *job, Path *path, Register which, ValueId id) {
    if (path->state.tested == id)
        return which == A;
    if (path->state.holds[which] == id && job->value->op == IR_DECREMENT_IF_NEGATIVE) {
        if (which != A)
            return false;
        emit(job->search, path, OP_ORA, immediate(0)); // which keeps the carry
    } else if (path->state.holds[which] == id) {
        emit(job->search, path, compare_mnemonic(which), immediate(0));
        path->state.carry = CARRY_SET;
    }
    load_register(job->search, path, which, id);
    path->state.tested = id;
    return true;
}

static void try_test(const Job *job, const Path *from) {
    ValueId left = job->value->operands[0], right = job->value->operands[1];
    if (number_of(job, right) != 0) {
        try_compare(job, from, left, right, -1);
        if (!is_immediate(job->selector, right))
            try_compare(job, from, right, left, -1);
        return;
    }
    for (Register which = A; which < REGISTER_COUNT && !job->fused; which++) {
        Path path = *from;
        if (test_in(job, &path, which, left))
            done(job, path);
    }
    if (job->value->op == IR_LESS_SIGNED && !is_immediate(job->selector, left) &&
        can_set_up(job, OP_BIT, NO_VALUE, left)) {
        Path path = *from;
        emit(job->search, &path, OP_BIT,
             job->fused ? set_up(job, &path, A, NO_VALUE, left)
                        : send_home(job->search, &path, left));
        path.state.tested = NO_VALUE;
        done(job, path);
    }
}

// One operand goes to A, and the instruction takes the other.
static void try_binary(const Job *job, const Path *from, Mnemonic mnemonic, ValueId first,
                       ValueId second, bool inverts_first) {
    if (!can_set_up(job, mnemonic, first, second))
        return;
    Path path = *from;
    Site site = set_up(job, &path, A, first, second);
    bool uses_carry = takes_carry(job->selector, job->value);
    int bit = uses_carry ? number_of(job, last_operand(job->value)) : -1;
    if (inverts_first)
        compute_in(job->search, &path, A, OP_EOR, immediate(UINT8_MAX), NO_VALUE);
    if (bit >= 0)
        force_carry(job->search, &path, bit);
    compute_in(job->search, &path, A, mnemonic, site, job->id);
    if (job->value->op == IR_SIGNED_DIFFERENCE) {
        emit_skip(job->search, &path, OP_BVC, 1);
        emit_sometimes(job->search, &path, OP_EOR, immediate(0x80), SELDOM);
    }
    if (uses_carry && job->value->flags & IR_CARRIES_NONE)
        path.state.carry = job->value->op == IR_ADD_CARRY ? CARRY_CLEAR : CARRY_SET;
    else if (uses_carry)
        path.state.carry = CARRY_UNKNOWN;
    done(job, path);
}

static void try_both_ways(const Job *job, const Path *from, Mnemonic mnemonic) {
    const ValueId *operands = job->value->operands;
    try_binary(job, from, mnemonic, operands[0], operands[1], false);
    if (!is_immediate(job->selector, operands[1]) || from->state.holds[A] == operands[1] ||
        job->fused)
        try_binary(job, from, mnemonic, operands[1], operands[0], false);
}

// Adds a number from 1 to 255, with whichever carry there is.
static void try_adding(const Job *job, const Path *from, unsigned total) {
    if (job->fused)
        return;
    Path path = *from;
    load_register(job->search, &path, A, job->value->operands[0]);
    bool is_set = path.state.carry ? path.state.carry == CARRY_SET : total > INT8_MAX;
    force_carry(job->search, &path, is_set);
    unsigned number = total - is_set;
    if (total > INT8_MAX)
        compute_in(job->search, &path, A, OP_SBC, immediate(~number), job->id);
    else
        compute_in(job->search, &path, A, OP_ADC, immediate(number), job->id);
    path.state.carry = job->value->flags & IR_CARRIES_NONE ? CARRY_CLEAR : CARRY_UNKNOWN;
    done(job, path);
}

// An operation that one instruction does to a byte in memory, as well as in a register.
typedef struct {
    Mnemonic mnemonic; // for memory
    int times;
    Mnemonic unless; // the branch that skips it, or OP_NOP
    ValueId test;    // that the flags must describe for that
} Change;

// With 0 times if there is none.
static Change change_of(const Job *job) {
    const IrValue *value = job->value;
    int number = value->operand_count > 1 ? number_of(job, value->operands[1]) : -1;
    switch (value->op) {
    case IR_ADD:
        return number > INT8_MAX ? (Change){OP_DEC, 256 - number, .unless = OP_NOP}
                                 : (Change){OP_INC, number, .unless = OP_NOP};
    case IR_ROTATE_LEFT: return (Change){number ? OP_ROL : OP_ASL, 1, .unless = OP_NOP};
    case IR_ROTATE_RIGHT: return (Change){number ? OP_ROR : OP_LSR, 1, .unless = OP_NOP};
    case IR_INCREMENT_IF_ZERO: return (Change){OP_INC, 1, OP_BNE, value->operands[1]};
    case IR_DECREMENT_IF_ZERO: return (Change){OP_DEC, 1, OP_BNE, value->operands[1]};
    case IR_DECREMENT_IF_NEGATIVE: return (Change){OP_DEC, 1, OP_BPL, value->operands[1]};
    case IR_ADD_CARRY:
        if (carries(job) || number_of(job, value->operands[2]) >= 0)
            break;
        if (number == 0 || number == UINT8_MAX)
            return number ? (Change){OP_DEC, 1, .unless = OP_BCS}
                          : (Change){OP_INC, 1, .unless = OP_BCC};
        break;
    default: break;
    }
    return (Change){0};
}

static bool is_rotation(const IrValue *value) {
    return value->op == IR_ROTATE_LEFT || value->op == IR_ROTATE_RIGHT;
}

// `which` is NO_REGISTER for memory.
static void apply_change(const Job *job, Path *path, Change change, Register which, Site site) {
    Search *search = job->search;
    if (is_rotation(job->value) && number_of(job, job->value->operands[1]) == 1)
        force_carry(search, path, true);
    if (which != NO_REGISTER) {
        if (outlives_step(search, path->state.holds[which]))
            vacate(search, path, which);
        hold(&path->state, which, job->id, true);
        site = step_site(which);
        if (!is_rotation(job->value))
            change.mnemonic = step_mnemonic(which, change.mnemonic == OP_INC);
    }
    bool is_skipped = change.unless != OP_NOP;
    if (is_skipped)
        emit_skip(search, path, change.unless, 1);
    for (int i = 0; i < change.times; i++)
        emit_sometimes(search, path, change.mnemonic, site,
                       !is_skipped               ? 1
                       : change.unless == OP_BNE ? SELDOM
                                                 : OFTEN);
    path->state.tested = is_skipped ? NO_VALUE : job->id;
    if (is_rotation(job->value))
        path->state.carry = job->value->flags & IR_CARRIES_NONE ? CARRY_CLEAR : CARRY_UNKNOWN;
    else if (job->value->op == IR_ADD_CARRY)
        path->state.carry = CARRY_UNKNOWN;
}

// Sets the flags for it, without touching the register `kept`, and offers it.
static void try_change_at(const Job *job, const Path *from, Change change, Register which,
                          Site site, Register kept) {
    for (Register tester = A; tester < (change.test ? REGISTER_COUNT : X); tester++) {
        Path path = *from;
        if (change.test && tester == kept && path.state.holds[kept] != change.test &&
            path.state.tested != change.test)
            continue;
        if (change.test && !test_in(job, &path, tester, change.test))
            continue;
        apply_change(job, &path, change, which, site);
        if (job->fused && job->selector->values[job->id].uses > 1)
            compute_in(job->search, &path, A, OP_LDA, site, job->id);
        done(job, path);
    }
}

static void try_change(const Job *job, const Path *from, Change change) {
    ValueId old = job->value->operands[0];
    bool is_rotated = is_rotation(job->value);
    for (Register which = A; which < (is_rotated ? X : REGISTER_COUNT); which++) {
        if (which == A && !is_rotated && !can_encode(job->search, OP_INC, MODE_ACCUMULATOR))
            continue;
        Path path = *from;
        load_register(job->search, &path, which, old);
        try_change_at(job, &path, change, which, NO_SITE, which);
    }
    if (share_home(job->search, old, job->id) && !outlives_step(job->search, old) &&
        old != change.test) {
        Path path = *from;
        Site home = send_home(job->search, &path, old);
        forget_value(&path.state, old);
        try_change_at(job, &path, change, NO_REGISTER, home, NO_REGISTER);
    }
}

static void try_sum(const Job *job, const Path *from) {
    const ValueId *operands = job->value->operands;
    int number = number_of(job, operands[1]), bit = number_of(job, operands[2]);
    if (number < 0 || bit < 0) {
        if (number > INT8_MAX && !job->fused) {
            Path path = *from;
            load_register(job->search, &path, A, operands[0]);
            compute_in(job->search, &path, A, OP_SBC, immediate(~(unsigned)number), job->id);
            path.state.carry = CARRY_UNKNOWN;
            done(job, path);
        } else {
            try_both_ways(job, from, OP_ADC);
        }
    } else if (is_used(job) || !((number + bit) & UINT8_MAX)) {
        if ((number + bit) & UINT8_MAX)
            try_adding(job, from, (unsigned)(number + bit));
        else
            try_both_ways(job, from, OP_ADC);
    } else if (!job->fused) {
        try_compare(job, from, operands[0], operands[1], 256 - number - bit);
        if (number + bit == 0x80) { // the carry is the top bit
            Path path = *from;
            load_register(job->search, &path, A, operands[0]);
            compute_in(job->search, &path, A, OP_ASL, step_site(A), NO_VALUE);
            path.state.carry = CARRY_UNKNOWN;
            done(job, path);
        }
    }
}

static void try_difference(const Job *job, const Path *from) {
    const ValueId *operands = job->value->operands;
    if (!is_used(job) && number_of(job, operands[2]) == 1)
        try_compare(job, from, operands[0], operands[1], -1);
    else
        try_binary(job, from, OP_SBC, operands[0], operands[1], false);
    // a - b is also ~b + a, with the same flags.
    if (from->state.holds[A] == operands[1] || job->fused == operands[0] ||
        from->state.dirty & register_bit(register_holding(&from->state, operands[1])))
        try_binary(job, from, OP_ADC, operands[1], operands[0], true);
}

static void try_sign(const Job *job, const Path *from) {
    Search *search = job->search;
    ValueId signed_byte = job->value->operands[0];
    Path path = *from;
    load_register(search, &path, A, signed_byte);
    compute_in(search, &path, A, OP_ORA, immediate(INT8_MAX), job->id);
    emit_skip(search, &path, OP_BMI, 1);
    emit_sometimes(search, &path, OP_LDA, immediate(0), 0.5F);
    done(job, path);
    for (Register which = X; which < REGISTER_COUNT; which++) {
        path = *from;
        vacate(search, &path, which);
        bool is_loaded = path.state.holds[A] == signed_byte;
        if (!is_loaded || !load_beforehand(search, &path, which, 0)) {
            emit(search, &path, load_mnemonic(which), immediate(0));
            if (is_loaded)
                emit(search, &path, OP_ORA, immediate(0));
        }
        load_register(search, &path, A, signed_byte);
        emit_skip(search, &path, OP_BPL, 1);
        emit_sometimes(search, &path, step_mnemonic(which, false), NO_SITE, 0.5F);
        hold(&path.state, which, job->id, true);
        path.state.tested = NO_VALUE;
        done(job, path);
    }
}

static void try_copy(const Job *job, const Path *from) {
    ValueId source = job->value->operands[0];
    Site home = job->selector->values[job->id].home;
    Path path = *from;
    if (share_home(job->search, source, job->id)) {
        for (Register which = A; which < REGISTER_COUNT; which++)
            if (path.state.holds[which] == source)
                path.state.holds[which] = job->id;
        if (path.state.tested == source)
            path.state.tested = job->id;
        if (path.state.waiting == source)
            path.state.waiting = job->id;
        done(job, path);
        return;
    }
    if (number_of(job, source) == 0 && can_encode(job->search, OP_STZ, MODE_ABS)) {
        emit(job->search, &path, OP_STZ, home);
        done(job, path);
    }
    Register holder = register_holding(&from->state, source);
    for (Register which = A; which < REGISTER_COUNT; which++) {
        if (holder != NO_REGISTER && which != holder)
            continue;
        Path loaded = *from;
        load_register(job->search, &loaded, which, source);
        if (outlives_step(job->search, source)) {
            path = loaded;
            if (which == Y && job->selector->values[job->id].root)
                store_later(job->search, &path, which, job->id);
            else
                store_register(job->search, &path, which, home);
            done(job, path);
            vacate(job->search, &loaded, which);
        }
        hold(&loaded.state, which, job->id, true);
        if (loaded.state.tested == source)
            loaded.state.tested = job->id;
        done(job, loaded);
    }
}

static void try_store(const Job *job, const Path *from) {
    ValueId stored = last_operand(job->value);
    if (job->selector->values[job->id].is_at_home) {
        Path path = *from;
        send_home(job->search, &path, stored);
        done(job, path);
        return;
    }
    for (Register via = X; via < REGISTER_COUNT; via++) {
        if (!can_go_via(job, job->value, via))
            continue;
        Mode mode = mode_of_access(job, job->value, via);
        for (Register which = A; which < (mode == MODE_ABS ? REGISTER_COUNT : X); which++) {
            Path path = *from;
            Site site = reach(job, &path, job->value, via, which, stored);
            store_register(job->search, &path, which, site);
            if (which != A && from->state.holds[which] != stored && number_of(job, stored) >= 0)
                path.cost += TIE_BREAK;
            done(job, path);
        }
        if (number_of(job, stored) == 0 && can_encode(job->search, OP_STZ, mode)) {
            Path path = *from;
            Site site = reach(job, &path, job->value, via, A, NO_VALUE);
            emit(job->search, &path, OP_STZ, site);
            done(job, path);
        }
    }
}

// Some bits can be brought to a flag with less than an `and`.
static void try_bit_test(Job job, const Path *from) {
    const IrValue *test =
        value_at(job.selector, job.walk->steps.at[job.walk->index + job.stride].id);
    ValueId byte = job.value->operands[0];
    int mask = number_of(&job, job.value->operands[1]);
    if (test->op != IR_NOT_EQUAL || test->operands[0] != job.id ||
        number_of(&job, test->operands[1]) != 0 || job.selector->values[job.id].uses > 1 ||
        is_immediate(job.selector, byte) || mask < 0)
        return;
    take_stride(job.walk, ++job.stride);
    Path path = *from;
    if (mask == 0x40 && can_set_up(&job, OP_BIT, NO_VALUE, byte)) {
        emit(job.search, &path, OP_BIT,
             job.fused ? set_up(&job, &path, A, NO_VALUE, byte)
                       : send_home(job.search, &path, byte));
        path.state.branch = OP_BVS;
    } else if (mask == 1 && !job.fused) {
        load_register(job.search, &path, A, byte);
        compute_in(job.search, &path, A, OP_LSR, step_site(A), NO_VALUE);
        path.state.carry = CARRY_UNKNOWN;
        path.state.branch = OP_BCS;
    } else if (!job.fused && can_encode(job.search, OP_BIT, MODE_IMMEDIATE)) {
        load_register(job.search, &path, A, byte);
        emit(job.search, &path, OP_BIT, immediate((unsigned)mask));
    } else {
        return;
    }
    path.state.tested = NO_VALUE;
    done(&job, path);
}

static void try_operation(const Job *job, const Path *from) {
    const IrValue *value = job->value;
    Change change = change_of(job);
    if (change.times && !job->fused)
        try_change(job, from, change);
    switch (value->op) {
    case IR_AND:
    case IR_OR:
    case IR_XOR:
        try_both_ways(job, from,
                      value->op == IR_AND  ? OP_AND
                      : value->op == IR_OR ? OP_ORA
                                           : OP_EOR);
        if (value->op == IR_AND)
            try_bit_test(*job, from);
        break;
    case IR_ADD:
        if (!job->keeps_carry)
            try_adding(job, from, (unsigned)number_of(job, value->operands[1]));
        break;
    case IR_ADD_CARRY: try_sum(job, from); break;
    case IR_SUBTRACT_CARRY:
    case IR_SIGNED_DIFFERENCE: try_difference(job, from); break;
    case IR_NOT_EQUAL:
    case IR_LESS_SIGNED: try_test(job, from); break;
    default: break;
    }
}

static Job job_at(Walk *walk, uint32_t ahead) {
    const Step *step = &walk->steps.at[walk->index + ahead];
    const Selector *selector = walk->search.selector;
    take_stride(walk, ahead + 1);
    return (Job){walk,
                 &walk->search,
                 selector,
                 step->id,
                 value_at(selector, step->id),
                 .stride = ahead + 1,
                 .keeps_carry = step->keeps_carry};
}

static bool have_same_address(const IrValue *load, const IrValue *store) {
    return store->op == (load->op == IR_LOAD ? IR_STORE : IR_STORE_INDEXED) &&
           load->op != IR_LOAD_INDIRECT && load->operands[0] == store->operands[0] &&
           (load->op == IR_LOAD || load->operands[1] == store->operands[1]) &&
           !((load->flags | store->flags) & IR_VOLATILE);
}

// The next operation may read the byte where it is, or change it there.
static void try_fused(Walk *walk, const Path *from, ValueId load, Register via) {
    Job user = job_at(walk, 1);
    const IrValue *value = user.value;
    if (have_same_address(value_at(user.selector, load), value) && last_operand(value) == load &&
        !user.selector->values[user.id].is_at_home)
        done(&user, *from); // it is only put back
    if (value->operand_count < 2 || (value->operands[0] != load && value->operands[1] != load))
        return;
    user.fused = load;
    user.via = via;
    try_operation(&user, from);

    Change change = change_of(&user);
    if (!change.times || value->operands[0] != load || via != X ||
        !can_encode(user.search, change.mnemonic,
                    mode_of_access(&user, value_at(user.selector, load), X)))
        return;
    Job after = job_at(walk, 2);
    if (have_same_address(value_at(user.selector, load), after.value) &&
        last_operand(after.value) == user.id && !user.selector->values[after.id].is_at_home &&
        (!is_indexed(after.value) || after.value->operands[1] != user.id)) {
        Path path = *from;
        user.stride = after.stride;
        Site site = reach(&user, &path, after.value, X, A, NO_VALUE);
        try_change_at(&user, &path, change, NO_REGISTER, site, X);
    }
}

static void try_load(const Job *job, const Path *from) {
    for (Register via = X; via < REGISTER_COUNT; via++) {
        if (!can_go_via(job, job->value, via))
            continue;
        take_stride(job->walk, 1);
        for (Register which = A; which < REGISTER_COUNT; which++) {
            if (can_encode(job->search, load_mnemonic(which),
                           mode_of_access(job, job->value, via))) {
                Path path = *from;
                read_into(job, &path, which, job->id, via);
                done(job, path);
            }
        }
        if (job->selector->values[job->id].uses == 1)
            try_fused(job->walk, from, job->id, via);
    }
}

void try_step(Walk *walk, const Path *from) {
    Job job = job_at(walk, 0);
    if (is_load(job.value))
        try_load(&job, from);
    else if (is_store(job.value))
        try_store(&job, from);
    else if (job.value->op == IR_COPY)
        try_copy(&job, from);
    else if (job.value->op == IR_SHIFT_RIGHT_SIGNED)
        try_sign(&job, from);
    else if (job.value->op == IR_CALL)
        try_call(walk, *from);
    else if (ir_is(job.value, IR_IS_TERMINATOR))
        try_terminator(walk, *from);
    else
        try_operation(&job, from);
}
