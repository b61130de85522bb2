/* A music player interprets patterns for three voices, with envelopes, vibrato and arpeggios. */
typedef unsigned char u8;
typedef unsigned int u16;

#define VOICES 3
#define LENGTH 0x80
#define SOUND 0xC0
#define REST 0xFE
#define AGAIN 0xFF

volatile u8 seed[1] = {3};

const u16 top_octave[12] = {34334u, 36376u, 38539u, 40830u, 43258u, 45830u,
                            48556u, 51443u, 54502u, 57743u, 61176u, 64814u};
const u8 lead[] = {SOUND, LENGTH + 6, 48, 52, 55, LENGTH + 12, 60, REST, LENGTH + 3, 59, 57, AGAIN};
const u8 chords[] = {SOUND + 1, LENGTH + 24, 36, 41, SOUND + 2, 45, 43, AGAIN};
const u8 bass[] = {SOUND + 3, LENGTH + 6, 12, REST, 24, 12, LENGTH + 4, 17, 19, 21, AGAIN};
const u8 *const patterns[VOICES] = {lead, chords, bass};
const u8 arpeggios[4][4] = {{0, 0, 0, 0}, {0, 4, 7, 12}, {0, 3, 7, 12}, {12, 0, 0, 0}};
const u8 decays[4] = {9, 4, 5, 20};
const signed char vibrato[8] = {0, 20, 30, 20, 0, -20, -30, -20};

u8 position[VOICES], timer[VOICES], length[VOICES], note[VOICES], sound[VOICES], volume[VOICES];
u16 pitches[96];
u8 chip[VOICES * 7];
u8 voice, tick, transpose;

void make_pitches(void) {
    u8 n;
    for (n = 0; n < 96; ++n)
        pitches[n] = top_octave[n % 12] >> (7 - n / 12);
}

void read_pattern(void) {
    const u8 *pattern = patterns[voice];
    u8 code;
    while (1) {
        code = pattern[position[voice]];
        ++position[voice];
        if (code < LENGTH) {
            note[voice] = code + transpose;
            volume[voice] = 255;
            break;
        } else if (code == REST) {
            volume[voice] = 0;
            break;
        } else if (code == AGAIN) {
            position[voice] = 0;
        } else if (code >= SOUND) {
            sound[voice] = code & 3;
        } else {
            length[voice] = code - LENGTH;
        }
    }
    timer[voice] = length[voice];
}

void write_chip(void) {
    u8 base = voice * 7;
    u16 pitch = pitches[note[voice] + arpeggios[sound[voice]][tick & 3]];
    if (sound[voice] == 0)
        pitch += vibrato[tick & 7];
    chip[base] = pitch & 0xFF;
    chip[base + 1] = pitch >> 8;
    chip[base + 4] = volume[voice] ? 0x41 : 0x40;
    chip[base + 6] = volume[voice] & 0xF0;
}

void play(void) {
    for (voice = 0; voice < VOICES; ++voice) {
        if (timer[voice] == 0)
            read_pattern();
        --timer[voice];
        if (volume[voice] > decays[sound[voice]])
            volume[voice] -= decays[sound[voice]];
        else
            volume[voice] = 0;
        write_chip();
    }
    ++tick;
}

int main(void) {
    u16 frame, sum = 0;
    u8 i;
    transpose = seed[0];
    make_pitches();
    for (frame = 0; frame < 400; ++frame) {
        play();
        for (i = 0; i < sizeof(chip); ++i)
            sum += chip[i];
        sum = sum << 1 | sum >> 15;
    }
    return sum != 0x0774;
}
