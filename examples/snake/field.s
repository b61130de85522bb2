; What each cell holds, and how that gets on the screen.

        .include "game.inc"
        .import write_ppu, set_sprite

FIELD = PPU_NAMETABLE_0 + FIELD_TOP * COLUMNS

field   .var u8[CELLS]
seed    .zvar u8

; tiles.inc has the pictures in strips of four, so the lower half of one is 8 tiles after the upper.
        .define TILE_OF(picture) FIRST_PICTURE + picture / 4 * 16 + (picture & 3) * 2

; For each quarter of a picture.
tile_offsets   .table u8, 0, 1, 8, 9
screen_offsets .table u8, 0, 1, COLUMNS, COLUMNS + 1

picture_at .proc 8:x:cell preserve:xy returns:a inline exported
        lda field,x
        .endproc

put     .proc 8:a:picture 8:x:cell preserve:xy returns:none exported
tile    .ztemp 1
corner  .ztemp 2
        sta field,x
        .let [tile] = TILE_OF a
        .let [corner] = FIELD + x / WIDTH * (2 * COLUMNS) + x .mod WIDTH * 2
        .for y = 3 .to 0 .step -1
        write_ppu ([corner] + [screen_offsets,y], [tile] + [tile_offsets,y])
        .endfor
        .endproc

; Grass, with a wall around it.
clear_field .proc exported
        .for x = 0 .to CELLS - 1
        .when x < WIDTH || x >= CELLS - WIDTH || (x + 1) .mod WIDTH < 2
        put (WALL, x)
        .otherwise
        put (GRASS, x)
        .endwhen
        .endfor
        .endproc

; The apple is four sprites over the grass, which gives it colours of its own.
drop_apple .proc exported
left    .ztemp 1
top     .ztemp 1
        .loop
        .let x = random ()
        .until x < CELLS && [field,x] == GRASS
        .let [field,x] = APPLE
        .for y = 3 .to 0 .step -1
        .let [left] = x .mod WIDTH * 16 + (y & 1) * 8
        .let [top] = FIELD_TOP * 8 + x / WIDTH * 16 + y / 2 * 8
        set_sprite (y, [tile_offsets,y] + TILE_OF APPLE, [left], [top])
        .endfor
        .endproc

; Goes through all 256 bytes before it repeats one, so drop_apple finds any grass there is.
random  .proc returns:a exported
        .let [seed] = [seed] * 77 + 59
        lda seed
        .endproc

; `make check` runs this. It is no part of the game.
        .test "random goes through all 256 bytes before it repeats one"
first   .ztemp 1
count   .ztemp 2
        .let [first] = random ()
        .let [count] = 0
        .loop
        .let [count] += 1
        .until random () == [first]
        .expect [count] == 256
        .endtest
