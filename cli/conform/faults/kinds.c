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

void locate_terms_of(const reference *oracle, element *work, size_t index) {
    size_t own = work->index;
    work->index = index;
    locate_terms(oracle, work);
    work->index = own;
}

void load_terms_padded(const reference *oracle, element *work, float padding) {
    load_terms(oracle, work);
    for (size_t k = 0; k < work->count; k++) {
        if (work->at[0][k] == NOWHERE) {
            work->terms[0][k] = padding;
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

scaling *own_scalings(planted *kernel) {
    resolved *params = &kernel->oracle.params;
    params->scalings =
        pool_copy(kernel->memory, params->scalings, params->scaling_count * sizeof(scaling));
    return params->scalings;
}

int32_t *own_weight_offsets(planted *kernel) {
    resolved *params = &kernel->oracle.params;
    params->weight_offsets = pool_copy(kernel->memory, params->weight_offsets,
                                       params->output_channels * sizeof(int32_t));
    return params->weight_offsets;
}
