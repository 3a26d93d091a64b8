/* Sums of neighbouring columns, each in the order of tree.h, from rows fed in any pieces. */
#ifndef KARAT_PORTABLE_REDUCE_COLUMNS_H
#define KARAT_PORTABLE_REDUCE_COLUMNS_H

#include "backends/portable/real_ends.h"
#include "backends/portable/reduce/rows.h"

/* What prepare decides. */
typedef struct karat_column_plan {
    karat_isa isa;
    size_t tile;    /* the most columns at once */
    size_t lanes;   /* rows of scratch, before those of the pending sums */
    size_t decoded; /* floats of scratch for decoding, before the lanes */
    size_t scratch_bytes;
} karat_column_plan;

/* For sums of at most `terms` rows of `columns` elements, at least one. */
karat_column_plan karat_column_plan_for(size_t terms, size_t columns, bool decodes,
                                        const karat_setup *setup);

typedef struct karat_column_sums {
    const karat_column_plan *plan;
    const karat_real_ends *ends;
    float *scratch;
    size_t width;
    size_t seen; /* these two start at 0 */
    size_t depth;
} karat_column_sums;

/* Adds `count` rows of x that start at element `first` and lie `stride` apart. */
void karat_column_sums_add(karat_column_sums *sums, const void *x, size_t first, size_t stride,
                           size_t count);

/* The totals, in the scratch. They may be -0. */
float *karat_column_sums_end(karat_column_sums *sums);

#endif
