// An object names what it imports, and the linker must find who defines it. This is the table of
// the names that every file can import, with the help that an error gives when one is missing.
#ifndef LD65X_PROGRAM_EXPORTS_H
#define LD65X_PROGRAM_EXPORTS_H

#include "ld65x/program/link.h"

Exports *exports_create(Arena *arena);

// A second export of a name is an error.
void export_symbol(Link *link, SymbolId id);

// From the call on, a second export of a name with C_LIBRARY_PREFIX is ignored, so that a program's
// own function takes the place of the library's.
void let_library_yield(Link *link);

// Exports a second name for the symbol, or for 0 if it is NO_SYMBOL.
void export_alias(Link *link, const char *name, SymbolId id);

SymbolId find_export(const Link *link, const char *name); // or NO_SYMBOL

// The same, but a file that is part of a module may leave out that module's alias.
SymbolId find_import(const Link *link, const Symbol *import);

// The next definition of a name in any file, exported or not. Where there is none at all, one that
// stands directly in a module will do, as the whole program may be a module.
SymbolId find_private(const Link *link, const char *name, SymbolId after);

// For a name that the program need not export to make it known.
void export_private(Link *link, const char *name);

// Adds to an error why the name may be missing: it is private, or misspelt.
void explain_missing_name(const Link *link, const char *name);

#endif
