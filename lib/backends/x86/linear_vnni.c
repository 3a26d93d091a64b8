#include "backends/x86/linear_avx512.h"

#include "backends/vector/linear/simd.h"

/* Each lane gains four products of a uint8 and an int8, without saturating. */
KARAT_INLINE vs32 add_bytes(vs32 sums, vs32 operands, vs32 weights) {
    __asm__("vpdpbusd %2, %1, %0" : "+v"(sums) : "v"(operands), "v"(weights));
    return sums;
}

PRODUCT_KERNEL(multiply_bytes, byte_tiles, .step = add_bytes)

static void stage_bytes(const karat_line *line) {
    const vu8 flip = (vu8){0} + (uint8_t)(line->dtype == KARAT_INT8 ? 0x80 : 0);
    const vu8 padding = flip ^ (uint8_t)line->zero_point;
    stage_line(line, (stage_variant){read_flipped, (vs32)flip, (vs32)padding, 1, 1});
}

const karat_microkernels karat_microkernels_vnni = {
    SHARED_MICROKERNELS("avx512vnni"),
    .narrower = &karat_microkernels_avx2,
    .stage[KARAT_OPERANDS_BYTE] = stage_bytes,
    .multiply[KARAT_OPERANDS_BYTE] = multiply_bytes,
};
