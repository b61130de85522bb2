// The machines that the linker knows. Each is a row of TARGETS, in target.c, and a layout and
// start-up code in runtime/targets, which are built into the linker.
#ifndef LD65X_PROGRAM_TARGET_H
#define LD65X_PROGRAM_TARGET_H

#include "common/files.h"
#include "ld65x/program/layout.h"

// Some rules of a machine take code to state: what memory its ROM uses, and what programs it cannot
// run. The passes choose that code by this.
typedef enum {
    PLATFORM_PLAIN,
    PLATFORM_C64,
    PLATFORM_NES,
    PLATFORM_ATARI,
    PLATFORM_APPLE2,
} Platform;

// A chip's register that stops the CPU when it is written.
typedef struct {
    uint16_t address, mask; // the mask leaves out the bits that the chip ignores
    Stall stall;
} StallingRegister;

// Addresses that the thunks rely on having to themselves.
typedef struct {
    Extent extent;
    const char *proc; // that a program calls instead; NULL if they only select a bank
} BankRegister;

typedef struct {
    const char *name;
    const char *layout;
    const char *start_up;        // a member of the support archive; NULL puts the entry first
    const char *zero_page_guard; // one more, placed before it if the program takes zero page
    const char *mover;           // what the member exports that moves blocks into place, or NULL
    const char *basic_switch;    // and the one that switches BASIC out
    const char *video_prefix;    // segments so named are for the video chip, and kept whole
    Extent system_zero_page;     // where the ROM keeps its state
    uint32_t pool_end;           // of its layout's zero page
    Extent spare_zero_page[3];   // beyond that, in order: what no ROM or DOS uses
    uint32_t chips;              // if not 0: free memory from here on cannot be loaded in place
    const Extent *free_memory;   // the RAM that is the program's, up to an empty extent; or NULL
    bool has_fixed_start;        // its layout does not use %S
    bool has_vectors;            // its start-up code leads them to `nmi` and `irq`
    bool is_cartridge;
    bool clears_ram; // its start-up code does
    bool lacks_decimal_mode;
    bool lacks_interrupts;  // but for those that the program sets up
    bool lacks_indexed_rol; // cc65 2.19's sim65 aborts on `rol abs,x`
    Platform platform;
    Extent ram[2];           // gives back what was stored there, and has no other effect
    Extent without_switches; // no access there switches banks
    StallingRegister stalling;
    const BankRegister *registers; // up to an empty extent; or NULL
} Target;

// The NES has 2 KB of RAM, which show three more times up to $1FFF: $0880 is $80.
enum {
    NES_RAM_SIZE = 0x800,
    NES_MIRRORS_END = 0x2000,
};

static inline uint32_t unmirrored(bool has_mirrors, uint32_t address) {
    return has_mirrors && address < NES_MIRRORS_END ? address % NES_RAM_SIZE : address;
}

// By its target; or without one, by the header of a ROM file among its data.
bool is_for_nes(const Link *link);

// The stretch of free memory that encloses the extent, or NULL.
const Extent *find_free_stretch(const Target *target, Extent extent);

// Adds to an error where the free memory is, if the link's target knows.
void note_free_memory(const Link *link);

// What generated code and the timer must know of the chips. A link with no target counts as `raw`.
bool is_known_ram(const Link *link, int64_t first, int64_t last);
bool has_decimal_mode(const Link *link);
bool has_indexed_rol(const Link *link);
bool may_stall(const Link *link);
Stall stall_at(const Link *link, uint32_t address); // on a write

const Target *find_target(const char *name); // or NULL
const char *target_names(Arena *arena);      // for a message

const char *module_layout(void);

// A copy of the `ar` archive. A target sees the members named any-NAME.o and MACHINE-NAME.o, where
// MACHINE is its name up to a hyphen.
Contents support_archive(Arena *arena);

// The linker makes calls to these, so it asks the archive for them itself. Where a member holds
// several routines, one name stands for all.
#define CHECK_FAILED "check_failed"
#define WATCH_ROUTINE "__watch_entry"

#define BRING_IN "__bring_in"            // the phase whose number is in A
#define UNBOUND_CALL "__modload_unbound" // where a call leads while its module is not loaded

// The linker defines these for a program with C.
#define STACK_POINTER "__c_stack" // a variable
#define HEAP_START "__heap_start"
#define HEAP_END "__heap_end"

// One member of the library of C has both.
#define ARGUMENT_COUNT "__c_argc"
#define ARGUMENT_VECTOR "__c_argv"

// And one has these.
#define FAR_BYTE "__c_far_byte"
#define FAR_LOAD "__c_far_load"
#define FAR_MOVE "__c_far_move"

#define SETJMP "__c_setjmp"

#endif
