#include "backends/portable/recurrent/lstm.h"
#include "backends/vector/loops.h"

typedef float units_at_once[KARAT_MATRIX_ROWS];

static void find_gate(const karat_float_lstm_constants *lstm, size_t gate, const float *x,
                      const float *hidden, size_t first, size_t count, units_at_once *work) {
    karat_matrix_f32_loop *const loop =
        KARAT_VECTOR_OR(lstm->isa, matrix_times_f32, karat_matrix_times_f32);
    const karat_float_gate *const of = &lstm->gates[gate];
    const size_t features = lstm->sizes.features;
    const size_t units = lstm->sizes.units;
    float *const sums = work[gate];
    float *const recurrent = work[KARAT_GATES];
    for (size_t i = 0; i < count; i++) {
        sums[i] = of->bias[first + i];
        recurrent[i] = 0;
    }
    loop(&(karat_matrix){of->weights + first * features, features, features, count}, 1, x, 1, sums);
    loop(&(karat_matrix){of->recurrent + first * units, units, units, count}, 1, hidden, 1,
         recurrent);
    for (size_t i = 0; i < count; i++) {
        sums[i] += recurrent[i];
    }
    const bool by_tanh = gate == KARAT_GATE_CELL && !lstm->sigmoid_cell_gate;
    (by_tanh ? karat_tanh_loop_for : karat_sigmoid_loop_for)(lstm->isa)(sums, sums, count);
}

static void take_step(const karat_float_lstm_constants *lstm, const float *x, const float *hidden,
                      float *cell, float *y, units_at_once *work) {
    for (size_t first = 0; first < lstm->sizes.units; first += KARAT_MATRIX_ROWS) {
        const size_t count = KARAT_MIN(lstm->sizes.units - first, (size_t)KARAT_MATRIX_ROWS);
        for (size_t gate = 0; gate < KARAT_GATES; gate++) {
            find_gate(lstm, gate, x, hidden, first, count, work);
        }
        for (size_t i = 0; i < count; i++) {
            const float kept = work[KARAT_GATE_FORGET][i] * cell[first + i];
            const float admitted = work[KARAT_GATE_INPUT][i] * work[KARAT_GATE_CELL][i];
            cell[first + i] = karat_clamp_real(kept + admitted, lstm->cell_range);
        }
        karat_tanh_loop_for(lstm->isa)(cell + first, y + first, count);
        for (size_t i = 0; i < count; i++) {
            y[first + i] *= work[KARAT_GATE_OUTPUT][i];
        }
    }
}

void karat_lstm_f32_portable(const void *constants, const void *const *inputs, void *const *outputs,
                             void *scratch) {
    const karat_float_lstm_constants *const lstm = constants;
    const karat_lstm_sizes *const sizes = &lstm->sizes;
    for (size_t batch = 0; batch < sizes->batches; batch++) {
        float *const hidden = (float *)outputs[1] + batch * sizes->units;
        for (size_t step = 0; step < sizes->steps; step++) {
            const size_t row = karat_lstm_row(sizes, batch, step);
            float *const y = (float *)outputs[0] + row * sizes->units;
            take_step(lstm, (const float *)inputs[0] + row * sizes->features, hidden,
                      (float *)outputs[2] + batch * sizes->units, y, scratch);
            for (size_t i = 0; i < sizes->units; i++) {
                hidden[i] = y[i];
            }
        }
    }
}
