// The language server as a function. It reads standard input, and writes to the sink's output.
#ifndef LSP65_LSP65_H
#define LSP65_LSP65_H

#include "common/sink.h"

ProgramFunction lsp65_run;

#endif
