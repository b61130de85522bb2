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

#define EXPECT(...)                                                                                \
    do {                                                                                           \
        unsigned char __holds = !!(__VA_ARGS__);                                                   \
        __asm__(".expect [__holds] != 0");                                                              \
    } while (0)

#endif
