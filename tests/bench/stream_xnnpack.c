/* XNNPACK's operators for the streams and softmax groups. */
#include "bench/stream_work.h"
#include <math.h>
#include <xnnpack.h>

static xnn_operator_t op;
static pthreadpool_t team;

#define WORKED(call) ((call) == xnn_status_success)

static bool set_up_binary(const stream_work *work) {
    const karat_quantization qa = work->a.quantization;
    const karat_quantization qb = work->b.quantization;
    const karat_quantization qy = work->y.quantization;
    const karat_shape *const a = &work->a.shape;
    const karat_shape *const b = &work->b.shape;
    const bool multiplies = work->kind == WORK_MUL;
    if (work->from == KARAT_FLOAT32) {
        return WORKED((multiplies ? xnn_create_multiply_nd_f32
                                  : xnn_create_add_nd_f32)(-INFINITY, INFINITY, 0, &op)) &&
               WORKED((multiplies ? xnn_setup_multiply_nd_f32 : xnn_setup_add_nd_f32)(
                   op, a->rank, a->sizes, b->rank, b->sizes, work->a.data, work->b.data,
                   work->output, team));
    }
    return WORKED((multiplies ? xnn_create_multiply_nd_qs8 : xnn_create_add_nd_qs8)(
               (int8_t)qa.zero_point, qa.scale, (int8_t)qb.zero_point, qb.scale,
               (int8_t)qy.zero_point, qy.scale, INT8_MIN, INT8_MAX, 0, &op)) &&
           WORKED((multiplies ? xnn_setup_multiply_nd_qs8 : xnn_setup_add_nd_qs8)(
               op, a->rank, a->sizes, b->rank, b->sizes, work->a.data, work->b.data, work->output,
               team));
}

static bool set_up_convert(const stream_work *work) {
    const size_t n = work->outer * work->middle * work->inner;
    const karat_quantization by = (work->to == KARAT_INT8 ? &work->y : &work->a)->quantization;
    const int8_t zero_point = (int8_t)by.zero_point;
    if (work->from == KARAT_FLOAT16) {
        return WORKED(xnn_create_convert_nc_f16_f32(1, 1, 1, 0, &op)) &&
               WORKED(xnn_setup_convert_nc_f16_f32(op, n, work->a.data, work->output, team));
    }
    if (work->to == KARAT_FLOAT16) {
        return WORKED(xnn_create_convert_nc_f32_f16(1, 1, 1, 0, &op)) &&
               WORKED(xnn_setup_convert_nc_f32_f16(op, n, work->a.data, work->output, team));
    }
    if (work->from == KARAT_INT8) {
        return WORKED(xnn_create_convert_nc_qs8_f32(1, 1, 1, by.scale, zero_point, 0, &op)) &&
               WORKED(xnn_setup_convert_nc_qs8_f32(op, n, work->a.data, work->output, team));
    }
    return WORKED(xnn_create_convert_nc_f32_qs8(1, 1, 1, by.scale, zero_point, INT8_MIN, INT8_MAX,
                                                0, &op)) &&
           WORKED(xnn_setup_convert_nc_f32_qs8(op, n, work->a.data, work->output, team));
}

static bool set_up_mean(const stream_work *work) {
    const size_t n = work->inner;
    const karat_quantization by = work->a.quantization;
    if (work->from == KARAT_INT8) {
        return WORKED(xnn_create_global_average_pooling_nwc_qs8(
                   n, n, n, (int8_t)by.zero_point, by.scale, (int8_t)by.zero_point, by.scale,
                   INT8_MIN, INT8_MAX, 0, &op)) &&
               WORKED(xnn_setup_global_average_pooling_nwc_qs8(op, work->outer, work->middle,
                                                               work->a.data, work->output, team));
    }
    if (n == 1) {
        return WORKED(xnn_create_global_average_pooling_ncw_f32(work->outer, -INFINITY, INFINITY, 0,
                                                                &op)) &&
               WORKED(xnn_setup_global_average_pooling_ncw_f32(op, 1, work->middle, work->a.data,
                                                               work->output, team));
    }
    return WORKED(
               xnn_create_global_average_pooling_nwc_f32(n, n, n, -INFINITY, INFINITY, 0, &op)) &&
           WORKED(xnn_setup_global_average_pooling_nwc_f32(op, work->outer, work->middle,
                                                           work->a.data, work->output, team));
}

static bool set_up_rows(const stream_work *work) {
    const size_t n = work->middle;
    const size_t groups = (size_t)work->groups;
    const void *const x = work->a.data;
    if (work->kind == WORK_SOFTMAX && work->from == KARAT_INT8) {
        return WORKED(xnn_create_softmax_nc_qu8(n, n, n, work->a.quantization.scale, 0, 1.0F / 256,
                                                0, &op)) &&
               WORKED(xnn_setup_softmax_nc_qu8(op, work->outer, x, work->output, team));
    }
    if (work->kind == WORK_SOFTMAX) {
        return WORKED(xnn_create_softmax_nc_f32(n, n, n, 0, &op)) &&
               WORKED(xnn_setup_softmax_nc_f32(op, work->outer, x, work->output, team));
    }
    const bool bytes = work->from == KARAT_INT8;
    return work->inner == 1 &&
           WORKED((bytes ? xnn_create_channel_shuffle_nc_x8
                         : xnn_create_channel_shuffle_nc_x32)(groups, n / groups, n, n, 0, &op)) &&
           WORKED((bytes ? xnn_setup_channel_shuffle_nc_x8 : xnn_setup_channel_shuffle_nc_x32)(
               op, work->outer, x, work->output, team));
}

static void run(void *context) {
    (void)context;
    xnn_run_operator(op, team);
}

contender stream_xnnpack(const stream_work *work) {
    static bool (*const set_ups[WORK_SOFTMAX + 1])(const stream_work *) = {
        [WORK_ADD] = set_up_binary,   [WORK_ADD_BIAS] = set_up_binary,
        [WORK_MUL] = set_up_binary,   [WORK_CONVERT] = set_up_convert,
        [WORK_MEAN] = set_up_mean,    [WORK_AVG_POOL] = set_up_mean,
        [WORK_SHUFFLE] = set_up_rows, [WORK_SOFTMAX] = set_up_rows,
    };
    pthreadpool_destroy(team);
    team = bench_threads() > 1 ? pthreadpool_create(bench_threads()) : NULL;
    if (op != NULL) {
        xnn_delete_operator(op);
        op = NULL;
    }
    const bool ready =
        set_ups[work->kind] != NULL && WORKED(xnn_initialize(NULL)) && set_ups[work->kind](work);
    return (contender){.name = "xnnpack", .run = ready ? run : NULL};
}
