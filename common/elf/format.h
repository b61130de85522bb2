// Our objects and linked files are ELF, so that readelf, nm and ar work on them. But the linker
// needs much that ELF has no place for, such as which bytes are instructions and what a proc's
// parameters are. That goes into private sections, which this file declares and chain65-object(5)
// describes.
//
// Each private section is a table of records made of 32-bit words, so libelf sees to byte order.
// To add a table, add its record and a last line in TABLES. Any other change here, or to the
// numbering of an enum that a record stores, needs a new FORMAT_VERSION.
#ifndef COMMON_ELF_FORMAT_H
#define COMMON_ELF_FORMAT_H

#include "common/linked.h"

#include <elf.h>

enum {
    FORMAT_VERSION = 2,
    // Version 2 only adds to it: kinds, flags and tables that version 1 leaves unused.
    OLDEST_FORMAT_VERSION = 1,
};

// The numbers that llvm-mos uses.
enum {
    EM_MOS = 6502,
    EF_MOS_6502 = 1,
    EF_MOS_BCD = 2,
    EF_MOS_UNDOCUMENTED = 4,
    EF_MOS_65C02 = 8,
    EF_MOS_ROCKWELL = 0x10,
    EF_MOS_WDC = 0x20,
    SHF_MOS_ZEROPAGE = 0x10000000,
    STO_MOS_ZEROPAGE = 0x20,
};

typedef uint32_t StringId; // an offset in the one string table
enum {
    NO_STRING = 0
};

typedef struct {
    uint32_t version; // first in every version
    StringId source;  // of an object
    uint32_t cpus;
    uint8_t is_native, is_for_machine;
    uint16_t wrong_charsets;
} HeaderRecord;

typedef struct {
    StringId path, macro;
    Location parent;
} OriginRecord;

// Unit N is section N, which gives its size and bytes.
typedef struct {
    StringId name, segment;
    Location where;
    uint32_t kind, flags;
    uint32_t item_count;
    uint32_t relocations; // a section, or 0
    uint32_t address, align, within;
    uint32_t then, owner, part;
} UnitRecord;

// Adds to the entry of the same number in the symbol table.
typedef struct {
    Location where;
    uint32_t kind_and_flags; // from the low end: kind and address size in a byte, then the flags
    uint32_t definition;     // a label's item, or an expression
} SymbolRecord;

// The name in the symbol table of a symbol that has none.
#define UNNAMED_SYMBOL ".L"

typedef struct {
    uint32_t symbol, unit;
    uint32_t first_item, end_item;
    uint32_t flags;
    uint32_t inputs, changes, preserves, returns;
    uint32_t first_parameter, parameter_count;
    StringId group, depends;
    Location where;
    uint32_t uses[8];
} ProcRecord;

typedef struct {
    uint32_t kind;
    uint32_t symbol;
    int32_t addend;
    uint32_t part;
} PlaceRecord;

typedef struct {
    StringId name;
    Location where;
    uint32_t role; // and above its low byte, the TypeCode
    PlaceRecord low, high;
    uint32_t stack_symbol;
} ParameterRecord;

typedef struct {
    uint32_t symbol;
    int32_t addend;
    uint32_t part;
    StringId message;
    Location where;
    uint32_t unit;
    uint32_t is_warning;
} AssertionRecord;

typedef struct {
    StringId alias;
    Location where;
    uint32_t is_library;
} PartRecord;

typedef struct {
    uint32_t part, kind, value;
    StringId text;
    Location where;
} PropertyRecord;

typedef struct {
    StringId name;
    uint32_t parent, label, size, kind;
} ScopeRecord;

typedef struct {
    StringId name;
    uint32_t symbol, scope, owner, address_size;
} NameRecord;

typedef struct {
    StringId name, type;
    uint32_t scope, target;
    int32_t offset;
    uint32_t storage;
} CNameRecord;

typedef struct {
    StringId path;
    uint32_t size, time;
} SourceRecord;

typedef struct {
    uint32_t failed;
    uint32_t entry;
    int32_t stack_depth;
    uint32_t zero_page_bound;
} SummaryRecord;

typedef struct {
    StringId name;
    uint32_t start, size, last;
    uint32_t is_zero_page, read_only, is_video;
    uint32_t storage, file_offset, file_size;
} AreaRecord;

typedef struct {
    uint32_t item;
    Location where;
    uint32_t is_label, is_equate;
} LabelRecord;

typedef struct {
    StringId name;
    int32_t area, load_area;
    uint32_t address, load_address, size;
} SegmentRecord;

// Beside the unit's own flags.
enum {
    PLACEMENT_UNREACHED = 64,
    PLACEMENT_OPAQUE = 128,
    PLACEMENT_HELD = 1 << 16, // `shares_reason` says why it shares less, and not with nothing
};

typedef struct {
    StringId name, segment, source;
    Location where;
    uint32_t kind, flags, kept;
    uint32_t item_count;
    uint32_t section; // that it is a part of, or 0 if it takes no room
    uint32_t size;
    int32_t area, load_area;
    uint32_t address, load_address;
    uint32_t file_offset, moves_by;
    uint32_t falls_into, kept_by;
    Location kept_at;
    StringId shares_reason, interrupt;
    uint32_t is_owned;
    uint32_t changes;
} PlacementRecord;

typedef struct {
    StringId name, specs;
    Location where;
    uint32_t kind, item, address, size;
    int32_t stack_depth;
    uint32_t changes, preserves;
    uint32_t is_handler, may_be_decimal;
} RoutineRecord;

typedef struct {
    StringId alias, name, copyright;
    uint32_t version, address, export_count;
    uint32_t role, mode;
} ModuleRecord;

typedef struct {
    StringId name;
    uint32_t module, number;
    uint32_t unit, address;
    Location where;
    uint32_t mode;
} ModuleCallRecord;

typedef struct {
    int32_t bytes_saved;
} SavingsRecord;

typedef struct {
    StringId reason;
} OpeningRecord;

typedef struct {
    StringId name;
} TargetRecord;

typedef struct {
    StringId name;
    Location where;
    uint32_t item, owner;
    uint32_t is_inferred, is_promoted;
    StringId refusal;
    Location refused_at;
} VariableRecord;

typedef struct {
    StringId name, member;
    Location where;
    uint32_t item, kind;
} DemandRecord;

typedef struct {
    uint32_t name;
    Location where;
} AllowanceRecord;

typedef struct {
    uint32_t symbol;
    Location where;
    StringId spelling, signature;
    uint32_t size, element_size, flags;
} DeclarationRecord;

typedef struct {
    StringId name;
    uint32_t entry, way_in;
} PhaseRecord;

// One for each placement. A set of phases has its low word first.
typedef struct {
    uint32_t needed_in[2], phases[2];
    StringId residence;
} PresenceRecord;

typedef struct {
    StringId callee;
    uint32_t site, thunk;
    uint32_t to; // an area's number, or 0
    uint32_t cycles, is_least, kind;
} FarCallRecord;

typedef struct {
    uint32_t placement, unpacked_size;
} PackedRecord;

typedef struct {
    uint32_t checksum;
} CrunchedRecord;

#define TABLES(X)                                                                                  \
    X(TABLE_HEADER, "header", HeaderRecord)                                                        \
    X(TABLE_ORIGINS, "origins", OriginRecord)                                                      \
    X(TABLE_ITEMS, "items", uint32_t)                                                              \
    /* objects */                                                                                  \
    X(TABLE_UNITS, "units", UnitRecord)                                                            \
    X(TABLE_SYMBOLS, "symbols", SymbolRecord)                                                      \
    X(TABLE_EXPRESSIONS, "expressions", Expression)                                                \
    X(TABLE_PROCS, "procs", ProcRecord)                                                            \
    X(TABLE_PARAMETERS, "parameters", ParameterRecord)                                             \
    X(TABLE_ASSERTIONS, "assertions", AssertionRecord)                                             \
    X(TABLE_PARTS, "parts", PartRecord)                                                            \
    X(TABLE_PROPERTIES, "properties", PropertyRecord)                                              \
    X(TABLE_EXPORTS, "exports", ModuleExport)                                                      \
    X(TABLE_CONSTRUCTORS, "constructors", Constructor)                                             \
    /* linked files */                                                                             \
    X(TABLE_SUMMARY, "summary", SummaryRecord)                                                     \
    X(TABLE_AREAS, "areas", AreaRecord)                                                            \
    X(TABLE_SEGMENTS, "segments", SegmentRecord)                                                   \
    X(TABLE_PLACEMENTS, "placements", PlacementRecord)                                             \
    X(TABLE_CALLS, "calls", RoutineCall)                                                           \
    X(TABLE_LABELS, "labels", LabelRecord)                                                         \
    X(TABLE_MODULES, "modules", ModuleRecord)                                                      \
    X(TABLE_MODULE_CALLS, "module_calls", ModuleCallRecord)                                        \
    /* objects, for debuggers */                                                                   \
    X(TABLE_SCOPES, "scopes", ScopeRecord)                                                         \
    X(TABLE_NAMES, "names", NameRecord)                                                            \
    X(TABLE_LINES, "lines", DebugLine)                                                             \
    X(TABLE_SPANS, "spans", DebugSpan)                                                             \
    X(TABLE_USES, "uses", NameUse)                                                                 \
    X(TABLE_C_NAMES, "c_names", CNameRecord)                                                       \
    X(TABLE_SOURCES, "sources", SourceRecord)                                                      \
    /* linked files, about their code */                                                           \
    X(TABLE_REFERENTS, "referents", ItemNumber)                                                    \
    X(TABLE_ORG_NOTES, "org_notes", OrgNote)                                                       \
    X(TABLE_TRAITS, "traits", Trait)                                                               \
    X(TABLE_ROUTINES, "routines", RoutineRecord)                                                   \
    X(TABLE_INTERFERENCES, "witnesses", Interference)                                              \
    /* linked files, about -O */                                                                   \
    X(TABLE_SAVINGS, "savings", SavingsRecord)                                                     \
    X(TABLE_VARIABLES, "variables", VariableRecord)                                                \
    /* linked files, about what was asked for */                                                   \
    X(TABLE_DEMANDS, "demands", DemandRecord)                                                      \
    /* linked files, about -O and hand-written code */                                             \
    X(TABLE_OPENING, "opening", OpeningRecord)                                                     \
    /* objects: the words of a whole object, which is this one with its tests */                   \
    X(TABLE_WITH_TESTS, "with_tests", uint32_t)                                                    \
    /* linked files, for run65 */                                                                  \
    X(TABLE_TARGET, "target", TargetRecord)                                                        \
    X(TABLE_C_LINES, "c_lines", CompiledLine)                                                      \
    /* objects, for --lint */                                                                      \
    X(TABLE_ALLOWANCES, "allowances", AllowanceRecord)                                             \
    /* linked files: why the stack depth is unbounded */                                           \
    X(TABLE_OBSTACLE, "obstacle", OpeningRecord)                                                   \
    /* linked files, for contracts */                                                              \
    X(TABLE_FLOW_NODES, "flow_nodes", FlowNode)                                                    \
    X(TABLE_FLOW_EDGES, "flow_edges", uint32_t)                                                    \
    X(TABLE_FLOW_ROUTINES, "flow_routines", FlowRoutine)                                           \
    X(TABLE_INDEX_BOUNDS, "index_bounds", IndexBound)                                              \
    X(TABLE_RAM, "ram", AddressRange)                                                              \
    /* linked files, about phases */                                                               \
    X(TABLE_PHASES, "phases", PhaseRecord)                                                         \
    X(TABLE_PRESENCES, "presences", PresenceRecord)                                                \
    /* linked files, about banks */                                                                \
    X(TABLE_FAR_CALLS, "far_calls", FarCallRecord)                                                 \
    /* linked files, about packing */                                                              \
    X(TABLE_PACKED, "packed", PackedRecord)                                                        \
    X(TABLE_CRUNCHED, "crunched", CrunchedRecord)                                                  \
    /* objects of C */                                                                             \
    X(TABLE_DECLARATIONS, "declarations", DeclarationRecord)                                       \
    X(TABLE_FUNCTIONS, "functions", uint32_t)                                                      \
    /* linked files: what makes up the stack depth */                                              \
    X(TABLE_STACK_STEPS, "stack_steps", StackStep)

#define TABLE_ENUMERATOR(enumerator, name, Record) enumerator,
typedef enum {
    TABLES(TABLE_ENUMERATOR) TABLE_COUNT
} Table;
#undef TABLE_ENUMERATOR

static inline uint32_t table_section_type(Table table) {
    return SHT_LOUSER + table;
}

static inline uint32_t table_record_size(Table table) {
#define TABLE_RECORD_SIZE(enumerator, name, Record) sizeof(Record),
    static const uint32_t SIZES[] = {TABLES(TABLE_RECORD_SIZE)};
#undef TABLE_RECORD_SIZE
    return SIZES[table];
}

#endif
