# Makes bench's tables of cycles and bytes from its lines: program, compiler, level, cycles, bytes.
# A geometric mean is of the programs that both compilers got right.

function ratio(ours, theirs) { return ours + 0 > 0 && theirs + 0 > 0 ? ours / theirs : 0 }
function shown(value) { return value ? sprintf("%.3f", value) : "-" }
function cell(text) { printf " %8s", text }

function mean(field, ours, theirs,    i, each, logs, count) {
    for (i = 1; i <= rows; i++)
        if (each = ratio(figure[field, i, ours], figure[field, i, theirs])) {
            logs += log(each)
            count++
        }
    return count ? exp(logs / count) : 0
}

# The last two columns set each of our levels against its rival among oscar64's.
function table(title, field, rival, rival_name,    i, j, level, has_rival) {
    has_rival = "oscar64 -O2" in column
    printf "\n%-10s", title
    for (j = 1; j <= columns; j++) cell(compiler[j])
    if (has_rival) { cell("-O2 to"); cell("-Os to") }
    printf "\n%-10s", ""
    for (j = 1; j <= columns; j++) cell(option[j])
    if (has_rival) { cell(rival_name); cell("its -Os") }
    for (i = 1; i <= rows; i++) {
        printf "\n%-10s", program[i]
        for (j = 1; j <= columns; j++) cell(figure[field, i, build[j]])
        if (!has_rival) continue
        cell(shown(ratio(figure[field, i, build[1]], figure[field, i, rival])))
        cell(shown(ratio(figure[field, i, build[2]], figure[field, i, "oscar64 -Os"])))
    }
    for (level = 1; level <= 2; level++) {
        printf "\n%-10s", "mean " option[level] "/"
        for (j = 1; j <= columns; j++) cell(shown(mean(field, build[level], build[j])))
        if (has_rival && level == 2) cell("")
        if (has_rival) cell(shown(mean(field, build[level], level == 1 ? rival : "oscar64 -Os")))
    }
    print ""
}

{
    name = $2 " " $3
    if (!(name in column)) {
        column[name] = ++columns
        build[columns] = name
        compiler[columns] = $2
        option[columns] = $3
        sub(/--opt-code-/, "", option[columns])
    }
    if (column[name] == 1) program[++rows] = $1
    figure["cycles", rows, name] = $4
    figure["bytes", rows, name] = $5
    if (name ~ /^oscar64 -O[23]$/ && $4 != "-" && ratio($4, figure["cycles", rows, "best"]) < 1)
        figure["cycles", rows, "best"] = $4
}

END {
    table("Cycles", "cycles", "best", "its best")
    table("Bytes", "bytes", "oscar64 -O3", "its -O3")
}
