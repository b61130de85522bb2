// The files of -m, -Ln and --dbgfile, in ld65's formats, and the view of a program that they share.
#ifndef LD65X_OUTPUT_DEBUG_WRITERS_H
#define LD65X_OUTPUT_DEBUG_WRITERS_H

#include "ld65x/program/link.h"

#define NOT_SHOWN UINT32_MAX

// One of the layout's; or a unit that is pinned outside its segment.
typedef struct {
    const char *name;
    const char *file; // that its bytes are in, or NULL
    uint32_t start, size, align, file_offset;
    int32_t area, load_area;
    AddressSize address_size;
    bool is_read_only;
    bool is_off_the_bus; // as CHR ROM is: left out, lest a debugger take it for the CPU's memory
} ShownSegment;

// What one object has in one segment.
typedef struct {
    uint32_t segment;
    uint32_t offset, size, align;
    uint32_t padding; // before it
} Piece;

typedef struct {
    uint32_t file;       // index into Object.files
    const char *name;    // without its folder
    const char *library; // or NULL
    VECTOR(Piece) pieces;
} ShownObject;

typedef struct {
    VECTOR(ShownSegment) segments; // in the order in which the objects name them
    VECTOR(ShownObject) objects;   // in link order
    uint32_t *unit_segments;       // by UnitId, of kept units
    uint32_t *file_objects;        // by index into Object.files; may be NOT_SHOWN
} Overview;

typedef struct {
    const char *name;
    SymbolId symbol;
    uint32_t value;
} ShownExport;

typedef VECTOR(ShownExport) ShownExports;

// overview.c
Overview survey_link(const Link *link);
void warn_of_padding(const Link *link);      // between the pieces of a segment
ShownExports list_exports(const Link *link); // by name; without those that were dropped

// True if what is written of the object must be what ld65 writes, whatever a debugger makes of it.
bool is_as_in_ld65(const Link *link, uint32_t file);

// The size that was stated, if one was; or else what the symbol's segment or its value implies.
AddressSize address_size_of(const Link *link, SymbolId id, AddressSize stated);

// The unit in which the symbol's value is an address, or NO_UNIT.
UnitId unit_of_value(const Link *link, SymbolId id);

// implied.c: adds to the program's DebugInfo what native objects imply when they lack -g. Returns,
// by OriginId, the line that invoked each expansion of a macro, which line_at needs.
const DebugLineId *imply_debug_info(Link *link, const Overview *overview);
DebugLine line_at(const DebugInfo *debug, const DebugLineId *invocations, Location where);

void write_map_file(Link *link, FILE *stream);
void write_label_file(Link *link, FILE *stream);
void write_debug_file(Link *link, FILE *stream);

#endif
