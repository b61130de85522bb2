#include "tests/fuzz/commands.h"

#include "as65/as65.h"
#include "cc65x/cc65x.h"
#include "common/printer.h"
#include "ld65x/ld65x.h"
#include "lib65/lib65.h"
#include "map65/map65.h"
#include "run65/run65.h"
#include "tests/fuzz/scratch.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    MAX_COMMAND = 256,
    MAX_WORDS = 32,
    MAX_SECONDS = 10,
};

static const struct {
    const char *name;
    ProgramFunction *run;
} PROGRAMS[] = {
    {"as65", as65_run},   {"ca65", as65_run},   {"ld65x", ld65x_run},
    {"ld65", ld65x_run},  {"lib65", lib65_run}, {"ar65", lib65_run},
    {"map65", map65_run}, {"run65", run65_run}, {"cc65x", cc65x_run},
};

static ProgramFunction *program_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(PROGRAMS); i++)
        if (strcmp(PROGRAMS[i].name, name) == 0)
            return PROGRAMS[i].run;
    finding("there is no program '%s'", name);
}

static void give_up(int signal_number) {
    static const char MESSAGE[] = "FINDING: the command takes too long\n";
    if (write(STDERR_FILENO, MESSAGE, sizeof MESSAGE - 1) < 0)
        _Exit(signal_number);
    abort();
}

// libFuzzer's own timeout goes by the clock, so on a busy machine it blames harmless inputs.
static void limit_processor_time(int seconds) {
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = give_up}, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
}

static int call_line(const char *line, Sink *sink) {
    char copy[MAX_COMMAND], *rest = copy, *words[MAX_WORDS] = {0};
    snprintf(copy, sizeof copy, "%s", line);
    int count = 0;
    while (count < MAX_WORDS - 1 && (words[count] = strtok_r(rest, " ", &rest)))
        count++;
    if (!count)
        finding("the command is empty");
    limit_processor_time(MAX_SECONDS);
    int status = program_named(words[0])(count, words, sink);
    limit_processor_time(0);
    return status;
}

// The caller frees the messages.
static int call_quietly(const char *line, Contents *messages) {
    FILE *output = fopen("/dev/null", "w");
    FILE *stream = open_memstream(&messages->data, &messages->size);
    if (!output || !stream)
        finding("cannot open a stream; are descriptors left open? %s", strerror(errno));
    DiagnosticPrinter printer;
    printer_open(&printer, stream, output);
    int status = call_line(line, &printer.sink);
    printer_close(&printer);
    fclose(output);
    fclose(stream);
    return status;
}

typedef enum {
    MUST_SUCCEED,
    MAY_REFUSE,
    MAY_END_ANYHOW,
} Expectation;

static bool run(Expectation expected, const char *format, va_list arguments) {
    char line[MAX_COMMAND];
    vsnprintf(line, sizeof line, format, arguments);
    bool traces = getenv("FUZZ_TRACE");
    if (traces)
        dprintf(STDERR_FILENO, "$ %s\n", line);
    Contents messages;
    int status = call_quietly(line, &messages);
    if (traces)
        dprintf(STDERR_FILENO, "%s", messages.data);
    bool has_error = memmem(messages.data, messages.size, "error:", strlen("error:"));
    bool has_refused = expected == MAY_REFUSE && status == EXIT_BAD_INPUT && has_error;
    if ((status != EXIT_SUCCESS && !has_refused && expected != MAY_END_ANYHOW) ||
        strstr(messages.data, INTERNAL_FAULT))
        finding("'%s' exits with %d:\n%s", line, status, messages.data);
    free(messages.data);
    return status == EXIT_SUCCESS;
}

bool attempt(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool succeeded = run(MAY_REFUSE, format, arguments);
    va_end(arguments);
    return succeeded;
}

void demand(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    run(MUST_SUCCEED, format, arguments);
    va_end(arguments);
}

void survive(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    run(MAY_END_ANYHOW, format, arguments);
    va_end(arguments);
}
