# cc65x assembles `asm` itself, and finds its headers where they are installed: beside its folder.
C_HEADERS = $(BUILD)/share/chain65/include

$(BIN)/cc65x: $(call callable,as65) | $(C_HEADERS)
$(BIN)/cc65x: private LDLIBS += $(STATIC)

$(C_HEADERS):
	@mkdir -p $(@D)
	ln -sfnr runtime/c/include $@

# The macros, types and functions of each header, for messages. Those that several share are also
# in stddef.h, and names that begin with two underscores are not for programs.
$(BUILD)/header.names: $(sort $(wildcard runtime/c/include/[a-z]*.h))
	@mkdir -p $(@D)
	for header in $^; do \
	    sed -nE -e 's/^#define ([A-Za-z_0-9]+).*/\1/; t found' \
	        -e 's/.*__LIBRARY\(([A-Za-z_0-9]+)\).*/\1/; t found' \
	        -e 's/^(typedef .*|})[ *]([A-Za-z_0-9]+)(\[.*)?;.*/\2/; t found' -e d \
	        -e ':found' -e "/^__/!s/.*/ & $${header##*/}/p" $$header; \
	done >$@

PROJECT_FLAGS += -DHEADER_NAMES='"$(BUILD)/header.names"'
$(BUILD)/obj/cc65x/parse/headers.o: $(BUILD)/header.names
$(BUILD)/obj/cc65x/parse/headers.o: private COMPILE += -fno-lto
