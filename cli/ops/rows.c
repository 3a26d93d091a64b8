#include "ops/rows.h"

/* Each ends at a row without a name. */
extern const op_def where_rows[], binary_rows[], unary_rows[], linear_rows[], pool_rows[],
    softmax_rows[], loss_rows[], reduce_rows[], layout_rows[], matmul_rows[], recurrent_rows[],
    norm_rows[], extrema_rows[], accumulate_rows[], resize_rows[], indexing_rows[];

static const op_def *const families[] = {
    where_rows,   binary_rows,     unary_rows,  linear_rows,   pool_rows,      softmax_rows,
    loss_rows,    reduce_rows,     layout_rows, matmul_rows,   recurrent_rows, norm_rows,
    extrema_rows, accumulate_rows, resize_rows, indexing_rows,
};

const op_def *op_of(op_id id) {
    for (size_t f = 0; f < sizeof families / sizeof families[0]; f++) {
        for (const op_def *row = families[f]; row->name != NULL; row++) {
            if (row->id == id) {
                return row;
            }
        }
    }
    return NULL;
}

/* clang-format off */

static const char *const activations[] = {"none", "relu", "relu6", "relu_n1_to_1", NULL};
static const char *const arithmetics[] = {"real", "integer", NULL};
static const char *const padding_words[] = {"valid", "same", NULL};

const op_param param_activation = {FIELD(activation, PARAM_WORD), .words = activations,
    .fallback = "none", .help = "clamps the output"};
const op_param param_requantize = {FIELD(requantize, PARAM_WORD), .words = requantize_names,
    .fallback = "double_rounding",
    .help = "how the fixed-point form rounds; float32 and float64 are for dense and convolutions"};
const op_param param_arithmetic = {FIELD(arithmetic, PARAM_WORD), .words = arithmetics,
    .fallback = "real", .help = "integer asks for TFLite Micro's fixed-point form"};
const op_param param_stride = {FIELD(stride, PARAM_PAIR), .lowest = 1, .fallback = "1",
    .help = "the step from one window to the next"};
const op_param param_padding = {FIELD(padding, PARAM_PADDING), .words = padding_words,
    .fallback = "valid", .help = "under same, the odd cell goes last"};

/* clang-format on */

karat_status shape_of_broadcast(const op_call *call, karat_shape *shape) {
    karat_status status = KARAT_OK;
    *shape = call->inputs[0].shape;
    for (size_t i = 1; i < call->input_count && status == KARAT_OK; i++) {
        status = karat_shape_broadcast(shape, &call->inputs[i].shape, shape);
    }
    return status;
}

karat_status shape_of_x(const op_call *call, karat_shape *shape) {
    *shape = call->inputs[0].shape;
    return KARAT_OK;
}

karat_window window_of(const op_params *params) {
    const int32_t *cells = params->padding.cells;
    return (karat_window){
        .stride = {params->stride[0], params->stride[1]},
        .dilation = {params->dilation[0], params->dilation[1]},
        .padding = params->padding.mode,
        .cells = {cells[0], cells[1], cells[2], cells[3]},
    };
}
