#include "conform/shrink/cut.h"

#include "oracle/oracle.h"
#include "oracle/resolved.h"

/* The indices of an axis that stay. */
typedef struct selection {
    size_t *indices;
    size_t count;
} selection;

static selection select_indices(const axis_link *link, size_t cells, size_t size, size_t front,
                                size_t back, pool *memory) {
    selection kept = {pool_alloc(memory, cells, sizeof(size_t)), 0};
    for (size_t i = 0; i < cells; i++) {
        const size_t index = i / link->step % size;
        if (link->ends_only ? i >= front * link->step && i + back * link->step < cells
                            : index >= front && index + back < size) {
            kept.indices[kept.count++] = i;
        }
    }
    return kept;
}

/* Multipliers or shifts that are given for each channel go with their channels. */
static void pick_channels(const int32_t **entries, size_t *count, const selection *kept,
                          pool *memory) {
    if (*count > 1) {
        int32_t *picked = pool_alloc(memory, kept->count, sizeof *picked);
        for (size_t i = 0; i < kept->count; i++) {
            picked[i] = (*entries)[kept->indices[i]];
        }
        *entries = picked;
        *count = kept->count;
    }
}

/* The focus moves with its element, or to the next one that stays. */
static void follow_output(variant *subject, size_t axis, const selection *kept, pool *memory) {
    op_call *call = &subject->call;
    size_t at = 0;
    while (at + 1 < kept->count && kept->indices[at] < subject->focus[axis]) {
        at++;
    }
    subject->focus[axis] = at;
    karat_multipliers *given = &call->multipliers;
    if (axis + 1 == call->output.shape.rank) {
        pick_channels(&given->multipliers, &given->multiplier_count, kept, memory);
        pick_channels(&given->shifts, &given->shift_count, kept, memory);
    } else if (axis > 0 && op_param_named(call->op, "output_size") != NULL) {
        call->params.output_size[axis - 1] = (int32_t)kept->count;
    }
}

bool cut(variant *subject, const dimension *along, size_t front, size_t back, pool *memory) {
    op_call *call = &subject->call;
    if (front + back >= along->size) {
        return false;
    }
    for (size_t i = 0; i < along->link_count; i++) {
        const axis_link *link = &along->links[i];
        const bool is_output = link->tensor == THE_OUTPUT;
        karat_tensor *tensor = is_output ? &call->output : &call->inputs[link->tensor];
        const selection kept =
            select_indices(link, tensor->shape.sizes[link->axis], along->size, front, back, memory);
        if (kept.count == 0) {
            return false;
        }
        *tensor = tensor_pick(tensor, link->axis, kept.indices, kept.count, memory);
        if (is_output) {
            follow_output(subject, link->axis, &kept, memory);
        }
        if (shrinker_of(call)->follow != NULL) {
            shrinker_of(call)->follow(call, link, front, back, memory);
        }
    }
    if (along->param != 0) {
        *(int32_t *)((char *)&call->params + along->param) = (int32_t)(along->size - front - back);
    }
    return true;
}

size_t focus_along(const variant *subject, const dimension *along) {
    for (size_t i = 0; i < along->link_count; i++) {
        const axis_link *link = &along->links[i];
        if (link->tensor == THE_OUTPUT) {
            const size_t index = subject->focus[link->axis] / link->step;
            return link->ends_only ? KARAT_MIN(index, along->size - 1) : index % along->size;
        }
    }
    return SIZE_MAX;
}

static bool focus_accumulator(const variant *subject, size_t *index, int64_t *accumulator) {
    const karat_shape *y = &subject->call.output.shape;
    *index = 0;
    for (size_t axis = 0; axis < y->rank; axis++) {
        *index = *index * y->sizes[axis] + KARAT_MIN(subject->focus[axis], y->sizes[axis] - 1);
    }
    return tensor_count(&subject->call.output) > 0 &&
           oracle_accumulator(&subject->call, *index, accumulator);
}

bool fold_into_bias(variant *subject, const variant *before, pool *memory) {
    op_call *call = &subject->call;
    size_t index = 0;
    int64_t wanted = 0;
    int64_t now = 0;
    if (!call_has(call, HAS_WEIGHTS) || !call_is_fixed(call) ||
        call->input_count < before->call.input_count ||
        !focus_accumulator(before, &index, &wanted) || !focus_accumulator(subject, &index, &now) ||
        wanted == now) {
        return false;
    }
    const size_t channels = shape_last(&call->output.shape);
    karat_tensor *bias = &call->inputs[2];
    if (call->input_count == 3) {
        *bias = tensor_clone(bias, memory);
    } else {
        const karat_dtype dtype = call->inputs[0].dtype == KARAT_INT16 ? KARAT_INT64 : KARAT_INT32;
        *bias = tensor_zeros((karat_tensor){dtype, .shape = {1, {channels}}}, memory);
        call->input_count = 3;
    }
    if (!karat_dtype_is_integer(bias->dtype)) {
        return false;
    }
    /* It wraps, as the accumulator does. */
    const uint64_t own = (uint64_t)tensor_get_integer(bias, index % channels);
    tensor_set_integer(bias, index % channels, (int64_t)(own + (uint64_t)wanted - (uint64_t)now));
    return true;
}
