/* The part of a backend's table that is about dense layers and convolutions. */
#ifndef KARAT_CORE_LINEAR_PLANNERS_H
#define KARAT_CORE_LINEAR_PLANNERS_H

#include <karat/plan.h>

struct karat_linear;

typedef struct karat_linear_planners {
    karat_status (*dense_s8)(const struct karat_linear *layer, karat_setup *setup);
} karat_linear_planners;

/* Each backend's initializer of it. */
#define KARAT_ARMV7EM_LINEAR                                                                       \
    { NULL }
#define KARAT_NEON_LINEAR                                                                          \
    { NULL }
#define KARAT_AVX2_LINEAR                                                                          \
    { NULL }
#define KARAT_AVX512_LINEAR                                                                        \
    { NULL }
#define KARAT_VNNI_LINEAR                                                                          \
    { NULL }

#endif
