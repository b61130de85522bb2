What lib65 refuses leaves the old archive whole, and nothing behind.
--- a.s
        .proc first exported
        .endproc
--- killer.c
#include <signal.h>
int rename(const char *from, const char *to) { return raise(SIGKILL); }
int renameat2(int a, const char *from, int b, const char *to, unsigned flags) { return rename(from, to); }
$ as65 -o a.o a.s && cp a.o a_rather_long_name.o && lib65 rcs lib.a a*.o && cp lib.a before
$ printf Uzna >cc65.o && head -c 200 a.o >cut.o && ld65x --entry first -o out a.o && : >empty.o
> for file in a.s cc65.o cut.o empty.o out.elf before missing.o .; do
>     lib65 rv lib.a a.o $file 2>&1 | grep -v note; cmp lib.a before
> done
lib65: error: 'a.s' is not an object file
lib65: error: 'cc65.o' is cut short or damaged
lib65: error: 'cut.o' is damaged: it is cut short
lib65: error: 'empty.o' is not an object file
lib65: error: 'out.elf' is a linked program, not an object
lib65: error: 'before' is an archive, which cannot be a member of another
lib65: error: cannot read 'missing.o': No such file or directory
lib65: error: cannot read '.': Is a directory
$ lib65 rcs new.a a.s 2>/dev/null; echo $?; test ! -e new.a
1
$ cp a.o $'two\nlines.o' && lib65 r lib.a two*.o 2>&1 | grep -c 'a name that a member cannot have'; cmp lib.a before
1
$ lib65 rcs a.o cut.o
lib65: error: 'a.o' is not an archive
lib65: note: the archive comes first, as in 'lib65 rcs lib.a x.o'
[1]
$ for key in d t x; do lib65 $key lib.a b.o; echo $?; done; lib65 d lib.a a.o b.o 2>/dev/null; cmp lib.a before
lib65: error: 'lib.a' has no member 'b.o'
1
lib65: error: 'lib.a' has no member 'b.o'
1
lib65: error: 'lib.a' has no member 'b.o'
1
$ lib65 s none.a
lib65: error: cannot read 'none.a': No such file or directory
[1]
$ # A stranger that ar let in can be listed and deleted.
> cp lib.a mixed.a && ar r mixed.a a.s && lib65 t mixed.a a.s; lib65 s mixed.a 2>&1 | sed -n 1p
> lib65 d mixed.a a.s && cmp mixed.a before
a.s
lib65: error: 'mixed.a(a.s)' is not an object file
$ # Cut short anywhere after the magic, which alone is an empty archive.
> for size in $(seq 0 7) $(seq 9 300) $(seq 301 41 $(($(wc -c <before) - 1))) $(($(wc -c <before) - $(wc -c <a.o) - 60)); do
>     head -c $size before >short.a; lib65 r short.a a.o 2>/dev/null; echo $?
> done | sort -u
1
$ # Damage to any byte of the headers and tables ends in success or an error.
> for offset in $(seq 0 240); do
>     cp before hurt.a; printf '%s' "$(cut -c $((offset % 4 + 1)) <<<'9-/x')" | dd of=hurt.a bs=1 seek=$offset conv=notrunc status=none
>     lib65 s hurt.a 2>/dev/null; echo $?
> done | sort -u
0
1
$ # Extraction stays in this folder, whatever the names say and whatever links lie here.
> sed 's|a_rather_long_name.o/|..\\a_rather_long_nam/|; s|\.\.\\|../|' before >up.a && mkdir in && cd in && ln -s ../target a.o
> lib65 x ../up.a 2>&1 | cut -d : -f 1,2,4; ls; ls .. | grep -c '^target\|nam$'
lib65: error: a link, a folder or a device has its name
lib65: error: its name is not that of a file in this folder
a.o
0
[1]
$ # A full disk.
> cp a.o b.o; (ulimit -f 1; lib65 r lib.a b.o); cmp lib.a before; ls -A | grep -c draft; lib65 t lib.a >/dev/full
lib65: error: cannot write 'lib.a': File too large
0
lib65: error: cannot write to standard output: No space left on device
[1]
$ # A kill at the last moment.
> cc -shared -fPIC -o killer.so killer.c
> { ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=./killer.so lib65 r lib.a b.o; } 2>/dev/null; echo $?
> cmp lib.a before && lib65 r lib.a b.o && lib65 t lib.a b.o
137
b.o
$ for line in '' r 'c lib.a' 'rd lib.a' 'z lib.a' '-z lib.a' 'ta a.o lib.a' 'dN 0 lib.a' --frob 's lib.a a.o' 'r -o x lib.a' --interface '--interface -o'; do
>     lib65 $line 2>log; echo "$? $(head -n 1 log)"
> done
2 lib65: error: give one of the keys r, q, m, d, t, p, x and s, --interface or --header
2 lib65: error: no archive is named
2 lib65: error: give one of the keys r, q, m, d, t, p, x and s, --interface or --header
2 lib65: error: give only one of r, q, m, d, t, p, x, --interface and --header
2 lib65: error: unknown key 'z'
2 lib65: error: unknown option '-z'
2 lib65: error: a, b and i go only with r and m
2 lib65: error: N needs a count from 1 before the archive, not '0'
2 lib65: error: unknown option '--frob'
2 lib65: error: s alone takes only the archive; r adds objects
2 lib65: error: -o goes only with --interface and --header
2 lib65: error: no object to read
2 lib65: error: option '-o' needs an argument
$ lib65 --help | sed -n 1p; lib65 --version | cut -d ' ' -f 1,2
Usage: lib65 [-]KEYS [MEMBER] [COUNT] ARCHIVE [OBJECT...]
lib65 (chain65)
