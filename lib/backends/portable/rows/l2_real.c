#include "backends/portable/rows/rows.h"

KARAT_THROUGH_FLOAT_KERNEL(karat_l2_normalize_real_portable, karat_l2_normalize_f32_portable)
