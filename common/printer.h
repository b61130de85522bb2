// The sink that prints diagnostics: as text for a person, or as one JSON array for a tool.
//
//     game.s:3:5: error: undefined symbol 'lifes'
//         3 | lda lifes
//           |     ^
//     as65: note: did you mean 'lives'?
#ifndef COMMON_PRINTER_H
#define COMMON_PRINTER_H

#include "common/sink.h"

typedef struct {
    Sink sink;
    FILE *stream;
    bool colour; // unless --color says otherwise
    bool has_printed;
    Arena *arena; // made when first needed
} DiagnosticPrinter;

void printer_open(DiagnosticPrinter *printer, FILE *stream, FILE *output);

// Ends the array of JSON, and frees the printer's memory.
void printer_close(DiagnosticPrinter *printer);

// All that a program's main() does: calls it with a printer on stderr, and returns its status.
int run_as_command(ProgramFunction *program, int argc, char **argv);

#endif
