TEST_TOOLS += random_ir

$(BUILD)/tests/random_ir: $(call objects_in,tests/ssa)
