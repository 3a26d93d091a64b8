/* The int8 layers of the MLPerf Tiny models: each model's total, and each op's in all of them. */
#include "bench/models.h"

/* Karat and XNNPACK, the one peer that has every layer. */
enum { COMPARED = XNNPACK_ENTRY + 1 };

typedef struct total {
    contender contenders[COMPARED];
    double operations;
} total;

static void add_to(total *sum, const contender *contenders, double operations) {
    for (size_t i = 0; i < COMPARED; i++) {
        sum->contenders[i].name = contenders[i].name;
        sum->contenders[i].seconds += contenders[i].seconds;
    }
    sum->operations += operations;
}

static void print_total(const char *label, const total *sum) {
    if (sum->operations > 0) {
        bench_print(label, sum->contenders, COMPARED, sum->operations, "GOP/s", 0);
    }
}

void bench_models(void) {
    pool memory = {0};
    total by_kind[LAYER_KINDS] = {0};
    for (const layer_list *model = tiny_models; model < tiny_models + TINY_MODELS; model++) {
        const char *label = pool_format(&memory, "models/%s", model->name);
        total whole = {0};
        for (size_t i = 0; i < model->count && bench_wanted(label); i++) {
            contender contenders[ENTRIES];
            const double operations = race_layer(model->layers[i], KARAT_INT8, contenders);
            add_to(&whole, contenders, operations);
            add_to(&by_kind[model->layers[i].kind], contenders, operations);
        }
        print_total(label, &whole);
    }
    for (int kind = 0; kind < LAYER_KINDS; kind++) {
        print_total(
            pool_format(&memory, "models/their %s layers", layer_kind_name((layer_kind)kind)),
            &by_kind[kind]);
    }
    pool_free(&memory);
}
