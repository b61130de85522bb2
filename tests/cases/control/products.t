A product of two bytes is written in line where it can work in its own variables. It is right however
they overlap, and whatever else needs the result: the same as a product of words.
--- rows
while read -r statements; do
    echo "| $statements | \`$statements\` | | \`.let [tmp] = 1 / @apart: ${statements//\*/* [tmp] *}\` | |"
done <<'END'
.let [w] = [n] * [m]
.let [w] = byte[w] * [m]
.let [w] = [n] * byte[w]
.let [w] = [n] * byte[w+1]
.let [w] = [n] * [n]
.let [w] = [hp,x] * [m] / sty v
.let [w] = [n] * [m] / sta v / stx v+1
.let [w] = [n] * [m] / .let [v] = [w]
.let [w] = [n] * [m] / .let [n] = [w] + 1
.let [w] = [n] * [m] / .let [v] = byte[v] * [m]
.let [m] = [n] + 1 / .let [w] = [n] * [m] / .let [m] = 0
END
$ bash rows | "$ROOT/tests/shapes/idioms" >measured 2>verdicts; grep -v '^dearer' verdicts
[1]
$ wc -l <measured
11
