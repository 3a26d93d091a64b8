#define KARAT_ONE_LANE
#include "backends/portable/functions/lanes.h"

KARAT_MAP_KERNEL(karat_activation_f32_portable,
                 KARAT_MAP_VECTOR_OR(real_activation, real_activation), KARAT_ON_REAL)
KARAT_MAP_KERNEL(karat_pair_f32_portable, KARAT_MAP_VECTOR_OR(real_pair, real_pair), KARAT_ON_REAL)
