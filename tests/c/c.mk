# The long checks of cc65x, and its benchmarks. Each installs the packages that it needs.

CSMITH_FIRST ?= 1
CSMITH_COUNT ?= 20000
CSMITH_PACKAGES = $(call package_for,csmith,csmith libcsmith-dev) $(call package_for,perl,perl) \
	$(call package_for,avr-gcc,gcc-avr avr-libc) $(call package_for,cvise,cvise)

.PHONY: csmith torture bench-c

$(BUILD)/tests/avr-run: tests/c/avr_run.c
	$(call install_packages,$(if $(wildcard /usr/include/simavr),,libsimavr-dev))
	@mkdir -p $(@D)
	$(COMPILE) $(LDFLAGS) -o $@ $< -lsimavr -lelf

csmith: all $(BUILD)/tests/avr-run
	$(call install_packages,$(CSMITH_PACKAGES))
	BUILD=$(BUILD) tests/c/csmith/run $(CSMITH_FIRST) $(CSMITH_COUNT)

torture: all
	$(call install_packages,$(if $(wildcard /usr/src/gcc-12),,gcc-12-source))
	BUILD=$(BUILD) tests/c/torture/run
	BUILD=$(BUILD) tests/c/torture/run --excluded

bench-c: all
	$(call install_packages,$(call package_for,sdcc,sdcc) $(call package_for,/usr/bin/time,time))
	@BUILD=$(BUILD) tests/c/bench
	@printf '\nCompiling and linking C\n' && BUILD=$(BUILD) tests/c/growth/run
