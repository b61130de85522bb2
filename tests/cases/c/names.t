The debug file has C's names and lines, and an undefined name is reported where it is used.
--- main.c
volatile int score;
__attribute__((noinline)) static void add(void) {
    static volatile char calls;
    score += calls++;
}
int main(void) {
    add();
}
--- lacking.c
void missing(void);
int main(void) {
    for (int i = 0; i < 2; i++)
        missing();
    missing();
}
$ cc65x -t sim65 -o out main.c -Wl,--dbgfile,debug && sed -nE 's/^csym.*name="(.*)".*sc=([a-z]*),sym=.*/\1 \2/p' debug | grep -v ^__ | sort
add static
calls static
main ext
score ext
$ file=$(sed -n 's/^file.id=\([0-9]*\),name="main.c".*/\1/p' debug) && grep -c "^line.*file=$file,line=4,type=1,span=" debug
1
$ complaints cc65x -t sim65 lacking.c
lacking.c:4: error
[1]
