#include "backends/armv7em/kernels.h"
#include "backends/armv7em/matrix/matrix.h"

static void find_features(const karat_svdf_constants *svdf, const int8_t *x, size_t first,
                          size_t count, uint32_t *sums) {
    karat_m4_packed_times(svdf->packed, svdf->sizes.features, first, count, x, sums);
}

void karat_svdf_packed_s8_armv7em(const void *constants, const void *const *inputs,
                                  void *const *outputs, void *scratch) {
    karat_svdf_run(constants, inputs[0], outputs, scratch, find_features, karat_m4_svdf_slide);
}
