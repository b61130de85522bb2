# ld65x embeds the library of C, runtime/c/, which as65 and cc65x build.
#
# A folder with a machine's name is for that machine's targets, and any other is for all. The first
# member that exports a name wins, so a machine's own come first. The assembly at the top, and all of
# arithmetic/, is read for every program with C. console/ is for each machine that has one, and text/
# is compiled again for each machine that has a character set of its own.

C_MACHINES = sim65 c64 nes atari apple2 raw
C_CONSOLES = sim65 c64 atari apple2
C_CHARSETS = c64 atari
C_FOLDERS = $(filter-out include console,$(patsubst runtime/c/%/,%,$(sort $(wildcard runtime/c/*/))))
C_SOURCE_HEADERS = $(wildcard runtime/c/*.h runtime/c/*/*.h) common/format_needs.h
C_INCLUDES = $(wildcard runtime/c/*.inc runtime/c/*/*.inc runtime/include/*.inc)

# The arguments are a folder, what the names of its members begin with, and the target if any.
define c_folder
C_OBJECTS += $$(patsubst $1/%,$(BUILD)/c/$2-%.o,$$(basename $$(sort $$(wildcard $1/*.s $1/*.c))))

$(BUILD)/c/$2-%.o: $1/%.s $(C_INCLUDES) $(BIN)/as65
	@mkdir -p $$(@D)
	$(BIN)/as65 -Werror -o $$@ $$<

$(BUILD)/c/$2-%.o: $1/%.c $(C_SOURCE_HEADERS) $(BIN)/cc65x
	@mkdir -p $$(@D)
	$(BIN)/cc65x -Werror -c -I runtime/c/include -I . $(addprefix -t ,$3) -o $$@ $$<
endef

$(foreach name,$(filter $(C_MACHINES),$(C_FOLDERS)),$(eval $(call c_folder,runtime/c/$(name),$(name),$(name))))
$(foreach name,$(C_CONSOLES),$(eval $(call c_folder,runtime/c/console,$(name)-console,$(name))))
$(foreach name,$(C_CHARSETS),$(eval $(call c_folder,runtime/c/text,$(name)-text,$(name))))
$(foreach name,$(filter-out $(C_MACHINES),$(C_FOLDERS)),$(eval $(call c_folder,runtime/c/$(name),any-$(name))))
$(eval $(call c_folder,runtime/c,any-core))

$(BUILD)/c.a: $(C_OBJECTS)
	rm -f $@
	$(AR) rcsD $@ $(C_OBJECTS)

$(BUILD)/c.names: $(wildcard runtime/c/include/*.h)
	@mkdir -p $(@D)
	sed -n 's/.*[^e] __LIBRARY(\([A-Za-z0-9_]*\)).*/ \1 /p' $^ >$@

PROJECT_FLAGS += -DC_ARCHIVE='"$(BUILD)/c.a"' -DC_NAMES='"$(BUILD)/c.names"'
$(BUILD)/obj/ld65x/input/read/c_library.o: $(BUILD)/c.a $(BUILD)/c.names
$(BUILD)/obj/ld65x/input/read/c_library.o: private COMPILE += -fno-lto

# The machines' headers for C are made of their include files.
C_MACHINE_HEADERS = $(patsubst %,$(BUILD)/share/chain65/machines/%.h,c64 nes atari apple2)

all: $(C_MACHINE_HEADERS)

$(C_MACHINE_HEADERS): $(BUILD)/share/chain65/machines/%.h: runtime/include/%.inc \
    runtime/c/machine-header $(wildcard runtime/c/*/carry.h) $(BIN)/as65 $(BIN)/lib65
	@mkdir -p $(@D)
	runtime/c/machine-header $(BIN) $* >$@.new && mv $@.new $@
