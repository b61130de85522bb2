; The snake. Each cell of its body remembers which way the head left it, and the tail follows that.

        .include "game.inc"
        .import picture_at, put

HATCHED = 3                     ; its length at first
GROWTH  = 2                     ; for an apple

head    .zvar u8                ; cells
tail    .zvar u8
heading .zvar u8                ; the direction of the last step
wish    .zvar u8                ; and of the next
growth  .zvar u8                ; steps for which the tail stays where it is
trail   .var u8[CELLS]

; For each direction.
steps   .table i8, -WIDTH, 1, WIDTH, -1
buttons .table u8, BUTTON_UP, BUTTON_RIGHT, BUTTON_DOWN, BUTTON_LEFT

hatch   .proc exported
        .let [head] = START
        .let [tail] = START
        .let [wish] = EAST
        .let [growth] = HATCHED - 1
        .repeat HATCHED - 1
        crawl ()
        .endrepeat
        .endproc

; Only a turn counts: the snake cannot go back on itself.
steer   .proc 8:ztemp:held exported
        .for x = ([heading] ^ 1) & 1 .to WEST .step 2
        .when [held] & [buttons,x] != 0
        stx wish
        .endwhen
        .endfor
        .endproc

; Takes a step, unless something is in the way. Returns the picture that was ahead.
crawl   .proc returns:a exported
ahead   .ztemp 1
met     .ztemp 1
        .let [ahead] = [head] + [steps,[wish]]
        picture_at ([ahead])
        .return a != GRASS && a != APPLE
        sta met
        .when a == APPLE
        .let [growth] += GROWTH
        .endwhen
        move_head ([ahead])
        move_tail ()
        lda met
        .endproc

move_head .proc 8:y:cell
        ldx head
        sty head
        .let [heading] = [wish]
        .let [trail,x] = [wish]
        put (BODY, x)
        put (HEAD + [heading], [head])
        .endproc

move_tail .proc
        .when [growth] != 0
        dec growth
        .return
        .endwhen
        ldx tail
        put (GRASS, x)
        .let [tail] += [steps,[trail,x]]
        .endproc

; `make check` runs these. They are no part of the game.

        .test "the snake turns, but not back on itself"
        .let [heading] = EAST
        .let [wish] = EAST
        steer (BUTTON_LEFT)
        .expect [wish] == EAST
        steer (BUTTON_UP)
        .expect [wish] == NORTH
        .endtest

        .test "an apple makes it grow, and a wall stops it"
        .import start_video
        start_video ()          ; the NMI empties the queue of tiles
        hatch ()
        put (APPLE, START + HATCHED)
        put (WALL, START + HATCHED + 1)
        .expect crawl () == APPLE
        .expect [tail] == START
        .expect crawl () == WALL
        .expect [head] == START + HATCHED
        .endtest
