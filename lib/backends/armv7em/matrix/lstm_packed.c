#include "backends/armv7em/kernels.h"
#include "backends/armv7em/matrix/matrix.h"
#include "backends/portable/recurrent/lstm.h"

static void find_gates(const karat_lstm_constants *lstm, const void *const *vectors, size_t first,
                       size_t count, karat_lstm_work *work) {
    for (size_t gate = 0; gate < KARAT_GATES; gate++) {
        karat_m4_packed_times(lstm->products[KARAT_OF_X][gate].packed, lstm->sizes.features, first,
                              count, vectors[KARAT_OF_X], work->sums[KARAT_OF_X]);
        karat_m4_packed_times(lstm->products[KARAT_OF_HIDDEN][gate].packed, lstm->sizes.units,
                              first, count, vectors[KARAT_OF_HIDDEN], work->sums[KARAT_OF_HIDDEN]);
        karat_lstm_join(lstm, gate, count, work);
    }
}

void karat_lstm_packed_s8_armv7em(const void *constants, const void *const *inputs,
                                  void *const *outputs, void *scratch) {
    karat_lstm_run(constants, inputs[0], outputs, scratch, sizeof(int8_t), find_gates);
}
