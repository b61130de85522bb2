
// The routines that take the carry are two functions each: one sets, and one reads.
void c64_plot(unsigned char, unsigned char) __asm__("__c_c64_plot"); // the row and the column
unsigned c64_get_plot(void) __asm__("__c_c64_get_plot");             // the row is the low byte
void c64_memtop(unsigned) __asm__("__c_c64_memtop");
unsigned c64_get_memtop(void) __asm__("__c_c64_get_memtop");
void c64_membot(unsigned) __asm__("__c_c64_membot");
unsigned c64_get_membot(void) __asm__("__c_c64_get_membot");
void c64_vector(const void *) __asm__("__c_c64_vector");
void c64_get_vector(void *) __asm__("__c_c64_get_vector");
