// Drives the loader on the test core, through the program in host.s.
#ifndef TESTS_MODULES_HOST_H
#define TESTS_MODULES_HOST_H

#include "tests/cpu/board.h"
#include "tests/support/map.h"
#include "tests/support/system.h"

// As in mailbox.inc and host.cfg.
enum {
    CURSOR = 0x00,
    COMMAND = 0x200,
    BOUNDS = 0x202,
    STREAM_END = 0x20a,
    SUM = 0x20c,
    ANSWERS = 0x20e,
    WHICH = 0x210,
    HOPS = 0x211,
    ARRIVED = 0x212,
    MAILBOX_END = 0x220,

    FREE_ZERO_PAGE = 0x30,
    FREE_MEMORY = 0x400,
    IMAGES = 0xb000, // where free memory ends
    HOST_CODE = 0xe000,
};

typedef enum {
    INIT,
    LOAD,
    READ,
    UNLOAD,
    RUN_PLUG,
    PING_BASE,

    // Only ring-host.s has these.
    ADD,
    ADD_STREAM,
    DROP,
    FIND,
    ASK,
    ON_DEMAND,
    VERIFY,
} Command;

enum {
    LOADED,
    NOT_A_MODULE,
    NO_ROOM,
    NOT_RESIDENT,
    WRONG_VERSION,
    STREAM_ENDED,
    WRONG_CHECKSUM,

    NOT_LOADED = 5, // the check
    PLUG_ANSWER = 0x77,
    BASE_ANSWER = 0xba,
};

typedef struct {
    uint32_t first, end;
} Range;

// Only host_copy can copy it. Memory starts out as junk, and all but the host's own is
// write-protected.
typedef struct Host Host;
struct Host {
    const char *doing; // for the message on a failure
    uint16_t main;
    bool can_read;                   // the small loader has no streams
    uint8_t flags;                   // at the start of each command
    void (*before_step)(Host *host); // may be NULL
    Board board;
};

void host_start(Host *host, Arena *arena, bool is_in_rom);
void host_copy(Host *to, const Host *from);
void host_allow(Host *host, Range range);

// These end the tool if the core faults or hangs. The first returns A, the others an error code.
uint8_t host_call(Host *host, Command command);
void host_init(Host *host, Range memory, Range zero_page);
uint8_t host_load(Host *host, Command way, Contents file);
uint8_t host_unload(Host *host);

void expect(const Host *host, const char *what, uint32_t actual, uint32_t expected);

// Words in the header of an o65 file.
enum {
    TEXT_BASE = 8,
    TEXT_LENGTH = 10,
    DATA_BASE = 12,
    DATA_LENGTH = 14,
    BSS_BASE = 16,
    BSS_LENGTH = 18,
    ZERO_PAGE_LENGTH = 22,
    OPTIONS = 26,
};

uint32_t word_at(Contents file, size_t offset);
void set_word(void *bytes, uint32_t word);
uint32_t memory_size(Contents file);

#endif
