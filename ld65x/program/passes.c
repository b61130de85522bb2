#include "ld65x/program/passes.h"

#include "ld65x/program/options.h"

#include <time.h>

// In milliseconds.
double begin_timing(const Link *link) {
    struct timespec now = {0};
    if (link->options->times_passes)
        clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

void end_timing(const Link *link, const char *pass, double start) {
    if (link->options->times_passes)
        fprintf(standard_output(link->diagnostics), "%-*s%10.3f ms\n", PASS_NAME_WIDTH, pass,
                begin_timing(link) - start);
}
