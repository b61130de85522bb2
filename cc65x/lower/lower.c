// The order of the work. Only lowering finds the `asm` statements that are needed, but as65 has to
// begin the object. So a file that has any is lowered once to list them, and then again.
#include "cc65x/lower/lowering.h"

#include <string.h>

static bool is_root(const Entity *entity, bool with_tests) {
    const Attributes *attributes = &entity->attributes;
    if (!entity->is_defined || entity->is_inline_only)
        return false;
    if (attributes->test)
        return with_tests;
    if (attributes->is_used || entity->linkage == LINKAGE_EXTERNAL)
        return true;
    // The layout may want what has a place of its own, such as a vector or a header, and the
    // target a handler.
    return entity->linkage == LINKAGE_INTERNAL &&
           (attributes->has_address || attributes->section || attributes->is_interrupt);
}

static Lowering begin(const Lowering *common, const Origins *origins, Object *object) {
    Lowering lowering = *common;
    Arena *arena = lowering.arena;
    lowering.object = object;
    lowering.entities = ARENA_ARRAY(arena, EntityState, lowering.tree->entities.count);
    names_init(&lowering.literals, arena);
    names_init(&lowering.assembled_names, arena);
    VECTOR_PUSH(arena, &lowering.literal_labels, NO_SYMBOL);
    VECTOR_PUSH(arena, &lowering.assembled_symbols, NO_SYMBOL);
    object_init(object, arena);
    for (OriginId id = 1; id < origins->count; id++)
        object_add_origin(object, origins->at[id]);
    VECTOR_PUSH(arena, &object->files,
                (ObjectFile){.source = lowering.options->source,
                             .cpus = (CpuSet)lowering.options->cpu,
                             .is_native = true,
                             .is_for_machine = lowering.options->target->symbols[0],
                             .wrong_charsets = lowering.tree->wrong_charsets});
    return lowering;
}

static void lower_roots(Lowering *lowering, bool with_tests) {
    FOR_EACH (entity, &lowering->tree->entities)
        if (is_root(*entity, with_tests) || symbol_in_assembly(lowering, *entity))
            symbol_of(lowering, *entity);
    FOR_EACH (text, &lowering->tree->assembly)
        FOR_EACH (name, &(*text)->names)
            if (name->entity && name->entity->is_defined)
                symbol_of(lowering, name->entity);
    define_pending(lowering);
    if (lowering->object->units.count > MAX_UNITS_PER_OBJECT)
        report_error(lowering->diagnostics, NOWHERE,
                     "'%s' has more than %d functions, parameters, variables and strings",
                     lowering->options->source, MAX_UNITS_PER_OBJECT);
}

static bool build(const Lowering *common, const Origins *origins, bool with_tests, Object *object,
                  Strings *assembly_files) {
    const Diagnostics *diagnostics = common->diagnostics;
    Lowering survey = begin(common, origins, object);
    lower_roots(&survey, with_tests);
    if (diagnostics->error_count || (!survey.statements.count && !common->tree->assembly.count))
        return !diagnostics->error_count;
    Lowering lowering = begin(common, origins, object);
    assemble_file(&lowering, &survey.statements, assembly_files);
    if (!diagnostics->error_count)
        lower_roots(&lowering, with_tests);
    return !diagnostics->error_count;
}

static bool has_tests(const TranslationUnit *tree) {
    FOR_EACH (entity, &tree->entities)
        if ((*entity)->attributes.test && (*entity)->is_defined)
            return true;
    return false;
}

bool lower_translation_unit(const TranslationUnit *tree, const Origins *origins,
                            const LowerOptions *options, Diagnostics *diagnostics,
                            Lowered *lowered) {
    const Lowering common = {diagnostics->arena, tree, options, .diagnostics = diagnostics};
    *lowered = (Lowered){0};
    if (!has_tests(tree))
        return build(&common, origins, false, &lowered->object, &lowered->assembly_files);
    lowered->with_tests = ARENA_NEW(common.arena, Object);
    if (!build(&common, origins, true, lowered->with_tests, &lowered->assembly_files))
        return false;
    bool silenced[WARNING_COUNT]; // the warnings have been given
    memcpy(silenced, diagnostics->silenced, sizeof silenced);
    memset(diagnostics->silenced, true, sizeof silenced);
    bool is_sound = build(&common, origins, false, &lowered->object, &(Strings){0});
    memcpy(diagnostics->silenced, silenced, sizeof silenced);
    return is_sound;
}
