/* Phases, banks, packed data and modules, for C. chain65-c(7) describes them. */
#ifndef __CHAIN65_H
#define __CHAIN65_H

/* Leaves the current phase for good, for the function that has the attribute `phase`. */
#define TRANSITION(phase)                                                                          \
    do {                                                                                           \
        __asm__(".transition " #phase);                                                            \
        __builtin_unreachable();                                                                   \
    } while (0)

/* Calls `void function(void)` with the bank mapped that holds the variable `name`. */
#define WITH(name, function) __asm__(".with " #name "\njsr " #function "\n.endwith")

/* Unpacks the variable `name`, which has the attribute `packed`, to sizeof name bytes at `to`. */
#define UNPACK(name, to)                                                                           \
    do {                                                                                           \
        void *__to = (to);                                                                         \
        __asm__("unpack (" #name ", [__to])");                                                     \
    } while (0)

/* Outside functions: the file is a part of that module, and gives it a property. */
#define MODULE(alias) __asm__(".module " #alias "\n.endmodule")
#define MODULE_PROPERTY(alias, ...)                                                                \
    __asm__(".module " #alias "\n.moduleprop " #__VA_ARGS__ "\n.endmodule")

/* A function that the module offers. */
#define EXPORTED __attribute__((exported))
/* After the declaration of a function that another module offers. */
#define FROM_MODULE(alias, name) __asm__(#alias "." #name)

/* The alias as the loader spells it, a `const char *`. */
#define MODULE_NAME(alias)                                                                         \
    (__extension__({                                                                               \
        extern const char __modname_##alias[] __asm__("__modname_" #alias);                        \
        __modname_##alias;                                                                         \
    }))

#endif
