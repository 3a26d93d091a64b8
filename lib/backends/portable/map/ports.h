/* Readers and writers for the types that element-wise loops work in. */
#ifndef KARAT_PORTABLE_MAP_PORTS_H
#define KARAT_PORTABLE_MAP_PORTS_H

#include "backends/portable/map/strip.h"

/* float, for any dtype. */
karat_reader karat_read_real;
karat_writer karat_write_real;

/* int16_t, for int8 and uint8. What is written fits. */
karat_reader karat_read_s16;
karat_writer karat_write_s16;

/* int64_t, for int32. */
karat_reader karat_read_s64;
karat_writer karat_write_s64_wrapping;
karat_writer karat_write_s64_saturating;

/* Bytes of 0 or 1, for bit. */
karat_reader karat_read_bits;
karat_writer karat_write_bits;

/* Bytes that are not 0 where the real value is above 0, for a float or integer dtype. */
karat_reader karat_read_positive;

#endif
