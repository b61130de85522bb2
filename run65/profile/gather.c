// While it runs, the profiler counts by item and keeps a chain of calls for each calling
// instruction. This turns that into a Profile, which speaks of names and lines.
#include "common/names.h"
#include "common/sort.h"
#include "common/text.h"
#include "run65/profile/profiler.h"

typedef struct {
    Profiler *profiler;
    Profile *profile;
    NameTable paths;
    uint32_t *routines;     // by the site that one begins with
    const Location *starts; // by routine of the linked file
} Gatherer;

static Location location_of_site(const Debuggee *program, uint32_t site) {
    const Item *item = site < program->item_count ? item_numbered(program, site) : NULL;
    return item ? written_location(&program->file->origins, item->where) : NOWHERE;
}

static ProfileLine line_in(Gatherer *gatherer, const LinkedFile *linked, Location where) {
    const char *path = where.origin ? linked->origins.at[where.origin].path : "";
    path = *path ? printable(gatherer->paths.arena, path) : UNKNOWN_FILE;
    uint32_t file = names_intern(&gatherer->paths, path, strlen(path)) - 1;
    if (file == gatherer->profile->files.count)
        VECTOR_PUSH(gatherer->paths.arena, &gatherer->profile->files, path);
    return (ProfileLine){file, location_line(where)};
}

static ProfileLine line_at(Gatherer *gatherer, Location where) {
    return line_in(gatherer, gatherer->profiler->program->file, where);
}

static ProfileLine line_of_site(Gatherer *gatherer, uint32_t site) {
    const Debuggee *program = gatherer->profiler->program;
    if (site < program->item_count || site >= gatherer->profiler->system_site)
        return line_at(gatherer, location_of_site(program, site));
    const LoadedLine *line = loaded_line(program, site - program->item_count);
    return line_in(gatherer, line->file,
                   line->file ? written_location(&line->file->origins, line->where) : NOWHERE);
}

static ProfileRoutine describe_routine(Gatherer *gatherer, uint32_t site) {
    const Profiler *profiler = gatherer->profiler;
    const Debuggee *program = profiler->program;
    if (site >= program->item_count && site < profiler->system_site)
        return (ProfileRoutine){
            printable(profiler->arena, loaded_line(program, site - program->item_count)->name),
            line_of_site(gatherer, site)};
    if (site >= program->item_count)
        return (ProfileRoutine){site == profiler->system_site ? "(system)" : "(unknown)",
                                line_at(gatherer, NOWHERE)};
    const PlacedUnit *unit = &program->file->units.at[program->unit_of_item[site]];
    const Symbol *label = program->label_of_item[site];
    uint32_t routine = program->routine_of_item[site];
    const char *name = unit->name;
    Location start = location_of_site(program, site);
    if (routine != NO_ROUTINE_INDEX && !unit->is_opaque) {
        name = program->file->routines.at[routine].name;
        start = gatherer->starts[routine];
    } else if (label) {
        name = label->name;
        start = start_of_label(&program->file->origins, label, &unit->items);
    }
    return (ProfileRoutine){*name ? printable(profiler->arena, name) : "(unnamed)",
                            line_at(gatherer, start)};
}

// A routine's sites are neighbours, so both lists come in the order of the program.
static void gather_instructions(Gatherer *gatherer) {
    Profiler *profiler = gatherer->profiler;
    const Debuggee *program = profiler->program;
    Profile *profile = gatherer->profile;
    bool *has_run = ARENA_ARRAY(profiler->arena, bool, profiler->stray_site + 1);
    FOR_EACH (node, &profiler->tree.nodes)
        has_run[node->from.routine] = true;
    for (uint32_t i = 0; i <= profiler->stray_site; i++) {
        if (!has_run[i])
            continue;
        gatherer->routines[i] = profile->routines.count;
        ProfileRoutine routine = describe_routine(gatherer, i);
        VECTOR_PUSH(profiler->arena, &profile->routines, routine);
    }
    for (uint32_t i = 0; i <= profiler->stray_site; i++) {
        const Site *site = &profiler->sites[i];
        if (!site->cost.cycles)
            continue;
        ProfileInstruction instruction = {gatherer->routines[site->routine],
                                          line_of_site(gatherer, i), site->cost, site->taken, 0};
        if (site->taken && i < program->file->referents.count) {
            Location there = location_of_site(program, program->file->referents.at[i]);
            instruction.target_line = there.origin == location_of_site(program, i).origin
                                          ? location_line(there)
                                          : instruction.place.line;
        }
        VECTOR_PUSH(profiler->arena, &profile->instructions, instruction);
    }
}

static uint64_t edge_key(const void *edges, uint32_t index) {
    Transfer transfer = ((const PathEdge *)edges)[index].transfer;
    return (uint64_t)transfer.site << 32 | transfer.routine;
}

// The edges of one site and callee make one call.
static void gather_calls(Gatherer *gatherer) {
    Arena *arena = gatherer->profiler->arena;
    const PathTree *tree = &gatherer->profiler->tree;
    ProfileCost *inclusive = ARENA_ARRAY(arena, ProfileCost, tree->nodes.count);
    for (uint32_t i = tree->nodes.count; i-- > 0;) {
        add_cost(&inclusive[i], tree->nodes.at[i].cost);
        if (tree->nodes.at[i].from.caller != NO_CALLER)
            add_cost(&inclusive[tree->nodes.at[i].from.caller], inclusive[i]);
    }
    Indexes order = {0};
    for (uint32_t i = 0; i < tree->edges.count; i++)
        if (tree->edges.at[i].count && tree->edges.at[i].transfer.caller != NO_CALLER)
            VECTOR_PUSH(arena, &order, i);
    sort_by_key(arena, &order, edge_key, tree->edges.at);
    FOR_EACH (index, &order) {
        const PathEdge *edge = &tree->edges.at[*index];
        if (index == order.at ||
            edge_key(tree->edges.at, index[-1]) != edge_key(tree->edges.at, *index)) {
            ProfileCall call = {
                .from = gatherer->routines[tree->nodes.at[edge->transfer.caller].from.routine],
                .to = gatherer->routines[edge->transfer.routine],
                .place = line_of_site(gatherer, edge->transfer.site)};
            VECTOR_PUSH(arena, &gatherer->profile->calls, call);
        }
        ProfileCall *call = &VECTOR_LAST(&gatherer->profile->calls);
        call->count += edge->count;
        if (edge->node > edge->transfer.caller)
            add_cost(&call->cost, inclusive[edge->node]);
    }
}

// Chains that differ only in their calling instructions are one path.
static void gather_paths(Gatherer *gatherer) {
    Arena *arena = gatherer->profiler->arena;
    const PathTree *tree = &gatherer->profiler->tree;
    Profile *profile = gatherer->profile;
    uint32_t *paths = ARENA_ARRAY(arena, uint32_t, tree->nodes.count);
    NameTable known;
    names_init(&known, arena);
    for (uint32_t i = 0; i < tree->nodes.count; i++) {
        const PathNode *node = &tree->nodes.at[i];
        CallPath path = {.caller =
                             node->from.caller == NO_CALLER ? NO_CALLER : paths[node->from.caller],
                         .routine = gatherer->routines[node->from.routine]};
        const char *key = arena_format(arena, "%x %x", path.caller, path.routine);
        paths[i] = names_intern(&known, key, strlen(key)) - 1;
        if (paths[i] == profile->paths.count)
            VECTOR_PUSH(arena, &profile->paths, path);
        profile->paths.at[paths[i]].busy += busy_cycles(node->cost);
        profile->paths.at[paths[i]].idle += node->cost.idle;
    }
}

void gather_profile(Profiler *profiler) {
    Gatherer gatherer = {profiler, &profiler->profile,
                         .routines =
                             ARENA_ARRAY(profiler->arena, uint32_t, profiler->stray_site + 1),
                         .starts = starts_of_routines(profiler->arena, profiler->program->file)};
    names_init(&gatherer.paths, profiler->arena);
    profiler->profile.total = profiler->total;
    gather_instructions(&gatherer);
    gather_calls(&gatherer);
    gather_paths(&gatherer);
    FOR_EACH (share, &profiler->profile.shares)
        share->routine = gatherer.routines[share->routine];
}
