# `make run` draws the picture, and `make map` shows where everything went.
# The tools come from PATH. `make check` runs the unit tests.

CC = cc65x
AS = as65
CFLAGS = -t sim65 -Wall
ASFLAGS = --create-dep $*.d

all: rings tests

rings: main.o circle.o
	ld65x -t sim65 -o $@ $^

tests: check.o circle.o
	ld65x --test -t sim65 -o $@ $^

.PHONY: all run check map clean

run: rings
	run65 rings.elf

check: tests
	run65 --test tests.elf

map: rings
	map65 rings.elf

clean:
	rm -f rings rings.elf tests tests.elf *.o *.d

-include $(wildcard *.d)
