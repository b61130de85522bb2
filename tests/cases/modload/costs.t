With init and load the loader has at most 700 bytes in its embedded form and 790 in its small one. Both
load 4 KB with 600 relocations in at most 120,000 cycles. The manual states their sizes.
$ "$ROOT/tests/modules/costs" >table
$ awk '$1 ~ /embedded|small/ { print $1, ($2 <= ($1 == "small" ? 790 : 700) && $3 <= 120000 ? "within the limits" : $0) }' table
embedded within the limits
small within the limits
$ awk -F '|' '$2 ~ /^ modload, / { print $3 + 0 }' "$ROOT/docs/performance.md" |
>     diff - <(awk '$1 ~ /embedded|small/ { print $2 }' table)
$ "$ROOT/tests/modules/sizes" | diff - <(grep '^.It Li init , ' "$ROOT/man/modload.7")
$ grep -c "^$(awk '$1 == "embedded" { print $2 }' table) bytes" "$ROOT/man/modload.7"
1
