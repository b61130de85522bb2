What cpp reports looks like any other message, and a source that fails writes nothing.
--- main.c
#include "outer.h"
#warning careful
int main(void) { return 0; }
--- outer.h
#ifdef BROKEN
#include "missing.h"
#endif
$ cc65x -c -MD -DBROKEN main.c; ls
$ cc65x -c main.c && cc65x -w -Werror -c main.c
$ cc65x -c -Werror --diagnostics-format=json main.c 2>&1 | jq -c '.[] | [.kind, .locations[0].caret.line]'
["error",2]
