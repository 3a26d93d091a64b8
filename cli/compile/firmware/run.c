/*
 * Runs compiled models, each in a fenced arena that is dirty before every step.
 *
 * harness_models.h includes their headers, defines HARNESS_MODELS(X) as X(name, NAME, steps) for
 * each, and harness_input as the inputs of all their steps in turn. For each model, this writes the
 * outputs of every step and then a harness_result.
 */
#include "board.h"
#include "harness_models.h"

#ifndef HARNESS_FENCE_BYTES
#define HARNESS_FENCE_BYTES 256
#endif

typedef struct harness_model {
    unsigned char *arena_block; /* each between two fences */
    unsigned char *state_block;
    size_t arena_bytes;
    size_t state_bytes;
    size_t steps;
    int input_count;
    int output_count;
    int layer_count;
    void *(*input)(void *arena, int index);
    const void *(*output)(const void *arena, int index);
    size_t (*input_bytes)(int index);
    size_t (*output_bytes)(int index);
    void (*reset)(void *state);
    int (*run)(void *arena, void *state);
    int (*run_layer)(void *arena, void *state, int layer);
} harness_model;

#define FENCED(bytes) (2 * HARNESS_FENCE_BYTES + ((bytes) > 0 ? (bytes) : 1))

#define BLOCKS(name, NAME, steps)                                                                  \
    static unsigned char harness_arena_##name[FENCED(NAME##_ARENA_BYTES)]                          \
        __attribute__((aligned(16)));                                                              \
    static unsigned char harness_state_##name[FENCED(NAME##_STATE_BYTES)]                          \
        __attribute__((aligned(16)));
HARNESS_MODELS(BLOCKS)

#define ENTRY(name, NAME, steps)                                                                   \
    {harness_arena_##name,                                                                         \
     harness_state_##name,                                                                         \
     NAME##_ARENA_BYTES,                                                                           \
     NAME##_STATE_BYTES,                                                                           \
     steps,                                                                                        \
     NAME##_INPUT_COUNT,                                                                           \
     NAME##_OUTPUT_COUNT,                                                                          \
     NAME##_LAYER_COUNT,                                                                           \
     name##_input,                                                                                 \
     name##_output,                                                                                \
     name##_input_bytes,                                                                           \
     name##_output_bytes,                                                                          \
     name##_reset,                                                                                 \
     name##_run,                                                                                   \
     name##_run_layer},
static const harness_model harness_models[] = {HARNESS_MODELS(ENTRY)};

/* A profiler's marks. The comments differ, so that no compiler merges the two. */
void harness_start(void);
void harness_stop(void);

__attribute__((noinline)) void harness_start(void) {
    __asm__ volatile("/* start */" ::: "memory");
}

__attribute__((noinline)) void harness_stop(void) {
    __asm__ volatile("/* stop */" ::: "memory");
}

static unsigned char harness_dirt(size_t index, size_t step) {
    return (unsigned char)(((uint32_t)(index + step) * 0x9e3779b1U) >> 24);
}

static void harness_soil(volatile unsigned char *block, size_t bytes, size_t step) {
    for (size_t i = 0; i < FENCED(bytes); i++) {
        block[i] = harness_dirt(i, step);
    }
}

static uint32_t harness_broken(const unsigned char *block, size_t bytes, size_t step) {
    uint32_t broken = 0;
    for (size_t i = 0, after = HARNESS_FENCE_BYTES + bytes; i != HARNESS_FENCE_BYTES;
         i++, after++) {
        broken += (block[i] != harness_dirt(i, step)) + (block[after] != harness_dirt(after, step));
    }
    return broken;
}

static const unsigned char *harness_feed(const harness_model *model, const unsigned char *from) {
    for (int k = 0; k < model->input_count; k++) {
        volatile unsigned char *to = model->input(model->arena_block + HARNESS_FENCE_BYTES, k);
        for (size_t i = 0, bytes = model->input_bytes(k); i < bytes; i++) {
            to[i] = *from++;
        }
    }
    return from;
}

/* Returns where the next model's inputs start. */
static const unsigned char *harness_run(const harness_model *model, const unsigned char *input) {
    unsigned char *const arena = model->arena_block + HARNESS_FENCE_BYTES;
    unsigned char *const state = model->state_block + HARNESS_FENCE_BYTES;
    const unsigned char *last = input;
    uint32_t status = 0;
    uint32_t broken = 0;
    size_t stack = 0;
    harness_soil(model->state_block, model->state_bytes, 0);
    model->reset(state);
    for (size_t step = 0; step < model->steps; step++) {
        harness_soil(model->arena_block, model->arena_bytes, step);
        last = input;
        input = harness_feed(model, last);
        harness_paint_stack();
        harness_start();
        const int refused = model->run(arena, state);
        harness_stop();
        const size_t used = harness_stack_used();
        stack = used > stack ? used : stack;
        status = status ? status : (uint32_t)refused;
        broken += harness_broken(model->arena_block, model->arena_bytes, step) +
                  harness_broken(model->state_block, model->state_bytes, 0);
        for (int k = 0; k < model->output_count; k++) {
            harness_write(model->output(arena, k), model->output_bytes(k));
        }
    }
#ifdef HARNESS_BY_LAYER
    harness_feed(model, last);
    for (int layer = 0; layer < model->layer_count && status == 0; layer++) {
        harness_start();
        model->run_layer(arena, state, layer);
        harness_stop();
    }
#endif
    const harness_result result = {status, broken, (uint32_t)stack};
    harness_write(&result, sizeof result);
    return input;
}

void harness_main(void) {
    const unsigned char *input = harness_input;
    for (size_t i = 0; i < sizeof harness_models / sizeof harness_models[0]; i++) {
        input = harness_run(&harness_models[i], input);
    }
}
