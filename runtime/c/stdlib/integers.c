#include <inttypes.h>
#include <stdlib.h>

#define ABSOLUTE_AND_DIVIDE(Type, absolute, divide)                                                \
    Type absolute(Type number) {                                                                   \
        return number < 0 ? -number : number;                                                      \
    }                                                                                              \
    divide##_t divide(Type dividend, Type divisor) {                                               \
        return (divide##_t){dividend / divisor, dividend % divisor};                               \
    }

ABSOLUTE_AND_DIVIDE(int, abs, div)
ABSOLUTE_AND_DIVIDE(long, labs, ldiv)
ABSOLUTE_AND_DIVIDE(long long, llabs, lldiv)
ABSOLUTE_AND_DIVIDE(intmax_t, imaxabs, imaxdiv)
