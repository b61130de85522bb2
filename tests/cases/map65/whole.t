Both maps of a program of two files, with a unit of every kind.
--- layout.cfg
MEMORY {
    ZP:  start = $80,   size = 16,   file = "";
    RAM: start = $0300, size = $100, file = "";
    ROM: start = $8000, size = $100, file = %O;
}
SEGMENTS {
    ZEROPAGE: load = ZP, type = zp;
    CODE:     load = ROM, type = ro;
    DATA:     load = ROM, run = RAM, type = rw;
    BSS:      load = RAM, type = bss;
}
--- main.s
        .import peek
        .proc main
pointer .ztemp 2
        sta pointer
        sta pointer+1
        lda (pointer),y
        jsr peek
        sta line
        sta port
        .endproc

        .section
line    .res 40
        .ends

        .section at $d000
port    .res 1
        .ends

        .segment "DATA"
        .byte 1, 2, 3
--- peek.s
        .proc peek exported
index   .ztemp 1
        sta index
        ldx index
        .endproc

        .proc unused
        nop
        .endproc
$ build -C layout.cfg main.s peek.s && map65 out.elf
Memory
  Area  Addresses    Size  Used  Free  Full   Largest gap
  ZP    $0080-$008F    16     2    14   13%   14 at $0082
  RAM   $0300-$03FF   256    43   213   17%  213 at $032B
  ROM   $8000-$80FF   256    24   232   10%  232 at $8018

Zero-page temporaries: 3 bytes packed into 2 (lower bound 2)
Stack depth: 2 bytes

Deepest stack
  2  main  calls  main.s:7

ZEROPAGE in ZP
  $0080   2  temporary  main.pointer  main.s:3   shares with peek.index
  $0080   1  temporary  peek.index    peek.s:2   shares with main.pointer

DATA in RAM
  $0300   3  segment    DATA          main.s:21  stored at $8015

BSS in RAM
  $0303  40  section    line          main.s:12

CODE in ROM
  $8000  16  proc       main          main.s:2   changes ax; stack 2; 43-44 cycles
  $8010   5  proc       peek          peek.s:1   changes x; stack 0; 12 cycles

Outside the memory areas
  $D000   1  section    port          main.s:16  pinned

Dropped, as nothing uses them
  -       2  proc       unused        peek.s:7
$ map65 --json out.elf
{
  "failed": false,
  "entry": "main",
  "zeropage": {"used": 2, "size": 16, "temporaries": 2, "lower_bound": 2},
  "memory": {"used": 68, "size": 512},
  "stack": {"depth": 2, "steps": [{"name": "main", "action": "calls", "depth": 2, "file": "main.s", "line": 7}]},
  "areas": [
    {"name": "ZP", "address": 128, "size": 16, "used": 2, "free": 14, "overflow": 0, "largest_gap": {"address": 130, "size": 14}},
    {"name": "RAM", "address": 768, "size": 256, "used": 43, "free": 213, "overflow": 0, "largest_gap": {"address": 811, "size": 213}},
    {"name": "ROM", "address": 32768, "size": 256, "used": 24, "free": 232, "overflow": 0, "largest_gap": {"address": 32792, "size": 232}}
  ],
  "segments": [
    {"name": "ZEROPAGE", "area": "ZP", "address": 128, "size": 2, "load_area": "ZP", "load_address": 128},
    {"name": "CODE", "area": "ROM", "address": 32768, "size": 21, "load_area": "ROM", "load_address": 32768},
    {"name": "DATA", "area": "RAM", "address": 768, "size": 3, "load_area": "ROM", "load_address": 32789},
    {"name": "BSS", "area": "RAM", "address": 771, "size": 40, "load_area": "RAM", "load_address": 771}
  ],
  "units": [
    {"name": "main.pointer", "kind": "temporary", "address": 128, "size": 2, "file": "main.s", "segment": "ZEROPAGE", "area": "ZP", "kept_by": "main", "shares_with": ["peek.index"]},
    {"name": "peek.index", "kind": "temporary", "address": 128, "size": 1, "file": "peek.s", "segment": "ZEROPAGE", "area": "ZP", "kept_by": "peek", "shares_with": ["main.pointer"]},
    {"name": "DATA", "kind": "segment", "address": 768, "size": 3, "file": "main.s", "segment": "DATA", "area": "RAM", "kept_by": null, "parts": []},
    {"name": "line", "kind": "section", "address": 771, "size": 40, "file": "main.s", "segment": "BSS", "area": "RAM", "kept_by": "main"},
    {"name": "main", "kind": "proc", "address": 32768, "size": 16, "file": "main.s", "segment": "CODE", "area": "ROM", "kept_by": null, "changes": "ax", "changes_flags": "zn", "specs": "", "stack": 2, "cycles": {"least": 43, "most": 44}},
    {"name": "peek", "kind": "proc", "address": 32784, "size": 5, "file": "peek.s", "segment": "CODE", "area": "ROM", "kept_by": "main", "changes": "x", "changes_flags": "zn", "specs": "", "stack": 0, "cycles": {"least": 12, "most": 12}},
    {"name": "port", "kind": "section", "address": 53248, "size": 1, "file": "main.s", "segment": "BSS", "area": null, "kept_by": null}
  ],
  "routines": [
    {"name": "main", "kind": "proc", "unit": "main", "address": 32768, "interrupt": false, "file": "main.s", "line": 2, "changes": "ax", "changes_flags": "zn", "specs": "", "stack": 2, "cycles": {"least": 43, "most": 44}, "reads": ["A", "Y"], "returns": [], "destroys": ["A", "X", "Z", "N", "pointer", "line", "port"], "may_do_more": true, "calls": [{"name": "peek", "routine": 1, "jump": false, "file": "main.s", "line": 7}]},
    {"name": "peek", "kind": "proc", "unit": "peek", "address": 32784, "interrupt": false, "file": "peek.s", "line": 1, "changes": "x", "changes_flags": "zn", "specs": "", "stack": 0, "cycles": {"least": 12, "most": 12}, "reads": ["A"], "returns": [], "destroys": ["X", "Z", "N", "index"], "may_do_more": false, "calls": []}
  ],
  "modules": [],
  "far_calls": [],
  "breakpoints": [],
  "dropped": [
    "unused"
  ]
}
