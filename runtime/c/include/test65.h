/* Unit tests beside the code, which only `ld65x --test` links. chain65-c(7) describes them.
 *
 *     TEST(carries into the high byte) {
 *         EXPECT(add(255, 1) == 256);
 *     }
 */
#ifndef __TEST65_H
#define __TEST65_H

#define __TEST_NAMED(number, name) __attribute__((test(name))) static void __test##number(void)
#define __TEST_NUMBERED(number, name) __TEST_NAMED(number, name)
#define TEST(...) __TEST_NUMBERED(__COUNTER__, #__VA_ARGS__)

/* Each .expect is written so that it fails, as that is what shows the sides. */
#define EXPECT(...)                                                                                \
    do {                                                                                           \
        unsigned __is_kept = 0, __left = 0, __right = 0;                                           \
        if (__builtin_keep_sides(__is_kept, __left, __right, __VA_ARGS__))                         \
            break;                                                                                 \
        if (!__is_kept)                                                                            \
            __asm__("clc\n.expect cs");                                                            \
        else if (__left == __right)                                                                \
            __asm__(".expect [__left] != [__right]");                                              \
        else                                                                                       \
            __asm__(".expect [__left] == [__right]");                                              \
    } while (0)

#endif
