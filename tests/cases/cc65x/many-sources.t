cpp begins on later sources before their turn, but the messages keep their order, and standard input
waits. A signal ends the run, and those that have begun with it: here they would wait for ever.
--- bin/cpp
#!/bin/sh
echo $$ >>started
case $* in *first.c) ;; *) exec sleep 60 ;; esac
until [ "$(wc -l <started)" = 3 ]; do sleep 0.01; done
kill $PPID
$ for n in 1 3 5 6 7; do echo "#warning $n" >$n.c; done; echo 'int a = b;' >2.c; printf '\xff\xfe' >4.c
$ echo '#warning piped' | cc65x -c 1.c 2.c gone.c - 3.c 4.c 5.c 6.c 7.c 2>&1 | grep -v '|'; echo [0-9].o
1.c:1:2: warning: #warning 1 [-Wcpp]
2.c:1:9: error: 'b' is not declared
cc65x: error: cannot read 'gone.c': No such file or directory
<stdin>:1:2: warning: #warning piped [-Wcpp]
3.c:1:2: warning: #warning 3 [-Wcpp]
cc65x: error: cannot read '4.c': it is UTF-16 text; save it as UTF-8
5.c:1:2: warning: #warning 5 [-Wcpp]
6.c:1:2: warning: #warning 6 [-Wcpp]
7.c:1:2: warning: #warning 7 [-Wcpp]
1.o 3.o 5.o 6.o 7.o
$ chmod +x bin/cpp; mkdir tmp; touch first.c; { PATH=$PWD/bin:$PATH TMPDIR=tmp cc65x -t sim65 first.c 1.c 3.c; } 2>/dev/null; echo $?
143
$ ls tmp; for id in $(<started); do [ -e /proc/$id ] && echo left || echo ended; done
ended
ended
ended
