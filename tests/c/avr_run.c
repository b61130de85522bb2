// avr-run FILE CYCLES [RUNS]: runs an ELF file for the ATmega1284P in simavr. The AVR has a 16-bit
// int too, so what its gcc makes of a C program is an independent answer.
//
// Each run starts from a reset, with its number in GPIOR0, and prints a line: all 16 bits of the
// exit status, or "endless" or "crashed".
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    GPIOR0 = 0x3E,
    RESULT_REGISTER = 24
};

static void log_nothing(avr_t *avr, const int level, const char *format, va_list arguments) {
    (void)avr, (void)level, (void)format, (void)arguments;
}

// exit() ends in "cli" and a jump to itself.
static bool has_exited(const avr_t *avr) {
    static const uint8_t end[] = {0xF8, 0x94, 0xFF, 0xCF};
    return avr->pc < avr->flashend - sizeof end && !memcmp(avr->flash + avr->pc, end, sizeof end);
}

static void run(avr_t *avr, uint8_t number, avr_cycle_count_t cycles) {
    avr_reset(avr);
    avr->data[GPIOR0] = number;
    avr_cycle_count_t limit = avr->cycle + cycles;
    while (!has_exited(avr)) {
        if (avr_run(avr) != cpu_Running || avr->cycle > limit) {
            puts(avr->cycle > limit ? "endless" : "crashed");
            return;
        }
    }
    printf("0x%02X%02X\n", avr->data[RESULT_REGISTER + 1], avr->data[RESULT_REGISTER]);
}

int main(int argc, char **argv) {
    if (argc != 3 && argc != 4) {
        fputs("usage: avr-run FILE CYCLES [RUNS]\n", stderr);
        return 2;
    }
    avr_global_logger_set(log_nothing);
    elf_firmware_t firmware = {0};
    avr_t *avr = avr_make_mcu_by_name("atmega1284p");
    if (!avr || avr_init(avr) || elf_read_firmware(argv[1], &firmware)) {
        fprintf(stderr, "avr-run: cannot load %s\n", argv[1]);
        return 2;
    }
    avr_load_firmware(avr, &firmware);
    unsigned long runs = argc == 4 ? strtoul(argv[3], NULL, 10) : 1;
    for (unsigned long number = 0; number < runs; number++)
        run(avr, (uint8_t)number, strtoull(argv[2], NULL, 10));
    return 0;
}
