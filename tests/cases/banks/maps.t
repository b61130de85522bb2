Each view of the map has the banks of the image and the far calls, and no bank that is left out.
--- far.s
main    .proc in:BANK0
        jsr level
        .endproc
level   .proc in:BANK2
        .endproc
$ build -t nes-uxrom far.s && map65 out.elf | grep BANK
  BANK0   $8000-$BFFF  16384     4  16380    1%  16380 at $8004
  BANK1   $8000-$BFFF  16384     0  16384    0%  16384 at $8000
  BANK2   $8000-$BFFF  16384     1  16383    1%  16383 at $8001
  $8000  main     level  BANK0 to BANK2  returning  +30 cycles  far.s:2
  $C049  STARTUP  main   FIXED to BANK0  one-way    +12 cycles  runtime/targets/nes-start.s:55
BANK0 in BANK0
BANK2 in BANK2
$ map '[.areas[].name, .segments[].name | select(startswith("BANK"))] | unique'
["BANK0","BANK1","BANK2"]
$ map '.far_calls[] | [.from, .callee, .to_area]'
["main","level","BANK2"]
["STARTUP","main","BANK0"]
$ for view in --listing --dot --calls '--labels vice' '--labels mesen'; do map65 $view out.elf; done |
>     grep -oE 'BANK[0-9]+' | sort -u
BANK0
BANK2
