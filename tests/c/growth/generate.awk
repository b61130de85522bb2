# awk -v seed=N -v lines=N [-v huge=1] -f generate.awk: writes a C program of about that many lines
# into the current folder. It has modules in the manner of a game's, each with a pool of structs,
# tables, helpers and a few longer functions; with `huge`, one module whose last function has nearly
# all the lines. It leaves a hash of its work in `verdict`, the same where int has 32 bits.

function random(n) {
    state = state * 16807 % 2147483647
    return int(state / 7) % n
}

function pick(list,    words) { return words[1 + random(split(list, words, " "))] }

function line(text) {
    if (text ~ /^}/) depth--
    printf "%*s%s\n", text == "" ? 0 : 4 * depth, "", text >file
    if (text ~ /{$/) depth++
    written++
}

function numbers(count, limit,    text) {
    for (text = random(limit); --count;) text = text ", " random(limit)
    return text
}

function member() { return pick("x y x y speed life kind timer") }
function index_below(n) { return in_loop && random(3) ? "i" : pick("a b count") " & " n - 1 }

function byte(    how) {
    how = random(10)
    if (how < 4) return pick("a b count")
    if (how < 6) return pick("mode level flags")
    if (how < 8) return "cells[" index_below(16) "]"
    return pick("steps costs") "[" index_below(16) "]"
}

function variable(    how) {
    how = random(10)
    return how < 5 ? byte() : how < 8 ? pick("sum sum total") : "it->" member()
}

function place(    name) {
    do name = variable(); while (name ~ /^(steps|costs)/)
    return name
}

function value(    how) {
    how = random(20)
    if (how < 4) return 1 + random(40)
    if (how < 9) return variable()
    if (how < 14) return variable() " " pick("+ + - ^ |") " " variable()
    if (how < 16) return variable() " " pick("+ - &") " " 1 + random(63)
    if (how < 19) return "(" variable() " " pick(">> <<") " " 1 + random(4) ") + " byte()
    return variable() " " pick("* * / %") " " pick("3 5 10 12 40")
}

function comparison(    how) {
    how = random(4)
    if (how == 0) return variable() " & " 2 ^ random(8)
    return variable() " " pick("< > == != >= <=") " " (how == 1 ? byte() : random(200))
}

function condition() { return comparison() (random(4) ? "" : " " pick("&& ||") " " comparison()) }

function call(    callee) {
    callee = module && !random(4) ? "service" random(module) : "helper" random(helpers)
    line(pick("a b sum") " " pick("= += ^=") " " callee "(" byte() ", " value() ");")
}

function assignment() {
    if (random(6))
        line(place() " " pick("= = += += -= ^= |=") " " value() ";")
    else
        line(place() pick("++ ++ --") ";")
}

function loop(    how) {
    how = random(4)
    in_loop = 1
    if (how == 0) {
        line("for (i = 0, text = name; *text; i++, text++) {")
        line("sum += *text ^ " byte() ";")
    } else {
        line("for (i = 0; i < " (how == 1 ? 8 : 6 + random(11)) "; i++) {")
        if (how == 1) line("it = &things[i];")
    }
    statements(1 + random(3))
    if (!random(4)) {
        line("if (" comparison() ")")
        line("    " pick("break break continue") ";")
    }
    line("}")
    in_loop = 0
}

function choice(    cases, n) {
    line("switch (" byte() " & 7) {")
    for (cases = 3 + random(3); n < cases; n++) {
        line("case " n + 0 ":")
        statements(1 + random(2))
        line("break;")
    }
    line("}")
}

function statements(count,    how) {
    while (count--) {
        how = random(depth > 2 ? 12 : 20)
        if (how < 10 || (how < 12 && !may_call)) {
            assignment()
        } else if (how < 12) {
            call()
        } else if (how < 17 || (how < 19 && in_loop)) {
            line("if (" condition() ") {")
            statements(1 + random(3))
            if (!random(3)) {
                line("} else {")
                statements(1 + random(2))
            }
            line("}")
        } else if (how < 19) {
            loop()
        } else {
            choice()
        }
    }
}

function routine(head, least,    end) {
    line("")
    line(head "(uint8_t a, uint16_t sum) {")
    line("uint8_t b = " pick("mode level flags") ", count = a >> " 1 + random(3) ", i;")
    line("Thing *it = &things[a & 7];")
    line("const char *text;")
    for (end = written + least; written < end;) statements(1)
    line("return sum + " pick("a b count") ";")
    line("}")
}

function write_module(    n, updates) {
    file = module ".c"
    line("#include \"game.h\"")
    line("")
    line("static Thing things[8];")
    line("static uint8_t cells[16], mode, level = " random(9) ", flags;")
    line("static uint16_t total;")
    line("static const uint8_t steps[16] = {" numbers(16, 256) "};")
    line("static const uint8_t costs[16] = {" numbers(16, 20) "};")
    # PETSCII has the same digits as ASCII.
    line("static const char name[] = \"" pick("1-1 2-14 30-07 4-12-9") " " module "\";")
    may_call = 0
    for (helpers = 0; helpers < 4; helpers++) routine("static uint16_t helper" helpers, 1 + random(8))
    routine("uint16_t service" module, 5 + random(15))
    may_call = 1
    for (updates = huge ? 1 : 4; n < updates; n++)
        routine("static uint16_t update" n + 0, huge ? lines - written : 10 + random(50))
    line("")
    line("uint16_t run" module "(uint16_t sum) {")
    for (n = 0; n < updates; n++) line("sum ^= update" n "(sum >> " random(8) ", sum);")
    line("return sum + total;")
    line("}")
    close(file)
}

function write_main(    n) {
    file = "game.h"
    line("#include <stdint.h>")
    line("typedef struct { uint16_t x, y; uint8_t speed, life, kind, timer; } Thing;")
    for (n = 0; n < module; n++) line("uint16_t service" n "(uint8_t, uint16_t), run" n "(uint16_t);")
    file = "main.c"
    line("#include \"game.h\"")
    line("volatile uint16_t verdict[2];")
    line("int main(void) {")
    line("uint16_t sum = verdict[1];")
    line("for (uint8_t frame = 0; frame < 3; frame++) {")
    for (n = 0; n < module; n++) line("sum += run" n "(sum + frame);")
    line("}")
    line("verdict[0] = sum;")
    line("return 0;")
    line("}")
}

BEGIN {
    MODULE = 320 # lines, on average
    state = seed * 7919 + 1
    for (module = 0; !module || written + MODULE / 2 < lines; module++) write_module()
    write_main()
}
