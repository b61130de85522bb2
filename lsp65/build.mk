# lsp65 calls the assembler, the compiler and the linker as functions.

$(BIN)/lsp65: $(call callable,as65 cc65x ld65x)
