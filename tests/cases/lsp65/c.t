A project with C. cpp gets only -I, -D and -U, and nothing else in the commands is run.
--- inc/limit.h
#define LIMIT 9
--- main.c
#include "limit.h"
#include "near.h"
int main(void) { return twice(LIMIT + MORE); }
unsigned char helper(unsigned char n) { return n + n; }
--- near.h
unsigned char twice(unsigned char n);
--- twice.s
        .import helper
twice   .proc 8:a:n returns:a exported
        jmp helper
        .endproc
--- trap.h
#error included
$ CHAIN65_COMPILE_COMMANDS=compile_commands.json cc65x -t sim65 -Iinc -DMORE=1 -o p main.c twice.s && rm p p.elf &&
>     jq --arg here "$PWD" '(.[] | select(.file == "main.c").arguments) += ["-include", "trap.h", "-Wp,-include,trap.h", "-D", "@trap.h"] |
>         . + [{directory: $here, file: "twice.s", command: "touch ran"}]' compile_commands.json >new && mv new compile_commands.json
$ in_editor 'open twice.s' messages 'definition jmp h|elper' 'rename tw|ice => double' 'open main.c' 'definition tw|ice(' \
>     'open near.h' 'type unsigned char n => long n' messages 'open inc/limit.h' 'type 9 => oops' messages; ls | xargs
no messages
main.c:4:helper
refused: near.h:1: C has this name too
twice.s:2:twice
main.c:3:twice ld65x error this call does not suit 'twice': argument 1 has 4 bytes, but the specs have 1 for it
main.c:3:LIMIT cc65x error 'oops' is not declared
compile_commands.json inc main.c near.h trap.h twice.s
