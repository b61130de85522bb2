Under the name ar65, lib65 takes that archiver's command line and keeps its order of members.
--- session
$1 a my.lib a.o b.o c.o b.o && $1 l my.lib
$1 r my.lib d.o sub/a.o && $1 v t my.lib
$1 d my.lib b.o absent.o 2>/dev/null && $1 t my.lib c.o
$1 rcs my.lib @list && $1 t my.lib
mkdir out && $1 x my.lib out/a.o && cmp out/a.o sub/a.o && rm -r out
$1 x my.lib absent.o 2>/dev/null || echo refused
--- list
  b.o

with space.o
$ mkdir sub && for name in a b c d 'with space'; do ca65 -o "$name.o" <(echo nop); done
> ca65 -o sub/a.o <(echo '.res 300, 1')
> sh session ar65 >theirs 2>/dev/null; rm my.lib; sh session "$BUILD/compat/ar65" >ours
> diff theirs ours && wc -l <ours
16
$ PATH=$BUILD/compat:$PATH; ar65 V |& cut -d ' ' -f 1,2; ar65 d my.lib absent.o
ar65 V2.19
ar65: warning: 'my.lib' has no member 'absent.o'
$ PATH=$BUILD/compat:$PATH
> for words in '' q t 'a my.lib' 'x my.lib' 't absent.lib' 'a my.lib @absent' 'a my.lib list'; do
>     ar65 $words 2>&1 | grep -v note; echo "${PIPESTATUS[0]}"
> done
ar65: error: give one of the operations a, r, d, l, t, x and V
2
ar65: error: give one of the operations a, r, d, l, t, x and V
2
ar65: error: no library is named
2
ar65: error: no object is named
2
ar65: error: no object is named
2
ar65: error: cannot read 'absent.lib': No such file or directory
1
ar65: error: cannot read 'absent': No such file or directory
1
ar65: error: 'list' is not an object file
1
$ for library in none c64; do
>     cp /usr/share/cc65/lib/$library.lib . && lib65 t $library.lib | cmp - <(ar65 t $library.lib) &&
>     ar65 x $library.lib crt0.o && mv crt0.o theirs.o && lib65 x $library.lib crt0.o && cmp crt0.o theirs.o
> done
$ for library in /usr/share/cc65/lib/*.lib; do cp "$library" whole.lib && lib65 s whole.lib || exit; done
