// Carries a command's index of names from the job to the server, through a file.
#include "lsp65/server.h"

#include <unistd.h>

static const char *path_of_index(const Server *server, const BuildCommand *command) {
    return arena_format(server->scratch, "%s/%td.index", server->folder,
                        command - server->commands.at);
}

#define FOR_INDEX_TABLES(DO, index)                                                                \
    DO(&(index)->names), DO(&(index)->uses), DO(&(index)->parameters), DO(&(index)->files),        \
        DO(&(index)->texts)

void store_index(Server *server, const BuildCommand *command, const NameIndex *index) {
    FILE *stream = fopen(path_of_index(server, command), "wbe");
    if (!stream)
        return;
    fwrite(index, sizeof *index, 1, stream);
#define STORE(table)                                                                               \
    ((table)->count ? fwrite((table)->at, sizeof *(table)->at, (table)->count, stream) : 0)
    (void)(FOR_INDEX_TABLES(STORE, index));
    fclose(stream);
}

static void *load_table(Arena *arena, FILE *stream, size_t size, uint32_t count, bool *is_whole) {
    void *table = arena_alloc(arena, size * count);
    *is_whole &= fread(table, size, count, stream) == count;
    return table;
}

static bool read_index(Arena *arena, const char *path, NameIndex *index) {
    FILE *stream = fopen(path, "rbe");
    bool is_whole = stream && fread(index, sizeof *index, 1, stream) == 1;
#define LOAD(table)                                                                                \
    ((table)->at = load_table(arena, stream, sizeof *(table)->at,                                  \
                              (table)->capacity = (table)->count, &is_whole))
    if (is_whole)
        FOR_INDEX_TABLES(LOAD, index);
    if (stream)
        fclose(stream);
    return is_whole;
}

static uint32_t number_of_file(Server *server, BuildCommand *command, FileId file) {
    for (uint32_t i = 0; i < command->reads.count; i++)
        if (command->reads.at[i] == file)
            return i;
    const char *path = path_of_file(server, file);
    VECTOR_PUSH(command->arena, &command->index.files,
                index_text(command->arena, &command->index, path, strlen(path)));
    VECTOR_PUSH(command->arena, &command->reads, file);
    return command->reads.count - 1;
}

static TextId copy_text(BuildCommand *to, const BuildCommand *from, TextId id) {
    const char *text = indexed_text(&from->index, id);
    return id ? index_text(to->arena, &to->index, text, strlen(text)) : 0;
}

// A .macro, an .if or the .end of .endproc that is still being written hides the rest of the
// source. The names that were there before are kept, on the lines to which they have moved.
static void keep_earlier_names(Server *server, BuildCommand *command, const BuildCommand *earlier) {
    NameTable known;
    names_init(&known, server->scratch);
    FOR_EACH (name, &command->index.names) {
        const char *text = indexed_text(&command->index, name->full_name);
        if (name->kind != NAME_OF_IMPORT)
            names_intern(&known, text, strlen(text));
    }
    FOR_EACH (old, &earlier->index.names) {
        const char *text = indexed_text(&earlier->index, old->full_name);
        FileId file = earlier->reads.at[old->place.file];
        uint32_t line = line_now(server, file, earlier->indexed_at, old->place.line);
        if (!file || !line || names_find(&known, text, strlen(text)))
            continue;
        IndexedName name = *old;
        name.name = copy_text(command, earlier, old->name);
        name.full_name = copy_text(command, earlier, old->full_name);
        name.link_name = copy_text(command, earlier, old->link_name);
        name.place = (IndexedPlace){number_of_file(server, command, file), line, old->place.column};
        name.first_parameter = command->index.parameters.count;
        for (uint32_t i = 0; i < old->parameter_count; i++)
            VECTOR_PUSH(
                command->arena, &command->index.parameters,
                (IndexedPlace){name.place.file, line,
                               earlier->index.parameters.at[old->first_parameter + i].column});
        VECTOR_PUSH(command->arena, &command->index.names, name);
    }
}

void load_index(Server *server, BuildCommand *command) {
    Arena *arena = arena_create_within(server->arena);
    NameIndex index;
    if (!read_index(arena, path_of_index(server, command), &index)) {
        arena_destroy(arena);
        return;
    }
    BuildCommand earlier = *command;
    command->arena = arena;
    command->index = index;
    command->indexed_at = server->generation;
    command->reads = (Indexes){0};
    FOR_EACH (path, &index.files) {
        FileId file = file_at_path(server, command->directory, indexed_text(&index, *path));
        VECTOR_PUSH(arena, &command->reads, file);
        if (file && !server->documents.at[file].changed_at.tv_sec)
            file_has_changed(server, file);
    }
    if (command->has_failed)
        keep_earlier_names(server, command, &earlier);
    arena_destroy(earlier.arena);
}
