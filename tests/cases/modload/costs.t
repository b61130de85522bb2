With init and load the loader has at most 790 bytes, and it loads 4 KB with 600 relocations in at
most 120,000 cycles. The manual states its size.
$ "$ROOT/tests/modules/costs" >table
$ awk '$1 == "modload" { print ($2 <= 790 && $3 <= 120000 ? "within the limits" : $0) }' table
within the limits
$ awk -F '|' '$2 == " modload " { print $3 + 0 }' "$ROOT/docs/performance.md" |
>     diff - <(awk '$1 == "modload" { print $2 }' table)
$ "$ROOT/tests/modules/sizes" | diff - <(grep '^.It Li init , ' "$ROOT/man/modload.7")
