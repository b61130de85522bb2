// Sequential files of a Commodore drive. It reports on each request through its channel 15, and
// closes every file when that is closed, so that stays open for as long as any is.
#include "../library.h"

#include <errno.h>
#include <string.h>

uint8_t __c_channel_open(uint8_t file, const char *name, uint8_t length);
void __c_channel_close(uint8_t file);
struct Transfer {
    uint8_t count, status;
} __c_channel_read(uint8_t file, char *bytes, uint8_t most);
uint8_t __c_channel_write(uint8_t file, const char *bytes, uint8_t count);

// The KERNAL's number for a file is also its channel.
enum {
    FIRST_FILE = 9,
    COMMANDS = 15,
    LONGEST_NAME = FILENAME_MAX - 1,
    TOO_MANY_FILES = 1, // the KERNAL's errors
    FILE_IS_OPEN = 2,
    END_OF_FILE = 0x40, // in the status of the bus
};

static uint8_t users; // of the channel for commands
static bool has_ended[MOST_FILES];
static char names[MOST_FILES][FILENAME_MAX];
static char line[48];

static bool succeeds(uint8_t reason) {
    if (reason)
        errno = reason;
    return !reason;
}

static uint8_t open_channel(uint8_t file, uint8_t length) {
    uint8_t error = __c_channel_open(file, line, length);
    return !error ? 0 : error == TOO_MANY_FILES || error == FILE_IS_OPEN ? EMFILE : ENODEV;
}

static bool begin_commands(void) {
    if (!users && !succeeds(open_channel(COMMANDS, 0)))
        return false;
    users++;
    return true;
}

static void end_commands(void) {
    if (!--users)
        __c_channel_close(COMMANDS);
}

// The report is like "62,FILE NOT FOUND,00,00", and stays in `line`.
static uint8_t read_report(void) {
    if (__c_channel_read(COMMANDS, line, sizeof line).count < 2)
        return ENODEV;
    uint8_t code = (uint8_t)((line[0] - '0') * 10 + line[1] - '0');
    if (code < 20 || code == 73) // 73 is the greeting after a reset
        return 0;
    switch (code) {
    case 26: return EACCES;
    case 62: return ENOENT;
    case 63: return EEXIST;
    case 70: return EMFILE;
    case 72: return ENOSPC;
    case 74: return ENODEV;
    default: return code / 10 == 3 ? EINVAL : EIO;
    }
}

// The drive would take these characters for syntax, or for a pattern that other files match.
static bool is_plain_name(const char *name, const char *refused) {
    return succeeds(*name && strlen(name) <= LONGEST_NAME && !strpbrk(name, refused) ? 0 : EINVAL);
}

static uint8_t compose(const char *before, const char *name, const char *after) {
    return (uint8_t)strlen(strcat(strcat(strcpy(line, before), name), after));
}

// The report of "01, FILES SCRATCHED,01,00" counts them.
static uint8_t scratch(const char *name) {
    if (__c_channel_write(COMMANDS, line, compose("s0:", name, "")))
        return ENODEV;
    uint8_t reason = read_report();
    if (reason)
        return reason;
    const char *count = memchr(line + sizeof "01", ',', sizeof line - sizeof "01");
    return count && count[2] == '0' ? ENOENT : 0;
}

static uint8_t open_file(uint8_t file, const char *name, const char *kind) {
    uint8_t reason = open_channel(file, compose("0:", name, kind));
    if (!reason && (reason = read_report()))
        __c_channel_close(file);
    return reason;
}

// A file is scratched before it is written anew, since the 1541's own way to replace one can
// damage the disk.
bool __c_device_open(uint8_t slot, const char *name, uint8_t mode) {
    if (!is_plain_name(name, mode == OPEN_TO_READ ? ",:=" : ",:=*?") || !begin_commands())
        return false;
    // Unlike strcpy, this goes with `names` from a program that never seeks.
    for (uint8_t i = 0; (names[slot][i] = name[i]);)
        i++;
    uint8_t file = FIRST_FILE + slot, reason = ENOENT;
    if (mode == OPEN_TO_WRITE)
        scratch(name);
    else if (mode != OPEN_TO_CREATE)
        reason = open_file(file, name, mode == OPEN_TO_READ ? "" : ",a");
    if (reason == ENOENT && mode != OPEN_TO_READ)
        reason = open_file(file, name, ",s,w");
    if (reason)
        end_commands();
    has_ended[slot] = false;
    return succeeds(reason);
}

int8_t __c_device_read(uint8_t slot, char *bytes, uint8_t most) {
    if (has_ended[slot])
        return 0;
    struct Transfer read = __c_channel_read(FIRST_FILE + slot, bytes, most);
    has_ended[slot] = read.status & END_OF_FILE;
    if (read.count || !(read.status & ~END_OF_FILE))
        return (int8_t)read.count;
    uint8_t reason = read_report();
    return succeeds(reason || has_ended[slot] ? reason : EIO) ? 0 : -1;
}

bool __c_device_write(uint8_t slot, const char *bytes, uint8_t count) {
    return succeeds(__c_channel_write(FIRST_FILE + slot, bytes, count) ? EIO : 0);
}

bool __c_device_close(uint8_t slot) {
    __c_channel_close(FIRST_FILE + slot);
    uint8_t reason = read_report();
    end_commands();
    return succeeds(reason);
}

bool __c_device_reopen(uint8_t slot) {
    __c_channel_close(FIRST_FILE + slot);
    has_ended[slot] = false;
    return succeeds(open_file(FIRST_FILE + slot, names[slot], ""));
}

int remove(const char *name) {
    if (!is_plain_name(name, ",:=*?") || !begin_commands())
        return -1;
    uint8_t reason = scratch(name);
    end_commands();
    return succeeds(reason) ? 0 : -1;
}
