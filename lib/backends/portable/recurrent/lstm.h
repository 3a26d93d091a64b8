/* The LSTM's constants and kernels. Inputs are x, hidden and cell; outputs y, hidden and cell. */
#ifndef KARAT_PORTABLE_RECURRENT_LSTM_H
#define KARAT_PORTABLE_RECURRENT_LSTM_H

#include "backends/portable/matrix/loops.h"
#include "backends/portable/matrix/rescaler.h"
#include "core/activation.h"
#include "core/kernel.h"
#include "math/sigmoid_q15.h"
#include <karat/recurrent.h>

typedef struct karat_lstm_sizes {
    size_t batches;
    size_t steps;
    size_t features;
    size_t units;
    bool time_major;
} karat_lstm_sizes;

/* The row of x and of y. */
static inline size_t karat_lstm_row(const karat_lstm_sizes *sizes, size_t batch, size_t step) {
    return sizes->time_major ? step * sizes->batches + batch : batch * sizes->steps + step;
}

/* One of a gate's two products, which is scaled to Q3.12. */
typedef struct karat_lstm_product {
    karat_rescaler narrow; /* for int8 */
    karat_multiplier wide; /* for int16 */
    const int8_t *weights;
    const uint32_t *packed; /* instead, for a kernel that takes them so; with the bias */
    const int32_t *bias;    /* these two may be NULL */
    const int64_t *wide_bias;
} karat_lstm_product;

enum { KARAT_OF_X, KARAT_OF_HIDDEN };

typedef struct karat_lstm_constants {
    karat_lstm_product products[2][KARAT_GATES];
    karat_rescaler keep;   /* forget gate times cell, to the cell's scale */
    karat_rescaler admit;  /* input gate times cell gate, to the same; both scale down */
    karat_rescaler expose; /* output gate times tanh(cell), to the hidden state's */
    karat_lstm_sizes sizes;
    karat_sigmoid_input cell_argument;
    karat_stored_range cell_range;
    int32_t offsets[2]; /* added to x and to the hidden state before their products */
    int32_t y_zero_point;
    karat_isa isa;
    bool sigmoid_cell_gate;
} karat_lstm_constants;

/* From a cell state with a scale of 2^power. */
static inline karat_sigmoid_input karat_lstm_cell_argument(int32_t power) {
    return power < -12 ? (karat_sigmoid_input){3, -12 - power}
                       : (karat_sigmoid_input){3 << (power + 12), 0};
}

/* How scratch starts. */
typedef struct karat_lstm_work {
    int16_t gates[KARAT_GATES][KARAT_MATRIX_ROWS]; /* before their activations */
    uint32_t sums[2][KARAT_MATRIX_ROWS];
} karat_lstm_work;

/* Fills in the gates of `count` units from `first` on. `vectors` are x and the hidden state. */
typedef void karat_lstm_gates(const karat_lstm_constants *lstm, const void *const *vectors,
                              size_t first, size_t count, karat_lstm_work *work);

void karat_lstm_run(const karat_lstm_constants *lstm, const void *x, void *const *outputs,
                    void *scratch, size_t bytes, karat_lstm_gates *find_gates);

/* Scales the work's two sums, and adds them up as one gate. */
void karat_lstm_join(const karat_lstm_constants *lstm, size_t gate, size_t count,
                     karat_lstm_work *work);

void karat_lstm_gates_s8(const karat_lstm_constants *lstm, const void *const *vectors, size_t first,
                         size_t count, karat_lstm_work *work, karat_matrix_s8_loop *loop);
void karat_lstm_gates_s16(const karat_lstm_constants *lstm, const void *const *vectors,
                          size_t first, size_t count, karat_lstm_work *work,
                          karat_matrix_s16_loop *loop);

karat_kernel karat_lstm_s8_portable, karat_lstm_s16_portable;

typedef struct karat_float_gate {
    const float *weights;
    const float *recurrent;
    const float *bias;
} karat_float_gate;

typedef struct karat_float_lstm_constants {
    karat_float_gate gates[KARAT_GATES];
    karat_lstm_sizes sizes;
    karat_real_range cell_range;
    karat_isa isa;
    bool sigmoid_cell_gate;
} karat_float_lstm_constants;

/* Its scratch holds KARAT_MATRIX_ROWS floats for each gate, and as many again. */
karat_kernel karat_lstm_f32_portable;

#endif
