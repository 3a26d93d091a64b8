#include "backends/armv7em/kernels.h"
#include "backends/armv7em/matrix/matrix.h"
#include "backends/armv7em/scaler.h"
#include "backends/portable/recurrent/lstm.h"

/* A factor from one half up saturates 16 bits for every sum of this many, so more need not fit. */
enum { RAISED_BITS = 18 };

typedef enum direction { SCALES_DOWN, SCALES_UP, IS_UNUSUAL } direction;

/* The largest m could take the negation of the lowest sum out of 32 bits. */
KARAT_INLINE direction direction_of(const karat_rescaler *by) {
    if (by->m < 1 << 30 || by->m == INT32_MAX) {
        return IS_UNUSUAL;
    }
    if (by->shift < 0) {
        return -by->shift <= 32 - RAISED_BITS ? SCALES_UP : IS_UNUSUAL;
    }
    return by->below_zero != 0 ? SCALES_DOWN : IS_UNUSUAL;
}

/* On the way up, its two fields are m and the shift to the left. */
KARAT_INLINE karat_m4_scaler scaler_for(const karat_rescaler *by, direction way) {
    return way == SCALES_UP ? (karat_m4_scaler){by->m, -by->shift}
                            : karat_m4_scaler_for((karat_multiplier){by->m, -1 - by->shift});
}

KARAT_INLINE int32_t scaled(uint32_t sum, karat_m4_scaler by, direction way) {
    if (way == SCALES_DOWN) {
        return karat_saturate_s16(karat_m4_add_scaled(0, (int32_t)sum, by, false));
    }
    __asm__("ssat %0, %1, %0" : "+r"(sum) : "n"(RAISED_BITS));
    return karat_saturate_s16(karat_smmlar((int32_t)(sum << by.power), by.doubled, 0));
}

KARAT_INLINE void join_as(const karat_lstm_constants *lstm, size_t gate, size_t count,
                          karat_lstm_work *work, direction x_way, direction hidden_way) {
    const karat_m4_scaler of_x = scaler_for(&lstm->products[KARAT_OF_X][gate].narrow, x_way);
    const karat_m4_scaler of_hidden =
        scaler_for(&lstm->products[KARAT_OF_HIDDEN][gate].narrow, hidden_way);
    const uint32_t *sum = work->sums[KARAT_OF_X];
    int16_t *to = work->gates[gate];
    for (const int16_t *const end = to + count; to != end; sum++) {
        uint32_t both[2];
        karat_load_two_words(sum, sizeof work->sums[0], both);
        *to++ = (int16_t)karat_saturate_s16(scaled(both[0], of_x, x_way) +
                                            scaled(both[1], of_hidden, hidden_way));
    }
}

/* As karat_lstm_join. */
static KARAT_NOINLINE void join(const karat_lstm_constants *lstm, size_t gate, size_t count,
                                karat_lstm_work *work) {
    const direction x_way = direction_of(&lstm->products[KARAT_OF_X][gate].narrow);
    const direction hidden_way = direction_of(&lstm->products[KARAT_OF_HIDDEN][gate].narrow);
    if (x_way == IS_UNUSUAL || hidden_way == IS_UNUSUAL) {
        karat_lstm_join(lstm, gate, count, work);
    } else if (x_way == SCALES_DOWN && hidden_way == SCALES_DOWN) {
        join_as(lstm, gate, count, work, SCALES_DOWN, SCALES_DOWN);
    } else if (x_way == SCALES_DOWN) {
        join_as(lstm, gate, count, work, SCALES_DOWN, SCALES_UP);
    } else if (hidden_way == SCALES_DOWN) {
        join_as(lstm, gate, count, work, SCALES_UP, SCALES_DOWN);
    } else {
        join_as(lstm, gate, count, work, SCALES_UP, SCALES_UP);
    }
}

static void find_gates(const karat_lstm_constants *lstm, const void *const *vectors, size_t first,
                       size_t count, karat_lstm_work *work) {
    for (size_t gate = 0; gate < KARAT_GATES; gate++) {
        karat_m4_packed_times(lstm->products[KARAT_OF_X][gate].packed, lstm->sizes.features, first,
                              count, vectors[KARAT_OF_X], work->sums[KARAT_OF_X]);
        karat_m4_packed_times(lstm->products[KARAT_OF_HIDDEN][gate].packed, lstm->sizes.units,
                              first, count, vectors[KARAT_OF_HIDDEN], work->sums[KARAT_OF_HIDDEN]);
        join(lstm, gate, count, work);
    }
}

void karat_lstm_packed_s8_armv7em(const void *constants, const void *const *inputs,
                                  void *const *outputs, void *scratch) {
    karat_lstm_run(constants, inputs[0], outputs, scratch, sizeof(int8_t), find_gates);
}
