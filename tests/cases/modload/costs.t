With init and load the loader has at most 700 bytes in its embedded form and 790 in its small one. All
its forms load 4 KB with 600 relocations in at most 120,000 cycles. The manual states their sizes.
$ "$ROOT/tests/modules/costs" | sed '1d; $d' >table
$ awk '{ print $1, ($2 <= ($1 == "embedded" ? 700 : 790) && $3 <= 120000 ? "within the limits" : $0) }' table
embedded within the limits
relocating within the limits
preset within the limits
small within the limits
$ awk -F '|' '$2 ~ /^ modload, / { print $3 + 0 }' "$ROOT/docs/performance.md" | diff - <(awk '{ print $2 }' table)
$ "$ROOT/tests/modules/sizes" | diff - <(grep '^.It Li init , ' "$ROOT/man/modload.7")
$ grep -c -f <(awk '{ print "^" $2 " bytes" }' table) "$ROOT/man/modload.7"
3
