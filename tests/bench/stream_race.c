#include "bench/stream_work.h"
#include "util/random.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct prepared {
    karat_setup setup;
    const void *inputs[3];
    void *output;
    void *scratch;
} prepared;

static karat_tensor tensor_of(karat_dtype dtype, karat_shape shape, float scale) {
    const karat_quantization quantization = {.scale = scale, .zero_point = -3};
    return (karat_tensor){dtype, shape,
                          dtype == KARAT_INT8 ? quantization : (karat_quantization){0}, NULL};
}

static void describe(stream_work *work) {
    karat_shape shape = {3, {work->outer, work->middle, work->inner}};
    if (work->kind == WORK_SOFTMAX) {
        shape.rank = 2;
    } else if (work->kind == WORK_AVG_POOL) {
        shape = (karat_shape){4, {work->outer, 1, work->middle, work->inner}};
    }
    const bool scales_differ = work->kind <= WORK_CONVERT;
    work->a = tensor_of(work->from, shape, 0.0394F);
    work->b = tensor_of(work->from, shape, scales_differ ? 0.0531F : 0.0394F);
    work->y = tensor_of(work->to, shape, scales_differ ? 0.0713F : 0.0394F);
    if (work->kind == WORK_ADD_BIAS) {
        work->b.shape = (karat_shape){1, {work->inner}};
    } else if (work->kind >= WORK_SUM && work->kind <= WORK_AVG_POOL) {
        work->y.shape.sizes[shape.rank - 2] = 1;
    } else if (work->kind == WORK_SOFTMAX && work->to == KARAT_INT8) {
        work->y.quantization = (karat_quantization){.scale = 1.0F / 256, .zero_point = INT8_MIN};
    }
}

static void *draw(const karat_tensor *tensor, const char *label) {
    rng source = rng_for(1, label);
    const size_t bytes = karat_tensor_bytes(tensor);
    uint8_t *const data = bench_alloc(bytes, 1);
    for (size_t i = 0; i < bytes; i += sizeof(float)) {
        const float real = (float)(rng_unit(&source) * 8 - 4);
        const uint32_t keep = tensor->dtype == KARAT_BOOL      ? 0x01010101U
                              : tensor->dtype == KARAT_FLOAT16 ? 0xBFFFBFFFU
                                                               : UINT32_MAX;
        const uint32_t bits = (uint32_t)rng_next(&source) & keep;
        memcpy(data + i, tensor->dtype == KARAT_FLOAT32 ? (const void *)&real : &bits, sizeof bits);
    }
    return data;
}

static karat_status prepare(const stream_work *work, const karat_tensor *mask, karat_setup *setup) {
    const karat_binary_params binary = {.struct_size = sizeof binary,
                                        .op = work->kind == WORK_MUL ? KARAT_MUL : KARAT_ADD};
    const karat_convert_params convert = {.struct_size = sizeof convert};
    const karat_reduce_params reduce = {
        .struct_size = sizeof reduce, .keep_dims = true, .axis_count = 1, .axes = {1}};
    const karat_pool2d_params pool = {.struct_size = sizeof pool,
                                      .size = {1, (int32_t)work->middle}};
    const karat_channel_shuffle_params shuffle = {sizeof shuffle, work->groups, 1};
    const karat_softmax_params softmax = {.struct_size = sizeof softmax, .beta = 1};
    switch (work->kind) {
    case WORK_CONVERT:
        return karat_convert_prepare(&convert, &work->a, &work->y, setup);
    case WORK_WHERE:
        return karat_where_prepare(mask, &work->a, &work->b, &work->y, setup);
    case WORK_WHERE_ZEROS:
        return karat_where_zeros_prepare(mask, &work->a, &work->y, setup);
    case WORK_SUM:
        return karat_sum_prepare(&reduce, &work->a, &work->y, setup);
    case WORK_MEAN:
        return karat_mean_prepare(&reduce, &work->a, &work->y, setup);
    case WORK_AVG_POOL:
        return karat_avg_pool2d_prepare(&pool, &work->a, &work->y, setup);
    case WORK_SHUFFLE:
        return karat_channel_shuffle_prepare(&shuffle, &work->a, &work->y, setup);
    case WORK_SOFTMAX:
        return karat_softmax_prepare(&softmax, &work->a, &work->y, setup);
    default:
        return karat_binary_prepare(&binary, &work->a, &work->b, &work->y, setup);
    }
}

static void run_karat(void *context) {
    const prepared *const call = context;
    if (karat_run(call->setup.plan, call->inputs, karat_plan_input_count(call->setup.plan),
                  call->output, call->scratch, call->setup.scratch_bytes) != KARAT_OK) {
        bench_wrong("Karat refused the work");
    }
}

typedef struct copy_work {
    void *to;
    const void *from;
    size_t bytes;
} copy_work;

static void run_memcpy(void *context) {
    const copy_work *const copy = context;
    memcpy(copy->to, copy->from, copy->bytes);
}

/* Peers round and add up in their own ways, so they need only come close. */
static bool is_close(const stream_work *work, const void *want, size_t i) {
    if (work->to == KARAT_FLOAT32) {
        const double wanted = ((const float *)want)[i];
        const double terms = work->kind == WORK_SUM ? (double)work->middle : 1;
        return fabs(((const float *)work->output)[i] - wanted) <= 1e-4 * (fabs(wanted) + terms);
    }
    if (work->to != KARAT_INT8) {
        return ((const uint16_t *)work->output)[i] == ((const uint16_t *)want)[i];
    }
    /* XNNPACK's only 8-bit softmax is for uint8, and so does other work of the same size. */
    return work->kind == WORK_SOFTMAX ||
           abs(((const int8_t *)work->output)[i] - ((const int8_t *)want)[i]) <= 1;
}

static void check_outputs(const stream_work *work, const contender *entrants, size_t count) {
    const size_t bytes = karat_tensor_bytes(&work->y);
    const size_t elements = karat_shape_product(&work->y.shape, 0, KARAT_MAX_RANK);
    entrants[0].run(entrants[0].context);
    void *const want = memcpy(bench_alloc(bytes, 1), work->output, bytes);
    for (const contender *peer = entrants + 1; peer < entrants + count; peer++) {
        if (peer->run == NULL) {
            continue;
        }
        memset(work->output, 0x55, bytes);
        peer->run(peer->context);
        size_t i = 0;
        while (i < elements && is_close(work, want, i)) {
            i++;
        }
        if (i < elements) {
            bench_wrong("%s differs from Karat at element %zu of %s", peer->name, i, work->name);
        }
    }
    free(want);
}

static void race(const char *label, stream_work *work, prepared *call, size_t moved,
                 bool beside_memcpy) {
    /* A copy that reads and writes as many bytes as the work does. */
    copy_work copy = {bench_alloc(moved / 2, 1), bench_alloc(moved / 2, 1), moved / 2};
    const bool alone = bench_threads() == 1;
    contender entrants[] = {{"karat", run_karat, call, 0},
                            alone ? stream_loop(work) : (contender){0},
                            stream_xnnpack(work),
                            stream_onednn(work),
                            {"memcpy", beside_memcpy && alone ? run_memcpy : NULL, &copy, 0}};
    const size_t count = sizeof entrants / sizeof *entrants;
    check_outputs(work, entrants, count - 1);
    bench_race(entrants, count);
    bench_print(label, entrants, count, (double)moved, "GB/s", 0);
    free(copy.to);
    free((void *)copy.from);
}

typedef struct stream_row {
    char label[96];
    stream_work work;
    bool beside_memcpy;
} stream_row;

static void race_and_print(const void *context) {
    const stream_row *const row = context;
    stream_work work = row->work;
    describe(&work);
    const bool masked = work.kind == WORK_WHERE || work.kind == WORK_WHERE_ZEROS;
    const bool has_b = work.kind <= WORK_MUL || work.kind == WORK_WHERE;
    const karat_tensor mask = {.dtype = work.mask, .shape = work.a.shape};
    void *const buffers[] = {masked ? draw(&mask, "mask") : NULL, draw(&work.a, "a"),
                             has_b ? draw(&work.b, "b") : NULL,
                             bench_alloc(karat_tensor_bytes(&work.y), 1)};
    work.truths = buffers[0];
    work.a.data = buffers[1];
    work.b.data = buffers[2];
    work.output = buffers[3];

    prepared call = {{.struct_size = sizeof call.setup}, {NULL}, work.output, NULL};
    memcpy(call.inputs, masked ? buffers : buffers + 1, sizeof call.inputs);
    prepare(&work, &mask, &call.setup);
    call.setup.memory_bytes = call.setup.plan_bytes;
    call.setup.memory = bench_alloc(call.setup.plan_bytes, 1);
    call.scratch = bench_alloc(call.setup.scratch_bytes, 1);
    prepare(&work, &mask, &call.setup);
    race(row->label, &work, &call,
         karat_tensor_bytes(&work.a) + karat_tensor_bytes(&work.y) +
             (has_b ? karat_tensor_bytes(&work.b) : 0) + (masked ? karat_tensor_bytes(&mask) : 0),
         row->beside_memcpy);
    free(call.setup.memory);
    free(call.scratch);
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++) {
        free(buffers[i]);
    }
}

void stream_race(const char *group, stream_work work, bool beside_memcpy) {
    stream_row row = {.work = work, .beside_memcpy = beside_memcpy};
    (void)snprintf(row.label, sizeof row.label, "%s/%s %zux%zux%zu", group, work.name, work.outer,
                   work.middle, work.inner);
    if (bench_wanted(row.label)) {
        bench_scale(race_and_print, &row);
    }
}
