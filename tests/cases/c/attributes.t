always_inline and noinline overrule the costs, and handlers of one group share their temporaries.
--- inline.c
volatile unsigned port;
static inline __attribute__((WISH)) void large(unsigned n) {
    for (u8 i = 0; i < 3; i++)
        port = n, port = n + i, port = n ^ 0x1234, port = port + n, port = port - 99;
}
static __attribute__((noinline)) u8 tiny(void) { return port; }
int main(void) {
    large(port), large(port), large(port);
    return tiny();
}
--- groups.c
volatile u8 port;
#define HANDLER(name, group)                                                                       \
    __attribute__((interrupt(group), used)) void name(void) {                                      \
        volatile u8 buffer[40];                                                                    \
        buffer[port & 31] = 1;                                                                     \
    }
HANDLER(top, "raster")
HANDLER(bottom, GROUP)
int main(void) {}
$ for wish in unused always_inline; do
>     cc65x -Os -DWISH=$wish -t sim65 -o p inline.c && map65 --calls p.elf | grep -ow -e large -e tiny | xargs
> done
large tiny
tiny
$ for group in raster timer; do
>     cc65x -DGROUP="\"$group\"" -t sim65 -o p groups.c &&
>         map65 --labels vice p.elf | awk '/buffer/ { print $2 }' | sort -u | wc -l
> done
1
2
$ cc65x -c -DWISH=unused -MD -MF 'my rule' inline.c && cat 'my rule'
inline.o: inline.c
