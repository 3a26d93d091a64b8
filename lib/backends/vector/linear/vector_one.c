/* A dense layer on a few rows: no blocks, no threads. */
#include "backends/vector/linear/vector.h"

enum { MOST_ROWS = 8 };

bool karat_vector_is_one_product(const karat_vector_plan *plan) {
    const karat_lowering *lowering = &plan->lowering;
    const bool fixed = lowering->format != KARAT_OPERANDS_FLOAT;
    const size_t rows = plan->geometry.pixels;
    const bool direct =
        fixed ? !lowering->uses_totals && lowering->padded_channels <= KARAT_CHUNK_SUMS / rows
              : lowering->reads_x && lowering->writes_y;
    return direct && plan->geometry.kind == KARAT_LINEAR_DENSE && rows <= MOST_ROWS &&
           plan->blocking.count == 1 && lowering->source == KARAT_WEIGHTS_PACKED &&
           plan->threads == 1;
}

void karat_vector_run_one_product(const void *constants, const void *const *inputs,
                                  void *const *outputs, void *scratch) {
    static const karat_segment segment = {0, 0};

    const karat_vector_plan *plan = constants;
    const karat_lowering *lowering = &plan->lowering;
    const bool fixed = lowering->format != KARAT_OPERANDS_FLOAT;
    const size_t rows = plan->geometry.pixels;
    size_t patch_offsets[MOST_ROWS];
    for (size_t row = 0; row < rows; row++) {
        patch_offsets[row] = row * lowering->pixel_bytes;
    }
    void *operands = karat_at(scratch, plan->scratch.band);
    if (fixed) {
        const karat_line line = {.operands = operands,
                                 .x = inputs[0],
                                 .n = rows * plan->geometry.inputs,
                                 .dtype = plan->x.dtype,
                                 .zero_point = plan->x.quantization.zero_point};
        plan->kernels->stage[lowering->format](&line);
    }
    const karat_product product = {
        .operands = fixed ? operands : inputs[0],
        .patch_offsets = patch_offsets,
        .pixels = rows,
        .segments = &segment,
        .segment_count = 1,
        .steps = lowering->steps,
        .weights = {plan->packed, lowering->vector_bytes, lowering->step_bytes},
        .channels = lowering->channels,
        .start = plan->biases,
        .out = fixed ? karat_at(scratch, plan->scratch.sums) : outputs[0],
        .out_pitch = fixed ? lowering->padded_channels : lowering->channels,
        .clamp = plan->clamp,
    };
    plan->kernels->multiply[lowering->format](&product);
    if (fixed) {
        karat_vector_finish(plan, &product, 0, outputs[0], lowering->channels);
    }
}
