# The tests and the checks of the source.

TEST_TOOLS = bench

include tests/cpu/cpu.mk
include tests/arithmetic/arithmetic.mk
include tests/browser/browser.mk
include tests/differential/differential.mk
include tests/formulas/formulas.mk
include tests/fuzz/fuzz.mk
include tests/cycles/cycles.mk
include tests/ir/ir.mk
include tests/ssa/ssa.mk
include tests/lexers/lexers.mk
include tests/modules/modules.mk
include tests/moves/moves.mk
include tests/random/random.mk
include tests/optimise/optimise.mk
include tests/shapes/shapes.mk
include tests/thunks/thunks.mk
include tests/types/types.mk
include tests/banks/banks.mk
include tests/c/c.mk

$(BUILD)/tests/bench: $(call objects_in,tests/bench) $(BUILD)/obj/tests/banks/game.o

$(TEST_TOOLS:%=$(BUILD)/tests/%): $(call objects_in,tests/support) $(BUILD)/libcommon.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(BUILD)/libcommon.a -ljansson $(LDLIBS)

.PHONY: test compat sanitize bench

include tests/unit/unit.mk

# A sanitizer's search for leaks is a third of a short run, and the cases make many thousands. So it
# is left to the unit tests and the fuzzer, which call the programs again and again in one process.
test: all $(TEST_TOOLS:%=$(BUILD)/tests/%) $(BUILD)/tests/unit
	$(BUILD)/tests/unit
	@BUILD=$(BUILD) ASAN_OPTIONS=$$ASAN_OPTIONS:detect_leaks=0 tests/run

# The comparisons with cc65 that take too long for `make test`.
compat: all $(TEST_TOOLS:%=$(BUILD)/tests/%)
	@BUILD=$(BUILD) tests/run tests/compat

# Builds twice from scratch, so it is no part of `make test`, and nor are the packages that it needs.
.PHONY: distcheck
PACKAGES += $(if $(filter distcheck,$(MAKECMDGOALS)),clang dpkg-dev git)

distcheck: | $(SETUP)
	tests/release/check

# By default a sanitizer exits with 1, which would pass for a rejected input.
sanitize: | $(SETUP)
	ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 \
	$(MAKE) --no-print-directory test BUILD=$(BUILD)/san \
	    CFLAGS='-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all'

bench: all $(BUILD)/tests/bench
	@mkdir -p $(BUILD)/bench
	@cd $(BUILD)/bench && export PATH="$$PWD/../bin:$$PATH" && \
	    ../tests/bench write && ../tests/bench grow && ../tests/bench time && \
	    printf '\nLoading 4 KB with 600 relocations\n' && "$(CURDIR)/tests/modules/costs" && \
	    printf '\nC programs, with ld65x -O\n' && "$(CURDIR)/tests/optimise/compare" && \
	    printf '\nMillions of cycles a second\n' && "$(CURDIR)/tests/bench/simulators"
	@$(MAKE) --no-print-directory bench-c

# What is written for the 6502 is formatted, but the host's compiler does not see it. Nor does lint
# compile avr_run.c, whose headers are no part of `make setup`.
FORMATTED_ONLY = $(wildcard tests/*/programs/*.c examples/*/*.[ch]) $(call sources_in,tests/c) \
    $(wildcard runtime/c/*.h runtime/c/*/*.c)
ALL_SOURCES = $(foreach folder,common $(PROGRAMS) tests,$(call sources_in,$(folder)))
C_SOURCES = $(filter-out $(FORMATTED_ONLY),$(ALL_SOURCES))
FORMATTED = $(wildcard $(addsuffix *.[ch],$(sort $(dir $(C_SOURCES) $(FORMATTED_ONLY)))))

format: | $(SETUP)
	clang-format -i $(FORMATTED)

.PHONY: lint-format lint-layers lint-manual lint-warnings lint-tidy objects

lint: lint-format lint-layers lint-manual lint-warnings lint-tidy

lint-format: | $(SETUP)
	clang-format --dry-run -Werror $(FORMATTED)

lint-layers:
	tests/layers common $(PROGRAMS)

# mandoc looks for a page that another names in the current folder, and then among those installed.
# Pages of other packages may be missing, so only references to them are let off.
lint-manual: | $(SETUP)
	cd man && ! mandoc -Tlint * 2>&1 | \
	    grep -Ev 'outdated mandoc.db|not found: Xr (ar|nm|size|strip|objcopy|readelf|elf|printf|file65|reloc65|genhtml) '

objects: $(C_SOURCES:%.c=$(BUILD)/obj/%.o)

lint-warnings: | $(SETUP)
	$(MAKE) --no-print-directory objects BUILD=$(BUILD)/lint CFLAGS='-O2 -Werror'

# The build before it makes any header that is generated.
lint-tidy: lint-warnings
	printf '%s\n' $(C_SOURCES) | xargs -P "$$(nproc)" -I{} \
	    clang-tidy --quiet {} -- $(PROJECT_FLAGS) -I$(BUILD)/lint $(WARNINGS)
