/* oneDNN's primitives for the streams and softmax groups: float32, and conversions of it. */
#include "bench/stream_work.h"
#include <dnnl.h>
#include <string.h>

static dnnl_engine_t engine;
static dnnl_stream_t queue;
static dnnl_primitive_t primitive;
static dnnl_exec_arg_t arguments[3];
static int argument_count;

static dnnl_memory_desc_t layout_of(const karat_tensor *tensor) {
    dnnl_dims_t sizes = {0};
    const size_t rank = tensor->shape.rank;
    const size_t lead = rank == 1 ? 2 : 0; /* a bias needs the rank of what it is added to */
    for (size_t axis = 0; axis < rank + lead; axis++) {
        sizes[axis] = axis < lead ? 1 : (dnnl_dim_t)tensor->shape.sizes[axis - lead];
    }
    dnnl_memory_desc_t layout;
    dnnl_memory_desc_init_by_strides(&layout, (int)(rank + lead), sizes,
                                     tensor->dtype == KARAT_INT8 ? dnnl_s8 : dnnl_f32, NULL);
    return layout;
}

static dnnl_primitive_desc_t describe_convert(const stream_work *work, const dnnl_memory_desc_t *x,
                                              const dnnl_memory_desc_t *y) {
    const bool quantizes = work->to == KARAT_INT8;
    const karat_quantization by = (quantizes ? &work->y : &work->a)->quantization;
    const float factor = quantizes ? 1 / by.scale : by.scale;
    dnnl_primitive_attr_t scaling = NULL;
    dnnl_primitive_desc_t found = NULL;
    dnnl_primitive_attr_create(&scaling);
    dnnl_primitive_attr_set_output_scales(scaling, 1, 0, &factor);
    dnnl_primitive_attr_set_zero_points(scaling, quantizes ? DNNL_ARG_DST : DNNL_ARG_SRC, 1, 0,
                                        &by.zero_point);
    dnnl_reorder_primitive_desc_create(&found, x, engine, y, engine, scaling);
    dnnl_primitive_attr_destroy(scaling);
    return found;
}

static dnnl_primitive_desc_t describe(const stream_work *work) {
    const dnnl_memory_desc_t a = layout_of(&work->a);
    const dnnl_memory_desc_t b = layout_of(&work->b);
    const dnnl_memory_desc_t y = layout_of(&work->y);
    union {
        dnnl_binary_desc_t binary;
        dnnl_reduction_desc_t reduction;
        dnnl_shuffle_desc_t shuffle;
        dnnl_softmax_desc_t softmax;
    } what;
    if (work->kind == WORK_CONVERT && (work->from == KARAT_INT8 || work->to == KARAT_INT8)) {
        return describe_convert(work, &a, &y);
    }
    dnnl_status_t status = dnnl_unimplemented;
    if (work->kind <= WORK_MUL) {
        status = dnnl_binary_desc_init(
            &what.binary, work->kind == WORK_MUL ? dnnl_binary_mul : dnnl_binary_add, &a, &b, &y);
    } else if (work->kind == WORK_SUM || work->kind == WORK_MEAN) {
        status = dnnl_reduction_desc_init(
            &what.reduction, work->kind == WORK_SUM ? dnnl_reduction_sum : dnnl_reduction_mean, &a,
            &y, 0, 0);
    } else if (work->kind == WORK_SHUFFLE) {
        status = dnnl_shuffle_forward_desc_init(&what.shuffle, dnnl_forward_inference, &a, 1,
                                                (dnnl_dim_t)work->middle / work->groups);
    } else if (work->kind == WORK_SOFTMAX) {
        status = dnnl_softmax_forward_desc_init(&what.softmax, dnnl_forward_inference, &a, 1);
    }
    dnnl_primitive_desc_t found = NULL;
    if (status == dnnl_success && work->from == KARAT_FLOAT32) {
        dnnl_primitive_desc_create(&found, &what, NULL, engine, NULL);
    }
    return found;
}

/* Which is hundreds of times slower, and would only make the race long. */
static bool is_reference_code(const_dnnl_primitive_desc_t found) {
    const char *name = "";
    dnnl_primitive_desc_query(found, dnnl_query_impl_info_str, 0, (void *)&name);
    return strstr(name, "ref") != NULL;
}

static void pass(int role, const karat_tensor *tensor, const void *data) {
    const dnnl_memory_desc_t layout = layout_of(tensor);
    arguments[argument_count].arg = role;
    dnnl_memory_create(&arguments[argument_count++].memory, &layout, engine, (void *)data);
}

static void run(void *context) {
    (void)context;
    dnnl_primitive_execute(primitive, queue, argument_count, arguments);
    dnnl_stream_wait(queue);
}

contender stream_onednn(const stream_work *work) {
    if (engine == NULL) {
        dnnl_engine_create(&engine, dnnl_cpu, 0);
        dnnl_stream_create(&queue, engine, dnnl_stream_default_flags);
    }
    while (argument_count > 0) {
        dnnl_memory_destroy(arguments[--argument_count].memory);
    }
    dnnl_primitive_destroy(primitive);
    primitive = NULL;
    dnnl_primitive_desc_t found = describe(work);
    if (found != NULL && !is_reference_code(found) &&
        dnnl_primitive_create(&primitive, found) == dnnl_success) {
        pass(DNNL_ARG_SRC, &work->a, work->a.data);
        pass(DNNL_ARG_DST, &work->y, work->output);
        if (work->kind <= WORK_MUL) {
            pass(DNNL_ARG_SRC_1, &work->b, work->b.data);
        }
    }
    dnnl_primitive_desc_destroy(found);
    return (contender){.name = "onednn", .run = primitive != NULL ? run : NULL};
}
