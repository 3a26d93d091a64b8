#include "kernels.h"

karat_adapter adapter_fully_connected;

static void dense_row(const karat_job *job, const int8_t *x, int32_t *sums, int8_t *y) {
    const karat_params *p = &job->params;
    const int8_t *weights = job->inputs[1].data;
    const int32_t *bias = job->inputs[2].data;
    for (int32_t n = 0; n < p->output_channels - (BUG == SKIPS_LAST_OUTPUT); n++) {
        uint32_t sum = BUG == NEEDS_ZEROED_SCRATCH ? (uint32_t)sums[n] : 0;
        for (int32_t k = 0; k < p->input_channels; k++) {
            const int32_t at =
                p->transpose_weights ? n * p->input_channels + k : k * p->output_channels + n;
            sum += (uint32_t)((x[k] + p->input_offset) * (weights[at] + p->weight_offset[n]));
        }
        sums[n] = (int32_t)(sum + (bias && BUG != DROPS_BIAS ? (uint32_t)bias[n] : 0));
        y[n] = finish(p, sums[n], n);
    }
}

static void misbehave(const karat_job *job, int32_t *sums) {
    if (BUG == WRITES_PAST_OUTPUT) {
        ((int8_t *)job->result)[job->output.count] = 0;
    } else if (BUG == WRITES_PAST_SCRATCH) {
        sums[job->params.output_channels] = 0;
    } else if (BUG == CHANGES_INPUT) {
        ((int8_t *)job->inputs[1].data)[5] ^= 1;
    } else if (BUG == READS_PAST_INPUT) {
        *(int8_t *)job->result = ((const int8_t *)job->inputs[0].data)[job->inputs[0].count + 2];
    } else if (BUG == OVERREADS_HARMLESSLY) {
        (void)((const volatile int8_t *)job->inputs[0].data)[job->inputs[0].count + 8];
    } else if (BUG == REMEMBERS) {
        static int8_t calls;
        *(int8_t *)job->result = calls++;
    } else if (BUG == CRASHES_WITHOUT_BIAS && job->input_count == 2) {
        __builtin_trap();
    }
    while (BUG == HANGS_WITHOUT_BIAS && *(const volatile size_t *)&job->input_count == 2) {
    }
}

int adapter_fully_connected(const karat_job *job) {
    const karat_params *p = &job->params;
    if (!is_supported(job)) {
        return KARAT_SKIP;
    }
    int32_t *sums = karat_scratch(job, (size_t)p->output_channels * sizeof *sums, sizeof *sums);
    if (!sums) {
        return KARAT_SKIP;
    }
    const int8_t *x = job->inputs[0].data;
    x -= BUG == NEEDS_ALIGNED_INPUT ? (uintptr_t)x % 4 : 0;
    for (int32_t row = 0; row < p->batches; row++) {
        dense_row(job, x + row * p->input_channels, sums,
                  (int8_t *)job->result + row * p->output_channels);
    }
    misbehave(job, sums);
    return BUG == RETURNS_ERROR ? -3 : KARAT_DONE;
}
