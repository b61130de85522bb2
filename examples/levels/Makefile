# `make` builds cellar.d64. On a Commodore 64 or an emulator, type LOAD"CELLAR",8 and RUN.
# `make map` shows where everything went. The tools come from PATH, cc1541 too.
# `make check` runs the unit tests.

LEVELS = $(basename $(sort $(wildcard level[1-9].s)))

# cc1541 adds to an image that exists. A module has no load address, so it goes on as a SEQ file.
cellar.d64: cellar.prg $(LEVELS:=.o65) help.o65
	rm -f $@
	cc1541 -q -n cellar -f cellar -w $< \
	    $(foreach module,$(LEVELS) help,-f $(module) -T SEQ -w $(module).o65) $@

cellar.prg: main.o board.o level.o help-lib.o
	ld65x -t c64 -o $@ $^

%.o65: %.o
	ld65x --module --crunch -o $@ $^

# The library files. The levels include the board's, and the game links the first level's, for which
# the others stand in.
board.inc: board.o
	lib65 --interface -o $@ $^

level.inc: level1.o
	lib65 --interface -o $@ $^

level.o: level.inc
	as65 -o $@ $<

help.inc: help.o
	lib65 --interface -o $@ $^

help-lib.o: help.inc
	as65 -o $@ $<

# On the first build no .d file says so yet.
$(LEVELS:=.o) help.o: board.inc

%.o: %.s
	as65 -t c64 --create-dep $*.d -o $@ $<

.PHONY: check map clean
.DELETE_ON_ERROR:

check: board.o
	ld65x --test -t c64 -o tests $^
	run65 --test tests.elf

map: cellar.prg
	map65 cellar.prg.elf

clean:
	rm -f cellar.d64 cellar.prg board.inc level.inc help.inc *.o65 *.elf tests *.o *.d

-include $(wildcard *.d)
