Typed statements agree with the same expressions in C, on edge values and seeded ones.
The first nine, and those that multiply or divide, are also no slower, and call the routines of C.
--- rows
add8|u8|u8|u8|[l] + [r]|l + r
add16|i16|i16|i16|[l] + [r]|l + r
add_mixed|i16|i16|i8|[l] + [r]|l + r
add_fixed|u8.8|u8.8|i8|[l] + [r]|l + r * 256u
sub32|u32|u32|u16|[l] - [r]|l - r
shift16|i16|i16|u8|[l] >> 3|l >> 3
less16|u8|i16|i16|[l] < [r]|l < r
times8|u16|u8|u8|[l] * [r]|(u16)l * r
third|u8|u8|u8|[l] / 3|l / 3
sub24|i32|i24|u24|[l] - [r]|l - (i32)r
times16|i32|i16|u16|[l] * [r]|(i32)l * r
times_fixed|i8.8|i8.8|i8.8|[l] * [r]|(i32)l * r >> 8
quarter|u8.8|u8.8|i8|[l] + [r] * 0.25|l + r * 64
divide8|i16|i8|i8|[l] / [r]|l / r
divide_mixed|i32|u16|i16|[l] / [r]|(i32)l / r
divide32|u32|u32|u24|[l] / [r]|l / r
divide_fixed|i16.8|i8.8|i8.8|[l] / [r]|l * 256L / r
rest16|i16|i16|u8|[l] .mod [r]|l % r
rest32|i32|i32|i16|[l] .mod [r]|l % r
shift32|i32|i32|u8|[l] >> ([r] & 31)|l >> (r & 31)
shift_fixed|i8|i8.8|u8|[l] >> 2|l >> 10
less_mixed|u8|i16|u16|[l] < [r]|(i32)l < r
least32|u8|u32|i8|[l] >= [r]|(long long)l >= r
equal_fixed|u8|i8.8|i8|[l] == [r]|l == r * 256
--- write
# A row has a name, the types of the result, l and r, the formula, and the C. In C a fixed-point
# number is the integer that has its bytes, and three bytes are widened to four.
describe() {
    local bits=${1:1}
    size=$(((${bits/./+}) / 8)) signed=0
    [[ $1 == i* ]] && signed=1
    c_type=${1::1}$((size == 3 ? 32 : size * 8))
}
number=0
while IFS='|' read -r name result left right formula expression; do
    shapes=
    for variable in "got $result" "l $left" "r $right"; do
        describe "${variable#* }"
        echo "${name}_${variable% *} .var ${variable#* }" >&3
        echo "extern $c_type ${name}_${variable% *};" >&4
        echo " .export ${name}_${variable% *}" >&3
        shapes+="{$size, $signed}, "
        [[ $variable == got* ]] && echo "$c_type ${name}_want;" >&4
        [[ $variable == got* ]] || echo "$c_type ${name}_c_${variable% *};" >&4
    done
    formula=${formula//[/[${name}_}
    echo "typed_$name .proc returns:none exported" >&3
    if [[ $formula == *' '[\<=]* || $formula == *'>='* ]]; then
        printf ' %s\n' ".when $formula" ".let [${name}_got] = 1" .otherwise ".let [${name}_got] = 0" .endwhen
    else
        echo " .let [${name}_got] = $formula"
    fi >&3
    echo ' .endproc' >&3
    printf '%s\n' "#define l ${name}_c_l" "#define r ${name}_c_r" "void typed_$name(void);" \
        "__attribute__((noinline)) void c_$name(void) { ${name}_want = $expression; }" '#undef l' '#undef r' >&4
    divides=0
    [[ $expression == *[/%]' r' ]] && divides=1
    echo "{\"$name\", {&${name}_got, &${name}_l, &${name}_r},
        {&${name}_want, &${name}_c_l, &${name}_c_r}, {$shapes}, $divides}," >&5
    echo "case $((number++)): typed_$name(); c_$name(); break;" >&6
done <rows 3>typed.s 4>functions.h 5>rows.h 6>calls.h
--- main.c
#include <stdio.h>
#include <string.h>

#include "functions.h"

enum { EDGES = 6, ROUNDS = EDGES * EDGES + 28 };

// The arrays are of the result, the left operand and the right one.
static const struct row {
    const char *name;
    void *typed_at[3], *c_at[3];
    struct { u8 size, is_signed; } shape[3];
    u8 divides;
} ROWS[] = {
#include "rows.h"
};

static u16 seed = 1;

static u8 random_byte(void) {
    seed ^= seed << 7;
    seed ^= seed >> 9;
    return seed ^= seed << 8;
}

// The edges are 0, 1, all ones, and the three about the turn of the sign. Returns 0 for 0.
static u8 set_operand(const struct row *row, u8 side, u8 edge) {
    static const u8 LOW[EDGES] = {0, 1, 255, 255, 0, 1}, TOP[EDGES] = {0, 0, 255, 127, 128, 128};
    u8 *bytes = row->typed_at[side], *copy = row->c_at[side], size = row->shape[side].size, any = 0;
    for (u8 i = 0; i < size; i++) {
        u8 byte = edge >= EDGES ? random_byte() : i == size - 1 ? TOP[edge] : LOW[edge] & 128 ? 255 : 0;
        any |= copy[i] = bytes[i] = edge < EDGES && LOW[edge] == 1 && !i ? byte | 1 : byte;
    }
    if (size == 3)
        copy[3] = row->shape[side].is_signed && copy[2] & 128 ? 255 : 0;
    return any;
}

int main(void) {
    unsigned agreed = 0;
    for (const struct row *row = ROWS; row < ROWS + sizeof ROWS / sizeof *ROWS; row++) {
        for (u8 round = 0; round < ROUNDS; round++) {
            set_operand(row, 1, round / EDGES);
            if (!set_operand(row, 2, round < EDGES * EDGES ? round % EDGES : EDGES) && row->divides)
                set_operand(row, 2, 1);
            switch (row - ROWS) {
#include "calls.h"
            }
            if (memcmp(row->typed_at[0], row->c_at[0], row->shape[0].size))
                puts(row->name);
            else
                agreed++;
        }
    }
    return agreed != ROUNDS * (sizeof ROWS / sizeof *ROWS) || puts("all agree") < 0;
}
--- slower.awk
# Reads the rows and a profile. Names each statement that took longer than its C, with its callees.
FNR == NR { sub(/\|.*/, ""); rows[++count] = $0; next }
/^fn=.* / { names[substr($1, 5) + 0] = $2 }
/^# path:/ {
    name = names[$4]
    owner[++paths] = name ~ /^(typed|c)_/ ? name : owner[$3]
    cycles[owner[paths]] += $5
}
END {
    for (i = 1; i <= count; i++) {
        typed = cycles["typed_" rows[i]]
        in_c = cycles["c_" rows[i]]
        if (!typed || typed > in_c + 64) # in each of the rounds, a branch may cross a page
            print rows[i] ": " typed " against " in_c
    }
}
$ bash write && cc65x -t sim65 -o out main.c typed.s && run65 --profile profile out.elf 2>summary
all agree
$ sed -n '1,9p; /^times/p; /^divide/p; /^rest/p' rows >quick && awk -f slower.awk quick profile
$ map65 --json out.elf | jq -r '[.units[] | select(.address).name | select(test("^(__s?(mul|div)|row)"))] |
>     "\(length > 10) \(length - (unique | length))"'
true 0
