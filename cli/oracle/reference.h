/* The oracle one output element at a time, in five steps that a planted fault can follow. */
#ifndef CLI_ORACLE_REFERENCE_H
#define CLI_ORACLE_REFERENCE_H

#include "oracle/resolved.h"

/* Where a term lies if it is padding. Any place past a tensor's end reads as real 0. */
#define NOWHERE SIZE_MAX

/* A stored value: `real` for the float dtypes, `integer` for all others. */
typedef struct stored_value {
    double real;
    int64_t integer;
} stored_value;

/* The work on one output element. Each step fills in its group. */
typedef struct element {
    size_t index;

    size_t count;    /* of terms: 1 for an element-wise op */
    size_t *at[2];   /* each term's place in the first two inputs */
    size_t third_at; /* the place in the bias, or in where's b */
    size_t source;   /* the input that concat reads */
    size_t channel;  /* of a dense layer, convolution or pool; otherwise 0 */
    size_t divisor;  /* of an average */

    float *terms[2];          /* real values; in the fixed form, stored values plus their offset */
    stored_value operands[3]; /* in the integer and copy forms */
    stored_value bias;

    double real;     /* the real form's result; for a softmax, the row's sum of exponentials */
    int64_t integer; /* the same in the other forms: the accumulator */
    float pivot;     /* what a softmax subtracts */

    stored_value scaled; /* before the activation, the zero point and the clamp */

    stored_value stored;
} element;

typedef struct reference reference;

typedef void reference_step(const reference *oracle, element *work);

typedef struct reference_steps {
    reference_step *locate;
    reference_step *load;
    reference_step *combine;
    reference_step *scale;
    reference_step *finish;
} reference_steps;

/* A copy may change anything but what the pointers lead to. Copies share the terms' arrays. */
struct reference {
    op_call call;  /* its first output has changed places with the one that is computed, ... */
    size_t output; /* ... which is this */
    karat_tensor composed; /* a composite's whole output */
    resolved params;
    const float *values[3]; /* the first inputs: decoded, or as stored in the fixed form */
    size_t counts[3];       /* their sizes */
    const int64_t *biases;  /* of the fixed form */
    reference_steps steps;
    reference_steps after; /* each may be NULL, or change what its step has worked out */
    element work;
    size_t summed_row; /* the softmax row that `work` holds the sum of, or NOWHERE */
};

reference reference_open_output(const op_call *call, size_t output, pool *memory);

static inline reference reference_open(const op_call *call, pool *memory) {
    return reference_open_output(call, 0, memory);
}

/*
 * A composite is an op that is defined by calls of other ops, so that their faults and errors are
 * its own too. A kind of composer is a struct that starts with this one.
 */
typedef struct composer {
    pool *memory;

    /* May be NULL. Changes the output of a part, which the oracle has computed. */
    void (*spoil)(struct composer *self, const op_call *part, karat_tensor *output);
} composer;

/* Resolves and computes a part. */
karat_tensor compose_part(composer *by, op_call *part);

/* Computes a composite's reference again, after a change to its call or with another composer. */
void reference_compose(reference *oracle, composer *by);

/* Fills in values[input] again, after a change to that input. */
void reference_decode(reference *oracle, size_t input, pool *memory);

/* Runs the steps. The result lasts until the next call on this reference or a copy. */
const element *reference_compute(reference *oracle, size_t index);

/* The steps one by one, without what runs after them. */
reference_step locate_terms;

static inline void load_terms(const reference *oracle, element *work) {
    oracle->steps.load(oracle, work);
}

static inline void combine_terms(const reference *oracle, element *work) {
    oracle->steps.combine(oracle, work);
}

static inline void scale_result(const reference *oracle, element *work) {
    oracle->steps.scale(oracle, work);
}

stored_value stored_get(const karat_tensor *tensor, size_t index);
void stored_set(karat_tensor *tensor, size_t index, stored_value value);

/* Either kind as a number. */
double stored_number(stored_value value, karat_dtype dtype);

#endif
