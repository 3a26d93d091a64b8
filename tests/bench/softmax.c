/* Softmax, from a classifier's few classes to a vocabulary. */
#include "bench/stream_work.h"

void bench_softmax(void) {
    static const size_t float_shapes[][2] = {{1, 10},   {1024, 10}, {128, 64},  {197, 197},
                                             {1, 1000}, {64, 1000}, {1, 32000}, {256, 32000}};
    static const size_t int8_shapes[][2] = {{1, 2}, {1, 10}, {1, 12}, {1, 1000}, {197, 197}};
    for (size_t i = 0; i < sizeof float_shapes / sizeof *float_shapes; i++) {
        const stream_work work = {
            "float32", WORK_SOFTMAX,         float_shapes[i][0], float_shapes[i][1],
            1,         .from = KARAT_FLOAT32};
        stream_race("softmax", work, false);
    }
    for (size_t i = 0; i < sizeof int8_shapes / sizeof *int8_shapes; i++) {
        const stream_work work = {"int8", WORK_SOFTMAX,       int8_shapes[i][0], int8_shapes[i][1],
                                  1,      .from = KARAT_INT8, .to = KARAT_INT8};
        stream_race("softmax", work, false);
    }
}
