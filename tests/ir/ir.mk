TEST_TOOLS += irtool

$(BUILD)/tests/irtool: $(call objects_in,tests/ir) $(call callable,ld65x)
$(BUILD)/tests/irtool: private LDLIBS += -lelf
