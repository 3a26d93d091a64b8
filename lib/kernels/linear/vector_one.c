/* A dense layer on one row: no blocks, no threads. */
#include "kernels/linear/vector.h"

bool karat_vector_is_one_product(const karat_vector_plan *plan) {
    const karat_lowering *lowering = &plan->lowering;
    const bool fixed = lowering->format != KARAT_CELLS_FLOAT;
    const bool direct =
        fixed ? !lowering->uses_totals && lowering->padded_channels <= KARAT_CHUNK_SUMS
              : lowering->reads_x && lowering->writes_y;
    return direct && plan->geometry.kind == KARAT_LINEAR_DENSE && plan->geometry.pixels == 1 &&
           lowering->source == KARAT_WEIGHTS_PACKED && plan->base.threads == 1;
}

karat_status karat_vector_run_one_product(const karat_plan *base, const void *const *inputs,
                                          void *output, void *scratch) {
    static const size_t patch_offset = 0;
    static const karat_segment segment = {0, 0};

    const karat_vector_plan *plan = (const karat_vector_plan *)base;
    const karat_lowering *lowering = &plan->lowering;
    const bool fixed = lowering->format != KARAT_CELLS_FLOAT;
    void *cells = karat_at(scratch, plan->scratch.band);
    int32_t *sums = karat_at(scratch, plan->scratch.sums);
    if (fixed) {
        const karat_line line = {cells,
                                 inputs[0],
                                 0,
                                 plan->geometry.inputs,
                                 0,
                                 plan->x.dtype,
                                 plan->x.quantization.zero_point};
        plan->kernels->stage[lowering->format](&line);
    }
    const karat_product product = {
        .cells = fixed ? cells : inputs[0],
        .patch_offsets = &patch_offset,
        .pixels = 1,
        .segments = &segment,
        .segment_count = 1,
        .steps = lowering->steps,
        .weights = {plan->packed, lowering->strip_bytes, lowering->step_bytes},
        .channels = lowering->channels,
        .start = plan->biases,
        .out = fixed ? sums : output,
        .clamp = plan->clamp,
    };
    plan->kernels->multiply[lowering->format](&product);
    if (fixed) {
        karat_finish finish = plan->finish;
        finish.sums = sums;
        finish.pixels = 1;
        finish.channels = lowering->channels;
        finish.y = output;
        plan->kernels->finish(&finish);
    }
    return KARAT_OK;
}
