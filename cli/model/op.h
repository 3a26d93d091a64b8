/* Ops and their calls. It needs no C library: the CLI and the runner firmware share it. */
#ifndef CLI_MODEL_OP_H
#define CLI_MODEL_OP_H

#include <karat/karat.h>

/* Exported harnesses hold these numbers: add at the end. Each has a row in ops/FAMILY/rows.c. */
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
    OP_RSQRT,
    OP_ELU,
    OP_HARD_SWISH,
    OP_SIN,
    OP_COS,
    OP_ROUND,
    OP_CAST,
    OP_SQUARED_DIFFERENCE,
    OP_PRELU,
    OP_FLOOR_DIV,
    OP_FLOOR_MOD,
    OP_L2_POOL2D,
    OP_L2_NORMALIZE,
    OP_REDUCE_MAX,
    OP_REDUCE_MIN,
    OP_ARG_MAX,
    OP_ARG_MIN,
    OP_CUMSUM,
    OP_ADD_N,
    OP_RESIZE_NEAREST,
    OP_RESIZE_BILINEAR,
    OP_GATHER,
    OP_GATHER_ND,
    OP_UPDATE_SLICE,
    OP_MIRROR_PAD,
    OP_BATCH_MATMUL,
    OP_LSTM,
    OP_SVDF,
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
    FAMILY_NORM,
    FAMILY_EXTREMA,
    FAMILY_ACCUMULATE,
    FAMILY_RESIZE,
    FAMILY_INDEXING,
    FAMILY_MATMUL,
    FAMILY_LSTM,
    FAMILY_SVDF,
    FAMILY_COUNT,
} op_family;

/* What an op is like. Code outside ops/ goes by these, and never by an op's id. */
typedef uint32_t op_traits;

enum {
    COMPUTES = 1 << 0,   /* every op has one of these three */
    MOVES_DATA = 1 << 1, /* stored values go to other places */
    HAS_MASK = 1 << 2,   /* the first input picks among the stored values of the others */

    IS_ELEMENTWISE = 1 << 3,
    IS_UNARY = 1 << 4,     /* element-wise on x */
    IS_BINARY = 1 << 5,    /* element-wise on a and b, which broadcast */
    COMPARES = 1 << 6,     /* the output is a truth value */
    APPROXIMATES = 1 << 7, /* a function that kernels give only to within some ULP */

    FOLDS_TERMS = 1 << 8, /* an output is made of many inputs */
    SUMS_TERMS = 1 << 9,
    AVERAGES = 1 << 10,
    TAKES_EXTREME = 1 << 11,
    MULTIPLIES = 1 << 12, /* a term is a product of the first two inputs */
    REDUCES_AXES = 1 << 13,
    NORMALIZES_ROWS = 1 << 14, /* the outputs along the last axis share their terms */

    HAS_WEIGHTS = 1 << 15, /* the inputs are x, weights and an optional bias */
    IS_GEMM = 1 << 16,     /* kernels compute it as a product of matrices */
    HAS_WINDOW = 1 << 17,
    CONVOLVES = 1 << 18,
    HAS_DILATION = 1 << 19,
    IS_POOL = 1 << 20,

    HAS_ACTIVATION = 1 << 21,
    HAS_FIXED_FORM = 1 << 22,
    RESCALES = 1 << 23,         /* the fixed form ends with a multiplier and a shift */
    HAS_INTEGER_FORM = 1 << 24, /* for unquantized int32 and int64 */
    HAS_STATE = 1 << 25,
    CONVERTS = 1 << 26, /* it only decodes and encodes, as every real op does too */

    FIXED_IF_ASKED = 1 << 27, /* the fixed form needs `arithmetic: integer` */
    TAKES_INDICES = 1 << 28,  /* the last input says where to read or write */
    GIVES_INDICES = 1 << 29,
};

enum { OP_MAX_INPUTS = 64, OP_MAX_NAMED_INPUTS = 15, OP_MAX_OUTPUTS = 3, OP_MAX_PARAMS = 10 };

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

/* Every op's params. No pointers, so it has the same layout on every target. */
typedef struct op_params {
    op_number min;
    op_number max;
    op_number value;
    float alpha;
    float beta;
    float cell_clip;
    karat_activation activation;
    karat_requantize requantize;
    karat_reduction reduction;
    int32_t transpose_weights;
    int32_t keep_dims;
    int32_t n;
    int32_t groups;
    int32_t axis;
    int32_t arithmetic;
    int32_t align_corners;
    int32_t half_pixel_centers;
    int32_t batch_dims;
    int32_t exclusive;
    int32_t reverse;
    int32_t mode;
    int32_t transpose_a;
    int32_t transpose_b;
    int32_t time_major;
    int32_t cell_activation;
    int32_t rank;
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
    op_traits traits;
    const char *name;

    /* Those that a run takes come first, then the constants. All NULL for x0, x1, ... */
    const char *inputs[OP_MAX_NAMED_INPUTS + 1];
    size_t required_inputs;
    size_t data_input; /* whose dtype and quantization the output has by default */
    size_t states;     /* inputs 1 to `states` are state: output i is input i after the call */

    const op_param *params[OP_MAX_PARAMS + 1]; /* NULL-terminated */
    int32_t variant;                           /* the library's unary or binary op */

    /* The library's answers. The oracle has its own. */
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
    union {                             /* without data; call_resolve fills in all but the first */
        karat_tensor outputs[OP_MAX_OUTPUTS];
        karat_tensor output; /* the first */
    };
};

/* Indexed by karat_requantize, and NULL-terminated. */
extern const char *const requantize_names[];

/* The row of an id below OP_COUNT. */
const op_def *op_of(op_id id);

/* Whether the op has any of these traits. */
static inline bool call_has(const op_call *call, op_traits traits) {
    return (call->op->traits & traits) != 0;
}

static inline size_t call_output_count(const op_call *call) {
    return 1 + call->op->states;
}

/* No inputs yet, and every param at its default. */
void op_call_init(op_call *call, op_id id);

/* For integer tensors: rounded up (direction 1), down (-1) or half away from zero (0). */
int64_t op_number_whole(op_number number, int direction);

#endif
