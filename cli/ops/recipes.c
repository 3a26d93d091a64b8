/* How the generator and the shrinker reach what each family knows. */
#include "conform/generate/recipe.h"
#include "conform/shrink/cut.h"

extern const op_generator where_generators[], binary_generators[], unary_generators[],
    rescale_generators[], cast_generators[], linear_generators[], pool_generators[],
    softmax_generators[], loss_generators[], reduce_generators[], layout_generators[],
    matmul_generators[], recurrent_generators[], norm_generators[], extrema_generators[],
    accumulate_generators[], resize_generators[], indexing_generators[];

static const op_generator *const families[] = {
    where_generators,     binary_generators,   unary_generators,   rescale_generators,
    cast_generators,      linear_generators,   pool_generators,    softmax_generators,
    loss_generators,      reduce_generators,   layout_generators,  matmul_generators,
    recurrent_generators, norm_generators,     extrema_generators, accumulate_generators,
    resize_generators,    indexing_generators,
};

const op_generator *generator_of(const op_def *op) {
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        for (const op_generator *row = families[i]; row->generator != NULL; row++) {
            if (row->op == op->id) {
                return row;
            }
        }
    }
    return NULL;
}

extern const shrinker linear_shrinker, loss_shrinker, layout_shrinker, resize_shrinker,
    matmul_shrinker, lstm_shrinker, svdf_shrinker;

/* The traits of the other families say how their sizes hang together. */
const shrinker *const family_shrinkers[FAMILY_COUNT] = {
    [FAMILY_LINEAR] = &linear_shrinker, [FAMILY_LOSS] = &loss_shrinker,
    [FAMILY_LAYOUT] = &layout_shrinker, [FAMILY_RESIZE] = &resize_shrinker,
    [FAMILY_MATMUL] = &matmul_shrinker, [FAMILY_LSTM] = &lstm_shrinker,
    [FAMILY_SVDF] = &svdf_shrinker,
};
