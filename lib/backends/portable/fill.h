/* Filling memory with one element of any size. */
#ifndef KARAT_PORTABLE_FILL_H
#define KARAT_PORTABLE_FILL_H

#include <karat/api.h>

/* Sets n elements of 1, 2, 4 or 8 bytes to the low bytes of `value`. */
void karat_fill_raw(void *to, size_t bytes, uint64_t value, size_t n);

/* Repeats the first `period` bytes until there are `total`. */
void karat_repeat_bytes(void *data, size_t period, size_t total);

#endif
