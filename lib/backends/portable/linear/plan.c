/* The planners that take any layer. They leave what they can to the vector driver. */
#include "backends/portable/linear/call.h"
#include "backends/portable/linear/geometry.h"
#include "backends/portable/linear/kernels.h"
#include "backends/portable/linear/overlap.h"
#include "core/parallel.h"

static bool goes_to_vectors(const karat_linear *layer, karat_setup *setup, karat_status *status) {
    return karat_plans_for_host(setup) && karat_vector_plan_linear(layer, setup, status);
}

/* The driver gathers a pixel's patch before it writes the pixel, unless there are groups. */
static void offer_overlap(const karat_linear *layer, const karat_setup *setup,
                          karat_request *request) {
    const karat_geometry *geometry = &layer->geometry;
    const size_t bits = karat_dtype_bits(layer->x->dtype);
    if (karat_ahead_of_time(setup) && geometry->kind != KARAT_LINEAR_TRANSPOSED &&
        bits == karat_dtype_bits(layer->y->dtype)) {
        const bool copies = geometry->kind != KARAT_LINEAR_DEPTHWISE && geometry->groups == 1;
        /* Other groups of the tile's earlier pixels are then still to be read. */
        const size_t tile = copies ? 0 : (KARAT_TILE - 1) * geometry->outputs * bits / 8;
        karat_offer_lead(request, karat_forward_lead(geometry, bits / 8, copies) + tile);
    }
}

/* Sets the request's scratch too. */
static karat_linear_threads share(const karat_linear *layer, const karat_setup *setup,
                                  size_t chunk_bytes, karat_request *request) {
    enum { WORK_PER_THREAD = 1 << 16 };
    size_t bytes = chunk_bytes;
    karat_reserve_scratch(setup, &bytes, layer->geometry.depth, KARAT_TILE * KARAT_OPERAND_BYTES);
    bytes = karat_round_up(bytes, karat_setup_alignment(setup));
    const size_t most = layer->y->dtype == KARAT_BIT ? 1 : karat_setup_threads(setup);
    request->scratch_bytes = karat_size_mul(bytes, most);
    const size_t work = karat_geometry_work(&layer->geometry);
    return (karat_linear_threads){karat_threads_for(most, work, WORK_PER_THREAD), bytes};
}

karat_status karat_plan_linear_f32(karat_linear *layer, karat_setup *setup) {
    karat_status status = KARAT_OK;
    if (goes_to_vectors(layer, setup, &status)) {
        return status;
    }
    karat_request request = {KARAT_KERNEL(karat_depthwise_f32_portable),
                             KARAT_CONSTANTS(karat_portable_f32)};
    karat_linear_threads threads = {1, 0};
    if (layer->geometry.kind != KARAT_LINEAR_DEPTHWISE) {
        request.kernel = (karat_named_kernel)KARAT_KERNEL(karat_linear_f32_portable);
        threads = share(layer, setup, 0, &request);
    }
    offer_overlap(layer, setup, &request);
    karat_portable_f32 *plan = karat_linear_open(layer, &request, setup, &status);
    if (plan != NULL) {
        karat_linear_floats(layer, &plan->layer);
        plan->threads = threads;
    }
    return status;
}

karat_status karat_plan_linear_real(karat_linear *layer, karat_setup *setup) {
    karat_status status = KARAT_OK;
    if (goes_to_vectors(layer, setup, &status)) {
        return status;
    }
    karat_request request = {KARAT_KERNEL(karat_linear_real_portable),
                             KARAT_CONSTANTS(karat_portable_real)};
    const karat_linear_threads threads =
        share(layer, setup, KARAT_TILE * KARAT_CHUNK * sizeof(float), &request);
    const karat_tensor *bias = layer->bias;
    const bool decodes_bias = bias != NULL && !karat_dtype_is_float(bias->dtype);
    const size_t decoded = decodes_bias ? layer->geometry.outputs : 0;
    const size_t bias_at = karat_reserve_array(&request, decoded, sizeof(float));
    karat_portable_real *plan = karat_linear_open(layer, &request, setup, &status);
    if (plan == NULL) {
        return status;
    }
    float *reals = karat_at(plan, bias_at);
    for (size_t channel = 0; channel < decoded; channel++) {
        reals[channel] = karat_linear_real_bias(layer, channel);
    }
    const bool live_bias = bias != NULL && !decodes_bias;
    plan->geometry = layer->geometry;
    plan->threads = threads;
    plan->range = karat_activation_real_range(layer->activation);
    plan->stored_weights = layer->weights->data;
    plan->stored_bias = live_bias ? bias->data : NULL;
    plan->decoded_bias = decodes_bias ? reals : NULL;
    plan->x = karat_codec_for(layer->x, KARAT_ISA_PORTABLE);
    plan->weights = karat_codec_for(layer->weights, KARAT_ISA_PORTABLE);
    plan->y = karat_codec_for(layer->y, KARAT_ISA_PORTABLE);
    if (live_bias) {
        plan->bias = karat_codec_for(bias, KARAT_ISA_PORTABLE);
    }
    return KARAT_OK;
}

static karat_portable_fixed *open_fixed(const karat_linear *layer, karat_request *request,
                                        karat_setup *setup, karat_status *status) {
    if (goes_to_vectors(layer, setup, status)) {
        return NULL;
    }
    const size_t outputs = layer->geometry.outputs;
    const karat_linear_threads threads = share(layer, setup, 0, request);
    offer_overlap(layer, setup, request);
    const size_t channels_at = karat_reserve_array(request, outputs, sizeof(karat_fixed_channel));
    karat_portable_fixed *plan = karat_linear_open(layer, request, setup, status);
    if (plan == NULL) {
        return NULL;
    }
    karat_fixed_channel *channels = karat_at(plan, channels_at);
    for (size_t channel = 0; channel < outputs; channel++) {
        channels[channel] = karat_linear_channel(layer, channel);
    }
    karat_linear_fixed(layer, &plan->layer);
    plan->threads = threads;
    plan->x_dtype = layer->x->dtype;
    plan->weight_dtype = layer->weights->dtype;
    plan->y_dtype = layer->y->dtype;
    plan->channels = channels;
    plan->factors_f32 = NULL;
    plan->factors_f64 = NULL;
    return plan;
}

karat_status karat_plan_linear_s8(karat_linear *layer, karat_setup *setup) {
    karat_status status = KARAT_OK;
    if (!karat_ahead_of_time(setup) || !karat_plan_lean(layer, setup, &status)) {
        karat_request request = {KARAT_KERNEL(karat_linear_s8_portable),
                                 KARAT_CONSTANTS(karat_portable_fixed)};
        open_fixed(layer, &request, setup, &status);
    }
    return status;
}

karat_status karat_plan_linear_fixed(karat_linear *layer, karat_setup *setup) {
    karat_status status = KARAT_OK;
    karat_request request = {KARAT_KERNEL(karat_linear_fixed_portable),
                             KARAT_CONSTANTS(karat_portable_fixed)};
    open_fixed(layer, &request, setup, &status);
    return status;
}

karat_status karat_plan_linear_float_rule(karat_linear *layer, karat_setup *setup) {
    karat_status status = KARAT_OK;
    karat_request request = {KARAT_KERNEL(karat_linear_float_rule_portable),
                             KARAT_CONSTANTS(karat_portable_fixed)};
    const size_t count = karat_linear_factor_count(layer);
    const bool f32 = layer->requantize == KARAT_REQUANTIZE_FLOAT32;
    const size_t at = karat_reserve_array(&request, count, f32 ? sizeof(float) : sizeof(double));
    karat_portable_fixed *plan = open_fixed(layer, &request, setup, &status);
    for (size_t channel = 0; plan != NULL && channel < count; channel++) {
        plan->factor_step = count > 1;
        void *factors = karat_at(plan, at);
        if (f32) {
            ((float *)factors)[channel] = karat_linear_factor_f32(layer, channel);
            plan->factors_f32 = factors;
        } else {
            ((double *)factors)[channel] = karat_linear_factor_f64(layer, channel);
            plan->factors_f64 = factors;
        }
    }
    return status;
}
