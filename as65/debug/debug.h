// What -g, .debuginfo and .dbg record for a debugger, and the index of names for an editor.
#ifndef AS65_DEBUG_DEBUG_H
#define AS65_DEBUG_DEBUG_H

#include "as65/code/code.h"
#include "common/name_index.h"

// Until list_debug_info, the records in the object name scopes by ScopeId, and names by EntryId;
// but the target of a CName is a NameId.
typedef struct {
    bool is_on;
    DebugLineId line;     // once the line at hand has made an item
    uint32_t line_number; // of the last item
    DebugLineId c_line;   // of the last .dbg line
    Indexes c_origins;    // by index into DebugInfo.sources
} Debugging;

// directives.c
extern const Directive DEBUG_DIRECTIVES[];

// recording.c; to be called only while `is_on`.
void record_line(Assembler *as);
void record_item(Assembler *as, UnitId unit, Location where);
void record_use(Assembler *as, EntryId entry, Location where);

// index.c. Each but index_label does nothing unless the sink wants names.
typedef struct Indexer Indexer;
Indexer *start_indexer(Arena *arena);
IndexedId index_name(Assembler *as, NameId name, NameKind kind, Location where);
void index_parameter(Assembler *as, const Macro *macro, Token name); // its number follows the last
void index_label(Assembler *as, EntryId label);
void index_proc(Assembler *as, EntryId label, const Specs *specs);
void index_use(Assembler *as, EntryId entry, IndexedId name, Location where); // one of the two
void hand_over_index(Assembler *as);

// tables.c; after the symbols are listed.
void list_debug_info(Assembler *as);

#endif
