The examples in the man pages do what they show. A literal block is a file if its first line is a
comment that holds only the file's name, and a session to run if it begins with "$ ".
--- extract.awk
/^\.Bd -literal/ { first = 1; next }
/^\.Ed/ { wanted = 0 }
first && /^([;#]|\/\*) [a-z0-9_]+\.[a-z]+( \*\/)?$/ { print "--- " $2; wanted = 1 }
first && /^\$ / { wanted = 1 }
{ first = 0 }
wanted {
    gsub(/\\&/, ""); gsub(/\\-/, "-"); gsub(/\\\(aq/, "'"); gsub(/\\\(dq/, "\""); gsub(/\\e/, "\\")
    print
}
$ for page in "$ROOT"/man/*.[1-8]; do
>     awk -f extract.awk "$page" >"${page##*/}.t"
>     grep -q '^\$ ' "${page##*/}.t" || rm "${page##*/}.t"
> done
$ cat chain65{,-macros,-procs,-flow,-temporaries,-timing,-optimise,-modules,-checks}.7.t | grep -c '^--- '
21
$ quietly "$ROOT/tests/run" ./*.t
