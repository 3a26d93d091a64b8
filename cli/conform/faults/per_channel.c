/* One channel's scale used for all, or the wrong channel's. */
#include "conform/faults/kinds.h"

enum { FIRST = 1, LAST, NEXT, PREVIOUS, WITHIN_256, WITHIN_4, WITHIN_GROUP, OF_GROUP };

static const char *const choices[] = {
    [FIRST] = "the first channel",
    [LAST] = "the last channel",
    [NEXT] = "the next channel",
    [PREVIOUS] = "the previous channel",
    [WITHIN_256] = "the channel's number modulo 256",
    [WITHIN_4] = "the first of each four channels",
    [WITHIN_GROUP] = "the channel's number within its group",
    [OF_GROUP] = "the input channel",
};

static size_t chosen_channel(const planted *kernel, size_t channel, size_t count) {
    size_t groups = kernel->oracle.params.groups;
    size_t per_group = groups > 0 && groups <= count ? count / groups : count;
    const size_t channels[] = {
        [FIRST] = 0,
        [LAST] = count - 1,
        [NEXT] = (channel + 1) % count,
        [PREVIOUS] = (channel + count - 1) % count,
        [WITHIN_256] = channel % 256,
        [WITHIN_4] = channel - channel % 4,
        [WITHIN_GROUP] = channel % per_group,
        [OF_GROUP] = channel / per_group,
    };
    return channels[kernel->variant];
}

static bool mix_scalings(planted *kernel, bool multipliers, bool shifts) {
    const scaling *right = kernel->oracle.params.scalings;
    size_t count = kernel->oracle.params.scaling_count;
    scaling *wrong = own_scalings(kernel);
    bool changes = false;
    for (size_t c = 0; c < count; c++) {
        const scaling *other = &right[chosen_channel(kernel, c, count)];
        wrong[c] = *other;
        wrong[c].multiplier = multipliers ? other->multiplier : right[c].multiplier;
        wrong[c].shift = shifts ? other->shift : right[c].shift;
        changes |= other->multiplier != right[c].multiplier || other->shift != right[c].shift;
    }
    return changes;
}

static bool wrong_scale(planted *kernel) {
    return mix_scalings(kernel, true, true);
}

static bool wrong_multiplier(planted *kernel) {
    return mix_scalings(kernel, true, false);
}

static bool wrong_shift(planted *kernel) {
    return mix_scalings(kernel, false, true);
}

static void scale_by_row(const reference *oracle, element *work) {
    size_t channels = oracle->params.output_channels;
    work->channel = work->index / channels % channels;
}

static bool wrong_weight_offset(planted *kernel) {
    set_weight_offsets(kernel, kernel->oracle.params.weight_offsets[0]);
    return kernel->oracle.call.inputs[1].quantization.zero_points != NULL;
}

static bool mix_scales_of(planted *kernel, karat_tensor *tensor) {
    const karat_quantization right = tensor->quantization;
    if (right.scales == NULL) {
        return false;
    }
    size_t count = tensor_channel_count(tensor);
    float *scales = pool_alloc(kernel->memory, count, sizeof(float));
    for (size_t c = 0; c < count; c++) {
        scales[c] = right.scales[chosen_channel(kernel, c, count)];
    }
    tensor->quantization.scales = scales;
    return true;
}

static bool wrong_real_scale(planted *kernel) {
    op_call *call = &kernel->oracle.call;
    bool changes = mix_scales_of(kernel, &call->output);
    for (size_t i = 0; i < 2 && i < call->input_count; i++) {
        if (mix_scales_of(kernel, &call->inputs[i])) {
            reference_decode(&kernel->oracle, i, kernel->memory);
            changes = true;
        }
    }
    return changes;
}

static bool first_quantization_for_all(planted *kernel) {
    op_call *call = &kernel->oracle.call;
    call->output.quantization.zero_point = tensor_zero_point_at(&call->output, 0);
    call->inputs[0].quantization.zero_point = tensor_zero_point_at(&call->inputs[0], 0);
    call->output.quantization.zero_points = call->inputs[0].quantization.zero_points = NULL;
    return wrong_real_scale(kernel);
}

static const fault faults[] = {
    {"Using the scale of #", HAS_WEIGHTS, FIXED, COMMON,
     .variants = {FIRST, LAST, NEXT, PREVIOUS, WITHIN_4}, .words = choices, .plant = wrong_scale},
    {"Using the scale of #", HAS_WEIGHTS, FIXED, COMMON, .variants = {WITHIN_256}, .words = choices,
     .plant = wrong_scale},
    {"Using the scale of #", CONVOLVES, FIXED, PLAIN, .variants = {WITHIN_GROUP}, .words = choices,
     .plant = wrong_scale},
    {"Using the scale of #", HAS_DILATION, FIXED, PLAIN, .except = IS_GEMM, .variants = {OF_GROUP},
     .words = choices, .plant = wrong_scale},
    {"Using the multiplier of #", HAS_WEIGHTS, FIXED, PLAIN, .unless = FLOAT_RULES,
     .variants = {FIRST}, .words = choices, .plant = wrong_multiplier},
    {"Using the shift of #", HAS_WEIGHTS, FIXED, PLAIN, .unless = FLOAT_RULES, .variants = {FIRST},
     .words = choices, .plant = wrong_shift},
    {"Choosing the scale by the row instead of the channel", HAS_WEIGHTS, FIXED, RARE,
     .after.combine = scale_by_row},
    {"Using the first channel's zero point for all the weights", HAS_WEIGHTS, FIXED, PLAIN,
     .unscored = NEVER_SCORED, .plant = wrong_weight_offset},
    {"Using the scale of #", HAS_WEIGHTS, REAL | B_QUANTIZED, COMMON,
     .variants = {FIRST, LAST, NEXT}, .words = choices, .plant = wrong_real_scale},
    {"Using the scale of #", IS_ELEMENTWISE, REAL, COMMON, .unscored = NEVER_SCORED,
     .variants = {FIRST, LAST, NEXT}, .words = choices, .plant = wrong_real_scale},
    {"Decoding with the first channel's scale and zero point", CONVERTS, X_PER_CHANNEL, COMMON,
     .variants = {FIRST}, .plant = first_quantization_for_all},
    {"Encoding with the first channel's scale and zero point", CONVERTS, Y_PER_CHANNEL, COMMON,
     .variants = {FIRST}, .plant = first_quantization_for_all},
};

const fault_kind per_channel_faults = {"per_channel", faults, COUNT_OF(faults)};
