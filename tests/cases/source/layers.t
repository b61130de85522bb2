tests/layers, which `make lint` runs, accepts includes that point the right way and names each other one.
--- clean/common/vector.h
#include <stdlib.h>
--- clean/as65/main.c
#include "common/vector.h"
--- clean/ld65x/ld65x.h
--- clean/ld65x/main.c
#include "ld65x/ld65x.h"
#include "ld65x/place/place.h"
--- clean/ld65x/program/link.h
#include "common/vector.h"
--- clean/ld65x/optimise/optimise.h
#include "ld65x/program/link.h"
--- clean/ld65x/generate/generate.h
#include "ld65x/program/link.h"
--- clean/ld65x/place/place.h
#include "ld65x/generate/generate.h"
#include "ld65x/place/pack/pack.h"
--- clean/ld65x/place/pack/pack.h
--- clean/ld65x/place/verify/verify.h
#include "ld65x/place/place.h"
--- with
# with FILE LINE: checks a copy of the clean source, with the line added to the file.
rm -rf copy && cp -r clean copy && cd copy && mkdir -p "$(dirname "$1")" && echo "$2" >>"$1"
"$ROOT/tests/layers" common as65 ld65x
$ sh with ld65x/place/place.c '#include "ld65x/place/place.h"'
$ sh with ld65x/program/link.h '#include "ld65x/place/place.h"'
ld65x/program/link.h:2: the layer program includes ld65x/place/place.h, which is of a later row
[1]
$ sh with ld65x/place/place.c '  # include <ld65x/ld65x.h>'
ld65x/place/place.c:1: the layer place includes ld65x/ld65x.h, which is of a later row
[1]
$ sh with ld65x/optimise/optimise.h '#include "ld65x/generate/generate.h"'
ld65x/optimise/optimise.h:2: the layer optimise includes ld65x/generate/generate.h, which is of the same row
[1]
$ sh with ld65x/place/pack/pack.c '#include "ld65x/place/verify/verify.h"'
ld65x/place/pack/pack.c:1: ld65x/place/pack includes ld65x/place/verify, which leads back to it
ld65x/place/place.h:2: ld65x/place includes ld65x/place/pack, which leads back to it
ld65x/place/verify/verify.h:1: ld65x/place/verify includes ld65x/place, which leads back to it
[1]
$ sh with ld65x/options.c ''
ld65x/options.c: this file is in no layer
[1]
$ sh with ld65x/modules/bind.c ''
ld65x/modules/bind.c: this file is in no layer
[1]
$ sh with as65/main.c '#include "ld65x/program/link.h"'
as65/main.c:2: as65 includes ld65x/program/link.h, which belongs to ld65x
[1]
$ sh with common/vector.h '#include "ld65x/ld65x.h"'
common/vector.h:2: common includes ld65x/ld65x.h, which belongs to ld65x
[1]
$ sh with ld65x/program/link.c '#include "../place/place.h"'
ld65x/program/link.c:1: name ../place/place.h by its plain path from the top of the source
[1]
$ sh with ld65x/program/link.c '#include "ld65x/program/../place/place.h"'
ld65x/program/link.c:1: name ld65x/program/../place/place.h by its plain path from the top of the source
[1]
$ make -n -C "$ROOT" BUILD="$PWD/fresh" lint | grep tests/layers
tests/layers common as65 cc65x ld65x lib65 lsp65 map65 run65
