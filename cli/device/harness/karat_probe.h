/*
 * Finds why a case's first two runs differ. The second has other addresses and another poison, so
 * the probe changes one of those at a time, and then halves the bytes that matter.
 */
#ifndef KARAT_PROBE_H
#define KARAT_PROBE_H

#include "karat_trial.h"

/* Moves one end of the varied bytes towards `too_far`, for as long as the results still change. */
static inline int32_t karat_probe_narrow(karat_trial *trial, uint32_t unchanged, int32_t *end,
                                         int32_t too_far) {
    int32_t enough = *end;
    while ((too_far - enough) / 2 != 0) {
        *end = enough + (too_far - enough) / 2;
        if (karat_trial_try(trial, 1) != unchanged) {
            enough = *end;
        } else {
            too_far = *end;
        }
    }
    return enough;
}

/* Whether the results change with the poison in a range of offsets. If so, it sets the result. */
static inline int karat_probe_range(karat_trial *trial, uint32_t unchanged,
                                    const karat_fence *fence, int32_t from, int32_t to) {
    trial->varied = fence;
    trial->varied_from = from;
    trial->varied_to = to;
    if (!fence->data || from == to || karat_trial_try(trial, 1) == unchanged) {
        return 0;
    }
    const int if_aligned = karat_trial_try(trial, 0) != trial->hashes[0];
    const int32_t first = karat_probe_narrow(trial, unchanged, &trial->varied_to, from) - 1;
    trial->varied_from = first;
    trial->varied_to = to;
    const int32_t last = karat_probe_narrow(trial, unchanged, &trial->varied_from, to);
    trial->result.detail =
        if_aligned ? KARAT_DEPENDS_ON_BYTES : KARAT_DEPENDS_ON_BYTES_IF_MISALIGNED;
    karat_fence_locate(fence, first, last, &trial->result);
    return 1;
}

static inline uint32_t karat_probe_cause(karat_trial *trial) {
    trial->varied = NULL;
    const uint32_t unchanged = karat_trial_try(trial, 1);
    if (karat_trial_try(trial, 1) != unchanged) {
        return KARAT_DEPENDS_ON_HISTORY;
    }
    if (unchanged == trial->hashes[1]) {
        return karat_trial_try(trial, 0) == trial->hashes[0] ? KARAT_DEPENDS_ON_ALIGNMENT
                                                             : KARAT_DEPENDS_ON_HISTORY;
    }

    /* The output's own bytes come last: whatever is left unwritten changes with them. */
    const karat_fence *const end = trial->fences + trial->fence_count;
    int found = 0;
    for (const karat_fence *fence = trial->fences; !found && fence < end; fence++) {
        const int32_t bytes = (int32_t)fence->bytes;
        found = karat_probe_range(trial, unchanged, fence, bytes, bytes + KARAT_GUARD_BYTES) ||
                karat_probe_range(trial, unchanged, fence, -KARAT_GUARD_BYTES, 0) ||
                (fence >= trial->scratches && karat_probe_range(trial, unchanged, fence, 0, bytes));
    }
    return found || karat_probe_range(trial, unchanged, trial->results, 0,
                                      (int32_t)trial->results->bytes)
               ? trial->result.detail
               : KARAT_DEPENDS_ON_SEVERAL;
}

/* After the first two runs. It sets the result. */
static inline void karat_probe(karat_trial *trial) {
    const uint32_t cause = karat_probe_cause(trial);
    trial->result.status = KARAT_RESULT_PROBED;
    trial->result.detail = cause;
}

#endif
