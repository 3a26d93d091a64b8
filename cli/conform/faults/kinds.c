#include "conform/faults/kinds.h"

loop_place place_in_loop(const karat_shape *shape, loop which, size_t index) {
    static const struct {
        size_t outermost;
        size_t innermost;
    } from_end[] = {
        [OVER_ELEMENTS] = {KARAT_MAX_RANK, 0},
        [OVER_CHANNELS] = {1, 0},
        [OVER_COLUMNS] = {2, 1},
        [OVER_ROWS] = {3, 2},
        [OVER_PIXELS] = {3, 1},
    };
    size_t rank = shape->rank;
    size_t begin = rank > from_end[which].outermost ? rank - from_end[which].outermost : 0;
    size_t end = rank > from_end[which].innermost ? rank - from_end[which].innermost : 0;
    size_t size = shape_product(shape, begin, end);
    return (loop_place){index / shape_product(shape, end, rank) % size, size};
}

loop_place output_place(const planted *kernel, loop which, size_t index) {
    return place_in_loop(&kernel->oracle.call.output.shape, which, index);
}

void locate_terms_of(const reference *oracle, element *work, size_t index) {
    size_t own = work->index;
    work->index = index;
    locate_terms(oracle, work);
    work->index = own;
}

element located(const planted *kernel, size_t index) {
    element work = kernel->oracle.work;
    work.index = index;
    locate_terms(&kernel->oracle, &work);
    return work;
}

void drop_cells(const reference *oracle, element *work,
                bool (*drops)(const reference *oracle, size_t row, size_t column)) {
    const karat_shape *image = &oracle->call.inputs[0].shape;
    size_t kept = 0;
    for (size_t k = 0; k < work->count; k++) {
        const size_t at = work->at[0][k];
        work->at[0][kept] = at;
        work->at[1][kept] = work->at[1][k];
        kept += at == NOWHERE || !drops(oracle, place_in_loop(image, OVER_ROWS, at).position,
                                        place_in_loop(image, OVER_COLUMNS, at).position);
    }
    work->count = work->divisor = kept;
}

void fill_padding(element *work, float value) {
    for (size_t k = 0; k < work->count; k++) {
        if (work->at[0][k] == NOWHERE) {
            work->terms[0][k] = value;
        }
    }
}

size_t run_length(const reference *oracle, const element *work) {
    const resolved *params = &oracle->params;
    return call_has(&oracle->call, HAS_WEIGHTS) ? params->input_channels / params->groups
                                                : work->count;
}

bool is_padded(planted *kernel) {
    const window_axis *window = kernel->oracle.params.window;
    return window[0].before > 0 || window[0].after > 0 || window[1].before > 0 ||
           window[1].after > 0;
}

int64_t same_padding(const window_axis *axis, int64_t dilation) {
    int64_t reach = (axis->output - 1) * axis->stride + (axis->size - 1) * dilation + 1;
    return reach > axis->input ? reach - axis->input : 0;
}

karat_tensor *own_input(planted *kernel, size_t input) {
    karat_tensor *tensor = &kernel->oracle.call.inputs[input];
    *tensor = tensor_clone(tensor, kernel->memory);
    return tensor;
}

scaling *own_scalings(planted *kernel) {
    resolved *params = &kernel->oracle.params;
    params->scalings =
        pool_copy(kernel->memory, params->scalings, params->scaling_count * sizeof(scaling));
    return params->scalings;
}

void set_weight_offsets(planted *kernel, int32_t offset) {
    resolved *params = &kernel->oracle.params;
    params->weight_offsets = pool_alloc(kernel->memory, params->output_channels, sizeof offset);
    for (size_t c = 0; c < params->output_channels; c++) {
        params->weight_offsets[c] = offset;
    }
}

void resolve_again(planted *kernel) {
    kernel->oracle = reference_open(&kernel->oracle.call, kernel->memory);
}

static int32_t *param_of(planted *kernel) {
    const op_call *call = &kernel->oracle.call;
    return call_param(call, op_param_named(call->op, kernel->what->param));
}

bool flip_param(planted *kernel) {
    *param_of(kernel) = !*param_of(kernel);
    return true;
}

bool ignore_param(planted *kernel) {
    return *param_of(kernel) != 0 && flip_param(kernel);
}
