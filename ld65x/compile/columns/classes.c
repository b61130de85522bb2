#include "ld65x/compile/columns/classes.h"

#include "common/sort.h"

#include <stdlib.h>

enum {
    NUMBERS = 1, // the class of all that is no pointer; class 0 is that of null
    MOST_ROUNDS = 40,
    ANY_SIZE = UINT16_MAX,
    LONGEST_SHORT_COPY = 24, // that can be made a byte at a time
};

// A read or a write. A function counts as an object whose words are its result and its parameters.
typedef struct {
    Reference at;
    uint32_t size;
    Reference holds; // if the size is that of a pointer; else class 0
} Touch;

// `minuend - subtrahend`, which is a distance if both are pointers.
typedef struct {
    Reference result, minuend, subtrahend;
    bool is_settled;
} Difference;

typedef struct {
    PointerClasses *all;
    Arena *arena;
    VECTOR(Touch) words, others;
    VECTOR(Difference) differences;
    FunctionId id;
    const IrFunction *function;
    bool has_changed;
} Survey;

static Reference resolved(PointerClasses *all, Reference reference) {
    for (;;) {
        Reference *parent = &all->classes.at[reference.class].parent;
        if (parent->class == reference.class)
            return reference;
        Reference above = all->classes.at[parent->class].parent;
        *parent = (Reference){above.class, parent->offset + above.offset};
        reference = (Reference){parent->class, reference.offset + parent->offset};
    }
}

static PointerClass *class_of(Survey *survey, Reference reference) {
    return &survey->all->classes.at[resolved(survey->all, reference).class];
}

static void mark(Survey *survey, Reference reference, uint32_t flags) {
    PointerClass *class = class_of(survey, reference);
    if (reference.class && flags & ~class->flags) {
        class->flags |= flags;
        survey->has_changed = true;
    }
}

static void may_move_by(Survey *survey, Reference reference, int64_t distance) {
    PointerClass *class = class_of(survey, reference);
    int64_t stride = class->stride;
    for (int64_t rest = llabs(distance), next; rest; rest = next) {
        next = stride % rest;
        stride = rest;
    }
    survey->has_changed |= class->stride != stride;
    class->stride = stride > UINT16_MAX ? 1 : (uint32_t)stride;
}

static void unite(Survey *survey, Reference one, Reference other) {
    one = resolved(survey->all, one);
    other = resolved(survey->all, other);
    if (!one.class || !other.class) {
        mark(survey, one.class ? one : other, CLASS_MAY_BE_NULL);
    } else if (one.class == other.class) {
        may_move_by(survey, one, one.offset - other.offset);
    } else {
        PointerClass *gone = &survey->all->classes.at[other.class];
        gone->parent = (Reference){one.class, one.offset - other.offset};
        mark(survey, one, gone->flags);
        may_move_by(survey, one, gone->stride);
        survey->has_changed = true;
    }
}

static ClassId add_classes(Survey *survey, uint32_t count, uint32_t flags) {
    ClassId first = survey->all->classes.count;
    for (ClassId id = first; id < first + count; id++)
        VECTOR_PUSH(survey->arena, &survey->all->classes,
                    (PointerClass){{.class = id}, .flags = flags});
    return first;
}

Reference reference_of_address(PointerClasses *all, Operand address) {
    GlobalId global = global_named(all->compilation, address.symbol);
    FunctionId function = function_named(all->compilation, address.symbol);
    ClassId class = global     ? all->first_global + global
                    : function ? all->first_function + function
                               : NUMBERS;
    return resolved(all, (Reference){class, address.addend});
}

Reference reference_of_slot(PointerClasses *all, FunctionId function, Operand address) {
    return resolved(all, (Reference){all->first_slot[function] + address.symbol, address.addend});
}

Reference reference_of_value(PointerClasses *all, FunctionId function, ValueId id) {
    const IrValue *value = ir_value(function_at(all->compilation, function)->ir, id);
    Reference reference = {.class = all->first_value[function] + id};
    if (value->op == IR_ADDRESS)
        return reference_of_address(all, value->address);
    if (value->op == IR_SLOT)
        return reference_of_slot(all, function, value->address);
    if (value->width != POINTER_WIDTH && value->op != IR_STORE)
        reference.class = NUMBERS;
    else if (value->op == IR_CONSTANT || value->op == IR_UNDEFINED)
        reference.class = value->op == IR_CONSTANT && value->number ? NUMBERS : 0;
    return resolved(all, reference);
}

static Reference reference_of(const Survey *survey, ValueId id) {
    return reference_of_value(survey->all, survey->id, id);
}

Scaled scaled_index(const IrFunction *function, ValueId offset) {
    const IrValue *value = ir_value(function, offset);
    if (value->op == IR_CONSTANT)
        return (Scaled){NO_VALUE, (int16_t)value->number};
    const IrValue *factor =
        value->operand_count == 2 ? ir_value(function, value->operands[1]) : value;
    if (factor->op == IR_CONSTANT && value->op == IR_MULTIPLY)
        return (Scaled){value->operands[0], (int16_t)factor->number};
    if (factor->op == IR_CONSTANT && value->op == IR_SHIFT_LEFT && factor->number < 15)
        return (Scaled){value->operands[0], 1 << factor->number};
    return (Scaled){offset, 1};
}

static void touch(Survey *survey, Reference at, uint32_t size) {
    VECTOR_PUSH(survey->arena, &survey->others, (Touch){at, .size = size});
}

// Null has no class, so a word that holds it gets one of its own.
static void touch_with(Survey *survey, Reference at, unsigned width, Reference held) {
    if (!at.class)
        at.class = NUMBERS;
    if (width != POINTER_WIDTH) {
        touch(survey, at, width);
        return;
    }
    if (!held.class)
        held.class = add_classes(survey, 1, CLASS_MAY_BE_NULL);

    VECTOR_PUSH(survey->arena, &survey->words, (Touch){at, width, held});
}

static void hand_over(Survey *survey, Reference function, uint32_t word, ValueId id) {
    function.offset += (int64_t)word * MAX_WIDTH;
    touch_with(survey, function, ir_value(survey->function, id)->width, reference_of(survey, id));
}

static void survey_sum(Survey *survey, ValueId id) {
    const IrValue *value = ir_value(survey->function, id);
    Reference result = reference_of(survey, id), base = reference_of(survey, value->operands[0]);
    Reference other = reference_of(survey, value->operands[1]);
    Scaled offset = scaled_index(survey->function, value->operands[1]);
    if (!base.class)
        base.class = NUMBERS;
    if (value->op == IR_SUBTRACT && offset.index == value->operands[1]) {
        VECTOR_PUSH(survey->arena, &survey->differences,
                    (Difference){result, base, .subtrahend = other});
        return;
    }
    if (offset.index) {
        may_move_by(survey, base, offset.factor);
        mark(survey, other, CLASS_LOST);
    } else {
        base.offset += value->op == IR_ADD ? offset.factor : -offset.factor;
    }
    unite(survey, base, result);
}

static void survey_access(Survey *survey, ValueId id) {
    const IrValue *value = ir_value(survey->function, id);
    Reference at = reference_of(survey, value->operands[0]), held = reference_of(survey, id);
    unsigned width = value->width;
    if (value->op == IR_STORE) {
        width = ir_value(survey->function, value->operands[1])->width;
        if (width == POINTER_WIDTH)
            unite(survey, held, reference_of(survey, value->operands[1]));
    }
    touch_with(survey, at, width, held);
    mark(survey, held, value->flags & IR_VOLATILE ? CLASS_LOST : CLASS_MAY_BE_NULL);
    mark(survey, at, value->flags & IR_VOLATILE ? CLASS_PINNED : 0);
}

// Zeros are null whichever way a pointer is written. Any other bytes lose the pointers that they
// cover.
static void survey_stretch(Survey *survey, const IrValue *value) {
    const IrValue *count = ir_value(survey->function, value->operands[2]);
    const IrValue *byte = ir_value(survey->function, value->operands[1]);
    uint32_t size = count->op == IR_CONSTANT ? (uint32_t)count->number : ANY_SIZE;
    bool is_bulky = value->op == IR_MOVE ? size > LONGEST_SHORT_COPY : size == ANY_SIZE;
    mark(survey, reference_of(survey, value->operands[2]), CLASS_LOST);
    for (int side = 0; side <= (value->op == IR_MOVE); side++) {
        Reference at = reference_of(survey, value->operands[side]);
        mark(survey, at, value->flags & IR_VOLATILE || is_bulky ? CLASS_PINNED : 0);
        if (value->op == IR_MOVE || byte->op != IR_CONSTANT || byte->number)
            touch(survey, at, size);
    }
}

static void survey_value(Survey *survey, ValueId id) {
    const IrValue *value = ir_value(survey->function, id);
    Reference self = {.class = survey->all->first_function + survey->id};
    const ValueId *operands = value->operands;
    bool is_word =
        value->operand_count && ir_value(survey->function, operands[0])->width == POINTER_WIDTH;
    if (value->op == IR_PARAMETER) {
        hand_over(survey, self, 1 + value->index, id);
    } else if (value->op == IR_RETURN && value->operand_count) {
        hand_over(survey, self, 0, operands[0]);
    } else if (value->op == IR_CALL) {
        for (uint32_t i = !value->width; i < value->operand_count; i++)
            hand_over(survey, reference_of(survey, operands[0]), i, i ? operands[i] : id);
    } else if (value->op == IR_LOAD || value->op == IR_STORE) {
        survey_access(survey, id);
    } else if (value->op == IR_MOVE || value->op == IR_FILL) {
        survey_stretch(survey, value);
    } else if (is_word && (value->op == IR_ADD || value->op == IR_SUBTRACT)) {
        survey_sum(survey, id);
    } else if (is_word && value->op == IR_PHI) {
        for (uint32_t i = 0; i < value->operand_count; i++)
            unite(survey, reference_of(survey, id), reference_of(survey, operands[i]));

    } else if (is_word && value->op >= IR_EQUAL && value->op <= IR_NOT_LESS) {
        unite(survey, reference_of(survey, operands[0]), reference_of(survey, operands[1]));
    } else if (value->op == IR_BRANCH) {
        mark(survey, reference_of(survey, operands[0]), CLASS_MAY_BE_NULL);
    } else if (!ir_is(value, IR_IS_FLOATING) || value->width != POINTER_WIDTH) {
        for (uint32_t i = 0; i <= value->operand_count; i++)
            mark(survey, reference_of(survey, i ? operands[i - 1] : id), CLASS_LOST);
    }
}

static void survey_function(Survey *survey, FunctionId id) {
    const Function *function = function_at(survey->all->compilation, id);
    bool is_opaque =
        function->ir->level == LEVEL_NONE || function->ir->flags & FUNCTION_CALLS_SETJMP;
    survey->id = id;
    survey->function = function->ir;
    if (function->is_visible || is_opaque)
        mark(survey, (Reference){.class = survey->all->first_function + id}, CLASS_LOST);
    for (ValueId value = 1; value < function->ir->values.count; value++) {
        if (ir_value(function->ir, value)->op == IR_DELETED)
            continue;
        survey_value(survey, value);
        if (is_opaque)
            mark(survey, reference_of(survey, value), CLASS_LOST);
    }
}

Operand initial_pointer(const Compilation *compilation, GlobalId global, uint32_t offset) {
    Operand low = initial_byte(compilation, global, offset);
    if (low.part != PART_LOW || offset + 1 >= compilation->globals.at[global].size)
        return (Operand){0};
    low.part = PART_HIGH;
    if (!operands_are_equal(low, initial_byte(compilation, global, offset + 1)))
        return (Operand){0};
    return (Operand){low.symbol, low.addend, PART_WHOLE};
}

static void survey_global(Survey *survey, GlobalId id) {
    const Compilation *compilation = survey->all->compilation;
    const Global *global = &compilation->globals.at[id];
    const Unit *unit = &compilation->link->program.units.at[global->unit];
    Reference at = {.class = survey->all->first_global + id};
    mark(survey, at,
         global->is_visible || !global->unit || unit->flags & (UNIT_PACKED | UNIT_FAR) ? CLASS_LOST
                                                                                       : 0);
    mark(survey, at,
         global->is_shared || unit->align > 1 || unit->within ||
                 unit->flags & ~(UnitFlags)(UNIT_FROM_C | UNIT_CONSTANT | UNIT_NUMBERS)
             ? CLASS_PINNED
             : 0);
    for (uint32_t i = 0; i < global->size && !unit_only_reserves(unit); i++) {
        Operand pointer = initial_pointer(compilation, id, i),
                byte = initial_byte(compilation, id, i);
        at.offset = i;
        if (pointer.symbol) {
            touch_with(survey, at, POINTER_WIDTH, reference_of_address(survey->all, pointer));
            i++;
        } else if (byte.symbol || byte.addend) {
            mark(survey, reference_of_address(survey->all, byte), CLASS_LOST);
            touch(survey, at, 1);
        }
    }
}

static uint64_t place_key(const void *context, uint32_t index) {
    const Survey *survey = context;
    Reference at = resolved(survey->all, survey->words.at[index].at);
    const PointerClass *class = &survey->all->classes.at[at.class];
    return (uint64_t)at.class << 32 |
           (class->stride ? residue(at.offset, class->stride) : (uint32_t)at.offset);
}

// Words at the same place hold pointers of one class, so only one of them need be kept.
static void unite_words(Survey *survey) {
    Indexes order = {0};
    for (uint32_t i = 0; i < survey->words.count; i++)
        VECTOR_PUSH(survey->arena, &order, i);
    sort_by_key(survey->arena, &order, place_key, survey);
    Memberships twins = {0};
    for (uint32_t i = 1, first = 0; i < order.count; i++) {
        if (place_key(survey, order.at[i]) != place_key(survey, order.at[first]))
            first = i;
        else
            VECTOR_PUSH(survey->arena, &twins, (Membership){order.at[first], order.at[i]});
    }
    FOR_EACH (twin, &twins) {
        unite(survey, survey->words.at[twin->group].holds, survey->words.at[twin->member].holds);
        survey->words.at[twin->member].size = 0;
    }
    uint32_t kept = 0;
    FOR_EACH (word, &survey->words)
        if (word->size)
            survey->words.at[kept++] = *word;
    survey->words.count = kept;
    VECTOR_RELEASE(survey->arena, &order);
    VECTOR_RELEASE(survey->arena, &twins);
}

static bool is_followed(Survey *survey, Reference pointer) {
    return (class_of(survey, pointer)->flags & (CLASS_HAS_OBJECTS | CLASS_LOST)) ==
           CLASS_HAS_OBJECTS;
}

// What is subtracted is a number unless it has been seen to lead to an object.
static void settle_differences(Survey *survey, bool takes_numbers) {
    FOR_EACH (difference, &survey->differences) {
        if (difference->is_settled)
            continue;
        if (is_followed(survey, difference->subtrahend)) {
            unite(survey, difference->minuend, difference->subtrahend);
            mark(survey, difference->result, CLASS_LOST);
        } else if (takes_numbers) {
            unite(survey, difference->minuend, difference->result);
            may_move_by(survey, difference->result, 1);
            mark(survey, difference->subtrahend, CLASS_LOST);
        } else {
            continue;
        }
        difference->is_settled = true;
    }
}

static bool overlaps(const Survey *survey, Reference word, const Touch *other) {
    Reference at = resolved(survey->all, other->at);
    int64_t stride = survey->all->classes.at[at.class].stride, distance = word.offset - at.offset;
    if (stride)
        distance = (int64_t)residue(distance + 1, stride) - 1;
    return distance > -POINTER_WIDTH && distance < other->size && (distance || !other->holds.class);
}

// A pointer whose bytes are also seen in another way must keep its form. One that is only written
// in that way, as by the copy of a struct, may lead anywhere.
static void lose_overlapped(Survey *survey) {
    Memberships memberships = {0};
    uint32_t count = survey->words.count;
    for (uint32_t i = 0; i < count + survey->others.count; i++) {
        const Touch *other = i < count ? &survey->words.at[i] : &survey->others.at[i - count];
        VECTOR_PUSH(survey->arena, &memberships,
                    (Membership){resolved(survey->all, other->at).class, i});
    }
    Groups touches = groups_build(survey->arena, &memberships, survey->all->classes.count);
    FOR_EACH (word, &survey->words) {
        Reference at = resolved(survey->all, word->at);
        Members members = group_members(&touches, at.class);
        FOR_EACH (i, &members) {
            if (class_of(survey, word->holds)->flags & CLASS_LOST)
                break;
            if (overlaps(survey, at,
                         *i < count ? &survey->words.at[*i] : &survey->others.at[*i - count]))
                mark(survey, word->holds, CLASS_LOST);
        }
    }
}

// False if it takes too many rounds.
static bool solve(Survey *survey) {
    int rounds = 0;
    for (int takes_numbers = 0; takes_numbers < 2; takes_numbers++) {
        do {
            survey->has_changed = false;
            settle_differences(survey, takes_numbers);
            unite_words(survey);
        } while (survey->has_changed && ++rounds < MOST_ROUNDS);
    }
    lose_overlapped(survey);
    do {
        survey->has_changed = false;
        FOR_EACH (word, &survey->words)
            mark(survey, word->holds, class_of(survey, word->at)->flags & CLASS_LOST);
    } while (survey->has_changed && ++rounds < MOST_ROUNDS);
    return rounds < MOST_ROUNDS;
}

bool find_pointer_classes(Arena *arena, const Compilation *compilation, PointerClasses *all) {
    uint32_t functions = compilation->functions.count;
    *all = (PointerClasses){compilation, .first_value = ARENA_ARRAY(arena, ClassId, functions),
                            .first_slot = ARENA_ARRAY(arena, ClassId, functions)};
    Survey survey = {all, .arena = arena};
    add_classes(&survey, NUMBERS + 1, CLASS_LOST);
    all->first_global = add_classes(&survey, compilation->globals.count, CLASS_HAS_OBJECTS);
    all->first_function = add_classes(&survey, functions, CLASS_HAS_OBJECTS | CLASS_PINNED);
    for (FunctionId id = 1; id < functions; id++) {
        const IrFunction *ir = function_at(compilation, id)->ir;
        if (!ir)
            continue;
        all->first_value[id] = add_classes(&survey, ir->values.count, 0);
        all->first_slot[id] =
            add_classes(&survey, ir->slots.count, CLASS_HAS_OBJECTS | CLASS_HAS_SLOTS);
        survey_function(&survey, id);
    }
    for (GlobalId id = 1; id < compilation->globals.count; id++)
        survey_global(&survey, id);
    return solve(&survey);
}
