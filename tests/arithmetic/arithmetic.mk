TEST_TOOLS += random-arithmetic

$(BUILD)/tests/random-arithmetic: $(call objects_in,tests/arithmetic) $(BUILD)/obj/ld65x/compile/expand/routines.o
$(BUILD)/tests/random-arithmetic: private LDLIBS += -lm
