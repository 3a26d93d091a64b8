/* oneDNN 2: matmul for dense layers, and its convolution. ONEDNN_MAX_CPU_ISA caps its kernels. */
#include "layer.h"
#include <dnnl.h>
#include <err.h>
#include <stdlib.h>

enum { SOURCE, WEIGHTS, BIAS, DESTINATION, ZERO_POINT, ARGUMENTS };

typedef struct layout {
    int rank;
    dnnl_dims_t sizes;
    dnnl_format_tag_t tag;
} layout;

static void must(dnnl_status_t status) {
    if (status != dnnl_success) {
        errx(EXIT_FAILURE, "oneDNN failed with status %d", status);
    }
}

static void lay_out(const layer *work, layout forms[ARGUMENTS]) {
    const int64_t batches = (int64_t)work->batches;
    const int64_t inputs = (int64_t)work->input_channels;
    const int64_t outputs = (int64_t)work->output_channels;
    const int64_t groups = (int64_t)work->groups;
    const layer_axis *h = &work->height;
    const layer_axis *w = &work->width;
    forms[ZERO_POINT] = (layout){1, {1}, dnnl_a};
    if (work->kind == LAYER_DENSE) {
        forms[SOURCE] = (layout){2, {batches, inputs}, dnnl_ab};
        forms[WEIGHTS] =
            (layout){2, {inputs, outputs}, work->weights_by_output ? dnnl_ba : dnnl_ab};
        forms[BIAS] = (layout){2, {1, outputs}, dnnl_ab};
        forms[DESTINATION] = (layout){2, {batches, outputs}, dnnl_ab};
    } else {
        forms[SOURCE] = (layout){4, {batches, inputs, h->input, w->input}, dnnl_nhwc};
        forms[WEIGHTS] = (layout){5,
                                  {groups, outputs / groups, inputs / groups, h->window, w->window},
                                  work->kind == LAYER_CONV ? dnnl_gohwi : dnnl_decab};
        forms[BIAS] = (layout){1, {outputs}, dnnl_a};
        forms[DESTINATION] = (layout){4, {batches, outputs, h->output, w->output}, dnnl_nhwc};
    }
}

static dnnl_memory_desc_t describe(const layout *form, dnnl_data_type_t type) {
    dnnl_memory_desc_t description;
    must(dnnl_memory_desc_init_by_tag(&description, form->rank, form->sizes, type, form->tag));
    return description;
}

/* Its own output zero point is added before rounding, which is none of Karat's rules. */
static dnnl_primitive_attr_t attributes_for(const layer *work) {
    const int32_t given_later = DNNL_RUNTIME_S32_VAL;
    dnnl_primitive_attr_t attributes = NULL;
    dnnl_post_ops_t steps = NULL;
    must(dnnl_primitive_attr_create(&attributes));
    must(dnnl_primitive_attr_set_output_scales(attributes, (int64_t)work->output_channels, 1 << 1,
                                               work->factors));
    must(dnnl_primitive_attr_set_zero_points(attributes, DNNL_ARG_SRC, 1, 0, &given_later));
    must(dnnl_post_ops_create(&steps));
    must(dnnl_post_ops_append_eltwise(steps, 1, dnnl_eltwise_round, 0, 0));
    must(dnnl_post_ops_append_eltwise(steps, 1, dnnl_eltwise_linear, 1,
                                      (float)work->output_zero_point));
    must(dnnl_post_ops_append_eltwise(steps, 1, dnnl_eltwise_clip, (float)work->min,
                                      (float)work->max));
    must(dnnl_primitive_attr_set_post_ops(attributes, steps));
    dnnl_post_ops_destroy(steps);
    return attributes;
}

/* NULL if the library has no kernel for the layer. */
static dnnl_primitive_desc_t choose_kernel(const layer *work, dnnl_engine_t engine,
                                           const dnnl_memory_desc_t tensors[ARGUMENTS],
                                           const dnnl_memory_desc_t *weights) {
    const layer_axis *h = &work->height;
    const layer_axis *w = &work->width;
    union {
        dnnl_matmul_desc_t dense;
        dnnl_convolution_desc_t convolution;
    } op;
    must(work->kind == LAYER_DENSE
             ? dnnl_matmul_desc_init(&op.dense, &tensors[SOURCE], weights, &tensors[BIAS],
                                     &tensors[DESTINATION])
             : dnnl_dilated_convolution_forward_desc_init(
                   &op.convolution, dnnl_forward_inference, dnnl_convolution_direct,
                   &tensors[SOURCE], weights, &tensors[BIAS], &tensors[DESTINATION],
                   (dnnl_dims_t){h->stride, w->stride},
                   (dnnl_dims_t){h->dilation - 1, w->dilation - 1},
                   (dnnl_dims_t){h->before, w->before}, (dnnl_dims_t){h->after, w->after}));
    dnnl_primitive_attr_t attributes = attributes_for(work);
    dnnl_primitive_desc_t chosen = NULL;
    const dnnl_status_t status = dnnl_primitive_desc_create(&chosen, &op, attributes, engine, NULL);
    dnnl_primitive_attr_destroy(attributes);
    must(status == dnnl_unimplemented ? dnnl_success : status);
    return chosen;
}

static void execute(dnnl_primitive_desc_t chosen, dnnl_engine_t engine,
                    const dnnl_exec_arg_t *arguments, int count) {
    dnnl_stream_t stream = NULL;
    dnnl_primitive_t primitive = NULL;
    must(dnnl_stream_create(&stream, engine, dnnl_stream_default_flags));
    must(dnnl_primitive_create(&primitive, chosen));
    must(dnnl_primitive_execute(primitive, stream, count, arguments));
    must(dnnl_stream_wait(stream));
    dnnl_primitive_destroy(primitive);
    dnnl_stream_destroy(stream);
    dnnl_primitive_desc_destroy(chosen);
}

/* Frees `plain`. */
static dnnl_memory_t reorder(dnnl_engine_t engine, dnnl_memory_t plain,
                             const dnnl_memory_desc_t *wanted) {
    dnnl_exec_arg_t ends[] = {{DNNL_ARG_FROM, plain}, {DNNL_ARG_TO, NULL}};
    const dnnl_memory_desc_t *given = NULL;
    dnnl_primitive_desc_t chosen = NULL;
    must(dnnl_memory_get_memory_desc(plain, &given));
    must(dnnl_memory_create(&ends[1].memory, wanted, engine, DNNL_MEMORY_ALLOCATE));
    must(dnnl_reorder_primitive_desc_create(&chosen, given, engine, wanted, engine, NULL));
    execute(chosen, engine, ends, 2);
    dnnl_memory_destroy(plain);
    return ends[1].memory;
}

int layer_run(layer *work) {
    static const int roles[ARGUMENTS] = {DNNL_ARG_SRC, DNNL_ARG_WEIGHTS, DNNL_ARG_BIAS,
                                         DNNL_ARG_DST, DNNL_ARG_ATTR_ZERO_POINTS | DNNL_ARG_SRC};
    static const dnnl_data_type_t types[ARGUMENTS] = {dnnl_u8, dnnl_s8, dnnl_s32, dnnl_s8,
                                                      dnnl_s32};

    /* x goes in as uint8, oneDNN's native form: for int8 its convolution halves the weights. */
    int32_t zero_point = work->input_zero_point + 128;
    for (size_t i = 0; i < work->x_count; i++) {
        ((uint8_t *)work->x)[i] ^= 0x80U;
    }
    void *data[ARGUMENTS] = {work->x, work->weights, work->bias, work->y, &zero_point};
    dnnl_engine_t engine = NULL;
    layout forms[ARGUMENTS];
    dnnl_memory_desc_t tensors[ARGUMENTS];
    dnnl_exec_arg_t arguments[ARGUMENTS];
    must(dnnl_engine_create(&engine, dnnl_cpu, 0));
    lay_out(work, forms);
    for (size_t i = 0; i < ARGUMENTS; i++) {
        tensors[i] = describe(&forms[i], types[i]);
        arguments[i].arg = roles[i];
        must(dnnl_memory_create(&arguments[i].memory, &tensors[i], engine, data[i]));
    }
    forms[WEIGHTS].tag = dnnl_format_tag_any;
    const dnnl_memory_desc_t any_weights = describe(&forms[WEIGHTS], types[WEIGHTS]);
    dnnl_primitive_desc_t chosen = choose_kernel(work, engine, tensors, &any_weights);
    const int status = chosen != NULL ? EXIT_SUCCESS : EXIT_SKIP;
    if (chosen != NULL) {
        arguments[WEIGHTS].memory =
            reorder(engine, arguments[WEIGHTS].memory,
                    dnnl_primitive_desc_query_md(chosen, dnnl_query_weights_md, 0));
        execute(chosen, engine, arguments, ARGUMENTS);
    }
    for (size_t i = 0; i < ARGUMENTS; i++) {
        dnnl_memory_destroy(arguments[i].memory);
    }
    dnnl_engine_destroy(engine);
    return status;
}
