The tutorial's commands print what it says. It shows some files twice, so each is written only when
the reader gets to it.
--- to-case.awk
BEGIN { FS = "`" }
/This is `/ { name = $(NF - 1) }
/^```(asm|make|c)$/ { print "$ cat >" name " <<'END'"; name = ""; block = "file"; next }
/^```console/ { block = "console"; next }
/^```./ { print "$ echo a block that is not run"; next }
/^```/ { if (block == "file") print "> END"; block = ""; next }
block { print (block == "file" ? "> " : "") $0 }
$ awk -f to-case.awk "$ROOT/docs/tutorial.md" >tutorial.t && grep -c '^\$ cat >' tutorial.t && "$ROOT/tests/run" tutorial.t
12
1 passed, 0 failed
$ (($(wc -l <"$ROOT/docs/tutorial.md") < 420))
