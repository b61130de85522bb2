// Which header of the library a program has forgotten to include.
#include "cc65x/parse/parser.h"

#include "common/embed.h"

#include <string.h>

EMBED(header_names, HEADER_NAMES); // a line for each name: a blank, the name, a blank, its header

bool suggest_header(Parser *p, const char *name) {
    const char *word = arena_format(p->arena, " %s ", name), *found = strstr(header_names, word);
    if (found) {
        const char *header = found + strlen(word);
        NOTE(p, NOWHERE, "it needs #include <%.*s>", (int)strcspn(header, "\n"), header);
    }
    return found;
}
