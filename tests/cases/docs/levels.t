The C64 game of levels builds its disk with its own Makefile and no warning, and can be played to its
end with the files that the disk holds.
--- unpack.awk
# Takes a .d64 as a sector a line. Lists its directory, and writes each file's bytes to NAME.hex.
function sector(track, number,    t) {
    for (t = 1; t < track; t++) number += t < 18 ? 21 : t < 25 ? 19 : t < 31 ? 18 : 17
    return number * 256
}
function extract(entry,    name, i, at) {
    for (i = 5; i < 21 && disk[entry + i] != 160; i++) name = name sprintf("%c", disk[entry + i])
    print name, disk[entry + 2] == 129 ? "SEQ" : disk[entry + 2] == 130 ? "PRG" : "?"
    for (at = entry + 3; disk[at];) {
        at = sector(disk[at], disk[at + 1])
        for (i = 2; i <= (disk[at] ? 255 : disk[at + 1]); i++)
            printf "%02X", disk[at + i] >(tolower(name) ".hex")
    }
}
{ for (i = 1; i <= NF; i++) disk[size++] = $i }
END {
    for (at = sector(18, 0); disk[at];) {
        at = sector(disk[at], disk[at + 1])
        for (entry = at; entry < at + 256; entry += 32) if (disk[entry + 2]) extract(entry)
    }
}
--- play.sh
# Unpacks the disk into the folder that is the drive.
insert_disk() {
    rm -rf drive && mkdir drive && cd drive || return
    od -An -v -tu1 -w256 ../cellar.d64 | awk -f ../unpack.awk
    for file in *.hex; do basenc -d --base16 "$file" >"${file%.hex}" && rm "$file"; done
}

# play KEYS: runs the game from the drive.
play() {
    echo "0 \"$1\"" >keys && (cd drive && c64_run cellar --input=../keys --frames=700)
}

COINS=ssdddddwwdddddaaaaassssdddaaawwdddddddwwddddssa
BARRELS=ddsasddddddsdddddaawwwaassasddddddddd
GHOST=wssssswwwdwddddsddddddddddd
$ cp "$ROOT"/examples/levels/{Makefile,*.s,*.inc} . && make -s -j2
$ . ./play.sh && insert_disk
CELLAR PRG
LEVEL1 SEQ
LEVEL2 SEQ
LEVEL3 SEQ
HELP SEQ
$ # The door stays shut while coins are left.
> . ./play.sh && play ssdddddddddddddd
  THE CELLAR  WASD:WALK R:RETRY H:HELP
          ####################
          #    #     $#      #
          #    # ######  ##  #
          #          @+  #>  #
          #    # ######  ##  #
          #    #   $  #      #
          #    #      #      #
          ####################
THE DOOR HAS ITS PRICE.
$ # The second level has its own rules: a barrel has filled a pit, and another stops at a wall.
> . ./play.sh && play ${COINS}ddsasddddddwdddd | sed 1d
          ####################
          #     #     ########
          #     #   @O########
          #           ####   #
          #######  O    :: > #
          #######     ####   #
          #######     ########
          ####################
A BARREL WOULD FILL A PIT.
$ # The ghost catches a player who walks straight on, and R sets the level up again.
> . ./play.sh && play $COINS${BARRELS}wdddddddd | sed -n '4p; $p' && play $COINS${BARRELS}wddddddddr | sed -n '5p; $p'
          #     &            #
CAUGHT! PRESS R.
          # @   #         & *#
THE GHOST IS FAST, BUT NOT CLEVER.
$ # The help is fetched by its first call, and stays when the level under it is dropped.
> . ./play.sh && play h | tail -n 1 && play h${COINS}h | tail -n 1
FIND THE STAIRS, >.
THE TREASURE IS *.
$ # The treasure ends the game, and BASIC can run it again.
> . ./play.sh && play $COINS$BARRELS$GHOST | tail -n 2 && play $COINS$BARRELS$GHOST'run\n' | tail -n 1
THE TREASURE IS YOURS!
READY.
THE DOOR HAS ITS PRICE.
$ # It needs no ROM.
> . ./play.sh && echo "0 \"$COINS$BARRELS$GHOST\"" >keys && cd drive && run65 --input ../keys --screen cellar | tail -n 1
THE TREASURE IS YOURS!
$ # A level is changed without a new game.
> sed -i 's/has its price/is open/' level1.s && cp cellar.prg before.prg && make -s && cmp before.prg cellar.prg
$ . ./play.sh && (insert_disk >/dev/null) && rm drive/level2 && play '' | tail -n 1 && play $COINS | tail -n 2
THE DOOR IS OPEN.
THE LEVEL DID NOT LOAD: ERROR 5
READY.
