#include "backends/portable/codec.h"
#include "backends/portable/draft.h"
#include "backends/portable/element.h"
#include "backends/portable/fill.h"
#include "backends/portable/layout/layout.h"
#include "core/check.h"

enum { ENCODED_AT_ONCE = 32 };

/* In bytes of y, but for `size`. */
typedef struct pad_axis {
    size_t size;
    size_t before;
    size_t after;
} pad_axis;

typedef struct pad_plan {
    karat_plan base;
    pad_axis axes[KARAT_MAX_RANK + 1]; /* innermost first, whose size is in bytes too */
    size_t rank;
    size_t element_bytes;
    uint64_t stored; /* the padding, unless it is per channel */
    float value;
    karat_codec y;
} pad_plan;

/* Padding is held back, so that all between two rows of x is filled at once. */
typedef struct pad_writer {
    const pad_plan *plan;
    const uint8_t *x;
    uint8_t *y;
    size_t written;
    size_t owed;
} pad_writer;

static void fill_per_channel(const pad_plan *plan, void *y, size_t first, size_t n) {
    float values[ENCODED_AT_ONCE];
    karat_fill_f32(values, plan->value, ENCODED_AT_ONCE);
    for (size_t done = 0; done < n; done += ENCODED_AT_ONCE) {
        karat_encode(&plan->y, values, y, first + done,
                     KARAT_MIN(n - done, (size_t)ENCODED_AT_ONCE));
    }
}

static void settle(pad_writer *writer) {
    const pad_plan *const plan = writer->plan;
    const size_t bytes = plan->element_bytes;
    if (plan->y.channels > 1) {
        fill_per_channel(plan, writer->y, writer->written / bytes, writer->owed / bytes);
    } else {
        karat_fill_raw(writer->y + writer->written, bytes, plan->stored, writer->owed / bytes);
    }
    writer->written += writer->owed;
    writer->owed = 0;
}

static void write_axis(pad_writer *writer, const pad_axis *axis) {
    writer->owed += axis->before;
    if (axis == writer->plan->axes) {
        settle(writer);
        karat_copy_bytes(writer->y + writer->written, writer->x, axis->size);
        writer->x += axis->size;
        writer->written += axis->size;
    } else {
        for (size_t i = 0; i < axis->size; i++) {
            write_axis(writer, axis - 1);
        }
    }
    writer->owed += axis->after;
}

static karat_status run(const karat_plan *base, const void *const *inputs, void *output,
                        void *scratch) {
    (void)scratch;
    const pad_plan *const plan = (const pad_plan *)base;
    pad_writer writer = {.plan = plan, .x = inputs[0], .y = output};
    if (base->input_bytes[0] > 0) {
        write_axis(&writer, &plan->axes[plan->rank - 1]);
    }
    writer.owed = base->output_bytes - writer.written;
    settle(&writer);
    return KARAT_OK;
}

/* An axis joins the one inside it if that has no padding. */
static void merge_axes(const karat_pad_params *params, const karat_tensor *x, const karat_tensor *y,
                       pad_plan *plan) {
    size_t stride = plan->element_bytes;
    pad_axis *inner = plan->axes;
    inner->size = stride;
    for (size_t axis = x->shape.rank; axis-- > 0;) {
        if (inner->before + inner->after > 0) {
            (++inner)->size = 1;
        }
        *inner = (pad_axis){inner->size * x->shape.sizes[axis],
                            (size_t)params->paddings[axis][0] * stride,
                            (size_t)params->paddings[axis][1] * stride};
        stride *= y->shape.sizes[axis];
    }
    plan->rank = (size_t)(inner - plan->axes) + 1;
}

static uint64_t stored_value(const karat_pad_params *params, const karat_tensor *y,
                             const karat_codec *codec) {
    if (karat_dtype_is_integer(y->dtype) && !karat_tensor_is_quantized(y)) {
        return (uint64_t)KARAT_CLAMP(params->integer_value, karat_dtype_lowest(y->dtype),
                                     karat_dtype_highest(y->dtype));
    }
    karat_raw64 stored = 0;
    if (codec->count > 0) {
        karat_encode(codec, &params->value, &stored, 0, 1);
    }
    return stored;
}

karat_status karat_pad_copy_prepare(const karat_pad_params *params, const karat_tensor *x,
                                    const karat_tensor *y, karat_setup *setup) {
    pad_plan draft = {
        .element_bytes = karat_dtype_bits(y->dtype) / 8,
        .value = params->value,
        .y = karat_codec_for(y, KARAT_ISA_PORTABLE),
    };
    draft.stored = stored_value(params, y, &draft.y);
    merge_axes(params, x, y, &draft);
    const karat_plan_request request = {
        .run = run,
        .kernel = "pad_portable",
        .plan_bytes = sizeof draft,
        .inputs = {x},
        .input_count = 1,
        .output = y,
    };
    return karat_plan_from_draft(setup, &request, &draft);
}
