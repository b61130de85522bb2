# awk -v seed=N -f generate.awk: prints a C program full of loops, whose exit status is a hash of all
# that they do. Csmith's loops are short and alike. These run to the edges of bytes and pages, walk
# arrays that may overlap, and leave early. The generator knows each counter's values, and so keeps
# every access inside its array, while the compiler is told only some of them.

function random(n) {
    state = state * 16807 % 2147483647
    return int(state / 7) % n
}

function pick(list,    words) { return words[1 + random(split(list, words, " "))] }
function max(a, b) { return a > b ? a : b }

# The number, with all, some or nothing known of it.
function veiled(n,    how, mask) {
    how = random(5)
    if (how < 2)
        return "(" n ")"
    if (how == 2 || n < 0)
        return "(zero + " n ")"
    for (mask = how == 3 ? 1 : 255; mask < n;)
        mask = mask * 2 + 1
    return "((zero + " n ") & " mask ")"
}

function declare(type, name, value) {
    declarations = declarations "    " type " " name " = " value ";\n"
    return name
}

# An array with so many elements, by its name or through a pointer. Sets `room` and `element`.
function array(count,    name, skipped, how) {
    do name = pick("small small big big other words few longs video video"); while (SIZE[name] < count)
    skipped = random(3) ? 0 : random(SIZE[name] - count + 1) % pick("2 4 999")
    room = SIZE[name] - skipped; element = TYPE[name]; how = random(4)
    if (name == "video")
        return "(video + " skipped ")"
    if (how == 0)
        return declare(element " *", "p" (++names), "(" element " *)hidden(" name ") + " skipped)
    return "(" name " + " (how == 1 ? veiled(skipped) : skipped) ")"
}

function place(    level, i, low, high, how, k, name) {
    level = random(4) ? depth : 1 + random(depth); how = random(14)
    i = COUNTER[level]; low = LOW[level]; high = HIGH[level]
    if (how == 0 || i == "")
        return how < 10 ? walker() : pick("g1 g2 g4 small[3] *alias")
    if (how == 1)
        return pick("g1 g2 g4 small[3] *alias")
    if (how == 2)
        return walker()
    if (how == 3)
        return array(256) "[(u8)(" i " * " pick("1 1 2 3") " + " veiled(random(256)) ")]"
    if (low < 0) {
        i = "(" i " + " (-low) ")"; high -= low; low = 0
    }
    if (how == 4 && high < 40)
        return "records[" i "]." pick("x y z")
    if (how == 8 && high < 20)
        return "big[" i " * 40 + " pick("0 1 40 41") " + " pick("fixed (u8)fixed") "]"
    if (how == 9 && high < 100)
        return "other[(u8)(" i " + " veiled(random(256)) ")]"
    if (how == 5 && high < 20)
        return random(2) ? "grid[" i "][" veiled(random(20)) "]" : "grid[" veiled(random(20)) "][" i "]"
    if (how == 6)
        return array(high - low + 1) "[" veiled(high) " - " i "]"
    k = how == 7 && high < 250 ? pick("2 3 4") : 1
    name = array(high * k + 3)
    return name "[" i (k > 1 ? " * " k : "") (random(3) ? "" : " + " veiled(random(3))) "]"
}

# A pointer that steps each time that it is used.
function walker(    name, step, how) {
    if (runs > 1000)
        return "g2"
    step = runs < 300 ? pick("1 1 1 2 3") : 1; how = random(4)
    name = array(runs * step + 1)
    name = declare(element " *", "q" (++names), how ? name : name " + " runs * step)
    if (random(2))
        endings = endings "    mix((u16)(" name " - " name "_first));\n"
    declare(element " *", name "_first", name)
    return step > 1 ? "*(" name (how ? " += " : " -= ") step ")" : how ? "*" name "++" : "*--" name
}

function function_of_counter(    i, how) {
    i = COUNTER[depth]; how = random(4)
    if (i == "" || LOW[depth] < 0)
        return "fixed"
    if (how == 0 || HIGH[depth] > 15)
        return "(" i " * fixed)"
    return how == 1 ? "(fixed * 331 " pick("<< >>") " " i ")" : "(" pick("fixed fixed*331") " >> " i " & 1)"
}

function expression(size,    how) {
    how = random(size ? 11 : 8)
    if (how == 7)
        return function_of_counter()
    if (how < 4)
        return place()
    if (how == 4)
        return COUNTER[depth] != "" && random(3) ? COUNTER[depth] : "fixed * " pick("3 10 257")
    if (how < 7)
        return how == 5 ? pick("0 1 7 200 fixed") : pick("s1 s2 s2")
    return "((u16)" expression(size - 1) " " pick("+ - ^ | *") " " expression(size - 1) ")"
}

function statement(    how) {
    how = random(20)
    if (how < 7)
        return "{ u16 v = " expression(1) "; " place() " " pick("= = = += ^=") " v; }"
    if (how < 11)
        return pick("s1 s2 g1 g2 g4") " " pick("+= += ^=") " " expression(1) ";"
    if (how == 11)
        return "s2 = s2 * 3 + " expression(1) ";"
    if (how == 12)
        return "if ((" expression(0) " & " pick("3 63 255") ") == 1) " pick("break continue LEAVE") ";"
    if (how == 13)
        return "if (" pick("fixed&1 fixed&2 s2&1 fixed>99") ") " statement() " else " statement()
    if (how == 14 && COUNTER[depth] != "")
        return "if (" COUNTER[depth] " " pick("== != > <") " " pick(LOW[depth] " " HIGH[depth]) ") " statement()
    if (how == 15)
        return pick("mix(g1); chip+=s1; mix(s2);")
    return depth < 3 && runs < 40 ? loop() : place() " = " pick("0 1 fixed") ";"
}

# One that may be a fill, a copy or a sum.
function plain_body(    to, how) {
    how = random(5)
    if (how == 0)
        return "{ s2 " pick("+= ^= |=") " " place() "; }"
    if (how == 1 && depth == 1 && COUNTER[1] != "" && LOW[1] >= 0 && HIGH[1] < 20)
        return "{ int x; for (x = 0; x < " pick("20 20 19") "; x++) grid[" COUNTER[1] "][x] = " \
               pick("7 fixed big[" COUNTER[1] "*20+x]") "; }"
    to = place()
    return "{ " to " = " (how == 2 ? pick("0 -1 5 fixed") : place()) "; }"
}

function body(    text, n) {
    if (!random(3))
        return plain_body()
    for (n = pick("1 1 1 2 2 3"); n > 0; n--)
        text = text "\n        " statement()
    return "{" text "\n    }"
}

function counted_loop(count,    type, step, first, last, name, test, is_down, is_global) {
    step = count < 250 ? pick("1 1 1 1 2 3 4") : 1; is_down = !random(3)
    first = pick("0 0 0 0 1 2 5 -1 -3 100 250")
    if (first + count * step > 1000)
        first = 0
    last = first + (count - 1) * step
    do type = pick("u8 u8 s8 int int u16 long")
    while (first - (is_down || !count) * step < LEAST[type] || max(first, last + step) > MOST[type])
    is_global = !random(4); name = (is_global ? "c" : "i") (++names)
    if (is_global)
        print "static " type " " name ";"
    else
        declare(type, name, 0)
    if (!random(3))
        endings = endings "    mix((u16)" name ");\n"
    COUNTER[depth] = name; LOW[depth] = first; HIGH[depth] = max(first, last)
    test = random(3)
    if (is_down)
        return "for (" name " = " veiled(last) "; " name (test == 0 ? " >= " veiled(first) : \
               (test == 1 ? " > " : " != ") veiled(first - step)) "; " name " -= " step ") " body()
    return "for (" name " = " veiled(first) "; " name (test == 0 && last >= 0 ? " <= " veiled(last) : \
           test == 1 ? " != " veiled(last + step) : " < " veiled(last + 1 + random(step) * !!count)) \
           "; " name " += " step ") " body()
}

function other_loop(count,    how, name, start) {
    how = random(5); COUNTER[depth] = ""; name = "n" (++names)
    if (count >= 3 && count <= 8 && !random(3)) {
        declare("u8", name, 0)
        return "for (" name " = " 2 ^ (count - 1) "; " name "; " name " >>= 1) { s1 += s2 & " name "; " body() " }"
    }
    if (how < 2 && count) {
        declare(count <= 256 && random(2) ? "u8" : "u16", name, 0)
        return "{ " name " = " veiled(count) "; do " body() " while (--" name "); }"
    }
    if (how < 3) {
        declare(count < 256 && random(2) ? "u8" : pick("int u16"), name, 0)
        return "for (" name " = " veiled(count) "; " name "--;) " body()
    }
    if (how == 3) {
        start = array(count + 1)
        declare(element " *", name, 0)
        return "for (" name " = " start "; " name " " pick("< !=") " " start " + " veiled(count) "; " \
               name "++) { s2 += *" name "; " body() " }"
    }
    declare("const u8 *", name, 0)
    if (random(2))
        endings = endings "    if (" name ") mix((u16)(" name " - text));\n"
    return "for (" name " = text + " veiled(1000 - count) "; *" name "; " name "++) " body()
}

function loop(    count, before, text) {
    before = runs
    count = pick(runs > 1 ? "0 1 2 3 4 8 19" : \
                 "0 1 2 3 4 5 8 8 12 16 19 32 64 127 128 129 130 254 255 256 257 300 500 512 513 768")
    runs *= max(count, 1); depth++
    text = random(3) ? counted_loop(count) : other_loop(count)
    runs = before; depth--
    return text
}

function define(name, type, size) {
    TYPE[name] = type; SIZE[name] = size
    print "static " (name == "video" ? "volatile " : "") type " " name "[" size "];"
    filling = filling "    scatter((u8 *)" name ", sizeof " name ");\n"
    hashing = hashing "    digest((u8 *)" name ", sizeof " name ");\n"
}

BEGIN {
    state = seed * 7919 % 2147483646 + 1
    split("u8 0 255 s8 -128 127 int -9999 9999 u16 0 9999 long -9999 9999", limits)
    for (i = 1; i in limits; i += 3) {
        LEAST[limits[i]] = limits[i + 1] + 0; MOST[limits[i]] = limits[i + 2] + 0
    }
    print "typedef unsigned char u8; typedef signed char s8; typedef unsigned u16;"
    print "#define APART __attribute__((noinline)) static"
    print "#define LEAVE goto out\n#define ONCE(i) for (i = zero; i < 1; i++)"
    print "static volatile int zero; static volatile u8 chip; static void *volatile veil;"
    print "static u8 g1, *alias, text[1001], grid[20][20]; static u16 g2, hash; static unsigned long g4;"
    print "static struct { u8 x; u16 y; u8 gap, z; } records[40];"
    define("small", "u8", 200); define("big", "u8", 1100); define("other", "u8", 256)
    define("words", "u16", 520); define("few", "u16", 70); define("longs", "unsigned long", 66)
    define("video", "u8", 1100)
    print "APART void mix(u16 n) { hash = (hash << 1 | hash >> 15) + n; }"
    print "static void *hidden(void *p) { veil = p; return veil; }"
    print "APART void scatter(u8 *p, u16 n) { while (n--) *p++ = (hash = hash * 5 + 13849) >> 8; }"
    print "APART void digest(const u8 *p, u16 n) { while (n--) mix(*p++); }"
    for (f = 0; f < (functions ? functions : 16); f++) {
        declarations = endings = ""; runs = 1
        text = loop()
        print "APART void f" f "(void) {\n    u8 s1 = 0;\n    u16 s2 = 0, fixed = zero + " random(200) ";"
        print declarations "    " text "\n    s1++;\nout:\n" endings "    mix(s1);\n    mix(s2);\n}"
        # Loops that run once make it seem hot.
        calls = calls substr("ONCE(i) ONCE(j) ONCE(k) ", 1, 8 * random(4)) "f" f "();\n"
    }
    print "int main(void) {\n    int i, j, k;\n    alias = hidden(" pick("&g1 small+3 big+1") ");"
    print "    for (i = 0; i < 1000; i++) text[i] = (u8)(i | 1);\n" filling calls hashing
    print "    digest((u8 *)grid, sizeof grid);\n    digest((u8 *)records, sizeof records);"
    print "    mix(g1); mix(g2); mix((u16)(g4 ^ g4 >> 16)); mix(chip);\n    return hash % 113;\n}"
}
