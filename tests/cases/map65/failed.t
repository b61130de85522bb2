After an overflow the map says what did not fit.
--- layout.cfg
MEMORY { ZP: start = $fe, size = 2, file = ""; ROM: start = $8000, size = 10; }
SEGMENTS { ZEROPAGE: load = ZP, type = zp; CODE: load = ROM; }
--- main.s
        .proc main
wide    .ztemp 3
        sta wide
        lda wide
        lda table,x
        .endproc

        .section
table   .byte 1, 2, 3, 4, 5
        .ends
$ build -C layout.cfg main.s 2>/dev/null
[1]
$ map65 out.elf
THE LINK FAILED, and no program was written. This is how far it got.

ZP is too small by 1 byte.
  What did not fit:
    3  temporary  main.wide  main.s:2
  Its largest users:
    3  temporary  main.wide  main.s:2

ROM is too small by 3 bytes.
  What did not fit:
    5  section  table  main.s:8
  Its largest users:
    8  proc     main   main.s:1
    5  section  table  main.s:8

Memory
  Area  Addresses    Size  Used  Free  Full  Largest gap
  ZP    $00FE-$00FF     2     3     0  150%
  ROM   $8000-$8009    10    13     0  130%

Zero-page temporaries: 3 bytes packed into 3 (lower bound 1)
Stack depth: 0 bytes

ZEROPAGE in ZP
  $00FE  3  temporary  main.wide  main.s:2  DOES NOT FIT

CODE in ROM
  $8000  8  proc       main       main.s:1  changes a; stack 0; 16-17 cycles
  $8008  5  section    table      main.s:8  DOES NOT FIT
$ map '.failed, .zeropage.used, [.areas[].overflow], [.units[] | select(.fits == false).name]'
true
3
[1,3]
["main.wide","table"]
