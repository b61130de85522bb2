/* The loader of modules, for C. modload(7) describes it. Each result is 0, or the reason. */
#ifndef __MODLOAD_H
#define __MODLOAD_H

#include <chain65.h>

void modload_init(void) __asm__("__c_modload_init");
unsigned char modload_load(const void *image) __asm__("__c_modload_load");
unsigned char modload_add(const void *image) __asm__("__c_modload_add");
unsigned char modload_drop(const char *name) __asm__("__c_modload_drop");
unsigned char modload_unload(void) __asm__("__c_modload_unload");
void *modload_find(const char *name) __asm__("__c_modload_find");
void modload_verify(void) __asm__("modload.verify");
void modload_allow_packed(void) __asm__("modload.allow_packed");
unsigned char modload_c64_fetch(const char *name) __asm__("__c_modload_c64_fetch");

/* `fetch` names a function that takes the alias, a `const char *`. */
#define MODLOAD_ON_DEMAND(fetch) __asm__(".modload\nmodload.on_demand (" #fetch ")")

#endif
