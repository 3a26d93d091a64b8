#include "backends/armv7em/kernels.h"
#include "backends/armv7em/matrix/matrix.h"

static void find_features(const karat_svdf_constants *svdf, const int8_t *x, size_t first,
                          size_t count, uint32_t *sums) {
    karat_svdf_features_by(svdf, x, first, count, sums, karat_m4_matrix_times_s8);
}

void karat_svdf_s8_armv7em(const void *constants, const void *const *inputs, void *const *outputs,
                           void *scratch) {
    karat_svdf_run(constants, inputs[0], outputs, scratch, find_features, karat_m4_svdf_slide);
}
