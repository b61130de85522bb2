# awk -v seed=N -f generate.awk: prints a C program that keeps structs in arrays and lists, and whose
# exit status is a hash of all that it does with them. Csmith's pointers never move. These walk,
# subtract, point at members and at one another, which is what splitting arrays into columns must
# survive. The program does the same where int has 32 bits.

function random(n) {
    state = state * 16807 % 2147483647
    return int(state / 7) % n
}

function pick(list,    words) { return words[1 + random(split(list, words, " "))] }

# These choose a type t, and one of its arrays a, of n elements.
function choose_type() { t = 1 + random(types); choose_array() }
function choose_array(    k) { k = 1 + random(arrays[t]); a = "a" t k; n = length_of[t, k] }
function member() { m = 1 + random(members[t]); return "m" m (is_array[t, m] ? "[" any(2) "]" : "") }
function any(limit) { return random(4) ? "dice() % " limit "u" : random(limit) }
function element() { choose_array(); return random(2) ? "&" a "[" any(n) "]" : a " + " any(n) }
function pointer() { return has_single[t] && !random(4) ? "&single" t : element() }

# Something done to *p, with no two calls in one expression.
function work(    how) {
    how = random(7)
    if (how < 2)
        return "mix(p->" member() ");"
    if (how == 2)
        return "v = dice(); p->" member() " " pick("= += -= ^= |=") " v;"
    if (how == 3)
        return "v = (uint16_t)" pick("++ --") "p->" member() "; mix(v);"
    if (how == 4)
        return "visit" t "(p);"
    if (how == 5)
        return "v = p->" member() " " pick("< > == >>") " 3; if (v & 1) mix(p->" member() ");"
    return "hooks" t "[dice() & 1](p);"
}

# An array of the step's own, which no other function sees.
function local_array(n,    how) {
    how = random(3)
    printf "    { T%d own[%d]%s, *p; int i; ", t, n, how ? " = {{" (how - 1) * 7 "}}" : ""
    if (!how)
        printf "memset(own, %d, sizeof own); ", has_next[t] ? 0 : random(2) * 77
    printf "for (i = 0; i < 9; i++) { p = own + %s; p->m1%s += dice(); } ", any(n), is_array[t, 1] ? "[1]" : ""
    printf "i = %s; p = &own[%s]; *p = own[i]; ", any(n), any(n)
    printf "for (p = own + %d; p > own;) { --p; mix(p->%s); } }\n", n, member()
}

function step(    how, list) {
    choose_type()
    if (!random(5))
        local_array(pick("2 3 9 60 127 130"))
    how = pick(kinds)
    list = "list" t
    printf "    { T%d *p, *q, **link, kept; uint16_t v; int i; ", t
    if (how == "one")
        printf "p = %s; %s %s", pointer(), work(), work()
    else if (how == "index")
        printf "for (i = %s; i < %d; i += %d) { p = &%s[i]; %s }", any(n), n, 1 + random(3), a, work()
    else if (how == "up")
        printf "for (p = %s, q = %s + %s; p %s q; p++) { %s }", a, a, any(n + 1), pick("< !="), work()
    else if (how == "down")
        printf "for (p = %s + %d; p > %s;) { --p; %s }", a, n, a, work()
    else if (how == "cursor")
        printf "for (cursor%d = %s; cursor%d != %s + %d;) { p = cursor%d++; %s }", t, a, t, a, n, t, work()
    else if (how == "distance")
        printf "p = %s + %s; q = &%s[%s]; mix(p - q); mix(p <= q); mix(p - (p - q) == q);", a, any(n), a, any(n)
    else if (how == "back")
        printf "q = %s + %d; i = 1 + %s; p = q - i; %s p = &q[-i]; %s", a, n, any(n), work(), work()
    else if (how == "field" && !is_array[t, m = 1 + random(members[t])])
        printf "bump_%s(&(p = %s)->m%d);", type_of[t, m], pointer(), m
    else if (how == "swap" && !has_next[t])
        printf "p = %s; q = %s; kept = *p; *p = *q; *q = kept;", pointer(), pointer()
    else if (how == "clear" && !has_next[t])
        printf "memset(%s, %d, %s * sizeof *p);", a, random(2) * 77, random(3) ? 1 + random(n) : any(n)
    else if (how == "bytes" && !has_next[t])
        printf "p = %s; for (i = 0; i < (int)sizeof *p; i++) mix(((uint8_t *)p)[i]);", pointer()
    else if (how == "table")
        printf "p = table%d[dice() %% 3u]; if (p) { %s } q = %s; table%d[dice() %% 3u] = q;", t, work(), random(4) ? pointer() : 0, t
    else if (!has_next[t])
        printf "p = %s; q = %s; mix(p == q); p = dice() & 1 ? p : q; %s", pointer(), pointer(), work()
    else if (how == "unlink")
        printf "q = %s; for (link = &%s; *link && *link != q;) link = &(*link)->next; if (*link) *link = q->next;", pointer(), list
    else if (how == "walk")
        printf "for (p = %s; p; p = p->next) { %s } mix(depth%d(%s));", list, work(), t, list
    else
        printf "q = %s; for (p = %s; p && p != q;) p = p->next; if (!p) { q->next = %s; %s = q; }", pointer(), list, list, list
    print " }"
}

function declare(    k, i, values) {
    members[t] = 1 + random(4)
    has_next[t] = random(2)
    printf "typedef struct T%d {", t
    for (m = 1; m <= members[t]; m++) {
        is_array[t, m] = !random(12)
        printf " %s m%d%s;", type_of[t, m] = pick(TYPES), m, is_array[t, m] ? "[2]" : ""
        if (has_next[t] && m == 1)
            printf " struct T%d *next;", t
    }
    printf " } T%d;\n", t
    arrays[t] = 1 + !random(3)
    for (k = 1; k <= arrays[t]; k++) {
        length_of[t, k] = pick("1 2 3 5 8 13 20 40 100 127 128 253 254 255 256 257")
        values = ""
        for (i = random(3) ? 0 : length_of[t, k]; i > 0; i--)
            values = values "{" random(100) "},"
        printf "static T%d a%d%d[%d]%s;\n", t, t, k, length_of[t, k], values ? " = {" values "}" : ""
    }
    has_single[t] = !random(3)
    printf "static T%d single%d, *list%d, *cursor%d;\n", t, t, t, t
    choose_array()
    printf "static T%d *table%d[3] = {&%s[%d], 0, %s};\n", t, t, a, random(n), a
    for (k = 0; k < 2; k++)
        printf "static void hook%d%d(T%d *p) { mix(p->%s++); }\n", t, k, t, member()
    printf "static void (*const hooks%d[])(T%d *) = {hook%d0, hook%d1};\n", t, t, t, t
    printf "%sstatic void visit%d(T%d *p) { mix(p->%s); ", random(2) ? NOINLINE : "", t, t, member()
    printf "p->%s = sum; }\n", member()
    if (has_next[t])
        printf "static int depth%d(T%d *p) { return p ? depth%d(p->next) * 2 %% 1000 + 1 : 0; }\n", t, t, t
}

BEGIN {
    state = seed * 7919 % 2147483646 + 1
    TYPES = "uint8_t int8_t uint16_t int16_t uint32_t"
    NOINLINE = "__attribute__((noinline)) "
    print "#include <stdint.h>\n#include <string.h>\n#pragma pack(1)"
    print "static volatile uint16_t start = " random(65536) ";\nstatic uint16_t sum, state;"
    print "static uint16_t dice(void) { state = state * 5u + 13849u; return state >> 3; }"
    print "static void mix(uint16_t v) { sum = (uint16_t)(sum << 1 | sum >> 15) + (unsigned)v; }"
    for (k = split(TYPES, names, " "); k; k--)
        printf "%sstatic void bump_%s(%s *v) { mix(*v); *v += 3; }\n", random(2) ? NOINLINE : "", names[k], names[k]
    types = 1 + random(3)
    for (t = 1; t <= types; t++)
        declare()
    # Some kinds keep a whole array as it is, so each program has only a few.
    kinds = "one push"
    for (k = 0; k < 5; k++)
        kinds = kinds " " pick("index up down cursor distance back field swap clear bytes table unlink walk")
    print "int main(void) {\n    state = start;\n    for (int round = 0; round < 3; round++) {"
    for (k = 4 + random(10); k; k--)
        step()
    print "    }"
    for (t = 1; t <= types; t++)
        for (k = 1; k <= arrays[t]; k++)
            printf "    for (int i = 0; i < %d; i++) mix(a%d%d[i].%s);\n", length_of[t, k], t, k, member()
    print "    return (sum ^ sum >> 6 ^ sum >> 12) & 63;\n}"
}
