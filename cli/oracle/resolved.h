/* What real kernels ask for, worked out from a call: offsets, multipliers, padding, clamps. */
#ifndef CLI_ORACLE_RESOLVED_H
#define CLI_ORACLE_RESOLVED_H

#include "model/case.h"
#include "oracle/scaling.h"

typedef enum op_form {
    FORM_REAL,    /* decode to float32, compute, encode */
    FORM_FIXED,   /* integer arithmetic on quantized tensors */
    FORM_INTEGER, /* unquantized integers */
    FORM_COPY,    /* stored values are moved */
} op_form;

enum { FORM_COUNT = FORM_COPY + 1 };

/* One of an image's two axes. Output o starts at input o * stride - before. */
typedef struct window_axis {
    int64_t input; /* a transposed convolution's x is still its input */
    int64_t output;
    int64_t size;
    int64_t stride;
    int64_t dilation;
    int64_t before;
    int64_t after;
} window_axis;

/* What an op or a form has no use for is 0 or NULL. */
typedef struct resolved {
    op_form form;
    karat_shape shape; /* of the first output */

    /* Dense layers (1 by 1 images, of K channels in and N out), convolutions and pools. */
    size_t batches; /* also the rows of a softmax or a loss */
    size_t input_channels;
    size_t output_channels;
    size_t groups;
    bool transposed;       /* the windows lie over the output */
    window_axis window[2]; /* height, width */

    /* The terms behind one output: K, a whole window, a softmax's row, what a reduction takes. */
    size_t depth;
    size_t most_terms;            /* of any one output, if that is not `depth` */
    bool reduced[KARAT_MAX_RANK]; /* the axes that a sum or mean runs over */
    bool averages;                /* the sum is divided by the number of its terms */

    /* The activation or clamp, in real values: infinite if there is none. */
    float real_min;
    float real_max;
    int64_t integer_min; /* the same in the integer form */
    int64_t integer_max;

    /* The same in stored values, for an integer output of up to 32 bits: its range at the most. */
    int32_t activation_min;
    int32_t activation_max;

    int32_t input_offsets[2]; /* minus the zero points of x and the weights, or of a and b */
    int32_t *weight_offsets;  /* minus the weights' zero point, for each output channel */
    int32_t output_offset;    /* the output's zero point */

    /*
     * The fixed form's last step: one for each output channel of a dense layer or convolution, two
     * for prelu, else one. mean's includes the division, leaky_relu's is for x >= 0, and softmax's
     * turns a difference from the row's maximum into Q5.26.
     */
    scaling *scalings;
    size_t scaling_count;

    int32_t left_shift;        /* add and its like: the inputs are raised by this, ... */
    scaling input_scalings[2]; /* ... then brought to a common scale */
    size_t input_scaling_count;

    scaling alpha_scaling; /* leaky_relu, for x < 0: of |alpha|, ... */
    int32_t alpha_sign;    /* ... and 1 or -1 */
    int32_t diff_min;      /* softmax: differences below it give -128 */
} resolved;

/*
 * Infers the outputs' shapes and validates the whole call, without asking the library. Whoever
 * makes or changes a call ends with this.
 */
bool call_resolve(op_call *call, problem *why);

op_form call_form(const op_call *call);

static inline bool call_is_fixed(const op_call *call) {
    return call_form(call) == FORM_FIXED;
}

/* Unquantized int32 or int64, as the integer form and indices are. */
bool is_large_integer(const karat_tensor *tensor);

/* The param `arithmetic` is `integer`. */
bool asks_for_integers(const op_call *call);

/* Whether the fixed form accumulates in 64 bits. */
bool call_is_wide(const op_call *call);

/* For a call that call_resolve has accepted. */
resolved resolve_parameters(const op_call *call, pool *memory);

/* A number (rank 0) or a list (rank 1), of int32, int64 or float32. */
typedef struct resolved_field {
    const char *name;
    karat_tensor value;
} resolved_field;

/*
 * The same flat, with the op's other params: "input_offset", "multiplier", "pad_top", ... The names
 * depend on the op and on which tensors are quantized. Returns their number.
 */
size_t resolved_fields(const op_call *call, pool *memory, resolved_field **fields);

#endif
