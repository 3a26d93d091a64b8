#include "backends/portable/softmax/fixed.h"

#include "backends/vector/loops.h"
#include "core/bytes.h"
#include "core/parallel.h"

/* e^a for a in [-1/4, 0), in Q0.31: Taylor's series about -1/8, to the fourth power. */
static int32_t exp_of_quarter(int32_t a) {
    enum { EXP_OF_MINUS_EIGHTH = 1895147668, ONE_THIRD = 715827883 };
    const int32_t x = a + (1 << 28);
    const int32_t square = karat_multiply_q31(x, x);
    const int32_t cube = karat_multiply_q31(square, x);
    const int32_t quarter_fourth =
        karat_shift_right_rounding(karat_multiply_q31(square, square), 2);
    const int32_t higher = karat_shift_right_rounding(
        karat_multiply_q31(quarter_fourth + cube, ONE_THIRD) + square, 1);
    return EXP_OF_MINUS_EIGHTH + karat_multiply_q31(EXP_OF_MINUS_EIGHTH, x + higher);
}

int32_t karat_softmax_s8_exp(const karat_softmax_s8_params *params, int32_t gap) {
    /* e^-1/4, e^-1/2, e^-1 and so on to e^-16. */
    static const int32_t powers[] = {1672461947, 1302514674, 790015084, 290630308,
                                     39332535,   720401,     242};
    enum { QUARTER = 1 << 24 };
    if (gap > params->widest_gap) {
        return 0;
    }
    if (gap == 0) {
        return INT32_MAX;
    }
    const int32_t a = karat_multiply_q31(-gap * (1 << params->by.shift), params->by.m);
    const int32_t part = (a & (QUARTER - 1)) - QUARTER;
    int32_t result = exp_of_quarter(part * 32);
#pragma GCC unroll 7
    for (size_t bit = 0; bit < KARAT_COUNT_OF(powers); bit++) {
        if (((part - a) & QUARTER << bit) != 0) {
            result = karat_multiply_q31(result, powers[bit]);
        }
    }
    return result;
}

KARAT_INLINE int32_t highest_of(const int8_t *x, size_t n) {
    int32_t even = x[0];
    int32_t odd = x[n - 1];
    for (size_t i = 1; i < n; i += 2) {
        even = KARAT_MAX(even, (int32_t)x[i - 1]);
        odd = KARAT_MAX(odd, (int32_t)x[i]);
    }
    return KARAT_MAX(even, odd);
}

KARAT_INLINE void softmax_as(bool has_table, const karat_softmax_s8_params *params, const int8_t *x,
                             int8_t *y, size_t n) {
    /* Without a table, the first exponentials are kept for the second pass. */
    int32_t kept[32];
    const int32_t *const table = params->table;
    const ptrdiff_t highest = highest_of(x, n);
    uint64_t sum = 0;
    for (size_t i = 0; i < n; i++) {
        const int32_t weight = has_table ? karat_softmax_s8_look_up(table, highest, x[i])
                                         : karat_softmax_s8_exp(params, (int32_t)highest - x[i]);
        if (!has_table && i < KARAT_COUNT_OF(kept)) {
            kept[i] = weight;
        }
        sum += ((uint32_t)weight + (1U << 11)) >> 12;
    }
    if (sum >= KARAT_SOFTMAX_S8_FULL_SUM || sum == 0) {
        karat_set_bytes(y, INT8_MIN, n);
        return;
    }
    /* Nothing is negative, so the two roundings are one sum and one shift. */
    const karat_multiplier share = karat_softmax_s8_reciprocal((uint32_t)sum);
    const int64_t rounding = ((int64_t)1 << 30) + ((int64_t)1 << (30 - share.shift));
    for (size_t i = 0; i < n; i++) {
        const int32_t weight = has_table ? karat_softmax_s8_look_up(table, highest, x[i])
                               : i < KARAT_COUNT_OF(kept)
                                   ? kept[i]
                                   : karat_softmax_s8_exp(params, (int32_t)highest - x[i]);
        const int64_t product = (int64_t)weight * share.m + rounding;
        y[i] = (int8_t)(KARAT_MIN((int32_t)(product >> 32) >> (-1 - share.shift), 255) - 128);
    }
}

static void softmax_row(const karat_softmax_s8_params *params, const int8_t *x, int8_t *y,
                        size_t n) {
    if (KARAT_HOSTED || params->table != NULL) {
        softmax_as(true, params, x, y, n);
    } else {
        softmax_as(false, params, x, y, n);
    }
}

typedef struct row_call {
    const karat_softmax_s8_params *params;
    const int8_t *x;
    int8_t *y;
} row_call;

static void do_rows(const void *context, size_t begin, size_t end, size_t thread) {
    (void)thread;
    const row_call *const call = context;
    karat_softmax_s8_loop *const row =
        KARAT_VECTOR_OR(call->params->isa, softmax_s8_row, softmax_row);
    const size_t n = call->params->length;
    for (size_t first = begin * n; first < end * n; first += n) {
        row(call->params, call->x + first, call->y + first, n);
    }
}

void karat_softmax_s8_portable(const void *constants, const void *const *inputs,
                               void *const *outputs, void *scratch) {
    (void)scratch;
    const karat_softmax_s8_params *const params = constants;
    karat_parallel_for(params->threads, params->rows, do_rows,
                       &(row_call){params, inputs[0], outputs[0]});
}
