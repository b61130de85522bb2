#include "run65/machines/c64/serial.h"

// Cycles.
enum {
    GLANCE = 8,            // from one look at the lines to the next
    LONGEST_ANSWER = 4000, // after which lines that stay as they are change nothing more
    PAUSE = 80,
    RECEIPT = 160, // long enough for a talker to see, though the VIC stalls it meanwhile
    SILENCE = 200, // by which a talker announces its last byte
};

typedef enum {
    IDLE,
    WITHDRAW, // from a command for another device

    AWAIT_TALKER,
    AWAIT_BYTE,
    ACKNOWLEDGE_LAST,
    AWAIT_BIT,
    AWAIT_BIT_END,

    TURN_AROUND,
    OFFER_BYTE,
    AWAIT_LISTENER,
    AWAIT_LAST_ACKNOWLEDGED,
    PUT_BIT,
    SHOW_BIT,
    END_BIT,
    AWAIT_RECEIPT,
} State;

static void enter(Drive *drive, State state, uint8_t pulled) {
    drive->state = (uint8_t)state;
    drive->pulled = pulled;
    drive->since = drive->now;
}

static bool has_waited(const Drive *drive, uint64_t cycles) {
    return drive->now - drive->since >= cycles;
}

static void take_byte(Drive *drive) {
    if (drive->has_attention)
        disk_command(&drive->disk, drive->byte);
    else
        disk_receive(&drive->disk, drive->byte);
    enter(drive, drive->disk.role ? AWAIT_TALKER : WITHDRAW, LINE_DATA);
}

static void listen_step(Drive *drive, bool clock, bool data) {
    switch (drive->state) {
    case WITHDRAW:
        if (has_waited(drive, RECEIPT))
            enter(drive, IDLE, 0);
        break;
    case AWAIT_TALKER:
        drive->bit = 0;
        drive->is_last = false;
        if (!clock && has_waited(drive, PAUSE))
            enter(drive, AWAIT_BYTE, 0);
        break;
    case AWAIT_BYTE:
        if (clock)
            enter(drive, AWAIT_BIT, 0);
        else if (!drive->is_last && has_waited(drive, SILENCE))
            enter(drive, ACKNOWLEDGE_LAST, LINE_DATA);
        break;
    case ACKNOWLEDGE_LAST:
        drive->is_last = true;
        if (has_waited(drive, PAUSE))
            enter(drive, AWAIT_BYTE, 0);
        break;
    case AWAIT_BIT:
        if (clock)
            break;
        drive->byte = (uint8_t)(drive->byte >> 1 | !data << 7);
        enter(drive, AWAIT_BIT_END, 0);
        break;
    default:
        if (clock && ++drive->bit == 8)
            take_byte(drive);
        else if (clock)
            enter(drive, AWAIT_BIT, 0);
    }
}

// A byte stays in its file until the listener has it. With none to send, the drive lets go of the
// bus.
static void offer_byte(Drive *drive) {
    int byte = disk_peek(&drive->disk, &drive->is_last);
    drive->byte = (uint8_t)byte;
    drive->bit = 0;
    enter(drive, byte < 0 ? IDLE : AWAIT_LISTENER, 0);
}

static void send_step(Drive *drive) {
    switch (drive->state) {
    case OFFER_BYTE: offer_byte(drive); break;
    case PUT_BIT:
        enter(drive, SHOW_BIT, drive->byte >> drive->bit & 1 ? LINE_CLOCK : LINE_CLOCK | LINE_DATA);
        break;
    case SHOW_BIT: enter(drive, END_BIT, drive->pulled & LINE_DATA); break;
    default: enter(drive, ++drive->bit == 8 ? AWAIT_RECEIPT : PUT_BIT, LINE_CLOCK);
    }
}

static void talk_step(Drive *drive, bool clock, bool data) {
    switch (drive->state) {
    case TURN_AROUND:
        if (!clock)
            enter(drive, OFFER_BYTE, LINE_CLOCK);
        break;
    case AWAIT_LISTENER:
        if (!data && drive->is_last)
            enter(drive, AWAIT_LAST_ACKNOWLEDGED, 0);
        else if (!data)
            enter(drive, PUT_BIT, LINE_CLOCK);
        break;
    case AWAIT_LAST_ACKNOWLEDGED:
        drive->is_last = false;
        if (data)
            enter(drive, AWAIT_LISTENER, 0);
        break;
    case AWAIT_RECEIPT:
        if (!data)
            break;
        disk_sent(&drive->disk);
        enter(drive, OFFER_BYTE, LINE_CLOCK);
        break;
    default:
        if (has_waited(drive, PAUSE))
            send_step(drive);
    }
}

static void glance(Drive *drive, uint8_t lines) {
    bool had_attention = drive->has_attention;
    drive->has_attention = lines & LINE_ATTENTION;
    if (drive->has_attention && !had_attention)
        enter(drive, AWAIT_TALKER, LINE_DATA);
    else if (!drive->has_attention && had_attention && drive->disk.role != BUS_LISTEN)
        enter(drive, drive->disk.role == BUS_TALK ? TURN_AROUND : IDLE,
              drive->disk.role ? LINE_DATA : 0);
    else if (drive->state >= TURN_AROUND)
        talk_step(drive, lines & LINE_CLOCK, lines & LINE_DATA);
    else if (drive->state != IDLE)
        listen_step(drive, lines & LINE_CLOCK, lines & LINE_DATA);
}

void drive_advance(Drive *drive, uint8_t lines, uint64_t now) {
    uint64_t end = now < drive->now + LONGEST_ANSWER ? now : drive->now + LONGEST_ANSWER;
    for (; drive->now < end; drive->now += GLANCE)
        glance(drive, lines);
    drive->now = now;
}
