; Snake. Steer with the pad, eat apples, and keep clear of the walls and of yourself. Every few
; apples a new stage begins, and the snake is faster.

        .include "game.inc"
        .import load_tiles, plant_garden        ; the cartridge's: nrom.s or uxrom.s
        .import start_video, await_frame, print, print_number, read_pad, chime, thud
        .import clear_field, drop_apple, random, hatch, steer, crawl

STAGE_APPLES = 8
SLOWEST      = 12               ; frames for a step
FASTEST      = 4
GET_READY    = 60               ; frames
STATUS_ROW   = 2
NOTICE_ROW   = FIELD_TOP + 8

score   .zvar u16
best    .zvar u16
stage   .zvar u8

main    .proc
        load_tiles ()
        start_video ()
        print (STATUS_ROW, 2, status)
        set_stage ()
        .loop
        print (NOTICE_ROW + 1, 9, press_start)
        await_start ()
        play_game ()
        thud ()
        print (NOTICE_ROW, 9, game_over)
        .endloop

        .section
status      .byte "SCORE 000           BEST 000", END_OF_TEXT
game_over   .byte "  GAME OVER!  ", END_OF_TEXT
press_start .byte " PRESS  START ", END_OF_TEXT
        .ends
        .endproc

await_start .proc
        .loop
        await_frame ()
        random ()               ; so that no two games are alike
        .until read_pad () & BUTTON_START != 0
        .endproc

play_game .proc
        .let [stage] = 0
        set_score (0)
        .loop
        set_stage ()
        .return play_stage ()
        inc stage
        .endloop
        .endproc

set_stage .proc
        clear_field ()
        plant_garden ([stage])
        hatch ()
        drop_apple ()
        .endproc

; Returns C set if the snake crashed.
play_stage .proc returns:c
apples  .ztemp 1                ; still to eat
pace    .ztemp 1
        .let [apples] = STAGE_APPLES
        .let [pace] = FASTEST
        .when [stage] < SLOWEST - FASTEST
        .let [pace] = SLOWEST - [stage]
        .endwhen
        follow_pad (GET_READY)
        .loop
        follow_pad ([pace])
        crawl ()
        .continue a == GRASS
        .when a != APPLE
        sec
        .return
        .endwhen
        chime ()
        set_score ([score] + 1)
        dec apples
        .break eq
        drop_apple ()
        .endloop
        clc
        .endproc

follow_pad .proc 8:ztemp:frames
        .loop
        await_frame ()
        steer (read_pad ())
        dec frames
        .until eq
        .endproc

set_score .proc 16:score
        print_number (STATUS_ROW, 8, [score])
        .when [score] > [best]
        .let [best] = [score]
        print_number (STATUS_ROW, 27, [best])
        .endwhen
        .endproc
