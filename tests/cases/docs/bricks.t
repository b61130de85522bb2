examples/bricks builds with make's built-in rules and no warning, and can be played in fceux: bricks.lua
follows the ball for a while, loses all three, and starts again.
$ cp "$ROOT"/examples/bricks/{Makefile,*.[chs]} . && make -s -j2 && play_in_fceux bricks.lua bricks.nes
  SCORE 00000          BALLS 3
 ##############################
 #[][][][][][][][][][][][][][]#
 #[][][][][][][][][][][][][][]#
 #[][][][][][][][][][][][][][]#
 #[][][][][][][][][][][][][][]#
 #[][][][][][][][][][][][][][]#
 #        PRESS START         #
wall $2D, brick $16, ball $30, paddle $21
  SCORE 00012          BALLS 2
 ##############################
 #[][][][][][][][][][][][][][]#
 #[][][][][][][][][][][][][][]#
 #[][][][][][][][][][][][][][]#
 #[][][][][][][][]  []  [][][]#
 #    [][]  [][]        [][]  #
 #        PRESS START         #
  SCORE 00018          BALLS 0
  SCORE 00000          BALLS 3
$ # The handler leaves the main program's temporaries alone, wherever it comes.
> echo 8-9 start >keys && run65 --frames 12 --input keys --interrupt-everywhere bricks.nes
$ # A header's change rebuilds what includes it.
> make -n -W game.h | grep -o '[a-z]*\.c$' | xargs
main.c game.c
