printf and scanf bring in what the formats need, and all where a format cannot be seen.

--- p.c
#include <stdarg.h>
#include <stdio.h>
volatile int number = 12;
char changing[] = "%.1f\n";
static void say(const char *format, ...) {
    va_list list;
    va_start(list, format);
    vprintf(format, list);
    va_end(list);
}
int (*volatile pointer)(const char *, ...) = printf;
int main(void) { CODE; }
--- each.c
#include <stdio.h>
int main(void) { printf(ARGUMENTS); }
--- try
cc65x -w -t sim65 "-DCODE=$1" "${@:2}" -o p p.c && run65 p.elf || exit
size=$(stat -c %s p)
((size < 120)) && echo tiny || { ((size < 900)) && echo small || echo large; }
$ bash try 'return printf("plain\n") - 6'
plain
tiny
$ bash try 'printf("%d\n", number)' -O0
12
small
$ bash try 'const char *format = number ? "%x\n" : "%u\n"; say(format, number)'
c
small
$ bash try 'say(changing, 1.25)'
1.2
large
$ bash try 'pointer("%.1f\n", 1.75)'
1.8
large
$ for arguments in '"%-*d|",3,1' '"%.*s|",1,"ab"' '"%+hhd|",255' '"%#o|",8' '"%jX|",1LL<<35' \
>     '"%p|",(void*)16' '"%03lu|",7UL' '"%G|",1e-9' '"%lf|",.5' '"%a|",3.' '"%2c%%",65'; do
>     cc65x -t sim65 "-DARGUMENTS=$arguments" -o p each.c && run65 p.elf
> done; echo
1  |a|-1|010|800000000|0x10|007|1E-09|0.500000|0x1.8p+1| A%
$ bash try 'extern unsigned strlen(const char *); return strlen("ab\0c") - 2' && nm p.elf | grep -c strlen
tiny
0
[1]
