Renaming where sources are shared, and the names that must stay. A file that the project leaves out.
--- Makefile
all: one.nes two.nes
%.nes: main.o %.o
	ld65x -t nes -o $@ $^
%.o: %.s
	as65 -t nes -o $@ $<
.SECONDARY:
--- main.s
        .import level
        .export __SETTING__
__SETTING__ = 1
main    .proc
        show_at (3)
@stay   level ()
        jmp @stay
        .endproc
nmi     .proc interrupt
        .endproc
show_at .proc 8:show.code
        .endproc then show
show    .proc 8:ztemp:code
        .repeat 2, round
        lda code
        sta $2000 + round
        .endrepeat
        .endproc
        .if 0
        .proc show_at
        .endproc
        .endif
        .module far imported
        .moduleprop type inline
        .endmodule
--- one.s
level   .proc exported
        .endproc
--- two.s
level   .proc exported
        nop
        .endproc
--- fragment.inc
        lda first
        lda second
--- cc65/asminc/chip.inc
PORT = $4000
--- old.s
.include "chip.inc"
lda PORT
$ CHAIN65_COMPILE_COMMANDS=$PWD/compile_commands.json make -s && cat ./*.nes >before
$ in_editor 'open one.s' 'rename l|evel => stage' 'open main.s' 'rename s|how    .proc => put' 'rename s|how_at (3) => put_at' \
>     'definition + r|ound' 'rename n|mi => vblank' 'rename m|ain => begin' 'rename _|_SETTING__ = => other' 'rename f|ar => near' \
>     messages save && make -sB && cat ./*.nes | cmp - before && grep -c 'stage\|put' main.s one.s two.s
main.s:14:round
refused: the linker, a layout or a library may look for this name
refused: the linker, a layout or a library may look for this name
refused: the linker, a layout or a library may look for this name
refused: lib65 writes a module's alias into its library file
no messages
main.s:7
one.s:1
two.s:1
$ CC65_HOME=$PWD/cc65 in_editor 'open old.s' 'rename P|ORT => GATE' 'open fragment.inc' messages
refused: one of cc65's own include files has this name
fragment.inc:1:first as65 note no command of compile_commands.json reads this file; by itself: 'first' is not defined
