#ifndef COMMON_VERSION_H
#define COMMON_VERSION_H

#define CHAIN65_VERSION "0.1.0"

// Scripts look for cc65's name and number at the start of the line.
#define STAND_IN_VERSION(name) name " V2.19 - chain65 " CHAIN65_VERSION "\n"

#endif
