The map leaves out an empty area that is no memory, and an empty unit stays under its own heading.
--- main.s
        .segment "CODE"
main    .proc
        lda table
        .endproc
        .segment "RODATA"
table   .byte 1
--- empty.s
        .segment "CODE"
nothing:
$ build -t apple2 main.s && map65 out.elf | awk '/%|file only/ { print $1 }'
ZP
HEADER
MAIN
$ map65 --html out.elf | grep -o '"name":"END"[^}]*' | grep -o '"hidden":true'
"hidden":true
$ build main.s empty.s && map65 out.elf | sed -n '/ in MAIN/,$p'
CODE in MAIN
  $0200  4  proc     main    main.s:2   changes a; stack 0; 10 cycles
  $0204  0  segment  CODE    empty.s:2

RODATA in MAIN
  $0204  1  segment  RODATA  main.s:6
  $0204  1    data   table   main.s:6
