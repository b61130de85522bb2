// For printf and scanf, which each define NEEDS and `format`.

// Reads the letters for a length, if there are any, and returns the size of such an integer.
static uint8_t read_length(void) {
    uint8_t size = sizeof(int);
    for (; NEEDS(LENGTH); format++) {
        char letter = *format;
        if (letter == 'l')
            size = NEEDS(LONG_LONG) && size == sizeof(long) ? sizeof(long long) : sizeof(long);
        else if (NEEDS(LONG_LONG) && letter == 'j')
            size = sizeof(intmax_t);
        else if (NEEDS(SHORT) && letter == 'h')
            size = format[-1] == 'h' ? sizeof(char) : sizeof(short);
        else if (letter != 'z' && letter != 't' && letter != 'L')
            break;
    }
    return size;
}
