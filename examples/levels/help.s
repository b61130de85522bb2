; Gives one piece of advice after another. The game fetches this module when it is called, and the
; loader may discard it to make room.

        .include "board.inc"

        .module help
        .moduleprop type loadable
        .moduleprop discardable
        .moduleprop on_load begin

begin   .proc returns:none exported
        .let word[next] = advice
        .endproc

show    .proc returns:none exported
        board.say ([next])
        .let word[next] = word[next] + LENGTH
        .when word[next] == end
        begin ()
        .endwhen
        .endproc

        .section
next    .res 2
        .ends

        .section
advice  .asciiz "find the stairs, >."
LENGTH = * - advice
        .asciiz "the treasure is *. "
end     .ends

        .endmodule
