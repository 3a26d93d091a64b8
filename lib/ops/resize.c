/* resize_nearest and resize_bilinear. */
#include "backends/portable/resize/resize.h"
#include "core/float.h"
#include "ops/call.h"
#include <karat/resize.h>

enum { COPY_GRAIN = 512 * 1024, BLEND_GRAIN = 64 * 1024 };

karat_status karat_resize_shape(const karat_resize_params *params, const karat_shape *x,
                                karat_shape *y) {
    KARAT_TRY(KARAT_CHECK_PARAMS(params, half_pixel_centers));
    KARAT_TRY(karat_check_shape(x));
    if (x->rank != 4) {
        return KARAT_ERROR_RANK;
    }
    karat_shape shape = *x;
    for (size_t axis = 0; axis < 2; axis++) {
        if (params->output_size[axis] < 1) {
            return KARAT_ERROR_PARAMETER;
        }
        if (x->sizes[1 + axis] == 0) {
            return KARAT_ERROR_EMPTY_AXIS;
        }
        shape.sizes[1 + axis] = (size_t)params->output_size[axis];
        if (KARAT_MAX(x->sizes[1 + axis], shape.sizes[1 + axis]) > KARAT_MAX_RESIZE_SIDE) {
            return KARAT_ERROR_TOO_LARGE;
        }
    }
    return karat_give_shape(&shape, y);
}

static karat_resize_sizes sizes_for(const karat_tensor *x, const karat_tensor *y, size_t grain,
                                    const karat_setup *setup) {
    return (karat_resize_sizes){
        .batches = x->shape.sizes[0],
        .input = {x->shape.sizes[1], x->shape.sizes[2]},
        .output = {y->shape.sizes[1], y->shape.sizes[2]},
        .channels = x->shape.sizes[3],
        .threads = karat_setup_threads_for(setup, karat_element_count(y), grain),
    };
}

/* So many inputs span so many outputs. */
typedef struct ratio {
    int32_t inputs;
    int32_t outputs;
} ratio;

static ratio ratio_on(const karat_resize_params *params, const karat_tensor *x, size_t axis) {
    const int32_t ends = params->align_corners && params->output_size[axis] > 1;
    return (ratio){(int32_t)x->shape.sizes[1 + axis] - ends, params->output_size[axis] - ends};
}

static float real_step(ratio of) {
    return (float)of.inputs / (float)of.outputs;
}

static int32_t *list_sources(const karat_resize_params *params, const karat_tensor *x, size_t axis,
                             int32_t *sources) {
    const float step = real_step(ratio_on(params, x, axis));
    for (int32_t i = 0; i < params->output_size[axis]; i++) {
        const float place = ((float)i + (params->half_pixel_centers ? 0.5F : 0.0F)) * step;
        *sources++ = KARAT_MIN(params->align_corners ? karat_round_to_s32(place) : (int32_t)place,
                               (int32_t)x->shape.sizes[1 + axis] - 1);
    }
    return sources;
}

karat_status karat_resize_nearest_prepare(const karat_resize_params *params, const karat_tensor *x,
                                          const karat_tensor *y, karat_setup *setup) {
    karat_shape shape;
    KARAT_TRY(karat_begin_stored(x, setup));
    KARAT_TRY(karat_resize_shape(params, &x->shape, &shape));
    KARAT_TRY(karat_check_copy(x, y, &shape));
    karat_request request = {
        .kernel = KARAT_KERNEL(karat_resize_nearest_portable),
        KARAT_CONSTANTS(karat_nearest_constants),
        .inputs = {x},
        .output = y,
    };
    const size_t sources_at =
        karat_reserve_array(&request, shape.sizes[1] + shape.sizes[2], sizeof(int32_t));
    karat_status status = KARAT_OK;
    karat_nearest_constants *const nearest = karat_plan_make(setup, &request, &status);
    if (nearest != NULL) {
        int32_t *const sources = karat_at(nearest, sources_at);
        *nearest = (karat_nearest_constants){sizes_for(x, y, COPY_GRAIN, setup), sources};
        nearest->sizes.channels = karat_bytes_from_axis(x, 3);
        list_sources(params, x, 1, list_sources(params, x, 0, sources));
    }
    return status;
}

static karat_status plan_fixed(const karat_resize_params *params, const karat_tensor *x,
                               const karat_tensor *y, karat_setup *setup) {
    karat_bilinear_fixed_constants resize = {
        .sizes = sizes_for(x, y, BLEND_GRAIN, setup),
        .dtype = x->dtype,
        .ties_away = params->requantize == KARAT_REQUANTIZE_DOUBLE_ROUNDING,
    };
    for (size_t axis = 0; axis < 2; axis++) {
        const ratio of = ratio_on(params, x, axis);
        const int32_t step = ((of.inputs << KARAT_BILINEAR_BITS) + of.outputs / 2) / of.outputs;
        resize.steps[axis] = step;
        resize.starts[axis] =
            params->half_pixel_centers ? step / 2 - (1 << (KARAT_BILINEAR_BITS - 1)) : 0;
    }
    const karat_request request = {
        .kernel = x->dtype == KARAT_INT8
                      ? KARAT_SCALAR_KERNEL(karat_resize_bilinear_s8_portable)
                      : KARAT_SCALAR_KERNEL(karat_resize_bilinear_fixed_portable),
        KARAT_CONSTANTS(karat_bilinear_fixed_constants),
        .inputs = {x},
        .output = y,
    };
    return karat_plan_copy(setup, &request, &resize);
}

static karat_status plan_real(const karat_resize_params *params, const karat_tensor *x,
                              const karat_tensor *y, karat_setup *setup) {
    const karat_bilinear_real_constants resize = {
        .sizes = sizes_for(x, y, BLEND_GRAIN, setup),
        .steps = {real_step(ratio_on(params, x, 0)), real_step(ratio_on(params, x, 1))},
        .offset = params->half_pixel_centers ? 0.5F : 0.0F,
    };
    karat_request request = {
        .kernel = KARAT_KERNEL(karat_resize_bilinear_f32_portable),
        KARAT_CONSTANTS(karat_bilinear_real_constants),
        .inputs = {x},
        .output = y,
    };
    return karat_plan_real(setup, &request,
                           KARAT_SCALAR_KERNEL(karat_resize_bilinear_real_portable), &resize);
}

karat_status karat_resize_bilinear_prepare(const karat_resize_params *params, const karat_tensor *x,
                                           const karat_tensor *y, karat_setup *setup) {
    karat_shape shape;
    bool fixed = false;
    KARAT_TRY(karat_begin(x, setup));
    KARAT_TRY(karat_resize_shape(params, &x->shape, &shape));
    KARAT_TRY(karat_check_rules(KARAT_ACTIVATION_NONE, params->requantize));
    if (params->align_corners && params->half_pixel_centers) {
        return KARAT_ERROR_SAMPLING;
    }
    KARAT_TRY(karat_check_output(y, &shape));
    KARAT_TRY(karat_choose_form(&(karat_call){x, NULL, y, setup}, params->requantize, &fixed));
    if (!fixed) {
        return plan_real(params, x, y, setup);
    }
    return karat_tensors_alike(x, y) ? plan_fixed(params, x, y, setup) : KARAT_ERROR_NOT_ALIKE;
}
