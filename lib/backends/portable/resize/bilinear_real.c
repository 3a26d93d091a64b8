#include "backends/portable/resize/resize.h"

KARAT_THROUGH_FLOAT_KERNEL(karat_resize_bilinear_real_portable, karat_resize_bilinear_f32_portable)
