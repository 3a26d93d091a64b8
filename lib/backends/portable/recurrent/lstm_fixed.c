#include "backends/portable/recurrent/lstm.h"
#include "backends/vector/loops.h"

static void gates_s8(const karat_lstm_constants *lstm, const void *const *vectors, size_t first,
                     size_t count, karat_lstm_work *work) {
    karat_lstm_gates_s8(lstm, vectors, first, count, work,
                        KARAT_VECTOR_OR(lstm->isa, matrix_times_s8, karat_matrix_times_s8));
}

void karat_lstm_s8_portable(const void *constants, const void *const *inputs, void *const *outputs,
                            void *scratch) {
    karat_lstm_run(constants, inputs[0], outputs, scratch, sizeof(int8_t), gates_s8);
}

static void gates_s16(const karat_lstm_constants *lstm, const void *const *vectors, size_t first,
                      size_t count, karat_lstm_work *work) {
    karat_lstm_gates_s16(lstm, vectors, first, count, work,
                         KARAT_VECTOR_OR(lstm->isa, matrix_times_s16, karat_matrix_times_s16));
}

void karat_lstm_s16_portable(const void *constants, const void *const *inputs, void *const *outputs,
                             void *scratch) {
    karat_lstm_run(constants, inputs[0], outputs, scratch, sizeof(int16_t), gates_s16);
}
