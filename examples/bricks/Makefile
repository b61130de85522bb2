# `make` builds the NES cartridge bricks.nes, and `make map` shows where everything went.
# The tools come from PATH. `make check` runs the unit tests.

CC = cc65x
AS = as65
CFLAGS = -t nes -Wall -MD -MP
ASFLAGS = -t nes --create-dep $*.d
OBJECTS = main.o game.o video.o tiles.o nmi.o

bricks.nes: $(OBJECTS)
	$(CC) -t nes -o $@ $^

.PHONY: check map clean

check: $(OBJECTS)
	$(CC) -t nes --test -o tests $^
	run65 --test tests.elf

map: bricks.nes
	map65 bricks.nes.elf

clean:
	rm -f *.nes *.elf tests *.o *.d

-include $(wildcard *.d)
