# ld65x embeds the loader, with the code that any target may use. It links one of the loader's
# forms. Each reader of files is built twice: to load strictly, and to add.

MODLOAD_FORMS = embedded preset relocating small streaming full
MODLOAD_READERS = c64 atari prodos
MODLOAD_INCLUDES = $(wildcard modload/*.inc) runtime/targets/zx0.inc $(BIN)/as65

SUPPORT_OBJECTS += $(MODLOAD_FORMS:%=$(BUILD)/support/any-modload-%.o) \
    $(MODLOAD_READERS:%=$(BUILD)/support/any-read-%.o) \
    $(MODLOAD_READERS:%=$(BUILD)/support/any-add-%.o) $(BUILD)/support/any-unbound.o

$(BUILD)/support/any-modload-%.o: modload/modload.s $(MODLOAD_INCLUDES)
	@mkdir -p $(@D)
	$(BIN)/as65 -Werror -I runtime/targets -D __modload_$*=1 -o $@ $<

$(BUILD)/support/any-read-%.o: modload/%.s $(MODLOAD_INCLUDES)
	@mkdir -p $(@D)
	$(BIN)/as65 -Werror -D ADDS=0 -o $@ $<

$(BUILD)/support/any-add-%.o: modload/%.s $(MODLOAD_INCLUDES)
	@mkdir -p $(@D)
	$(BIN)/as65 -Werror -D ADDS=1 -o $@ $<

$(BUILD)/support/any-unbound.o: modload/unbound.s $(BIN)/as65
	@mkdir -p $(@D)
	$(BIN)/as65 -Werror -o $@ $<

$(BUILD)/support.a: $(SUPPORT_OBJECTS)
