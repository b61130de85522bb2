TEST_TOOLS += random-types

$(BUILD)/tests/random-types: $(call objects_in,tests/types)
