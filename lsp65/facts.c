// Reads what a link has found out, when a request first needs it. While the text does not assemble,
// the last good link still answers for the lines that have not changed.
#include "common/elf/linked_file.h"
#include "lsp65/server.h"

#include <inttypes.h>

static void load_facts(Server *server, BuildCommand *link) {
    Arena *arena = arena_create_within(server->arena);
    LinkFacts *facts = ARENA_NEW(arena, LinkFacts);
    *facts = (LinkFacts){.arena = arena, .generation = link->linked_at};
    const char *path =
        arena_format(arena, "%s%s.elf", server->overlay, path_of_file(server, link->output));
    Contents contents;
    elf_version(EV_CURRENT);
    facts->elf =
        read_file(arena, path, &contents) ? elf_memory(contents.data, contents.size) : NULL;
    link->has_new_facts = false;
    if (!facts->elf ||
        !linked_file_read(&facts->file, facts->elf, path, quiet_diagnostics(arena))) {
        drop_link_facts(facts);
        return;
    }
    NameIndex paths = empty_name_index(server->scratch);
    const uint32_t *numbers = index_files(server->scratch, &paths, &facts->file.origins);
    FileId *files = ARENA_ARRAY(server->scratch, FileId, paths.files.count + 1);
    for (uint32_t i = 0; i < paths.files.count; i++)
        files[i] = file_at_path(server, link->directory, indexed_text(&paths, paths.files.at[i]));
    facts->files = ARENA_ARRAY(arena, FileId, facts->file.origins.count + 1);
    for (OriginId id = 1; id < facts->file.origins.count; id++)
        facts->files[id] = files[numbers[id]];
    facts->disassembler = disassembler_start(arena, &facts->file);
    drop_link_facts(link->facts);
    link->facts = facts;
}

void drop_link_facts(LinkFacts *facts) {
    if (facts) {
        elf_end(facts->elf);
        arena_destroy(facts->arena);
    }
}

static bool has_facts_of(Server *server, BuildCommand *link, FileId file) {
    bool has_file = false;
    FOR_EACH (input, &link->inputs)
        has_file |= command_reads(&server->commands.at[*input], file);
    if (has_file && link->has_new_facts)
        load_facts(server, link);
    return has_file && link->facts;
}

BuildCommand *link_with_facts(Server *server, FileId file) {
    FOR_EACH (link, &server->commands)
        if (has_facts_of(server, link, file)) {
            link->facts->disassembler.arena = server->scratch;
            return link;
        }
    return NULL;
}

static bool is_project_file(const Server *server, FileId file) {
    FOR_EACH (command, &server->commands)
        if (file && command->tool != RUNS_LD65X && command_reads(command, file))
            return true;
    return false;
}

// The linker's own thunks stand for calls that the project makes.
static bool is_thunk(const LinkedFile *file, UnitId unit) {
    FOR_EACH (call, &file->far_calls)
        if (call->thunk == unit)
            return true;
    return false;
}

static bool has_outside_referrer(const Server *server, const LinkFacts *facts, ItemNumber label) {
    const LinkedFile *file = &facts->file;
    FOR_EACH (demand, &file->demands)
        if (demand->item == label &&
            (demand->kind == DEMAND_LAYOUT || demand->kind == DEMAND_OPTION ||
             demand->kind == DEMAND_EXPORT))
            return true;
    for (UnitId id = 1; id < file->units.count; id++) {
        const PlacedUnit *unit = &file->units.at[id];
        for (uint32_t i = 0; i < unit->items.count; i++) {
            if (file->referents.at[unit->first_item + i] != label || is_thunk(file, id))
                continue;
            Location where = written_location(&file->origins, unit->items.at[i].where);
            if (where.origin && !is_project_file(server, facts->files[where.origin]))
                return true;
        }
    }
    return false;
}

bool is_named_from_outside(Server *server, Meaning label) {
    const char *name = indexed_text(&label.unit->index, label.name->full_name);
    FileId file = label.unit->reads.at[label.name->place.file];
    FOR_EACH (link, &server->commands) {
        if (!has_facts_of(server, link, file))
            continue;
        const LinkFacts *facts = link->facts;
        FOR_EACH (symbol, &facts->file.symbols)
            if (symbol->kind == SYMBOL_LABEL && facts->files[symbol->where.origin] == file &&
                strcmp(symbol->name, name) == 0 &&
                has_outside_referrer(
                    server, facts,
                    item_number(&facts->file, (ItemRef){symbol->unit, symbol->item})))
                return true;
    }
    return false;
}

const Contracts *contracts_of(LinkFacts *facts) {
    if (!facts->contracts && facts->file.flow.nodes.count)
        facts->contracts = find_contracts(facts->arena, &facts->file, ASSUMING_BEST);
    return facts->contracts;
}

LineCodes code_of_lines(Server *server, const LinkFacts *facts, FileId file, uint32_t first,
                        uint32_t last) {
    const LinkedFile *linked = &facts->file;
    LineCodes codes = {0};
    uint32_t count = count_document_lines(server, file);
    bool *is_seen = ARENA_ARRAY(server->scratch, bool, count + 1);
    for (UnitId id = 1; id < linked->units.count; id++) {
        const PlacedUnit *unit = &linked->units.at[id];
        bool is_open = false;
        for (uint32_t i = 0; i < unit->items.count; i++) {
            if (!unit->items.at[i].size)
                continue;
            Location where = c_line_of(linked, unit->first_item + i);
            where =
                written_location(&linked->origins, where.origin ? where : unit->items.at[i].where);
            uint32_t line = facts->files[where.origin] == file
                                ? line_now(server, file, facts->generation, location_line(where))
                                : 0;
            is_open = is_open && VECTOR_LAST(&codes).line == line;
            if (is_open) {
                VECTOR_LAST(&codes).end = i + 1;
            } else if (line && line >= first && line <= last && line <= count && !is_seen[line]) {
                VECTOR_PUSH(server->scratch, &codes, (LineCode){line, {id, i}, i + 1});
                is_open = is_seen[line] = true;
            }
        }
    }
    return codes;
}

const char *spell_cycle_range(Arena *arena, Cycles cycles) {
    return cycles.least == cycles.most
               ? arena_format(arena, "%" PRIu64, cycles.least)
               : arena_format(arena, "%" PRIu64 "-%" PRIu64, cycles.least, cycles.most);
}
