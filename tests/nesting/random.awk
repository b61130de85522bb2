# Writes a random program whose statements have calls in formulas and formulas in calls, some to
# inline procs. It works out what each statement must leave, and the program ends with the number of
# the first that does not, or with 0.   awk -v seed=N -f random.awk
#
# Each function that writes an expression also runs it, unless `skipped` is set, and leaves the
# result in `value` and whether it is a word in `wide`.
function roll(n) { seed = seed * 48271 % 2147483647; return int(seed / 64) % n }
function pick(list,    all) { return all[roll(split(list, all, " ")) + 1] }
function line(text) { print "        " text }

function write_proc(f,    i, specs, place, taken) {
    is_inline = roll(2)
    count[f] = roll(4)
    result[f] = pick("a a x y ax c z label")
    for (i = 0; i < count[f]; i++) {
        do place = pick("a x y ztemp ztemp word" (is_inline ? "" : " stack")); while (place in taken)
        if (place != "ztemp") taken[place]
        places[f, i] = place
        specs = specs (place == "word" ? " 16:temp:p" i : " 8:" place ":p" i)
    }
    specs = specs (result[f] == "label" ? "" : " returns:" result[f])
    if (roll(3) == 0 && result[f] != "y") specs = specs " preserve:y"
    print "f" f " .proc" specs (is_inline ? " inline" : "")
    if (result[f] == "label") print "result .ztemp 1"
    for (i = 0; i < count[f]; i++)
        if (length(places[f, i]) == 1) line("st" places[f, i] " got+" i)
    for (i = 0; i < count[f]; i++) {
        place = places[f, i]
        if (place == "stack") line("tsx\n        lda p" i ",x\n        sta got+" i)
        if (place == "ztemp") line(".let byte[got+" i "] = [p" i "]")
        if (place == "word") line("lda p" i "\n        clc\n        adc p" i "+1\n        sta got+" i)
    }
    line(".let [v0] = [v0] * 3 + " f)
    for (i = 0; i < count[f]; i++) line(".let [v0] += byte[got+" i "] * " (2 * i + 1))
    for (i = 0; i < 3; i++) if (roll(2)) line("ld" pick("a x y") " #" roll(256))
    if (result[f] == "label") line(".let [result] = [v0]")
    else if (result[f] == "c") line("lda v0\n        lsr")
    else if (result[f] == "z") line("lda v0\n        and #1")
    else if (result[f] == "ax") line("lda v0\n        ldx #2")
    else line("ld" result[f] " v0")
    if (roll(2)) line(".return [v0] < 128")
    line(".endproc")
}

function call(f, depth,    i, text, sum) {
    for (i = 0; i < count[f]; i++) {
        text = text (i ? ", " : "") (roll(4) ? expression(depth - 1) : (value = roll(256)))
        if (places[f, i] == "word") value += int(value / 256)
        sum += value % 256 * (2 * i + 1)
    }
    if (!skipped) state["v0"] = (state["v0"] * 3 + f + sum) % 256
    value = state["v0"]
    wide = result[f] == "ax"
    value = wide ? value + 512 : result[f] == "c" ? value % 2 : result[f] == "z" ? 1 - value % 2 : value
    return "f" f " (" text ")"
}

function expression(depth,    name, op, text, left, left_is_wide) {
    if (depth > 0 && roll(3) == 0) return call(roll(PROCS), depth)
    if (depth <= 0 || roll(3) == 0) {
        name = pick("a x y v0 v0 v1 v2")
        value = state[name]
        wide = 0
        return length(name) == 1 ? name : "[" name "]"
    }
    text = expression(depth - 1)
    left = value
    left_is_wide = wide
    op = pick("+ + - *")
    wide = 0
    text = "(" text " " op " " (roll(3) ? expression(depth - 1) : (value = roll(9) + 1)) ")"
    value = (op == "+" ? left + value : op == "-" ? left - value + 65536 : left * value) % 65536
    wide = wide || left_is_wide
    return text
}

function condition(depth,    text, left, was_skipped, op, size) {
    if (depth > 0 && roll(2)) {
        text = condition(depth - 1)
        op = pick("&& ||")
        left = value
        was_skipped = skipped
        if (left == (op == "||")) skipped = 1
        text = "(" text " " op " " condition(depth - 1) ")"
        if (left == (op == "||")) value = left
        skipped = was_skipped
    } else if (roll(6) == 0) {
        text = "cs"
        value = state["c"]
    } else if (roll(2)) {
        text = call(roll(PROCS), 2)
        value = value != 0
    } else {
        text = expression(2)
        left = value
        size = wide
        text = text " < " expression(2)
        size = size || wide ? 65536 : 256
        value = left % size < value % size
    }
    if (roll(4)) return text
    value = !value
    return "!(" text ")"
}

function check(name) {
    if (name == "c") line("j" (state["c"] ? "cc" : "cs") " fail")
    else line((name == "a" ? "cmp" : length(name) == 1 ? "cp" name : "lda " name "\n        cmp") \
              " #" state[name] "\n        jne fail")
}

function write_statement(number,    kind, target, names, i) {
    line("lda #" number "\n        sta number")
    split("c a x y v0 v1 v2", names, " ")
    for (i = 2; i <= 4; i++) line("ld" names[i] " #" (state[names[i]] = roll(256)))
    line((state["c"] = roll(2)) ? "sec" : "clc")
    kind = roll(3)
    if (kind == 0) {
        target = pick("a x y v0 v1 v2")
        line(".let " (length(target) == 1 ? target : "[" target "]") " = " expression(3))
        state[target] = value % 256
    } else if (kind == 1) {
        line(".when " condition(2) "\n        .let [v2] += 1\n        .endwhen")
        state["v2"] = (state["v2"] + value) % 256
    } else {
        line(call(roll(PROCS), 3))
    }
    for (i = 1; i <= 7; i++) if (i > 4 || (kind < 2 && roll(3) == 0)) check(names[i])
}

BEGIN {
    PROCS = 6
    print "        .bss\ngot .res 4\nnumber .res 1\nv0 .res 1\nv1 .res 1\nv2 .res 1\n        .code"
    for (f = 0; f < PROCS; f++) write_proc(f)
    print "main .proc returns:a"
    for (v = 0; v < 3; v++) line(".let [v" v "] = " (state["v" v] = roll(256)))
    for (n = 1; n <= 25; n++) write_statement(n)
    line("lda #0\n        rts\nfail    lda number\n        .endproc")
}
