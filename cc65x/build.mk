# cc65x assembles `asm` itself, and finds its headers where they are installed: beside its folder.
C_HEADERS = $(BUILD)/share/chain65/include

$(BIN)/cc65x: $(call callable,as65) | $(C_HEADERS)
$(BIN)/cc65x: private LDLIBS += $(STATIC)

$(C_HEADERS):
	@mkdir -p $(@D)
	ln -sfnr runtime/c/include $@
