/* fully_connected, as batch x inputs x outputs. */
#include "bench/models.h"

void bench_dense(void) {
    race_layers("dense/float32", &dense_sizes, KARAT_FLOAT32);
    race_layers("dense/int8", &dense_sizes, KARAT_INT8);
}
