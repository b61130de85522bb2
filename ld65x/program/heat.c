// A routine is found by its name and its file's, and its lines by their distance from its
// label. So an edit spoils the counts of one routine, and not of all those below it.
#include "ld65x/program/heat.h"

#include "common/names.h"
#include "common/text.h"
#include "ld65x/program/options.h"

// Where a routine of the profile is now.
typedef struct {
    FileHeat *file; // NULL if it was not found
    int32_t shift;  // in lines
} Match;

typedef struct {
    Link *link;
    NameTable paths;
    FileHeat *files; // by NameId
    Match *matches;  // by routine
} Matcher;

static void list_files(Matcher *matcher) {
    Link *link = matcher->link;
    Heat *heat = link->heat;
    heat->origin_count = link->program.origins.count;
    heat->of_origin = ARENA_ARRAY(link->arena, FileHeat *, heat->origin_count);
    matcher->files = ARENA_ARRAY(link->arena, FileHeat, heat->origin_count + 1);
    names_init(&matcher->paths, link->arena);
    for (OriginId id = 1; id < heat->origin_count; id++) {
        if (link->program.origins.at[id].macro)
            continue;
        const char *path = printable(link->arena, link->program.origins.at[id].path);
        heat->of_origin[id] = &matcher->files[names_intern(&matcher->paths, path, strlen(path))];
    }
}

static void match_routine(Matcher *matcher, uint32_t routine, Location start) {
    const Heat *heat = matcher->link->heat;
    matcher->matches[routine] = (Match){
        heat->of_origin[start.origin],
        (int32_t)location_line(start) - (int32_t)heat->profile->routines.at[routine].start.line};
}

static bool find_routines(Matcher *matcher) {
    Link *link = matcher->link;
    const Profile *profile = link->heat->profile;
    NameTable keys;
    names_init(&keys, link->arena);
    Memberships namesakes = {0}, copies = {0};
    for (uint32_t i = 0; i < profile->routines.count; i++) {
        const ProfileRoutine *routine = &profile->routines.at[i];
        const char *path = profile->files.at[routine->start.file];
        const char *key = routine_key(link->arena, routine->name, path);
        VECTOR_PUSH(link->arena, &namesakes,
                    (Membership){names_intern(&keys, key, strlen(key)), i});
        // The compiler's copy of a function, as `draw.(1)`, moves with its original.
        const char *suffix = strstr(routine->name, ".(");
        if (!suffix)
            continue;
        key = routine_key(
            link->arena,
            arena_format(link->arena, "%.*s", (int)(suffix - routine->name), routine->name), path);
        VECTOR_PUSH(link->arena, &copies, (Membership){names_intern(&keys, key, strlen(key)), i});
    }
    Groups by_original = groups_build(link->arena, &copies, keys.names.count + 1);
    Groups by_key = groups_build(link->arena, &namesakes, keys.names.count + 1);
    // Routines of one name, such as those at a `@loop`, are paired in their order.
    uint32_t *seen = ARENA_ARRAY(link->arena, uint32_t, keys.names.count + 1);
    bool has_found = false;
    FOR_EACH (label, &link->program.symbols) {
        if (label->kind != SYMBOL_LABEL || !*label->name)
            continue;
        Location start = start_of_label(&link->program.origins, label,
                                        &link->program.units.at[label->unit].items);
        if (!start.origin)
            continue;
        const char *key =
            routine_key(link->arena, label->name, link->program.origins.at[start.origin].path);
        NameId id = names_find(&keys, key, strlen(key));
        Members routines = group_members(&by_key, id);
        FOR_GROUP (copy, &by_original, id)
            match_routine(matcher, *copy, start);
        if (seen[id] == routines.count)
            continue;
        match_routine(matcher, routines.at[seen[id]++], start);
        has_found = true;
    }
    // One that has no label, as `draw+12`, moves with the one before it.
    for (uint32_t i = 1; i < profile->routines.count; i++)
        if (strchr(profile->routines.at[i].name, '+') &&
            profile->routines.at[i].start.file == profile->routines.at[i - 1].start.file)
            matcher->matches[i] = matcher->matches[i - 1];
    return has_found;
}

static void raise_to(uint64_t *most, uint64_t count, ProfileCost cost) {
    double busy_part = cost.idle ? (double)busy_cycles(cost) / (double)cost.cycles : 1;
    count = (uint64_t)((double)count * busy_part);
    *most = count > *most ? count : *most;
}

static void note_instruction(const Matcher *matcher, const ProfileInstruction *instruction) {
    const Profile *profile = matcher->link->heat->profile;
    Match match = matcher->matches[instruction->routine];
    if (match.file &&
        instruction->place.file != profile->routines.at[instruction->routine].start.file) {
        const char *included = profile->files.at[instruction->place.file];
        match =
            (Match){&matcher->files[names_find(&matcher->paths, included, strlen(included))], 0};
    }
    int32_t line = (int32_t)instruction->place.line + match.shift;
    if (!match.file || line <= 0)
        return;
    while (match.file->count <= (uint32_t)line)
        VECTOR_PUSH(matcher->link->arena, match.file, (LineHeat){0});
    raise_to(&match.file->at[line].runs, instruction->cost.instructions, instruction->cost);
    raise_to(&match.file->at[line].taken, instruction->taken, instruction->cost);
}

bool find_heat(Link *link) {
    const Profile *profile = link->heat->profile;
    Matcher matcher = {link, .matches = ARENA_ARRAY(link->arena, Match, profile->routines.count)};
    list_files(&matcher);
    if (!find_routines(&matcher))
        return false;
    FOR_EACH (instruction, &profile->instructions)
        note_instruction(&matcher, instruction);
    return true;
}

void match_profile(Link *link) {
    if (find_heat(link))
        return;
    report_remark(link->diagnostics, "'%s' is not used, as it has no routine of this program",
                  link->options->profile_path);
    link->heat = NULL;
}

LineHeat heat_at(const Link *link, Location where) {
    if (!link->heat)
        return (LineHeat){0};
    where = written_location(&link->program.origins, where);
    const FileHeat *file =
        where.origin < link->heat->origin_count ? link->heat->of_origin[where.origin] : NULL;
    uint32_t line = location_line(where);
    return file && line < file->count ? file->at[line] : (LineHeat){0};
}
