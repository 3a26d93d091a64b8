/* The one table of ops. It needs no C library: the CLI and the runner firmware share it. */
#ifndef CLI_OPS_TABLE_H
#define CLI_OPS_TABLE_H

#include <karat/karat.h>

/* The order is the table's, and the runner's protocol sends these numbers: add at the end. */
typedef enum op_id {
    OP_WHERE,
    OP_WHERE_ZEROS,
    OP_ADD,
    OP_SUB,
    OP_MUL,
    OP_DIV,
    OP_POW,
    OP_MINIMUM,
    OP_MAXIMUM,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_NEG,
    OP_ABS,
    OP_CEIL,
    OP_FLOOR,
    OP_SQRT,
    OP_EXP,
    OP_LOG,
    OP_TANH,
    OP_SIGMOID,
    OP_LGAMMA,
    OP_DIGAMMA,
    OP_POLYGAMMA,
    OP_CLAMP,
    OP_LEAKY_RELU,
    OP_CONVERT,
    OP_FULLY_CONNECTED,
    OP_CONV2D,
    OP_DEPTHWISE_CONV2D,
    OP_TRANSPOSE_CONV2D,
    OP_MAX_POOL2D,
    OP_AVG_POOL2D,
    OP_SOFTMAX,
    OP_LOG_SOFTMAX,
    OP_NLL_LOSS,
    OP_SUM,
    OP_MEAN,
    OP_CHANNEL_SHUFFLE,
    OP_RESHAPE,
    OP_TRANSPOSE,
    OP_PAD,
    OP_SLICE,
    OP_CONCAT,
    OP_COUNT,
} op_id;

typedef enum op_family {
    FAMILY_WHERE,
    FAMILY_BINARY,
    FAMILY_COMPARISON,
    FAMILY_UNARY,  /* one input, element by element: clamp, leaky_relu and convert too */
    FAMILY_LINEAR, /* dense layers and convolutions */
    FAMILY_POOL,
    FAMILY_SOFTMAX,
    FAMILY_LOSS,
    FAMILY_REDUCE,
    FAMILY_LAYOUT,
} op_family;

enum { OP_MAX_INPUTS = 64, OP_MAX_PARAMS = 8 };

/* A count of -1 means that the param was left out. */
typedef struct op_list {
    int32_t count;
    int32_t values[KARAT_MAX_RANK];
} op_list;

typedef struct op_pair_list {
    int32_t count;
    int32_t values[KARAT_MAX_RANK][2];
} op_pair_list;

typedef struct op_padding {
    karat_padding mode;
    int32_t cells[4]; /* top, bottom, left, right */
} op_padding;

/* A number that integer tensors need whole, past the 24 bits of a float. */
typedef struct op_number {
    int64_t integer; /* holds it exactly if `is_integer` */
    float real;
    int32_t is_integer;
} op_number;

/* Every op's params. No pointers and no padding, so it has the same bytes on every target. */
typedef struct op_params {
    op_number min;
    op_number max;
    op_number value;
    float alpha;
    float beta;
    karat_activation activation;
    karat_requantize requantize;
    karat_reduction reduction;
    int32_t transpose_weights;
    int32_t keep_dims;
    int32_t n;
    int32_t groups;
    int32_t axis;
    int32_t stride[2];
    int32_t dilation[2];
    int32_t window[2];
    int32_t output_size[2];
    op_padding padding;
    op_list axes;
    op_list shape;
    op_list perm;
    op_list start; /* KARAT_SLICE_OPEN for null */
    op_list stop;
    op_list step;
    op_pair_list paddings;
} op_params;

typedef enum param_type {
    PARAM_BOOL,       /* int32_t */
    PARAM_INT,        /* int32_t, at least `lowest` */
    PARAM_FLOAT,      /* float */
    PARAM_NUMBER,     /* op_number */
    PARAM_WORD,       /* int32_t: an index into `words` */
    PARAM_PAIR,       /* int32_t[2], each at least `lowest`; one number serves for both */
    PARAM_PADDING,    /* op_padding */
    PARAM_LIST,       /* op_list */
    PARAM_OPEN_LIST,  /* op_list whose entries may be null */
    PARAM_PAIR_LIST,  /* op_pair_list */
    PARAM_MULTIPLIER, /* these two lie in op_call.multipliers */
    PARAM_SHIFT,
} param_type;

typedef struct op_param {
    const char *name;
    param_type type;
    size_t offset; /* in op_params */
    int32_t lowest;
    const char *const *words; /* NULL-terminated */
    const char *fallback;     /* the default in words, for people; NULL if it is required */
    const char *help;
} op_param;

typedef struct op_call op_call;

typedef struct op_def {
    op_id id;
    op_family family;
    const char *name;
    const char *inputs[4]; /* NULL-terminated; all NULL for x0, x1, ... */
    size_t required_inputs;
    size_t data_input; /* whose dtype and quantization the output has by default */
    const op_param *params[OP_MAX_PARAMS + 1]; /* NULL-terminated */
    int32_t variant;                           /* the library's unary or binary op */
    karat_status (*shape)(const op_call *call, karat_shape *shape);
    karat_status (*prepare)(const op_call *call, karat_setup *setup);
    const char *summary;
    const char *dtypes;
    const char *example; /* the arguments that follow `karat run OP` */
} op_def;

/* One call of an op. It owns nothing that it points to, so it can be copied and varied. */
struct op_call {
    const op_def *op;
    op_params params;
    karat_multipliers multipliers;
    size_t input_count;
    karat_tensor inputs[OP_MAX_INPUTS]; /* in the op's order; a missing bias is not counted */
    karat_tensor output;                /* without data */
};

extern const op_def op_table[OP_COUNT];

/* No inputs yet, and every param at its default. */
void op_call_init(op_call *call, op_id id);

/* Runs a plan that call->op->prepare made, on the call's inputs. */
karat_status op_call_run(const op_call *call, const karat_setup *setup, void *output,
                         void *scratch);

/* For integer tensors: rounded up (direction 1), down (-1) or half away from zero (0). */
int64_t op_number_whole(op_number number, int direction);

#endif
