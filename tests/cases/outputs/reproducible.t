Two builds of the examples give identical files, though the folder, the dates of the sources, the time
zone, the umask and the contents of fresh memory all differ.
--- build.sh
mkdir -p "$1" && cp -r "$ROOT"/examples/*/ "$1" && cd "$1" || exit
find . -type f -exec touch -d "$2" {} +
find . -name "*.[ch]" -exec touch -d 2001-02-03T00:00Z {} + # cc65 -g writes their dates into its output
for example in */; do
    make -s -C "$example" clean && make -s -C "$example" >/dev/null || exit
done
cd digits
as65 -g -l debug.lst -o debug.o main.s
ld65x -t sim65 -o debug -vm -m debug.map -Ln debug.lbl --dbgfile debug.dbg debug.o {series,bignum,print}.o
for view in json listing calls dot html; do
    map65 --$view debug.elf >view.$view
done
$ TZ=UTC0 bash -e build.sh one 2001-02-03
$ umask 077; TZ=FAR-13 MALLOC_PERTURB_=165 bash -e build.sh 'a longer/path, é' 2011-12-13
$ diff -r one 'a longer/path, é' && cd one && ls */*.{nes,d64,a} plugins/*.o65 digits/debug.dbg
bricks/bricks.nes
digits/debug.dbg
levels/cellar.d64
plugins/disc.o65
plugins/libmath.a
plugins/triangle.o65
snake/banked.nes
snake/snake.nes
