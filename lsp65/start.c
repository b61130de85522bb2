// A program that calls lsp65 as a function links everything but this file.
#include "common/printer.h"
#include "lsp65/lsp65.h"

int main(int argc, char **argv) {
    return run_as_command(lsp65_run, argc, argv);
}
