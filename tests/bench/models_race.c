#include "bench/models.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Portable takes seconds beyond this; there the peers vouch for Karat. */
#define MOST_PORTABLE_OPERATIONS 3e7

static const void *output_of(const layer_work *work, karat_way way) {
    const layer_entry entry = enter_karat(work, way);
    entry.run(entry.state);
    return entry.y;
}

static void check_against_portable(const layer_work *work, const void *got) {
    if (layer_operations(work) <= MOST_PORTABLE_OPERATIONS &&
        memcmp(got, output_of(work, (karat_way){.isa = KARAT_ISA_PORTABLE}),
               karat_tensor_bytes(&work->y)) != 0) {
        bench_wrong("%s differs from the portable kernels",
                    layer_label(work->memory, &work->shape));
    }
}

/* XNNPACK's products follow the float32 rule exactly. Its other int8 ops, and oneDNN, round
 * otherwise. */
static bool peer_agrees(const layer_work *work, size_t peer, const layer_entry *entry,
                        const void *want) {
    for (size_t i = 0; entry->is_unsigned && i < karat_tensor_bytes(&work->y); i++) {
        ((uint8_t *)entry->y)[i] ^= 0x80U;
    }
    const bool same_rule = peer == XNNPACK_ENTRY && work->shape.kind < LAYER_ADD;
    return layer_outputs_agree(work, entry->y, want, same_rule ? 0 : 1);
}

double race_layer(layer_shape shape, karat_dtype dtype, contender contenders[ENTRIES]) {
    static const char *const names[ENTRIES] = {"Karat", "XNNPACK", "oneDNN", "OpenBLAS"};

    pool memory = {0};
    const layer_work work = layer_work_for(&memory, shape, dtype, bench_threads());
    const layer_entry entries[ENTRIES] = {enter_karat(&work, (karat_way){0}), enter_xnnpack(&work),
                                          enter_onednn(&work), enter_openblas(&work)};
    for (size_t i = 0; i < ENTRIES; i++) {
        contenders[i] = (contender){names[i], entries[i].run, entries[i].state, 0};
    }
    bench_race(contenders, ENTRIES);
    const void *own = entries[KARAT_ENTRY].y;
    check_against_portable(&work, own);
    const void *want =
        dtype == KARAT_INT8 ? output_of(&work, (karat_way){.rule = KARAT_REQUANTIZE_FLOAT32}) : own;
    if (!layer_outputs_agree(&work, own, want, 1)) {
        bench_wrong("%s: two rules differ by more than a step", layer_label(&memory, &shape));
    }
    for (size_t i = XNNPACK_ENTRY; i < ENTRIES; i++) {
        if (entries[i].run != NULL && !peer_agrees(&work, i, &entries[i], want)) {
            /* Without VNNI, oneDNN's int8 products saturate. */
            if (i != ONEDNN_ENTRY || dtype != KARAT_INT8) {
                bench_wrong("%s: Karat and %s differ", layer_label(&memory, &shape), names[i]);
            }
            contenders[i].seconds = 0;
        }
        if (entries[i].release != NULL) {
            entries[i].release(entries[i].state);
        }
    }
    const double operations = layer_operations(&work);
    pool_free(&memory);
    return operations;
}

static double best_peer_seconds(const contender contenders[ENTRIES]) {
    double best = INFINITY;
    for (size_t i = XNNPACK_ENTRY; i < ENTRIES; i++) {
        if (contenders[i].seconds > 0) {
            best = fmin(best, contenders[i].seconds);
        }
    }
    return best;
}

typedef struct layer_row {
    const char *label;
    layer_shape shape;
    karat_dtype dtype;
    double *ratio; /* to the best peer */
} layer_row;

static void race_and_print(const void *context) {
    const layer_row *row = context;
    const bool floats = row->dtype == KARAT_FLOAT32;
    const double peak = floats && bench_threads() == 1 ? bench_fma_peak() : 0;
    contender contenders[ENTRIES];
    const double operations = race_layer(row->shape, row->dtype, contenders);
    bench_print(row->label, contenders, ENTRIES, operations, floats ? "GFLOP/s" : "GOP/s", peak);
    *row->ratio = best_peer_seconds(contenders) / contenders[KARAT_ENTRY].seconds;
}

void race_layers(const char *group, const layer_list *list, karat_dtype dtype) {
    pool memory = {0};
    double log_sum = 0;
    size_t raced = 0;
    for (size_t i = 0; i < list->count; i++) {
        const char *label =
            pool_format(&memory, "%s %s", group, layer_label(&memory, &list->layers[i]));
        if (bench_wanted(label)) {
            double ratio = 0;
            bench_scale(race_and_print, &(layer_row){label, list->layers[i], dtype, &ratio});
            log_sum += log(ratio);
            raced++;
        }
    }
    if (raced > 1) {
        printf("%s: %.2fx the best peer in the geometric mean of %zu\n", group,
               exp(log_sum / (double)raced), raced);
    }
    pool_free(&memory);
}
