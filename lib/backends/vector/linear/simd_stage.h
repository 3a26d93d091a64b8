/* Copying x into operands, and float weights into vectors. */
#ifndef KARAT_VECTOR_LINEAR_SIMD_STAGE_H
#define KARAT_VECTOR_LINEAR_SIMD_STAGE_H

#include "backends/vector/linear/simd_types.h"

/* One vector of operands from the elements of x at `from`. */
typedef vs32 operand_reader(const void *from, vs32 with);

typedef struct stage_variant {
    operand_reader *read;
    vs32 with;
    vs32 padding;
    size_t element_bytes;
    size_t operand_bytes;
} stage_variant;

/* In whole vectors, so what follows is written afterwards. */
KARAT_INLINE void fill_padding(unsigned char *operands, size_t bytes, vs32 padding) {
    for (size_t at = 0; at < bytes; at += VECTOR_BYTES) {
        /* Hidden from the compiler, which would call memset for these few bytes. */
        __asm__("" : "+r"(at));
        vs32_store(operands + at, padding);
    }
}

KARAT_INLINE void stage_line(const karat_line *line, stage_variant variant) {
    const size_t per_vector = VECTOR_BYTES / variant.operand_bytes;
    const unsigned char *x = line->x;
    const size_t n = line->n;
    const size_t after = line->after;
    unsigned char *operands =
        (unsigned char *)line->operands + line->before * variant.operand_bytes;
    fill_padding(line->operands, line->before * variant.operand_bytes, variant.padding);
    if (n >= per_vector) {
        const size_t last = n - per_vector;
#pragma GCC unroll 2
        for (size_t i = 0; i < last; i += per_vector) {
            vs32_store(operands + i * variant.operand_bytes,
                       variant.read(x + i * variant.element_bytes, variant.with));
        }
        vs32_store(operands + last * variant.operand_bytes,
                   variant.read(x + last * variant.element_bytes, variant.with));
    } else if (n > 0) {
        const vs32 few = load_bytes(x, n * variant.element_bytes);
        vs32_store(operands, variant.read(&few, variant.with));
    }
    fill_padding(operands + n * variant.operand_bytes, after * variant.operand_bytes,
                 variant.padding);
}

KARAT_INLINE vs32 read_flipped(const void *from, vs32 bits) {
    return vs32_load(from) ^ bits;
}

KARAT_INLINE vs32 read_s8(const void *from, vs32 zero_points) {
    return (vs32)(vs16_widen(KARAT_INT8, from) - (vs16)zero_points);
}

KARAT_INLINE vs32 read_u8(const void *from, vs32 zero_points) {
    return (vs32)(vs16_widen(KARAT_UINT8, from) - (vs16)zero_points);
}

static void stage_floats(const karat_line *line) {
    stage_line(line, (stage_variant){.read = read_flipped, .element_bytes = 4, .operand_bytes = 4});
}

static void stage_words(const karat_line *line) {
    const vs32 zero_points = (vs32)((vs16){0} + (int16_t)line->zero_point);
    if (line->dtype == KARAT_INT8) {
        stage_line(line, (stage_variant){read_s8, zero_points, {0}, 1, 2});
    } else if (line->dtype == KARAT_UINT8) {
        stage_line(line, (stage_variant){read_u8, zero_points, {0}, 1, 2});
    } else {
        stage_line(line, (stage_variant){read_flipped, {0}, {0}, 2, 2});
    }
}

/* Zipping the two halves log2(LANES) times transposes a square. */
KARAT_INLINE void transpose_square(vs32 square[LANES]) {
    UNROLLED for (int round = 0; round < __builtin_ctz(LANES); round++) {
        vs32_pair zipped[LANES / 2];
        UNROLLED for (size_t i = 0; i < LANES / 2; i++) {
            zipped[i] = zip_lanes(square[i], square[i + LANES / 2]);
        }
        UNROLLED for (size_t i = 0; i < LANES / 2; i++) {
            square[2 * i] = zipped[i].first;
            square[2 * i + 1] = zipped[i].second;
        }
    }
}

static void transpose_floats(float *vector, const float *from, size_t pitch, size_t count,
                             size_t n) {
    size_t k = 0;
    for (; k + LANES <= n; k += LANES) {
        vs32 square[LANES];
        UNROLLED for (size_t lane = 0; lane < LANES; lane++) {
            square[lane] = lane < count ? vs32_load(from + lane * pitch + k) : (vs32){0};
        }
        transpose_square(square);
        UNROLLED for (size_t i = 0; i < LANES; i++) {
            vs32_store(vector + (k + i) * LANES, square[i]);
        }
    }
    for (; k < n; k++) {
        for (size_t lane = 0; lane < LANES; lane++) {
            vector[k * LANES + lane] = lane < count ? from[lane * pitch + k] : 0.0F;
        }
    }
}

static void gather_floats(float *vector, const float *from, size_t pitch, size_t count, size_t n) {
    for (size_t k = 0; k < n; k++) {
        const float *row = from + k * pitch;
        vf32_store(vector + k * LANES,
                   count == LANES ? vf32_load(row) : vf32_load_first(row, count));
    }
}

static void expand_floats(float *vector, size_t pitch, const int16_t *pairs, const float *scales,
                          size_t n) {
    const vf32 scale = vf32_load(scales);
    for (size_t k = 0; k < n; k += 2) {
        const vs32 both = vs32_load(pairs + k * LANES);
        const vs32 first = (vs32)((vu32)both << 16) >> 16;
        vf32_store(vector + k * pitch, vf32_from_s32(first) * scale);
        if (k + 1 < n) {
            vf32_store(vector + (k + 1) * pitch, vf32_from_s32(both >> 16) * scale);
        }
    }
}

#endif
