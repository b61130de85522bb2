Everyday statements cost no more than hand-written code, but for those that docs/idioms.md owns up
to, and all cost what it says. A dearer or a different version fails.
$ sed '/^## Where hand/,$d' "$ROOT/docs/idioms.md" | grep '^|.*`' >stated
$ "$ROOT/tests/shapes/idioms" <stated >measured
$ diff stated measured && wc -l <measured
108
$ sed '1,/^## Where hand/d' "$ROOT/docs/idioms.md" | grep '^|.*`' >stated
$ "$ROOT/tests/shapes/idioms" --dearer <stated >measured
$ diff stated measured && wc -l <measured
1
$ echo '| Slow | `lda n / lda m / sta n` | | `lda m / sta n` | |' | "$ROOT/tests/shapes/idioms" >/dev/null
dearer than by hand: Slow
[1]
$ echo '| Wrong | `inc n` | | `dec n` | |' | "$ROOT/tests/shapes/idioms" >/dev/null
they differ: Wrong
[1]
$ echo '| Even | `inc n` | | `inc n` | |' | "$ROOT/tests/shapes/idioms" --dearer >/dev/null
no dearer than by hand: Even
[1]
