A flag that one object needs does not reach the programs that are built on the way to it.
$ make -n -C "$ROOT" BUILD="$PWD/fresh" "$PWD/fresh/bin/ld65x" | grep -e -fno-lto | sed 's/.* //'
cc65x/parse/headers.c
ld65x/input/read/c_library.c
ld65x/program/target.c
