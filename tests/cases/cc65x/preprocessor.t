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
outer.h:2:10: error: missing.h: No such file or directory
    2 | #include "missing.h"
      |          ^
main.c:1: note: included from here
main.c
outer.h
$ cc65x -c main.c && cc65x -w -Werror -c main.c
main.c:2:2: warning: #warning careful [-Wcpp]
    2 | #warning careful
      |  ^
$ cc65x -c -Werror --diagnostics-format=json main.c 2>&1 | jq -c '.[] | [.kind, .option, .locations[0].caret.line]'
["error","-Werror=cpp",2]
[1]
$ echo __CC65X__ __6502__ __CHAR_BIT__ A B | cc65x -w -E -P -U__CC65X__ -D __6502__=2 -Wp,-U__CHAR_BIT__,-DB=1 -DA=1,2 -U B -
__CC65X__ 2 __CHAR_BIT__ 1,2 B
