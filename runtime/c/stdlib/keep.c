#include "../library.h"

void __c_save(const Variable *list, uint8_t *copy) {
    for (; list->size; list++)
        for (uint8_t i = 0; i != list->size; i++)
            *copy++ = ((const uint8_t *)list->bytes)[i];
}

void __c_restore(const Variable *list, const uint8_t *copy) {
    for (; list->size; list++)
        for (uint8_t i = 0; i != list->size; i++)
            ((uint8_t *)list->bytes)[i] = *copy++;
}
