// A fault in placement would make a wrong program in silence. So the result is checked, by code
// that shares nothing with the code that chose it, and then against what the machine needs.
#ifndef LD65X_PLACE_VERIFY_VERIFY_H
#define LD65X_PLACE_VERIFY_VERIFY_H

#include "ld65x/program/link.h"

void verify_link(Link *link);

// Once the units are encoded: refuses what must find the wrong bank or overlay.
void check_banks(Link *link);

// Likewise, where the layout has windows: refuses what may find the wrong bank in one.
void check_windows(Link *link);

// Likewise: each `table` of a window holds the numbers of its banks.
void check_bank_tables(Link *link);

// Its steps.
void check_switching(const Link *link);
void check_long_addresses(const Link *link);
void verify_placement(const Link *link);
void verify_phases(const Link *link);
void check_loading(const Link *link);
// False if the source or the layout gave the unit its address, as ld65 would have.
bool is_linkers_choice(const Link *link, UnitId id);

void warn_of_hazards(const Link *link);
void check_c64_program(const Link *link);
void warn_of_hidden_graphics(const Link *link);
void check_ines_file(const Link *link);

// Once the conclusions are drawn: each .cycles stretch must take as long as it says.
void check_cycles(Link *link);

// Checks that temporaries on the same bytes may share them, and warns of indexed stores that wipe
// them out.
void verify_sharing(const Link *link);
void check_numeric_transfers(const Link *link);

// Each `unpack` can write where it is told to, and no code runs into a packed section.
void check_unpacking(Link *link);

// For that: only `unpack` reads a packed section, and each that it may be given fits.
void follow_packed_addresses(Link *link);

#endif
