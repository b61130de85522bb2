Under --profile the compiler spends its bytes where the time went. Here the guess is the wrong way
round: `rare` stands in two loops and never runs, and `busy` is reached by a way marked as unlikely.
--- work.c
#define KEEP __attribute__((noinline))
u8 table[16];
u16 total;
volatile u8 never, always = 1, rounds = 200;

KEEP void rare(u16 n) {
    for (u8 i = 0; i < 16; i++)
        total += table[i] + n / 10;
}

KEEP void busy(u16 n) {
    total += n / 10;
}

int main(void) {
    for (u8 i = 0; i < rounds; i++) {
        if (__builtin_expect(always, 0))
            busy(i * 300u);
        for (u8 k = 0; k < never; k++)
            rare(total);
    }
    return total != 7176;
}
--- size
#!/bin/sh
map65 --listing $1.elf | awk -v name="$2" '/^; proc/ && $3 == name "," { print $4 }'
--- cycles
#!/bin/sh
sim65 -c $1 | awk '{ print $1 }'
$ cc65x -t sim65 -O2 -o guessed work.c && run65 --profile work.prof guessed.elf 2>report
$ cc65x -t sim65 -O2 -Wl,--profile,work.prof -o counted work.c && run65 counted.elf
$ test $((2 * $(sh size counted rare))) -lt $(sh size guessed rare)
$ test $(sh cycles counted) -lt $(sh cycles guessed)
