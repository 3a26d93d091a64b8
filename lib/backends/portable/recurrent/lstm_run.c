/* What the fixed-point LSTMs of all backends share: all but the products with the weights. */
#include "backends/portable/recurrent/lstm.h"

/* A Q3.12 value in the units of sigmoid_q15.h. */
enum { GATE_ARGUMENT = 3 };

/* The usual multipliers get a loop without a branch, whose constants all stay in registers. */
KARAT_INLINE void join(const karat_lstm_constants *lstm, size_t gate, size_t count,
                       karat_lstm_work *work, bool scales_down) {
    const karat_rescaler of_x = lstm->products[KARAT_OF_X][gate].narrow;
    const karat_rescaler of_hidden = lstm->products[KARAT_OF_HIDDEN][gate].narrow;
    for (size_t i = 0; i < count; i++) {
        const int32_t a = (int32_t)work->sums[KARAT_OF_X][i];
        const int32_t b = (int32_t)work->sums[KARAT_OF_HIDDEN][i];
        const int32_t first = scales_down ? karat_rescale_down(&of_x, a) : karat_rescale(&of_x, a);
        const int32_t second =
            scales_down ? karat_rescale_down(&of_hidden, b) : karat_rescale(&of_hidden, b);
        work->gates[gate][i] =
            (int16_t)karat_saturate_s16(karat_saturate_s16(first) + karat_saturate_s16(second));
    }
}

void karat_lstm_join(const karat_lstm_constants *lstm, size_t gate, size_t count,
                     karat_lstm_work *work) {
    if (lstm->products[KARAT_OF_X][gate].narrow.shift >= 0 &&
        lstm->products[KARAT_OF_HIDDEN][gate].narrow.shift >= 0) {
        join(lstm, gate, count, work, true);
    } else {
        join(lstm, gate, count, work, false);
    }
}

static void update(const karat_lstm_constants *lstm, const karat_lstm_work *work, size_t count,
                   int16_t *cell, void *y, size_t bytes) {
    for (size_t i = 0; i < count; i++) {
        const int32_t candidate = GATE_ARGUMENT * work->gates[KARAT_GATE_CELL][i];
        const int32_t admitted =
            karat_sigmoid_q15(GATE_ARGUMENT * work->gates[KARAT_GATE_INPUT][i]) *
            (lstm->sigmoid_cell_gate ? karat_sigmoid_q15(candidate) : karat_tanh_q15(candidate));
        const int32_t kept =
            karat_sigmoid_q15(GATE_ARGUMENT * work->gates[KARAT_GATE_FORGET][i]) * cell[i];
        const int32_t sum = karat_saturate_s16(karat_rescale_down(&lstm->keep, kept)) +
                            karat_saturate_s16(karat_rescale_down(&lstm->admit, admitted));
        const int32_t state = KARAT_CLAMP(sum, lstm->cell_range.low, lstm->cell_range.high);
        cell[i] = (int16_t)state;
        const int32_t exposed =
            karat_sigmoid_q15(GATE_ARGUMENT * work->gates[KARAT_GATE_OUTPUT][i]) *
            karat_tanh_q15(karat_sigmoid_argument(lstm->cell_argument, state));
        const int32_t hidden = karat_rescale(&lstm->expose, exposed) + lstm->y_zero_point;
        if (bytes == 1) {
            ((int8_t *)y)[i] = (int8_t)karat_saturate_s8(hidden);
        } else {
            ((int16_t *)y)[i] = (int16_t)karat_saturate_s16(hidden);
        }
    }
}

/* Each step reads the one before it from y, so the hidden state is stored only after the last. */
void karat_lstm_run(const karat_lstm_constants *lstm, const void *x, void *const *outputs,
                    void *scratch, size_t bytes, karat_lstm_gates *find_gates) {
    const karat_lstm_sizes *const sizes = &lstm->sizes;
    const size_t units = sizes->units;
    for (size_t batch = 0; batch < sizes->batches && sizes->steps > 0; batch++) {
        uint8_t *const hidden = (uint8_t *)outputs[1] + batch * units * bytes;
        int16_t *const cell = (int16_t *)outputs[2] + batch * units;
        const void *vectors[2] = {NULL, hidden};
        for (size_t step = 0; step < sizes->steps; step++) {
            const size_t row = karat_lstm_row(sizes, batch, step);
            uint8_t *const y = (uint8_t *)outputs[0] + row * units * bytes;
            vectors[KARAT_OF_X] = (const uint8_t *)x + row * sizes->features * bytes;
            for (size_t first = 0; first < units; first += KARAT_MATRIX_ROWS) {
                const size_t count = KARAT_MIN(units - first, (size_t)KARAT_MATRIX_ROWS);
                find_gates(lstm, vectors, first, count, scratch);
                update(lstm, scratch, count, cell + first, y + first * bytes, bytes);
            }
            vectors[KARAT_OF_HIDDEN] = y;
        }
        for (size_t i = 0; i < units * bytes; i++) {
            hidden[i] = ((const uint8_t *)vectors[KARAT_OF_HIDDEN])[i];
        }
    }
}
