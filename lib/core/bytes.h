/* Filling and moving bytes, for the library and for the calls that freestanding.h redirects. */
#ifndef KARAT_CORE_BYTES_H
#define KARAT_CORE_BYTES_H

#include <karat/base.h>

/* As memset. */
void *karat_set_bytes(void *to, int value, size_t bytes);

/* As memmove. */
void *karat_move_bytes(void *to, const void *from, size_t bytes);

/* On a microcontroller: copies rows that touch to places `stride` apart. */
void karat_spread_rows(uint8_t *to, size_t stride, const uint8_t *from, size_t row_bytes,
                       size_t rows);

/* As the Arm run-time ABI's __aeabi_memset and __aeabi_memclr. */
void karat_set_bytes_aeabi(void *to, size_t bytes, int value);
void karat_clear_bytes(void *to, size_t bytes);

#endif
