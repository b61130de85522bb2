// While the PPU draws, its memory can be written only between two frames. So `show` puts its text
// in a queue, and the NMI handler has that painted.
#include "video.h"

#include <nes.h>
#include <stdbool.h>
#include <string.h>

enum {
    QUEUE = 4,
    OFF_SCREEN = 0xff
};

struct patch {
    u16 address;
    char tiles[COLUMNS + 1];
};

struct sprite sprites[64] __attribute__((section("OAM")));
u8 frames; // nmi.s counts them

static struct patch queue[QUEUE];
static u8 queue_in, queue_out;
static bool is_picture_on;

// Both the main program and the handler come here. The linker keeps their locals apart.
static void paint(u16 address, const char *tiles) {
    PPUADDR = address >> 8;
    PPUADDR = address & 0xff;
    for (u8 i = 0; tiles[i]; i++)
        PPUDATA = tiles[i];
}

// The handler calls this. A patch in each frame leaves time to spare.
void refresh_screen(void) {
    if (!is_picture_on)
        return;
    if (queue_out != queue_in) {
        paint(queue[queue_out].address, queue[queue_out].tiles);
        queue_out = (queue_out + 1) % QUEUE;
    }
    PPUCTRL = PPUCTRL_NMI; // painting has moved the scroll position
    PPUSCROLL = 0;
    PPUSCROLL = 0;
    PPUMASK = PPUMASK_BACKGROUND | PPUMASK_LEFT_BACKGROUND | PPUMASK_SPRITES;
}

void show(u8 column, u8 row, const char *tiles) {
    u16 address = PPU_NAMETABLE_0 + row * COLUMNS + column;
    if (!is_picture_on) {
        paint(address, tiles);
        return;
    }
    u8 next = (queue_in + 1) % QUEUE;
    while (next == queue_out)
        continue;
    queue[queue_in].address = address;
    strcpy(queue[queue_in].tiles, tiles);
    queue_in = next;
}

void clear_screen(void) {
    is_picture_on = false;
    PPUMASK = 0;
    queue_out = queue_in;
    for (u8 i = 0; i < 64; i++)
        sprites[i].y = OFF_SCREEN;
    paint(PPU_PALETTE, "\x0f\x30\x16\x2d");        // black, white, red and grey
    paint(PPU_SPRITE_PALETTE, "\x0f\x30\x21\x21"); // black, white and blue
    paint(PPU_NAMETABLE_0, "");
    for (u16 i = 0; i < 0x400; i++) // the tiles, and their choice of palette
        PPUDATA = 0;
}

void show_picture(void) {
    is_picture_on = true;
    (void)PPUSTATUS; // or an NMI could come at once, late in a blank
    PPUCTRL = PPUCTRL_NMI;
}

void await_frame(void) {
    u8 now = frames;
    while (frames == now)
        continue;
}
