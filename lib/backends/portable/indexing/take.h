/* The indexed copy, which gather and the nearest resize are made of. */
#ifndef KARAT_PORTABLE_INDEXING_TAKE_H
#define KARAT_PORTABLE_INDEXING_TAKE_H

#include <karat/api.h>

/* Blocks of `from` that are put one after the other: block indices[i], for i below `count`. */
typedef struct karat_take_list {
    const int32_t *indices;
    size_t count;
    size_t block_bytes;
} karat_take_list;

/* Returns the end of what it wrote. */
uint8_t *karat_take(const karat_take_list *list, const uint8_t *from, uint8_t *to);

#endif
