# `make` builds the programs into build/bin; docs/development.md lists the other targets.

BUILD ?= build
CFLAGS ?= -O3 -flto=auto -g
WARNINGS = -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
PROJECT_FLAGS = -std=c11 -D_GNU_SOURCE -I. -I$(BUILD)
COMPILE = $(CC) $(PROJECT_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)

PROGRAMS = as65 cc65x ld65x lib65 lsp65 map65 run65
BIN = $(BUILD)/bin
# Called by these names, the programs stand in for cc65's.
STAND_INS = $(addprefix $(BUILD)/compat/,ca65 ld65 ar65)

# What `make setup` installs: to build, and to test, benchmark and lint unless the other goals only build.
PACKAGES = gcc libc6-dev libelf-dev libjansson-dev
OTHER_GOALS = $(or $(filter-out setup,$(MAKECMDGOALS)),test)
PACKAGES += $(if $(filter-out all demo install,$(OTHER_GOALS)),$(TEST_PACKAGES))
TEST_PACKAGES = \
	binutils cc1541 cc65 cc65-doc check fceux file graphviz jq neovim open-roms pkg-config valgrind vim xa65 xauth xvfb \
	64tass acme dasm perl \
	clang-format clang-tidy mandoc
# In `make -j setup test`, whatever needs a package waits for it.
SETUP = $(filter setup,$(MAKECMDGOALS))

sources_in = $(sort $(wildcard $1/*.c $1/*/*.c $1/*/*/*.c))
objects_in = $(patsubst %.c,$(BUILD)/obj/%.o,$(call sources_in,$1))
# What it takes to call these programs as functions: all but their main().
callable = $(foreach name,$1,$(filter-out $(BUILD)/obj/$(name)/start.o,$(call objects_in,$(name))))

.PHONY: all setup clean
.DELETE_ON_ERROR:

all: $(PROGRAMS:%=$(BIN)/%) $(STAND_INS)

$(BUILD)/obj/%.o: %.c | $(SETUP)
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

$(BUILD)/libcommon.a: $(call objects_in,common)
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/compat/ca65: | $(BIN)/as65
$(BUILD)/compat/ld65: | $(BIN)/ld65x
$(BUILD)/compat/ar65: | $(BIN)/lib65
$(STAND_INS):
	@mkdir -p $(@D)
	ln -sf ../bin/$(notdir $|) $@

# Loading shared libraries is a large part of a short run, so as65 and ld65x do without them where
# the archives are installed and no sanitizer is used. `make STATIC=` links them like the others.
can_be_static = $(shell echo 'int elf_begin(char *); int main() { return elf_begin(""); }' | \
	$(CC) -w -x c - -o /dev/null -static-pie -lelf -ljansson $1 2>/dev/null && echo -static-pie $1)
STATIC ?= $(if $(findstring -fsanitize,$(CFLAGS) $(LDFLAGS)),, \
	$(or $(call can_be_static,-lz),$(call can_be_static,-lz -lzstd)))
$(BIN)/as65 $(BIN)/ld65x: private LDLIBS += $(STATIC)

.SECONDEXPANSION:
$(PROGRAMS:%=$(BIN)/%): $(BIN)/%: $$(call objects_in,%) $(BUILD)/libcommon.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(filter %.a,$^) -lelf -ljansson $(LDLIBS)

installed = $(shell dpkg-query -W -f='$${db:Status-Status}:$${Package} ' $(PACKAGES) 2>/dev/null)
missing = $(filter-out $(patsubst installed:%,%,$(installed)),$(PACKAGES))
apt_get = $(if $(filter 0,$(shell id -u)),,sudo )env DEBIAN_FRONTEND=noninteractive apt-get -q

setup:
	$(if $(missing),$(apt_get) update,@echo 'All packages are installed.')
	$(if $(missing),$(apt_get) install -y --no-install-recommends $(missing))

clean:
	rm -rf $(BUILD)

# A folder's own rules, for what it embeds or runs, are in its build.mk.
include $(wildcard */build.mk)
-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d $(BUILD)/obj/*/*/*/*.d)
