/* The kernel of nll_loss. */
#ifndef KARAT_PORTABLE_SOFTMAX_LOSS_H
#define KARAT_PORTABLE_SOFTMAX_LOSS_H

#include "backends/portable/reduce/columns.h"
#include <karat/softmax.h>

typedef struct karat_loss_constants {
    karat_codec x;
    karat_codec y;
    karat_column_plan sum;
    karat_dtype target_dtype;
    karat_reduction reduction;
    size_t rows;
    size_t classes;
} karat_loss_constants;

karat_guard karat_targets_are_classes;
karat_kernel karat_nll_loss_portable;

#endif
