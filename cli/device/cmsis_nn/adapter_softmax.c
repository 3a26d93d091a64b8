#include "karat_cmsis_nn.h"

karat_adapter adapter_softmax;

enum { TABLE_STEPS = 512 };

/* For x from -10 to 0, without a C library. */
static float exponential(float x) {
    double sum = 1;
    for (int n = 16; n > 0; n--) {
        sum = 1 + sum * x / (16 * n);
    }
    for (int i = 0; i < 4; i++) {
        sum *= sum;
    }
    return (float)sum;
}

static float one_over_one_plus(float x) {
    return 1 / (1 + x);
}

static int32_t nearest(float x) {
    return (int32_t)(x < 0 ? x - 0.5 : x + 0.5);
}

/* TFLite Micro's table: each entry is moved by half of the error at the middle of its step. */
static void fill_table(int16_t *table, float (*function)(float), float from, float to) {
    const float step = (to - from) / TABLE_STEPS;
    for (int i = 0; i <= TABLE_STEPS; i++) {
        const float x = from + (float)i * step;
        int32_t entry = nearest(32768 * function(x));
        if (i < TABLE_STEPS) {
            const float next = 32768 * function(from + (float)(i + 1) * step);
            const int32_t error =
                nearest((next + (float)entry) / 2) - nearest(32768 * function(x + step / 2));
            entry -= nearest((float)error / 2);
        }
        table[i] = (int16_t)(entry > INT16_MAX ? INT16_MAX : entry);
    }
}

static const cmsis_nn_softmax_lut_s16 *tables(void) {
    static int16_t entries[2][TABLE_STEPS + 1];
    static const cmsis_nn_softmax_lut_s16 both = {entries[0], entries[1]};
    if (entries[1][0] == 0) {
        fill_table(entries[0], exponential, -10, 0);
        fill_table(entries[1], one_over_one_plus, 0, 1);
    }
    return &both;
}

int adapter_softmax(const karat_job *job) {
    const karat_params *const p = &job->params;
    const void *const x = job->inputs[0].data;
    REQUIRE(!unfit_arithmetic(job), unfit_arithmetic(job));
    if (job->inputs[0].dtype == KARAT_TYPE_INT16) {
        return arm_softmax_s16(x, p->batches, p->depth, p->multiplier[0], p->shift[0], tables(),
                               job->result);
    }
    if (job->output.dtype == KARAT_TYPE_INT16) {
        arm_softmax_s8_s16(x, p->batches, p->depth, p->multiplier[0], p->shift[0], p->diff_min,
                           job->result);
    } else {
        arm_softmax_s8(x, p->batches, p->depth, p->multiplier[0], p->shift[0], p->diff_min,
                       job->result);
    }
    return KARAT_DONE;
}
