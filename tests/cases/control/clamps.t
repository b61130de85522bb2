A clamp is compiled as one piece, unless a label stands in it. Both forms must do the same, and keep
the registers and flags that are needed afterwards.
--- rows
while read -r limit target test; do
    for arms in "$target = $limit" "$target -= $limit / .otherwise / .let $target = 0"; do
        for round in 'nop|nop' 'sed / sec|adc #9 / cld / sta line+3 / stx dy / sty pos' \
            'lda m|sta dy'; do
            start="${round%|*} / .when $test" end=".let $arms / .endwhen / ${round#*|}"
            echo "| $test | \`$start / $end\` | | \`$start / @apart: $end\` | |"
        done
    done
done <<'END'
100 [n] [n] > 100
[m] [n] [m] <= [n]
[m] [hp,x] !([hp,x] < [m])
[v] [w] [w] >= [v]
END
$ bash rows | "$ROOT/tests/shapes/idioms" >measured 2>verdicts; grep -v '^dearer' verdicts
[1]
$ awk -F'|' '$4 != $6 { n++ } END { print NR, (n > 8) }' measured
24 1
