/* Saying a TFLite operator as calls of Karat's ops, which hold whatever values its inputs have. */
#ifndef CLI_TFLITE_MAPPING_H
#define CLI_TFLITE_MAPPING_H

#include "format/name_map.h"
#include "tflite/model.h"

/* What lasts from one operator to the next. */
typedef struct tflite_reader {
    tflite_model model;
    graph *made;
    karat_requantize rule;
    const graph *fed;      /* NULL, or an earlier reading that has been fed one step */
    uint64_t seed;         /* of that feed */
    size_t computed_count; /* of the params that have been worked out from it */
    size_t fold_budget;    /* how many more bytes of constants may be computed */
    name_map variables;    /* by their two names */
    bool has_initialized;
    size_t first_initialized; /* how many tensors the graph had when CALL_ONCE began */
    bool is_initializing;     /* inside CALL_ONCE, whose assignments are what the state starts as */
} tflite_reader;

/* One output of an operator. The first failure is kept, so that a mapper can read straight on. */
typedef struct mapping {
    tflite_reader *reader;
    pool *memory;
    tflite_subgraph *subgraph;
    const tflite_operator *source;
    size_t part;           /* which of its outputs */
    karat_tensor declared; /* that output, as the model has it */
    graph_call node;       /* the call that is being made */
    op_call *call;         /* that node's */
    const char *refusal;   /* why it cannot be said, or NULL */
} mapping;

/* Gets a call of its row's op that has no inputs yet, and leaves the call that gives the output. */
typedef void mapper(mapping *map);

/* Adds the calls of one operator to the graph. If it cannot, it adds none and returns why. */
const char *map_operator(tflite_reader *reader, tflite_subgraph *subgraph, size_t index);

/* Adds state that starts as TFLite Micro's does: int8 at its zero point, any other dtype at 0. */
size_t add_state(graph *made, karat_tensor like);

/* Gives a tensor of the file a new one in the graph, and returns that. */
size_t place_tensor(graph *made, tflite_tensor *tensor, graph_role role);

/* The tensor of the graph that has its value, or GRAPH_NONE if nothing gives it one. */
size_t find_tensor(graph *made, tflite_tensor *tensor);

__attribute__((format(printf, 2, 3))) void map_refuse(mapping *map, const char *format, ...);

/* Reading the operator. What is missing or wrong refuses it, and reads as empty. */
bool map_is(const mapping *map, const char *name);
bool map_has_operand(mapping *map, size_t position);
size_t map_find_operand(mapping *map, size_t position);  /* its tensor in the graph */
karat_tensor map_operand(mapping *map, size_t position); /* with data only if it is a constant */
karat_tensor map_known(mapping *map, size_t position);   /* which must be a constant */
int32_t map_option(const mapping *map, size_t field, size_t bytes, int32_t fallback);

/* The values of a small integer constant, saturated to 32 bits. Returns their number. */
size_t map_integers(mapping *map, size_t position, int32_t *values, size_t most);

/* Counts a negative axis from the end. */
size_t map_axis(mapping *map, int64_t axis, size_t rank);

/* Starts a call whose output is the declared one; a reshape's shape is too. */
void map_begin(mapping *map, op_id op);

/* These add an input to the call, and return how the call sees it, which a mapper may change. */
karat_tensor *map_input(mapping *map, size_t position);
karat_tensor *map_tensor(mapping *map, size_t tensor);
karat_tensor *map_constant(mapping *map, karat_tensor value);

/* An input that is copied: the output gets its quantization, whatever the model claims. */
karat_tensor *map_copied(mapping *map, size_t position);

/* An input whose stored values count, whatever its quantization. */
karat_tensor *map_stored(mapping *map, size_t position);

/* Adds a constant that has one value throughout, and returns it for tensor_set. */
karat_tensor *map_filled(mapping *map, karat_dtype dtype, karat_shape shape, double value);

/* Gives an input another shape of as many elements. */
void map_view(mapping *map, karat_tensor *input, karat_shape shape);

/* For a kernel of TFLite Micro that knows no scales per channel. */
void map_first_channel(mapping *map, karat_tensor *x);

/* Notes it if the call computes quantized values in float32. */
void map_note_float(mapping *map);

/* Reads the fused activation from a field of the options. */
void map_activation(mapping *map, size_t field);

/* The quantization that TFLite Micro's kernel gives an output of this dtype. */
void map_output_quantization(mapping *map, karat_dtype dtype, float scale, int32_t zero_point);

/* Notes it if TFLite Micro cannot quantize this limit of an activation. */
void map_limit(mapping *map, float limit);

/*
 * A dead layer may have an output scale such as 1e-35, and so a factor that no multiplier holds.
 * This lowers it to one that still saturates, and returns whether the call then resolves.
 */
bool map_saturating(mapping *map);

/* Adds the call to the graph, and returns its output: a new tensor if `output` is GRAPH_NONE. */
size_t map_end_into(mapping *map, size_t output);

/* The same for a call that is not the operator's last. */
size_t map_end(mapping *map);

/* Ends the call and begins one that reads its output, which it returns. */
karat_tensor *map_then(mapping *map, op_id op);

/* map_layers.c */
mapper map_conv, map_transpose_conv, map_fully_connected, map_batch_matmul, map_pool;

/* map_elementwise.c */
mapper map_plain, map_arithmetic, map_extreme, map_select, map_relu, map_leaky_relu, map_logistic,
    map_tanh, map_quantize, map_cast, map_square, map_logical_not;

/* map_reductions.c */
mapper map_softmax, map_log_softmax, map_l2_normalize, map_reduce, map_reduce_extreme, map_arg,
    map_cumsum;

/* map_layout.c */
mapper map_reshape, map_shape, map_broadcast_args, map_transpose, map_depth_blocks,
    map_space_to_batch, map_batch_to_space, map_pad, map_mirror_pad, map_concat, map_pack,
    map_broadcast, map_zeros_like, map_tile, map_resize;

/* map_slices.c */
mapper map_slice, map_strided_slice, map_split, map_unstack, map_reverse, map_gather, map_gather_nd,
    map_embedding_lookup, map_update_slice;

/* map_state.c */
mapper map_read_variable, map_assign_variable, map_variable_handle, map_lstm, map_svdf;

#endif
