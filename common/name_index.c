#include "common/name_index.h"

#include "common/names.h"

const uint32_t *index_files(Arena *arena, NameIndex *index, const Origins *origins) {
    uint32_t *files = ARENA_ARRAY(arena, uint32_t, origins->count + 1);
    NameTable paths;
    names_init(&paths, arena);
    for (OriginId id = 1; id < origins->count; id++) {
        const char *path = origins->at[id].path;
        files[id] = names_intern(&paths, path, strlen(path));
        if (files[id] == index->files.count)
            VECTOR_PUSH(arena, &index->files, index_text(arena, index, path, strlen(path)));
    }
    return files;
}
