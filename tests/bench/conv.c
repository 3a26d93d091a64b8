/* Float convolutions, as window/stride, then the image and the output channels. */
#include "bench/models.h"

void bench_conv(void) {
    race_layers("conv/float32", &float_convolutions, KARAT_FLOAT32);
}
