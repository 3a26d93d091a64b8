/* What an adapter is given: one call of an op, with all that a kernel asks for worked out. */
#ifndef KARAT_ADAPTER_H
#define KARAT_ADAPTER_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    KARAT_TYPE_FLOAT32,
    KARAT_TYPE_FLOAT16,
    KARAT_TYPE_BFLOAT16,
    KARAT_TYPE_INT8,
    KARAT_TYPE_UINT8,
    KARAT_TYPE_INT16,
    KARAT_TYPE_INT32,
    KARAT_TYPE_INT64,
    KARAT_TYPE_BOOL, /* one byte each */
    KARAT_TYPE_BIT,  /* element i is bit i % 8 of byte i / 8 */
    KARAT_TYPE_INT4  /* two to a byte, the first in the low half */
};

enum {
    KARAT_RULE_DOUBLE_ROUNDING, /* TFLite Micro, CMSIS-NN */
    KARAT_RULE_SINGLE_ROUNDING,
    KARAT_RULE_FLOAT32, /* XNNPACK */
    KARAT_RULE_FLOAT64,
    KARAT_RULE_DEQUANTIZE
};

enum { KARAT_AXES = 6, KARAT_STATES = 4 };

/* A row-major tensor. Images are NHWC, and a convolution's weights OHWI. */
typedef struct karat_operand {
    const void *data;
    int32_t dtype; /* KARAT_TYPE_... */
    int32_t rank;
    int32_t shape[KARAT_AXES];
    size_t count; /* of elements */
    size_t bytes;

    /* real = scale * (stored - zero_point). The scale is 0 if there is none, or one per channel. */
    float scale;
    int32_t zero_point;
    const float *scales;        /* one for each index of `axis`, or NULL */
    const int32_t *zero_points; /* likewise; NULL if all are `zero_point` */
    int32_t axis;
} karat_operand;

/* What a case has no use for is 0 or NULL. Each adapter's file lists what its op sets. */
typedef struct karat_params {
    int64_t integer_min; /* clamp's limits for unquantized integers, in place of min and max */
    int64_t integer_max;
    int64_t integer_value; /* what pad stores in an integer tensor */

    int32_t fixed_point; /* 1 if the case asks for integer arithmetic on quantized tensors */
    int32_t requantize;  /* KARAT_RULE_... */
    int32_t output_count;

    /* Sizes. A dense layer takes `batches` rows of input_channels to rows of output_channels. */
    int32_t batches;
    int32_t depth; /* the length of a softmax's row, or how many elements a sum or mean takes */
    int32_t input_channels;
    int32_t output_channels;
    int32_t groups;
    int32_t input_height;
    int32_t input_width;
    int32_t output_height;
    int32_t output_width;
    int32_t window_height;
    int32_t window_width;
    int32_t stride_height;
    int32_t stride_width;
    int32_t dilation_height;
    int32_t dilation_width;
    int32_t pad_top;
    int32_t pad_bottom;
    int32_t pad_left;
    int32_t pad_right;
    int32_t transpose_weights; /* 1 for dense weights of [N, K], 0 for [K, N] */
    int32_t keep_dims;

    /* Offsets are to be added: minus an input's zero point, and the output's zero point itself. */
    int32_t input_offset;
    int32_t a_offset;
    int32_t b_offset;
    int32_t output_offset;
    float input_scale;
    float a_scale;
    float b_scale;
    float output_scale;

    int32_t activation;     /* 0: none, 1: relu, 2: relu6, 3: relu_n1_to_1 */
    int32_t activation_min; /* the clamp in stored values, for fixed point */
    int32_t activation_max;
    float real_min; /* the clamp in real values otherwise: infinite if there is none */
    float real_max;

    /* Fixed point. Each pair stands for multiplier * 2^(shift - 31). */
    int32_t accumulator_bits;
    int32_t left_shift; /* add and sub raise both inputs by this, then scale each */
    int32_t a_multiplier;
    int32_t a_shift;
    int32_t b_multiplier;
    int32_t b_shift;
    int32_t alpha_multiplier; /* leaky_relu below 0, for the size of alpha without its sign */
    int32_t alpha_shift;
    int32_t diff_min; /* softmax gives -128 for differences from the row's maximum below this */

    float alpha;
    float beta;
    float min;
    float max;
    float value;
    int32_t n;
    int32_t reduction; /* 0: mean, 1: sum, 2: none */
    int32_t axis;      /* never negative */
    int32_t axis_count;
    int32_t axes[KARAT_AXES];
    int32_t perm[KARAT_AXES];
    int32_t start[KARAT_AXES]; /* index i of a slice is index start + i * step of x */
    int32_t step[KARAT_AXES];
    int32_t paddings[KARAT_AXES][2];

    /* One for each output channel of a dense layer or convolution. Other ops have just [0]. */
    const int32_t *multiplier;
    const int32_t *shift;
    const int32_t *weight_offset;
    const float *factor; /* the float32 rule's, in place of multiplier and shift */
} karat_params;

typedef struct karat_job {
    karat_params params;
    size_t input_count;          /* a missing bias is not counted, and its data is NULL */
    const karat_operand *inputs; /* in the op's order */
    karat_operand output;
    void *result; /* where the output's elements go */

    /* 1 in a case's second run, where pointers have no more than their element's alignment. */
    int misaligned;

    /* Inputs 1 to state_count are state, which the kernel updates: state[i] is input 1 + i. */
    size_t state_count;
    void *state[KARAT_STATES];

    const uint32_t *named; /* for the three functions below */
    size_t named_words;
} karat_job;

/*
 * The params that karat_params has no field for, by name. An adapter's file lists them. One that
 * the case lacks is 0, or a list of none. A list holds int32_t or float; `count` may be NULL.
 */
int32_t karat_integer(const karat_job *job, const char *name);
float karat_real(const karat_job *job, const char *name);
const void *karat_list(const karat_job *job, const char *name, size_t *count);

/*
 * Poisoned and fenced memory that lasts until the adapter returns; up to four times in one call.
 * If it gives NULL, return at once: the case is reported as too large.
 */
void *karat_scratch(const karat_job *job, size_t bytes, size_t alignment);

/* An adapter returns one of these. Any other value fails the case, and the report shows it. */
enum { KARAT_DONE = 0, KARAT_SKIP = 77 };

/* `return karat_skip(job, "no dilation");` skips the case, and the report says why. */
int karat_skip(const karat_job *job, const char *reason);

/*
 * `karat bench` counts all that an adapter does, unless it hands the parts that matter to this,
 * which calls work(argument): what is done once for a layer first, if anything, then the kernel.
 */
enum { KARAT_PREPARE, KARAT_COMPUTE };
void karat_measure(const karat_job *job, int part, void (*work)(void *), void *argument);

typedef int karat_adapter(const karat_job *job);

/* karat_adapters.c has this: NULL for an op that has none. */
karat_adapter *karat_adapter_for(uint32_t op);

#ifdef __cplusplus
}
#endif

#endif
