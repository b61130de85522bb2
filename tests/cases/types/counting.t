A .for in X or Y between constants is the loop that one would write by hand.
$ build_lines ' .for x = 0 .to 15' ' sta $200,x' ' .endfor' ' rts'
a2 00 9d 00 02 e8 e0 10 d0 f8 60
$ build_lines ' .for y = 0 .to 255' ' sta $200,y' ' .endfor' ' rts'
a0 00 99 00 02 c8 d0 fa 60
$ build_lines ' .for x = 15 .to 0 .step -1' ' sta $200,x' ' .endfor' ' rts'
a2 0f 9d 00 02 ca 10 fa 60
$ build_lines ' .for y = 200 .to 1 .step -1' ' sta $200,y' ' .endfor' ' rts'
a0 c8 99 00 02 88 d0 fa 60
$ build_lines ' .for x = 0 .to 254 .step 2' ' sta $200,x' ' .endfor' ' rts'
a2 00 9d 00 02 e8 e8 d0 f9 60
