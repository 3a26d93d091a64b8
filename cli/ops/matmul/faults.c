#include "conform/faults/kinds.h"

enum { A = 1, B };

static const char *const operands[] = {[A] = "a", [B] = "b"};

/* The operand's bytes are read as if its last two axes were stored the other way round. */
static bool misread_order(planted *kernel) {
    op_call *call = &kernel->oracle.call;
    karat_shape *shape = &call->inputs[kernel->variant - A].shape;
    int32_t *flag = kernel->variant == A ? &call->params.transpose_a : &call->params.transpose_b;
    KARAT_SWAP(shape->sizes[shape->rank - 1], shape->sizes[shape->rank - 2]);
    *flag = !*flag;
    return true;
}

static size_t matrix_count(const reference *oracle, size_t input) {
    const karat_shape *shape = &oracle->call.inputs[input].shape;
    return shape_product(shape, shape->rank - 2, shape->rank);
}

static bool has_terms(planted *kernel) {
    return kernel->oracle.params.depth > 0;
}

static void read_matrix(const reference *oracle, element *work, size_t batch) {
    const size_t input = (size_t)variant_of(oracle) - A;
    const size_t size = matrix_count(oracle, input);
    for (size_t k = 0; k < work->count; k++) {
        work->at[input][k] = work->at[input][k] % size + batch * size;
    }
}

static void read_first_matrix(const reference *oracle, element *work) {
    read_matrix(oracle, work, 0);
}

static void read_without_broadcasting(const reference *oracle, element *work) {
    const karat_shape *y = &oracle->call.output.shape;
    read_matrix(oracle, work, work->index / shape_product(y, y->rank - 2, y->rank));
}

/* With one b for all batches, their rows are taken as one tall a, though it is transposed. */
static void flatten_batches(const reference *oracle, element *work) {
    const karat_shape *y = &oracle->call.output.shape;
    const size_t rows = oracle->params.batches * y->sizes[y->rank - 2];
    for (size_t k = 0; k < work->count; k++) {
        work->at[0][k] = k * rows + work->index / y->sizes[y->rank - 1];
    }
}

static bool takes_shortcut(planted *kernel) {
    const reference *oracle = &kernel->oracle;
    return oracle->call.params.transpose_a && oracle->counts[1] == matrix_count(oracle, 1);
}

#define OF_EITHER .variants = {A, B}, .words = operands

static const fault faults[] = {
    {"Reading # transposed", OWN(layout_faults, OP_BATCH_MATMUL), ANY, COMMON, OF_EITHER,
     .plant = misread_order},
    {"Reading the first matrix of # for every batch", OWN(layout_faults, OP_BATCH_MATMUL), ANY,
     COMMON, OF_EITHER, .plant = has_terms, .after.locate = read_first_matrix},
    {"Not broadcasting the batches of #", OWN(layout_faults, OP_BATCH_MATMUL), ANY, COMMON,
     OF_EITHER, .plant = has_terms, .after.locate = read_without_broadcasting},
    {"Joining the batches of a transposed a into one matrix", OWN(geometry_faults, OP_BATCH_MATMUL),
     ANY, PLAIN, .plant = takes_shortcut, .after.locate = flatten_batches},
    {"Ignoring b's zero point", OWN(zero_point_faults, OP_BATCH_MATMUL), FIXED | X_INT8, COMMON,
     .plant = ignore_offset, .input = 1},
    {"An accumulator of # bits", OWN(overflow_faults, OP_BATCH_MATMUL), WIDE, COMMON,
     .variants = {32}, .after.combine = wrap_sum},
};

static const mistake_set exemptions[] = {{"The rule dequantize", OPS(OP_BATCH_MATMUL)}, {0}};

const family_faults matmul_family_faults = {faults, COUNT_OF(faults), .exemptions = exemptions};
