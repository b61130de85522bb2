Both NES cartridges build with their Makefile and no warning, and can be played in fceux: snake.lua
starts, crashes into a wall, eats its way through three stages, bites itself and starts again.
--- play.sh
play() {
    map65 --json "$1.elf" | jq -r '[.units[] | select(.name | IN("score", "head", "field", "seed"))
        | "\(.name) = \(.address)"] | "return {\(join(", "))}"' >addresses.lua
    play_in_fceux snake.lua "$1"
}
$ cp "$ROOT"/examples/snake/{Makefile,*.s,*.inc} . && make -s -j2
$ # NROM with 32 KB and a ROM of tiles, and UxROM with 32 KB and none.
> for rom in snake banked; do echo $(od -An -tx1 -j 4 -N 3 $rom.nes) $(wc -c <$rom.nes); done
02 01 00 40976
02 00 20 32784
$ . ./play.sh && play snake.nes | grep -v '^#'
PRESS START: head at 100
score 0: SCORE 000 BEST 000
wall $17, ground $0A, head $28, apple $16
GAME OVER! PRESS START: score 1, head at 110, . to its right
score 0: SCORE 000 BEST 001
score 8: SCORE 008 BEST 008
wall $17, ground $0A, head $28, apple $16
score 16: SCORE 016 BEST 016
wall $17, ground $0A, head $28, apple $16
score 24: SCORE 024 BEST 024
wall $17, ground $0A, head $28, apple $16
GAME OVER! PRESS START: score 27, head at 139, o to its right
score 0: SCORE 000 BEST 027
$ . ./play.sh && play banked.nes
PRESS START: head at 100
score 0: SCORE 000 BEST 000
################
#..............#
#..............#
#..#........#..#
#..............#
#..............#
#.oo>........@.#
#..............#
#..#........#..#
#..............#
#..............#
################
wall $17, ground $0A, head $28, apple $16
GAME OVER! PRESS START: score 1, head at 110, . to its right
score 0: SCORE 000 BEST 001
score 8: SCORE 008 BEST 008
################
#..............#
#..#..#..#..#..#
#..............#
#..............#
#..#..#..#..#..#
#.oo>..........#
#..............#
#..#..#..#.@#..#
#..............#
#..............#
################
wall $27, ground $07, head $2A, apple $16
score 16: SCORE 016 BEST 016
################
#..............#
#...@..........#
#..####..####..#
#..#........#..#
#..............#
#.oo>..........#
#..#........#..#
#..####..####..#
#..............#
#..............#
################
wall $10, ground $02, head $25, apple $16
score 24: SCORE 024 BEST 024
################
#..............#
#..............#
#..#........#..#
#..............#
#..............#
#.oo>..........#
#..............#
#..#........#..#
#........@.....#
#..............#
################
wall $17, ground $0A, head $28, apple $16
GAME OVER! PRESS START: score 27, head at 43, o to its right
score 0: SCORE 000 BEST 027
$ # The same objects run on the other mappers.
> for mapper in nes-mmc1 nes-mmc3; do rm banked.nes && make -s MAPPER=$mapper && run65 --frames 100 banked.nes; done
$ # The handler's time is checked when it is linked.
> sed -i 's/^BURST  = 32/BURST  = 48/' video.s && make -s snake.nes 2>&1 | grep -c 'error: this stretch takes'
1
[2]
