#include "compile/window.h"

op_padding window_padding(const op_call *call) {
    const op_params *params = &call->params;
    if (params->padding.mode == KARAT_PADDING_EXPLICIT) {
        return params->padding;
    }
    op_padding padding = {.mode = KARAT_PADDING_EXPLICIT};
    for (size_t axis = 0; axis < 2 && params->padding.mode == KARAT_PADDING_SAME; axis++) {
        const int64_t outputs = (int64_t)call->output.shape.sizes[1 + axis];
        const int64_t taps = (int64_t)call->inputs[1].shape.sizes[1 + axis];
        const int64_t reach =
            (outputs - 1) * params->stride[axis] + (taps - 1) * params->dilation[axis] + 1;
        const int64_t lacking =
            KARAT_MAX(reach - (int64_t)call->inputs[0].shape.sizes[1 + axis], 0);
        padding.cells[2 * axis] = (int32_t)(lacking / 2);
        padding.cells[2 * axis + 1] = (int32_t)(lacking - lacking / 2);
    }
    return padding;
}
