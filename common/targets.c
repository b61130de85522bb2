// The machines that -t can name. Each sets a default CPU, defines symbols such as __C64__, and has
// a character set, since few of these machines show text in ASCII.
#include "common/targets.h"

#include "common/vector.h"

#include <strings.h>

static const Target TARGETS[] = {
    {"raw", CPU_6502, CHARSET_ASCII, {0}},
    {"none", CPU_6502, CHARSET_ASCII, {0}},
    {"apple2", CPU_6502, CHARSET_ASCII, {"__APPLE2__"}},
    {"apple2enh", CPU_65C02, CHARSET_ASCII, {"__APPLE2__", "__APPLE2ENH__"}},
    {"atari", CPU_6502, CHARSET_ATASCII, {"__ATARI__"}},
    {"atari-xegs", CPU_6502, CHARSET_ATASCII, {"__ATARI__"}},
    {"atari2600", CPU_6502, CHARSET_ASCII, {"__ATARI2600__"}},
    {"atari5200", CPU_6502, CHARSET_ATASCII, {"__ATARI5200__"}},
    {"atarixl", CPU_6502, CHARSET_ATASCII, {"__ATARI__", "__ATARIXL__"}},
    {"atmos", CPU_6502, CHARSET_ASCII, {"__ATMOS__"}},
    {"bbc", CPU_6502, CHARSET_ASCII, {"__BBC__"}},
    {"c128", CPU_6502, CHARSET_PETSCII, {"__CBM__", "__C128__"}},
    {"c16", CPU_6502, CHARSET_PETSCII, {"__CBM__", "__C16__"}},
    {"c64", CPU_6502, CHARSET_PETSCII, {"__CBM__", "__C64__"}},
    {"c64-crt", CPU_6502, CHARSET_PETSCII, {"__CBM__", "__C64__"}},
    {"c64-easyflash", CPU_6502, CHARSET_PETSCII, {"__CBM__", "__C64__"}},
    {"c64-magicdesk", CPU_6502, CHARSET_PETSCII, {"__CBM__", "__C64__"}},
    {"c65", CPU_4510, CHARSET_PETSCII, {"__CBM__", "__C65__"}},
    {"cbm510", CPU_6502, CHARSET_PETSCII, {"__CBM__", "__CBM510__"}},
    {"cbm610", CPU_6502, CHARSET_PETSCII, {"__CBM__", "__CBM610__"}},
    {"creativision", CPU_6502, CHARSET_ASCII, {"__CREATIVISION__"}},
    {"cx16", CPU_W65C02, CHARSET_PETSCII, {"__CBM__", "__CX16__"}},
    {"gamate", CPU_6502, CHARSET_ASCII, {"__GAMATE__"}},
    {"geos", CPU_6502, CHARSET_ASCII, {"__GEOS__", "__GEOS_CBM__"}},
    {"geos-apple", CPU_65C02, CHARSET_ASCII, {"__GEOS__", "__GEOS_APPLE__"}},
    {"geos-cbm", CPU_6502, CHARSET_ASCII, {"__GEOS__", "__GEOS_CBM__"}},
    {"lunix", CPU_6502, CHARSET_ASCII, {"__LUNIX__"}},
    {"lynx", CPU_65SC02, CHARSET_ASCII, {"__LYNX__"}},
    {"nes", CPU_6502, CHARSET_ASCII, {"__NES__"}},
    {"nes-mmc1", CPU_6502, CHARSET_ASCII, {"__NES__"}},
    {"nes-mmc3", CPU_6502, CHARSET_ASCII, {"__NES__"}},
    {"nes-uxrom", CPU_6502, CHARSET_ASCII, {"__NES__"}},
    {"osic1p", CPU_6502, CHARSET_OSI, {"__OSIC1P__"}},
    {"pce", CPU_HUC6280, CHARSET_ASCII, {"__PCE__"}},
    {"pet", CPU_6502, CHARSET_PETSCII, {"__CBM__", "__PET__"}},
    {"plus4", CPU_6502, CHARSET_PETSCII, {"__CBM__", "__C16__", "__PLUS4__"}},
    {"sim65", CPU_6502, CHARSET_ASCII, {"__SIM6502__"}},
    {"sim6502", CPU_6502, CHARSET_ASCII, {"__SIM6502__"}},
    {"sim65c02", CPU_65C02, CHARSET_ASCII, {"__SIM65C02__"}},
    {"supervision", CPU_65SC02, CHARSET_ASCII, {"__SUPERVISION__"}},
    {"telestrat", CPU_6502, CHARSET_ASCII, {"__TELESTRAT__"}},
    {"vic20", CPU_6502, CHARSET_PETSCII, {"__CBM__", "__VIC20__"}},
};

// Those that cc65 gained after 2.19.
static const Target NEWER_TARGETS[] = {
    {"agat", CPU_6502, CHARSET_AGAT, {"__AGAT__"}},
    {"atari7800", CPU_6502, CHARSET_ASCII, {"__ATARI7800__"}},
    {"kim1", CPU_6502, CHARSET_ASCII, {"__KIM1__"}},
    {"mega65", CPU_45GS02, CHARSET_PETSCII, {"__CBM__", "__MEGA65__"}},
    {"rp6502", CPU_W65C02, CHARSET_ASCII, {"__RP6502__"}},
    {"sym1", CPU_6502, CHARSET_ASCII, {"__SYM1__"}},
};

static const Target *find_target(const Target *targets, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (strcasecmp(name, targets[i].name) == 0)
            return &targets[i];
    return NULL;
}

bool is_newer_target(const Target *target) {
    return !find_target(TARGETS, COUNT_OF(TARGETS), target->name);
}

const Target *target_named(const char *name) {
    const Target *target = find_target(TARGETS, COUNT_OF(TARGETS), name);
    return target ? target : find_target(NEWER_TARGETS, COUNT_OF(NEWER_TARGETS), name);
}

// Where PETSCII differs from ASCII, apart from the letters.
static const uint8_t PETSCII_PAIRS[][2] = {
    {'\b', 0x14}, {'\n', 0x0d}, {'\v', 0x11}, {'\f', 0x93}, {'\r', 0x0a}, {0x11, 0x0b},
    {0x14, 0x08}, {'\\', 0xbf}, {'_', 0xa4},  {'`', 0xad},  {'{', 0xb3},  {'|', 0xdd},
    {'}', 0xab},  {'~', 0xb1},  {0x7f, 0xdf}, {0x93, 0x0c},
};

static const uint8_t ATASCII_PAIRS[][2] = {{'\a', 0xfd}, {'\t', 0x7f}, {'\n', 0x9b}, {'\f', 0x7d}};

static const uint8_t OSI_PAIRS[][2] = {{'|', '}'}, {'}', '|'}, {'~', 0x7f}, {0x7f, '~'}};

// The signs of KOI8-R for which the Agat has a likeness.
static const uint8_t AGAT_PAIRS[][2] = {
    {0x80, 0x1b}, {0x81, 0x5c}, {0x82, 0x10}, {0x83, 0x12}, {0x84, 0x1d}, {0x85, 0x1f},
    {0x86, 0x13}, {0x87, 0x1c}, {0x88, 0x11}, {0x89, 0x1e}, {0x8a, 0x14}, {0x8c, 0x02},
    {0x8d, 0x5f}, {0x95, 0x9e}, {0x96, 0x04}, {0x98, 0x3c}, {0x99, 0x3e}, {0x9c, 0x30},
    {0x9d, 0x32}, {0x9f, 0x2f}, {0xa3, 0x0f}, {0xb3, 0x9f},
};

static void translate_pairs(uint8_t *charmap, const uint8_t pairs[][2], size_t count) {
    for (size_t i = 0; i < count; i++)
        charmap[pairs[i][0]] = pairs[i][1];
}

static void use_petscii(uint8_t *charmap) {
    for (uint8_t letter = 0; letter < 26; letter++) {
        charmap['A' + letter] = (uint8_t)(0xc1 + letter);
        charmap['a' + letter] = (uint8_t)(0x41 + letter);
    }
    for (uint8_t code = 0; code < 0x20; code++)
        charmap[0xc0 + code] = (uint8_t)(0x60 + code);
    translate_pairs(charmap, PETSCII_PAIRS, COUNT_OF(PETSCII_PAIRS));
}

// The source is in KOI8-R. The top bit is set in capitals and signs, and clear in small letters.
static void use_agat(uint8_t *charmap) {
    const uint8_t blank = 0xa0;
    for (unsigned code = ' '; code < 0xe0; code++)
        charmap[code] = (uint8_t)(code < '`'    ? code + 0x80
                                  : code < 0x7f ? code - 0x20
                                  : code < 0xc0 ? blank
                                                : code - 0x60);
    translate_pairs(charmap, AGAT_PAIRS, COUNT_OF(AGAT_PAIRS));
}

void fill_charmap(uint8_t charmap[256], Charset charset) {
    for (size_t code = 0; code <= UINT8_MAX; code++)
        charmap[code] = (uint8_t)code;
    switch (charset) {
    case CHARSET_ASCII: break;
    case CHARSET_PETSCII: use_petscii(charmap); break;
    case CHARSET_ATASCII: translate_pairs(charmap, ATASCII_PAIRS, COUNT_OF(ATASCII_PAIRS)); break;
    case CHARSET_AGAT: use_agat(charmap); break;
    case CHARSET_OSI: translate_pairs(charmap, OSI_PAIRS, COUNT_OF(OSI_PAIRS)); break;
    }
}

Charset charset_of_target(const char *name) {
    const Target *target = target_named(name);
    return target ? target->charset : CHARSET_ASCII;
}
