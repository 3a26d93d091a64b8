#include "backends/portable/softmax/loss.h"
#include "core/element.h"
#include <karat/base.h>

enum { AT_ONCE = 32 };

static int64_t target_of(karat_dtype dtype, const void *targets, size_t row) {
    if (dtype == KARAT_INT64) {
        return ((const int64_t *)targets)[row];
    }
    return dtype == KARAT_INT32 ? ((const int32_t *)targets)[row]
                                : karat_load_fixed(dtype, targets, row);
}

static void find_losses(const karat_loss_constants *nll, const void *const *inputs, size_t first,
                        float *losses, size_t n) {
    for (size_t i = 0; i < n; i++) {
        const size_t target = (size_t)target_of(nll->target_dtype, inputs[1], first + i);
        karat_decode(&nll->x, inputs[0], (first + i) * nll->classes + target, 1, &losses[i], 1);
        losses[i] = -losses[i];
    }
}

bool karat_targets_are_classes(const void *constants, const void *const *inputs) {
    const karat_loss_constants *const nll = constants;
    for (size_t row = 0; row < nll->rows; row++) {
        if ((uint64_t)target_of(nll->target_dtype, inputs[1], row) >= nll->classes) {
            return false;
        }
    }
    return true;
}

void karat_nll_loss_portable(const void *constants, const void *const *inputs, void *const *outputs,
                             void *scratch) {
    static const karat_real_ends floats = {0};
    const karat_loss_constants *const nll = constants;
    karat_column_sums sum = {.plan = &nll->sum, .ends = &floats, .scratch = scratch, .width = 1};
    for (size_t first = 0; first < nll->rows; first += AT_ONCE) {
        const size_t n = KARAT_MIN(nll->rows - first, (size_t)AT_ONCE);
        float losses[AT_ONCE];
        find_losses(nll, inputs, first, losses, n);
        if (nll->reduction == KARAT_REDUCTION_NONE) {
            karat_encode(&nll->y, losses, outputs[0], first, n);
        } else {
            karat_column_sums_add(&sum, losses, 0, 1, n);
        }
    }
    if (nll->reduction != KARAT_REDUCTION_NONE) {
        const float divisor = nll->reduction == KARAT_REDUCTION_MEAN ? (float)nll->rows : 1.0F;
        const float loss = (*karat_column_sums_end(&sum) + 0.0F) / divisor;
        karat_encode(&nll->y, &loss, outputs[0], 0, 1);
    }
}
