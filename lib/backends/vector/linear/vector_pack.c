/* Lays weights, biases and multipliers out for the microkernels. */
#include "backends/vector/linear/vector.h"
#include "core/bytes.h"
#include "core/check.h"
#include "core/element.h"

typedef struct packed_layout {
    size_t weights;
    size_t biases;
    size_t factors;
    size_t shifts; /* or the totals' biases */
} packed_layout;

static packed_layout lay_out(const karat_vector_plan *plan, karat_request *request) {
    const karat_lowering *lowering = &plan->lowering;
    const size_t slots = karat_size_mul(lowering->parts, lowering->padded_channels);
    const bool quantized = lowering->source == KARAT_WEIGHTS_QUANTIZED;
    const size_t scaled_slots = lowering->format == KARAT_OPERANDS_FLOAT ? 0 : slots;
    const size_t factor_bytes = lowering->uses_totals ? sizeof(double) : sizeof(int32_t);
    packed_layout layout;
    layout.weights =
        quantized ? karat_reserve_array(request, slots,
                                        karat_round_up(plan->geometry.depth, 2) * sizeof(int16_t))
                  : karat_reserve_array(request, lowering->source == KARAT_WEIGHTS_PACKED,
                                        karat_vector_weight_bytes(plan, slots));
    layout.biases =
        karat_reserve_array(request, lowering->live || lowering->wide ? 0 : slots, sizeof(int32_t));
    layout.factors = karat_reserve_array(request, quantized ? slots : scaled_slots, factor_bytes);
    layout.shifts = karat_reserve_array(request, scaled_slots, factor_bytes);
    return layout;
}

/* One output channel, and where it lies among the padded ones. */
typedef struct channel_slot {
    size_t channel;
    size_t slot;
} channel_slot;

/* The operand, in the packed weights, of one segment's i-th weight. */
static size_t packed_index(const karat_vector_plan *plan, size_t slot, size_t segment, size_t i) {
    const karat_lowering *lowering = &plan->lowering;
    if (lowering->depthwise) {
        return segment * lowering->padded_channels + slot;
    }
    const size_t lanes = plan->kernels->lanes;
    const size_t lane = slot & (lanes - 1);
    const int level = lowering->format == KARAT_OPERANDS_WORD ? 1 : 2;
    const size_t within = i & (((size_t)1 << level) - 1);
    const size_t step = segment * lowering->steps + (i >> level);
    const size_t first = ((slot - lane) * lowering->segments * lowering->steps + step * lanes)
                         << level;
    return first + (plan->kernels->planar_words ? within * lanes + lane : (lane << level) + within);
}

/* Returns the weights' sum, wrapping. */
static uint32_t pack_fixed_weights(const karat_vector_plan *plan, channel_slot at, void *packed) {
    const karat_geometry *geometry = &plan->geometry;
    const size_t operands = plan->lowering.segment_operands;
    const karat_dtype dtype =
        plan->lowering.format == KARAT_OPERANDS_WORD ? KARAT_INT16 : KARAT_INT8;
    const int32_t zero_point = karat_channel_zero_point(&plan->weights.quantization, at.channel);
    size_t from = at.channel * geometry->weight_output_stride;
    uint32_t sum = 0;
    for (size_t segment = 0; segment * operands < geometry->depth; segment++) {
        for (size_t i = 0; i < operands; i++, from += geometry->weight_depth_stride) {
            const int32_t weight =
                karat_load_weight(plan->weights.dtype, plan->stored_weights, from) - zero_point;
            karat_store_fixed(dtype, packed, packed_index(plan, at.slot, segment, i), weight);
            sum += (uint32_t)weight;
        }
    }
    return sum;
}

/* The same scaling, with a shift that suits the microkernels. */
static karat_multiplier vector_multiplier(const karat_linear *layer, karat_multiplier by) {
    if (by.m == 0) {
        return (karat_multiplier){0, -1};
    }
    /* They saturate a sum as they lift it, which must not show under single rounding. */
    while (layer->requantize == KARAT_REQUANTIZE_SINGLE_ROUNDING && by.shift > 0 &&
           by.m < 1 << 30) {
        by = (karat_multiplier){by.m * 2, by.shift - 1};
    }
    return by;
}

/* karat_scale_wide's m' * 2^(s - 15), and the bias. */
static void pack_wide_channel(karat_multiplier by, int64_t stored, double *factor, double *bias) {
    const int32_t reduced = karat_reduced_multiplier(by);
    *factor = (double)reduced / (double)((int64_t)1 << (15 - by.shift));
    *bias = (double)stored;
    if (reduced != 0 && (stored > INT64_MAX / 2 || stored < INT64_MIN / 2)) {
        /* The output is at one end of its range, or, from the sum that wraps on, at the other. */
        *factor = -0x1p20;
        *bias = (double)(stored ^ INT64_MIN) + 0.5;
    }
}

static void pack_fixed_channel(karat_vector_plan *plan, const karat_linear *layer,
                               const packed_layout *layout, channel_slot at) {
    const uint32_t sum = pack_fixed_weights(plan, at, karat_at(plan, layout->weights));
    const karat_fixed_channel channel = karat_linear_channel(layer, at.channel);
    const karat_multiplier given = {channel.multiplier, channel.shift};
    void *factors = karat_at(plan, layout->factors);
    void *shifts = karat_at(plan, layout->shifts);
    if (layer->wide) {
        pack_wide_channel(given, channel.bias, (double *)factors + at.slot,
                          (double *)shifts + at.slot);
        return;
    }
    /* Bytes are staged as uint8, with their zero point still in them. */
    const int32_t staged_zero =
        plan->lowering.format == KARAT_OPERANDS_WORD
            ? 0
            : layer->x->quantization.zero_point + (layer->x->dtype == KARAT_INT8 ? 128 : 0);
    ((uint32_t *)karat_at(plan, layout->biases))[at.slot] =
        (uint32_t)channel.bias - sum * (uint32_t)staged_zero;
    if (layer->requantize == KARAT_REQUANTIZE_FLOAT64) {
        ((double *)factors)[at.slot] = karat_linear_factor_f64(layer, at.channel);
    } else if (layer->requantize == KARAT_REQUANTIZE_FLOAT32) {
        ((float *)factors)[at.slot] = karat_linear_factor_f32(layer, at.channel);
    } else {
        const karat_multiplier by = vector_multiplier(layer, given);
        ((int32_t *)factors)[at.slot] = by.m;
        ((int32_t *)shifts)[at.slot] = by.shift;
        if (by.shift >= 0) {
            plan->finish.scaling = KARAT_SCALING_ANY_SHIFT;
        }
    }
}

/* In pairs along the depth, as the microkernels' `expand` takes them. */
static void pack_quantized_weights(const karat_vector_plan *plan, channel_slot at,
                                   int16_t *packed) {
    const karat_geometry *geometry = &plan->geometry;
    const size_t lanes = plan->kernels->lanes;
    const size_t lane = at.slot % lanes;
    const int32_t zero_point = karat_channel_zero_point(&plan->weights.quantization, at.channel);
    int16_t *pairs = packed + (at.slot - lane) * karat_round_up(geometry->depth, 2) + 2 * lane;
    for (size_t k = 0; k < geometry->depth; k++) {
        const size_t from =
            at.channel * geometry->weight_output_stride + k * geometry->weight_depth_stride;
        pairs[(k - k % 2) * lanes + k % 2] =
            (int16_t)(karat_load_weight(plan->weights.dtype, plan->stored_weights, from) -
                      zero_point);
    }
}

static void pack_float_channel(karat_vector_plan *plan, const karat_linear *layer,
                               const packed_layout *layout, channel_slot at) {
    ((float *)karat_at(plan, layout->biases))[at.slot] = karat_linear_real_bias(layer, at.channel);
    if (plan->lowering.source == KARAT_WEIGHTS_QUANTIZED) {
        float *scales = karat_at(plan, layout->factors);
        scales[at.slot] = karat_channel_scale(&plan->weights.quantization, at.channel);
        plan->weight_scales = scales;
        pack_quantized_weights(plan, at, karat_at(plan, layout->weights));
    }
}

/* What holds until a channel turns out to have a shift from 0 up. */
static karat_scaling first_scaling(const karat_linear *layer, karat_stored_range range) {
    if (layer->wide || layer->requantize == KARAT_REQUANTIZE_FLOAT64) {
        return KARAT_SCALING_DONE;
    }
    if (layer->requantize == KARAT_REQUANTIZE_FLOAT32) {
        return KARAT_SCALING_FLOAT32;
    }
    const bool has_negatives = range.low < layer->y->quantization.zero_point;
    return has_negatives && layer->requantize == KARAT_REQUANTIZE_DOUBLE_ROUNDING
               ? KARAT_SCALING_HALF_AWAY
               : KARAT_SCALING_HALF_UP;
}

static void start_fixed(karat_vector_plan *plan, const karat_linear *layer,
                        const packed_layout *layout) {
    const karat_stored_range range = karat_activation_stored_range(layer->activation, layer->y);
    plan->finish = (karat_finish){
        .factors = karat_at(plan, layout->factors),
        .shifts = karat_at(plan, layout->shifts),
        .scaling = first_scaling(layer, range),
        .rounds_twice = layer->requantize == KARAT_REQUANTIZE_DOUBLE_ROUNDING,
        .dtype = layer->y->dtype,
        .zero_point = layer->y->quantization.zero_point,
        .range = range,
    };
    plan->total_biases = layer->wide ? karat_at(plan, layout->shifts) : NULL;
    if (!plan->lowering.uses_totals) {
        /* Also the padding's, where a shift of 0 would be out of the fast rules' range. */
        karat_fill_s32(karat_at(plan, layout->shifts), -1,
                       plan->lowering.parts * plan->lowering.padded_channels);
    }
}

static void pack_channels(karat_vector_plan *plan, const karat_linear *layer,
                          const packed_layout *layout) {
    const karat_lowering *lowering = &plan->lowering;
    const bool floats = lowering->format == KARAT_OPERANDS_FLOAT;
    float *packed = karat_at(plan, layout->weights);
    plan->packed = (const unsigned char *)packed;
    plan->biases = lowering->wide ? NULL : karat_at(plan, layout->biases);
    plan->bias_pitch = lowering->padded_channels;
    if (!floats) {
        start_fixed(plan, layer, layout);
    }
    for (size_t part = 0; part < lowering->parts; part++) {
        const channel_slot first = {part * lowering->channels, part * lowering->padded_channels};
        if (floats && lowering->source == KARAT_WEIGHTS_PACKED) {
            karat_vector_pack_floats(plan, first.channel, lowering->channels,
                                     packed + first.slot * plan->geometry.depth);
        }
        for (size_t i = 0; i < lowering->channels; i++) {
            const channel_slot at = {(first.channel + i) % plan->geometry.outputs, first.slot + i};
            (floats ? pack_float_channel : pack_fixed_channel)(plan, layer, layout, at);
        }
    }
}

karat_status karat_vector_pack(const karat_vector_plan *draft, const karat_linear *layer,
                               karat_request *request, karat_setup *setup) {
    const packed_layout layout = lay_out(draft, request);
    karat_status status = KARAT_OK;
    karat_vector_plan *plan = karat_linear_open(layer, request, setup, &status);
    if (plan == NULL) {
        return status;
    }
    *plan = *draft;
    if (plan->lowering.live) {
        plan->biases = layer->bias == NULL ? NULL : layer->bias->data;
        plan->bias_pitch = plan->lowering.channels;
    } else {
        karat_set_bytes(plan + 1, 0, request->bytes - sizeof *plan);
        pack_channels(plan, layer, &layout);
    }
    return KARAT_OK;
}
