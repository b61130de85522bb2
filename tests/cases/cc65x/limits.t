What is past a limit is refused at once, and long chains that do not nest are no trouble.
--- try.sh
# try BEFORE OPEN MIDDLE CLOSE AFTER [COUNT]: compiles a file with OPEN and CLOSE repeated.
try() {
    awk -v before="$1" -v left="$2" -v middle="$3" -v right="$4" -v after="$5" -v n="${6:-5000}" 'BEGIN {
        printf "%s", before
        for (i = 0; i < n; i++) printf "%s", left
        printf "%s", middle
        for (i = 0; i < n; i++) printf "%s", right
        print after
    }' >main.c
    cc65x -fsyntax-only main.c 2>&1 | headlines
}
$ . ./try.sh; try 'int x = ' '(' 1 ')' ';'
main.c:1: error: this is nested too deeply; the limit is 500
[1]
$ . ./try.sh; try 'int x = ' '(int)' 1 '' ';'
main.c:1: error: this is nested too deeply; the limit is 500
[1]
$ . ./try.sh; try 'void f(int x) {' 'x = ' 1 '' ';}'
main.c:1: error: this is nested too deeply; the limit is 500
[1]
$ . ./try.sh; try 'void f(void)' '{' '' '}' ''
main.c:1: error: this is nested too deeply; the limit is 500
[1]
$ . ./try.sh; try 'int ' '*' p '' ';'
main.c:1: error: this is nested too deeply; the limit is 500
[1]
$ . ./try.sh; try '' 'struct {' 'int x;' '} s;' ''
main.c:1: error: this is nested too deeply; the limit is 500
[1]
$ . ./try.sh; try 'int x = ' '{' 1 '}' ';'
main.c:1: error: this is nested too deeply; the limit is 500
[1]
$ . ./try.sh; try 'int x' '[1]' '' '' ';'
main.c:1: error: this type has too many parts; the limit is 2000
[1]
$ . ./try.sh; try 'int f(int x) { return ' 'x + ' 1 '' ';}'
main.c:1: error: this expression has too long a chain of operators; the limit is 2000
[1]
$ . ./try.sh; try 'void g(); void f(void) { g(' '1, ' 1 '' ');}'
main.c:1: error: this call has too many arguments; the limit is 127
[1]
$ . ./try.sh; try 'char s[] = ' '"fourteen bytes"' '' '' ';'
main.c:1: error: this string has too many bytes; the limit is 65535
[1]
$ . ./try.sh; try 'long a[16384];' '' '' '' ''
main.c:1: error: this array has too many bytes; the limit is 65535
[1]
$ . ./try.sh; try 'long x = ' '1L + ' 1 '' ';'
$ . ./try.sh; try 'void f(int x) {' 'if (x) x++; else ' ';' '' '}'
$ . ./try.sh; try 'int x = ' '(' 1 ')' ';' 490
