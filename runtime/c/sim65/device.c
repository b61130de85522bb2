// The simulator gives no reason for a failure, so errno has the likeliest.
#include "host.h"

#include <errno.h>

enum {
    READ = 0x01,
    WRITE = 0x02,
    CREATE = 0x10,
    TRUNCATE = 0x20,
    APPEND = 0x40,
    EXCLUSIVE = 0x80,
};

static int descriptors[MOST_FILES];
static char names[MOST_FILES][FILENAME_MAX];

static bool check(bool is_well, uint8_t reason) {
    if (!is_well)
        errno = reason;
    return is_well;
}

bool __c_device_open(uint8_t slot, const char *name, uint8_t mode) {
    static const uint8_t FLAGS[] = {[OPEN_TO_READ] = READ,
                                    [OPEN_TO_WRITE] = WRITE | CREATE | TRUNCATE,
                                    [OPEN_TO_CREATE] = WRITE | CREATE | EXCLUSIVE,
                                    [OPEN_TO_APPEND] = WRITE | CREATE | APPEND};
    for (uint8_t i = 0; (names[slot][i] = name[i]); i++)
        if (!check(i != FILENAME_MAX - 1, EINVAL))
            return false;
    descriptors[slot] = __c_host_open(name, FLAGS[mode]);
    return check(descriptors[slot] >= 0, mode == OPEN_TO_CREATE ? EEXIST : ENOENT);
}

int8_t __c_device_read(uint8_t slot, char *bytes, uint8_t most) {
    int8_t count = (int8_t)__c_host_read(descriptors[slot], bytes, most);
    check(count >= 0, EIO);
    return count;
}

bool __c_device_write(uint8_t slot, const char *bytes, uint8_t count) {
    return check(__c_host_write(descriptors[slot], bytes, count) == count, EIO);
}

bool __c_device_close(uint8_t slot) {
    return check(__c_host_close(descriptors[slot]) == 0, EIO);
}

bool __c_device_reopen(uint8_t slot) {
    __c_host_close(descriptors[slot]);
    return __c_device_open(slot, names[slot], OPEN_TO_READ);
}

int remove(const char *name) {
    (void)name;
    errno = ENOSYS; // the simulator has no call for it
    return -1;
}
