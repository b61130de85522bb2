# `make fuzz`. The fuzzer holds all the programs, built by clang under $(BUILD)/fuzz.

FUZZ_TARGETS = source c layout object archive cc65 module linked words profile run input lsp
FUZZ_SECONDS = 600
FUZZ_JOBS = 1
PACKAGES += $(if $(filter fuzz fuzzer,$(MAKECMDGOALS)),clang libclang-rt-dev llvm)

# gcc defines the first macro itself. The second is for common/large_limit.h.
FUZZ_CFLAGS = -O1 -gline-tables-only -fno-omit-frame-pointer \
	-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all \
	-D__SANITIZE_ADDRESS__ -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION

.PHONY: fuzz fuzzer

fuzz: fuzzer
	@BUILD=$(BUILD) tests/fuzz/run $(FUZZ_SECONDS) $(FUZZ_JOBS) $(FUZZ_TARGETS)

# The ordinary programs make the seeds.
fuzzer: all
	$(MAKE) --no-print-directory $(BUILD)/fuzz/fuzzer $(BUILD)/fuzz/lsp-fuzzer BUILD=$(BUILD)/fuzz CC=clang \
	    CFLAGS='$(FUZZ_CFLAGS)'

# Tracing comparisons halves the speed, and helps only where they are with the bytes of an input.
FUZZ_UNTRACED = $(call objects_in,common/timing) $(BUILD)/obj/common/arena.o \
	$(filter-out $(call objects_in,ld65x/input/layout) $(call objects_in,ld65x/input/read),$(call objects_in,ld65x))
ifneq ($(findstring -fsanitize=fuzzer,$(CFLAGS)),)
$(FUZZ_UNTRACED): COMPILE += -fno-sanitize-coverage=trace-cmp
endif

# The programs reach files only through scratch.c. Another way to open one stops the build.
CONFINED_CALLS = open fopen stat lstat access readlink opendir unlink mkdir
UNCONFINED_CALLS = (f?open|creat|mko?stemp)64|openat.*|freopen.*|creat|mko?stemp|system|popen

$(BUILD)/whole/product.o: $(call callable,$(filter-out lsp65,$(PROGRAMS))) $(call objects_in,common)
	@mkdir -p $(@D)
	$(LD) -r --force-group-allocation -o $@ $^
	objcopy $(foreach name,$(CONFINED_CALLS),--redefine-sym $(name)=confined_$(name)) $@
	! nm -u $@ | grep -Ex ' *U ($(UNCONFINED_CALLS))'

$(BUILD)/fuzzer: $(call objects_in,tests/fuzz) $(BUILD)/obj/tests/support/dice.o \
		$(BUILD)/whole/product.o
	$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ -lelf -ljansson

$(BUILD)/lsp-fuzzer: $(call objects_in,tests/lsp) $(call callable,as65 cc65x ld65x lsp65) $(BUILD)/libcommon.a
	$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ -lelf -ljansson
