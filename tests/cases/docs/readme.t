The README's examples print what the README says.
$ awk -F '`' '/This is `/ { name = $(NF - 1) } /^```(asm|c)$/ { print "--- " name }
>     /^```/ { shown = /asm|c/; next } shown' "$ROOT/README.md" >example.t
> grep -c "^--- .*\.s$" example.t && "$ROOT/tests/run" example.t
4
1 passed, 0 failed
