// The calls of host.s. Each gives -1 on failure.
#include "../library.h"

int __c_host_open(const char *name, unsigned flags);
int __c_host_close(int descriptor);
int __c_host_read(int descriptor, char *bytes, uint8_t count);
int __c_host_write(int descriptor, const char *bytes, uint8_t count);
