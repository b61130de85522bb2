// A program that calls cc65x as a function links everything but this file.
#include "cc65x/cc65x.h"
#include "common/printer.h"

int main(int argc, char **argv) {
    return run_as_command(cc65x_run, argc, argv);
}
