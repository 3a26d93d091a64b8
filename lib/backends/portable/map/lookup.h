/* Any function from one byte to one byte, as a table. */
#ifndef KARAT_PORTABLE_MAP_LOOKUP_H
#define KARAT_PORTABLE_MAP_LOOKUP_H

#include "core/kernel.h"

enum { KARAT_BYTE_VALUES = 256 };

typedef struct karat_lookup_constants {
    uint8_t table[KARAT_BYTE_VALUES];
    size_t count;
} karat_lookup_constants;

karat_kernel karat_lookup_portable;

#endif
