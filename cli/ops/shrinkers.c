/* The families whose traits do not say how their sizes hang together. */
#include "conform/shrink/cut.h"

extern const shrinker linear_shrinker, loss_shrinker, layout_shrinker, resize_shrinker,
    matmul_shrinker, lstm_shrinker, svdf_shrinker;

const shrinker *const family_shrinkers[FAMILY_COUNT] = {
    [FAMILY_LINEAR] = &linear_shrinker, [FAMILY_LOSS] = &loss_shrinker,
    [FAMILY_LAYOUT] = &layout_shrinker, [FAMILY_RESIZE] = &resize_shrinker,
    [FAMILY_MATMUL] = &matmul_shrinker, [FAMILY_LSTM] = &lstm_shrinker,
    [FAMILY_SVDF] = &svdf_shrinker,
};
