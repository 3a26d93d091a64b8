/*
 * Prepare, then run.
 *
 *     karat_setup setup = {.struct_size = sizeof setup};
 *     karat_conv2d_prepare_s8(&params, &x, &weights, &bias, &y, &setup);   // asks for sizes
 *     setup.memory = memory;
 *     setup.memory_bytes = setup.plan_bytes;
 *     karat_conv2d_prepare_s8(&params, &x, &weights, &bias, &y, &setup);   // makes the plan
 *     const void *inputs[] = {x_data};
 *     karat_run(setup.plan, inputs, 1, y_data, scratch, setup.scratch_bytes);
 *
 * A prepare validates, picks a kernel and does all that depends on constants. Each op has one for
 * any dtypes. Those named _f32, _s8 and _s16 take that dtype alone (KARAT_ERROR_DTYPE otherwise),
 * so that firmware links only the kernels it uses. y's shape must be the op's: see its _shape call.
 *
 * Parameter structs start with their size and only grow; a field left 0 takes its default.
 * The library has no heap and never prints or aborts. Every kernel gives the same bits for the
 * same call (all NaNs alike), given round-to-nearest and no flush-to-zero.
 */
#ifndef KARAT_PLAN_H
#define KARAT_PLAN_H

#include <karat/tensor.h>

KARAT_BEGIN_DECLS

/* The instruction sets that kernels are written for. */
typedef int32_t karat_isa;

enum {
    KARAT_ISA_BEST = 0,
    KARAT_ISA_PORTABLE = 1,
    KARAT_ISA_ARMV7EM = 2,
    KARAT_ISA_NEON = 3,
    KARAT_ISA_AVX2 = 4,   /* with FMA and F16C */
    KARAT_ISA_AVX512 = 5, /* F, BW, DQ and VL */
    KARAT_ISA_AVX512_VNNI = 6,
};

/*
 * The best instruction set up to `limit` that this build has and this CPU runs. On Linux the
 * variable KARAT_MAX_ISA, read once when the library loads, is a further limit, which also holds
 * for the calls that take no plan.
 */
KARAT_API karat_isa karat_isa_select(karat_isa limit);

/* "best", "portable", "armv7em", "neon", "avx2", "avx512", "avx512vnni"; NULL past the last. */
KARAT_API const char *karat_isa_name(karat_isa isa);

/*
 * A prepared call, inside the caller's memory, which must not move. It is read-only while it runs,
 * so threads may share one if each brings its own scratch. It keeps pointers to its tensors'
 * per-channel scales and zero points, and to what its op's header names; to nothing else.
 */
typedef struct karat_plan karat_plan;

enum {
    /*
     * Read float weights and biases where they lie at every run instead of packing a copy, so that
     * training may change them between runs. Cortex-M never copies weights.
     */
    KARAT_LIVE_WEIGHTS = 1,
    /*
     * On Linux: plan for a microcontroller, whose instruction set `max_isa` names,
     * KARAT_ISA_ARMV7EM or KARAT_ISA_PORTABLE. Such a plan cannot be run. It is read with
     * karat_plan_parts_of.
     */
    KARAT_AHEAD_OF_TIME = 2,
};

typedef struct karat_setup {
    uint32_t struct_size;
    uint32_t flags;
    karat_isa max_isa;
    uint32_t threads; /* at most this many; 0 for OpenMP's default */
    void *memory;     /* for the plan, of any alignment; NULL only asks for the sizes */
    size_t memory_bytes;

    /* Prepare's results. The sizes are set too when `memory` is too small. */
    size_t plan_bytes;
    size_t scratch_bytes;
    const karat_plan *plan;
} karat_setup;

/*
 * Runs a plan. `inputs` points to the data of the op's inputs in order, less weights and bias.
 * Scratch needs no alignment and no contents. An element-wise op's output may be an input of the
 * same shape and element size; any other overlap with the output or the scratch is an error.
 */
KARAT_API karat_status karat_run(const karat_plan *plan, const void *const *inputs,
                                 size_t input_count, void *output, void *scratch,
                                 size_t scratch_bytes);

/*
 * The same for an op with several outputs, or with state. State comes last among the inputs and
 * again among the outputs: give the same buffer twice to update it, or two that do not overlap.
 */
KARAT_API karat_status karat_run_many(const karat_plan *plan, const void *const *inputs,
                                      size_t input_count, void *const *outputs, size_t output_count,
                                      void *scratch, size_t scratch_bytes);

/* How many inputs and outputs a run of this plan takes. */
KARAT_API size_t karat_plan_input_count(const karat_plan *plan);
KARAT_API size_t karat_plan_output_count(const karat_plan *plan);

/* The name of the kernel that the plan runs, for reports. */
KARAT_API const char *karat_plan_kernel(const karat_plan *plan);

typedef struct karat_span {
    const void *data;
    size_t bytes;
} karat_span;

/*
 * What a code generator needs to call a plan's kernel by itself:
 *
 *     karat_KERNEL(&constants, inputs, outputs, scratch);
 *
 * The names and types are those of this release's sources, and may differ in the next.
 */
typedef struct karat_plan_parts {
    const char *kernel;
    const char *guard; /* NULL, or karat_GUARD(&constants, inputs) must first return true */
    const char *constants_type;
    const void *constants; /* it points into `arrays` and the call's constant tensors only */
    const karat_span *arrays;
    size_t array_count;
    size_t scratch_bytes; /* aligned to 8 */
    uint32_t in_place;    /* bit i: output 0 may start where input i starts */
    size_t lead; /* output 0 may overlap input 0 if it starts at least so far before; or SIZE_MAX */
} karat_plan_parts;

/* NULL unless the plan was made with KARAT_AHEAD_OF_TIME. */
KARAT_API const karat_plan_parts *karat_plan_parts_of(const karat_plan *plan);

KARAT_END_DECLS

#endif
