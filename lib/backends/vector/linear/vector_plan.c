/* Chooses the microkernels, the operands and the weights' layout for a layer. */
#include "backends/backend.h"
#include "backends/vector/linear/vector.h"
#include "core/check.h"
#include "core/float.h"
#include <karat/base.h>

/* Below this shift float64 no longer holds a 64-bit accumulator's product exactly. */
enum { LOWEST_WIDE_SHIFT = -19 };

/* With so few pixels, packing live weights costs more than it saves. */
enum { FEW_PIXELS = 12 };

/* Whether x and the weights, less their zero points, fit int16, and the sums what follows. */
static bool fits_words(const karat_linear *layer, bool depthwise) {
    if ((layer->x->dtype == KARAT_INT16 && layer->x->quantization.zero_point != 0) ||
        (layer->weights->dtype == KARAT_INT16 &&
         (layer->wide || karat_linear_has_weight_zero_points(layer)))) {
        return false;
    }
    if (!layer->wide) {
        return true;
    }
    if (!karat_is_integer_rule(layer->requantize) ||
        (depthwise &&
         layer->geometry.rows.taps * layer->geometry.columns.taps > 2 * KARAT_WIDE_STEPS)) {
        return false;
    }
    for (size_t channel = 0; channel < karat_linear_factor_count(layer); channel++) {
        if (karat_linear_multiplier(layer, channel).shift < LOWEST_WIDE_SHIFT) {
            return false;
        }
    }
    return true;
}

static karat_operand_format fixed_format(const karat_linear *layer, const karat_vector_plan *plan) {
    const bool bytes =
        layer->x->dtype != KARAT_INT16 &&
        (layer->weights->dtype == KARAT_INT8 || layer->weights->dtype == KARAT_INT4) &&
        !karat_linear_has_weight_zero_points(layer) && !plan->lowering.depthwise &&
        layer->geometry.kind != KARAT_LINEAR_TRANSPOSED;
    if (bytes && plan->kernels->multiply[KARAT_OPERANDS_BYTE] != NULL) {
        return KARAT_OPERANDS_BYTE;
    }
    const bool one_pixel = plan->geometry.kind == KARAT_LINEAR_DENSE && plan->geometry.pixels == 1;
    return bytes && one_pixel && plan->kernels->multiply[KARAT_OPERANDS_NIBBLE] != NULL
               ? KARAT_OPERANDS_NIBBLE
               : KARAT_OPERANDS_WORD;
}

static bool meets_padding(const karat_axis_walk *walk) {
    return walk->pad_before > 0 ||
           karat_tap_input(walk, walk->output - 1, walk->taps - 1) >= walk->input;
}

/* A dense layer, or a convolution that is one, goes as a single line of pixels. */
static karat_geometry vector_geometry(const karat_linear *layer, bool depthwise) {
    karat_geometry geometry = layer->geometry;
    if (karat_is_pointwise(&layer->geometry.rows) && karat_is_pointwise(&layer->geometry.columns) &&
        !depthwise) {
        geometry.kind = layer->geometry.groups == 1 ? KARAT_LINEAR_DENSE : KARAT_LINEAR_CONV;
        geometry.rows = KARAT_ONE_TAP;
        geometry.columns = (karat_axis_walk){geometry.pixels, geometry.pixels, 1, 1, 1, 0};
        geometry.lines = 1;
    }
    return geometry;
}

static size_t depthwise_fold(const karat_vector_plan *plan, size_t width) {
    const karat_geometry *geometry = &plan->geometry;
    if (geometry->columns.stride != 1 || plan->lowering.source != KARAT_WEIGHTS_PACKED) {
        return 1;
    }
    size_t fold = KARAT_MAX(width / geometry->outputs, (size_t)1);
    while (geometry->columns.output % fold != 0) {
        fold--;
    }
    return fold;
}

/* Weights are [tap][channel], and each tap is a segment of one step. */
static void lower_depthwise(karat_vector_plan *plan) {
    karat_lowering *lowering = &plan->lowering;
    const karat_geometry *geometry = &plan->geometry;
    const size_t together = lowering->format == KARAT_OPERANDS_WORD ? 2 : 1;
    const size_t width = together * plan->kernels->lanes;
    lowering->pixel_bytes = geometry->outputs * lowering->operand_bytes;
    lowering->fold = depthwise_fold(plan, width);
    lowering->parts = 1;
    lowering->channels = geometry->outputs * lowering->fold;
    lowering->padded_channels = karat_round_up(lowering->channels, width);
    lowering->segments = karat_round_up(geometry->depth, together);
    lowering->segment_operands = 1;
    lowering->steps = 1;
    lowering->vector_bytes = plan->kernels->lanes * lowering->operand_bytes;
    lowering->step_bytes = lowering->padded_channels * lowering->operand_bytes;
}

/* Weights are [vector][segment][step][lane]. A segment is a row of taps where those adjoin in x. */
static void lower_vectors(karat_vector_plan *plan) {
    karat_lowering *lowering = &plan->lowering;
    const karat_geometry *geometry = &plan->geometry;
    const bool taps_adjoin = geometry->groups == 1 && geometry->columns.dilation == 1 &&
                             geometry->kind != KARAT_LINEAR_TRANSPOSED;
    lowering->pixel_bytes = geometry->inputs * lowering->operand_bytes;
    lowering->fold = 1;
    lowering->parts = geometry->groups;
    lowering->channels = geometry->group_outputs;
    lowering->padded_channels = karat_round_up(lowering->channels, plan->kernels->lanes);
    lowering->segment_operands =
        geometry->group_inputs * (taps_adjoin ? geometry->columns.taps : 1);
    lowering->segments = geometry->depth / lowering->segment_operands;
    lowering->steps =
        karat_divide_up(lowering->segment_operands * lowering->operand_bytes, KARAT_STEP_BYTES);
    lowering->step_bytes = plan->kernels->lanes * KARAT_STEP_BYTES;
    lowering->vector_bytes =
        karat_size_mul(lowering->segments * lowering->steps, lowering->step_bytes);
}

/* Packed weights take at most twice their size, so those of 8 bits stay integers. */
static karat_weight_source float_source(const karat_linear *layer, const karat_vector_plan *plan) {
    const bool f32 = layer->weights->dtype == KARAT_FLOAT32;
    if (!plan->lowering.live && karat_dtype_bits(layer->weights->dtype) > 8) {
        return KARAT_WEIGHTS_PACKED;
    }
    if (!plan->lowering.live && karat_tensor_is_fixed(layer->weights) &&
        karat_linear_has_output_scales(layer)) {
        return KARAT_WEIGHTS_QUANTIZED;
    }
    const bool lie_in_vectors = f32 && layer->geometry.weight_output_stride == 1 &&
                                (layer->geometry.groups == 1 || plan->lowering.depthwise);
    return lie_in_vectors && (plan->lowering.depthwise || plan->geometry.pixels <= FEW_PIXELS)
               ? KARAT_WEIGHTS_IN_PLACE
               : KARAT_WEIGHTS_LATE;
}

/* Narrower pixels do better side by side, staged. */
static bool suits_line_kernel(const karat_geometry *geometry, size_t lanes) {
    const karat_axis_walk *columns = &geometry->columns;
    return geometry->group_outputs == 1 && 2 * geometry->outputs > lanes &&
           geometry->rows.taps <= KARAT_LINE_ROWS && columns->taps == KARAT_LINE_TAPS &&
           columns->dilation == 1 && columns->stride <= 2 &&
           columns->output >= KARAT_LINE_LEAST_WIDTH && columns->pad_before <= 1 &&
           karat_tap_input(columns, columns->output - 1, KARAT_LINE_TAPS - 1) <= columns->input;
}

static bool lower_floats(const karat_linear *layer, karat_vector_plan *plan) {
    karat_lowering *lowering = &plan->lowering;
    const karat_geometry *geometry = &plan->geometry;
    const bool unpadded = geometry->kind == KARAT_LINEAR_TRANSPOSED ||
                          (!meets_padding(&geometry->rows) && !meets_padding(&geometry->columns));
    lowering->format = KARAT_OPERANDS_FLOAT;
    lowering->source = float_source(layer, plan);
    lowering->writes_y = layer->y->dtype == KARAT_FLOAT32;
    const bool by_lines = lowering->writes_y && suits_line_kernel(geometry, plan->kernels->lanes);
    lowering->reads_x =
        layer->x->dtype == KARAT_FLOAT32 && (lowering->depthwise ? by_lines : unpadded);
    const bool live_bias_fits = layer->bias == NULL || layer->bias->dtype == KARAT_FLOAT32;
    return layer->y->dtype != KARAT_BIT && (!lowering->live || live_bias_fits);
}

static bool lower(const karat_linear *layer, karat_vector_plan *plan) {
    static const uint8_t operand_bytes[KARAT_OPERAND_FORMATS] = {4, 2, 1, 1};

    karat_lowering *lowering = &plan->lowering;
    lowering->depthwise =
        layer->geometry.kind == KARAT_LINEAR_DEPTHWISE ||
        (layer->geometry.kind == KARAT_LINEAR_CONV && layer->geometry.group_inputs == 1 &&
         layer->geometry.groups > 1 && !lowering->live);
    plan->geometry = vector_geometry(layer, lowering->depthwise);
    const karat_microkernels *narrower = plan->kernels->narrower;
    const size_t channels =
        lowering->depthwise ? plan->geometry.outputs : plan->geometry.group_outputs;
    if (narrower != NULL && channels <= narrower->lanes) {
        plan->kernels = narrower;
    }
    if (karat_linear_is_fixed(layer)) {
        if (!fits_words(layer, lowering->depthwise)) {
            return false;
        }
        lowering->format = fixed_format(layer, plan);
        lowering->wide = layer->wide;
        lowering->uses_totals = layer->wide || layer->requantize == KARAT_REQUANTIZE_FLOAT64;
    } else if (!lower_floats(layer, plan)) {
        return false;
    }
    lowering->x_bytes = karat_dtype_bits(layer->x->dtype) / 8;
    lowering->operand_bytes = operand_bytes[lowering->format];
    (lowering->depthwise ? lower_depthwise : lower_vectors)(plan);
    return true;
}

static karat_scratch_layout lay_out_scratch(const karat_vector_plan *plan,
                                            const karat_setup *setup) {
    const karat_lowering *lowering = &plan->lowering;
    const bool packs = lowering->depthwise ? karat_makes_panels(lowering)
                                           : lowering->source != KARAT_WEIGHTS_PACKED;
    const size_t panel_bytes = karat_vector_weight_bytes(plan, plan->kernels->panel);
    karat_scratch_layout layout = {0};
    size_t *bytes = &layout.bytes;
    layout.patch_offsets = karat_reserve_scratch(setup, bytes, KARAT_BLOCK_PIXELS, sizeof(size_t));
    layout.segments =
        karat_reserve_scratch(setup, bytes, lowering->segments, sizeof(karat_segment));
    layout.sums = karat_reserve_scratch(setup, bytes, lowering->writes_y ? 0 : KARAT_CHUNK_SUMS,
                                        sizeof(int32_t));
    layout.totals = karat_reserve_scratch(
        setup, bytes, lowering->uses_totals ? KARAT_CHUNK_SUMS : 0, sizeof(double));
    layout.panel = karat_reserve_scratch(setup, bytes, packs, panel_bytes);
    layout.band = karat_reserve_scratch(setup, bytes, plan->blocking.band_bytes, 1);
    layout.bytes = karat_round_up(karat_size_add(layout.bytes, KARAT_SLACK_BYTES), KARAT_ALIGNMENT);
    return layout;
}

static bool is_live(const karat_linear *layer, const karat_setup *setup) {
    const bool float_bias = layer->bias != NULL && karat_dtype_is_float(layer->bias->dtype);
    return (setup->flags & KARAT_LIVE_WEIGHTS) != 0 && !karat_linear_is_fixed(layer) &&
           (karat_dtype_is_float(layer->weights->dtype) || float_bias);
}

bool karat_vector_plan_linear(const karat_linear *layer, karat_setup *setup, karat_status *status) {
    const karat_isa isa = karat_isa_select(setup->max_isa);
    const karat_microkernels *kernels = karat_microkernels_of_isa[isa];
    if (kernels == NULL || karat_element_count(layer->x) == 0 ||
        karat_element_count(layer->y) == 0) {
        return false;
    }
    const size_t most_threads = karat_setup_threads(setup);
    const karat_real_range range = karat_activation_real_range(layer->activation);
    karat_vector_plan draft = {
        .stored_weights = layer->weights->data,
        .kernels = kernels,
        .lowering = {.live = is_live(layer, setup)},
        .x = karat_codec_for(layer->x, isa),
        .weights = karat_codec_for(layer->weights, isa),
        .y = karat_codec_for(layer->y, isa),
        .clamp = {range, range.low > -KARAT_INFINITY, range.high < KARAT_INFINITY},
    };
    if (!lower(layer, &draft) || !karat_vector_block(&draft, most_threads)) {
        return false;
    }
    draft.scratch = lay_out_scratch(&draft, setup);
    const bool fixed = draft.lowering.format != KARAT_OPERANDS_FLOAT;
    karat_kernel *run =
        karat_vector_is_one_product(&draft) ? karat_vector_run_one_product : karat_vector_run;
    karat_request request = {
        .kernel = {.name = draft.kernels->names[fixed][layer->geometry.kind], .run = run},
        .bytes = sizeof draft,
        /* For all the threads allowed, so that scratch is the same for any batch and height. */
        .scratch_bytes = karat_size_mul(draft.scratch.bytes, most_threads),
    };
    *status = karat_vector_pack(&draft, layer, &request, setup);
    return true;
}
