// What an o65 file says of itself: a module as chain65-module(5) describes it, or any other.
#ifndef MAP65_O65_O65_H
#define MAP65_O65_O65_H

#include "common/files.h"

// As the format numbers them.
typedef enum {
    O65_UNDEFINED,
    O65_ABSOLUTE,
    O65_TEXT,
    O65_DATA,
    O65_BSS,
    O65_ZERO_PAGE,
    O65_SEGMENT_COUNT,
} O65SegmentId;

typedef enum {
    O65_WORD,
    O65_HIGH,
    O65_LOW,
    O65_FAR,
    O65_BANK,
    O65_RELOCATION_KIND_COUNT,
} O65RelocationKind;

// The options that hold a text.
typedef enum {
    O65_NAME,
    O65_TOOL,
    O65_COPYRIGHT,
    O65_DATE,
    O65_TEXT_COUNT,
} O65Text;

extern const char *const O65_SEGMENT_NAMES[O65_SEGMENT_COUNT];
extern const char *const O65_RELOCATION_NAMES[O65_RELOCATION_KIND_COUNT];

typedef struct {
    uint32_t address, size;
    uint32_t relocations; // places in it
    uint32_t references;  // relocations that lead to it
} O65Segment;

typedef struct {
    const char *alias;
    uint32_t version;
} Identity;

typedef struct {
    const char *name;
    uint32_t address;
    uint8_t segment; // O65SegmentId
} O65Export;

typedef struct O65 {
    uint32_t mode, alignment, stack;
    O65Segment segments[O65_SEGMENT_COUNT];
    uint32_t relocations[O65_RELOCATION_KIND_COUNT];
    const char *texts[O65_TEXT_COUNT]; // NULL where it has none
    Strings imports;
    VECTOR(O65Export) exports;
    size_t file_size;
    size_t unread; // the bytes of the further sections of a chain

    // Only a module of chain65's has these.
    Identity identity;      // otherwise its alias is NULL
    uint32_t fixed_address; // or 0
    uint32_t packed_size;   // of text and data, or 0
    bool has_checksum, is_intact;
    VECTOR(Identity) dependencies;
} O65;

// Goes by the first five bytes.
bool is_o65(Contents file);

// Nothing in the file is trusted. Names may point into it. False after reporting why.
bool o65_read(O65 *o65, Contents file, const char *path, Diagnostics *diagnostics);

static inline uint32_t o65_relocation_count(const O65 *o65) {
    return o65->segments[O65_TEXT].relocations + o65->segments[O65_DATA].relocations;
}

#endif
