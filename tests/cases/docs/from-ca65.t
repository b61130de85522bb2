The guide for ca65 projects prints what it says.
$ awk -F '`' '/This is `/ { name = $2 } /^```(asm|text)/ { print "--- " name }
>     /^```/ { shown = /asm|text|console/; next } shown' "$ROOT/docs/from-ca65.md" >guide.t
> grep -c '^\$ ' guide.t && CHAIN65=$BUILD "$ROOT/tests/run" guide.t
21
1 passed, 0 failed
