The caret is in the user's own line, past tabs, comments and macros. The compiler goes on after an
error, and says nothing that only follows from one.
--- caret.c
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define BROKEN (1 + missing)
int lives;
int f(void) {
	return   /* most */   MAX(lives,   lifes) + BROKEN;
}
--- recovery.c
struct point { int x, y; };
int first(int a) {
    int sum = a
    struct point p = {1, 2}, *q = &p;
    q.x = p.z;
    if (a) sum = (1 + ; else sum = 2;
    for (sum = 0; sum < ; sum++) { a++; }
    byte b = 3;
    b++;
    goto nowhere;
}
int second(int a { return a; }
int table[] = { 1, 2 3 };
int third(void) { return second(1) + sizeof table + unknown + unknown; }
--- meanings.c
int twice = 1;
int twice = 2;
long twice;
void f(int a) {
    const int c = 1;
    c = 2;
    int a;
    f(1, 2);
    switch (a) { case 1 ... 3: case 2: break; }
    continue;
    static int *p = &a;
    struct hidden h;
    char *near = (const __far char *)0x10000;
    goto in; ({ in: 1; });
    int z __attribute__((zeropage));
}
--- accent.c
char *text = "café";
$ cc65x -fsyntax-only caret.c
caret.c:5:37: error: 'lifes' is not declared
    5 |         return   /* most */   MAX(lives,   lifes) + BROKEN;
      |                                            ^
cc65x: note: did you mean 'lives'?
caret.c:5:46: error: 'missing' is not declared
    5 |         return   /* most */   MAX(lives,   lifes) + BROKEN;
      |                                                     ^
[1]
$ cc65x -fsyntax-only recovery.c 2>&1 | headlines
recovery.c:3: error: expected ';' before 'struct'
recovery.c:5: error: '.' needs a struct or a union, not 'struct point *'
recovery.c:5: error: 'struct point' has no member 'z'
recovery.c:6: error: expected an expression before ';'
recovery.c:7: error: expected an expression before ';'
recovery.c:8: error: 'byte' is not a type
recovery.c:10: error: there is no label 'nowhere'
recovery.c:12: error: expected ')' before '{'
recovery.c:13: error: expected '}' before '3'
recovery.c:14: error: 'unknown' is not declared
[1]
$ cc65x -fsyntax-only meanings.c 2>&1 | headlines
meanings.c:2: error: 'twice' is already defined
meanings.c:3: error: 'long twice' disagrees with an earlier declaration
meanings.c:6: error: cannot assign to 'c', which is const
meanings.c:7: error: 'a' is already declared in this scope
meanings.c:8: error: 'f' takes 1 argument, not 2
meanings.c:9: error: this switch has two cases for 2
meanings.c:10: error: 'continue' is not in a loop
meanings.c:11: error: the initialiser of a static variable must be a constant
meanings.c:12: error: 'h' has the type 'struct hidden', whose size is not known
meanings.c:13: error: the initialiser converts 'const __far char *' to 'char *', which loses the bank
meanings.c:15: error: the attribute 'zeropage' cannot be on a local variable that is not static
meanings.c:14: error: this jumps into a statement expression
[1]
$ cc65x -t sim65 -fsyntax-only accent.c
$ cc65x -t c64 -fsyntax-only accent.c 2>&1 | headlines
accent.c:1: error: the target's character set has no U+00E9; write the code of the character that you want, as in \x5c
[1]
