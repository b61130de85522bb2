What the compiler lacks is refused by name, once.
--- main.c
void a(int n) { int array[n]; array[0] = 1; }
_Atomic int b;
_Thread_local int c;
double _Complex d;
void e(void) { void inner(void) {} }
void f(void *p) { goto *p; }
void g(void) { here: (void)&&here; }
void h(int x) { asm("" : "=r"(x)); }
typedef int vector __attribute__((vector_size(8)));
int i(vector v) { return v[0]; }
void *j(void) { return __builtin_alloca(1); }
void k(void) { register int x asm("a"); }
--- pragma.c
#pragma signed-chars(on)
$ cc65x -fsyntax-only main.c 2>&1 | headlines
main.c:1: error: variable-length arrays are not supported
main.c:2: error: atomics are not supported
main.c:3: error: threads and their variables are not supported
main.c:4: error: complex numbers are not supported
main.c:5: error: nested functions are not supported
main.c:6: error: computed gotos are not supported
main.c:7: error: addresses of labels are not supported
main.c:8: error: operands of 'asm' are not supported
main.c:9: error: the attribute 'vector_size' is not supported
main.c:11: error: '__builtin_alloca' is not supported
main.c:12: error: variables in named registers are not supported
[1]
$ cc65x -fsyntax-only pragma.c 2>&1 | headlines
pragma.c:1: error: '#pragma signed-chars' is not supported
[1]
