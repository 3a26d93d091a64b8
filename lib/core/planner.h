/*
 * Making plans. A planner is plain C that any machine can run. It turns a checked call into a
 * kernel's constants: a struct, and the arrays that it points to. `karat compile` prints those for
 * another machine, so they hold no pointer to code, nor to data other than their own arrays and
 * the call's constant tensors.
 */
#ifndef KARAT_CORE_PLANNER_H
#define KARAT_CORE_PLANNER_H

#include "core/kernel.h"
#include "core/parallel.h"
#include "core/size.h"
#include <karat/plan.h>

typedef struct karat_named_kernel {
    const char *name;  /* its symbol without "karat_": op, dtype and backend */
    karat_kernel *run; /* NULL if it is for another machine */
} karat_named_kernel;

typedef struct karat_named_guard {
    const char *name;
    karat_guard *accepts;
    karat_status refusal;
} karat_named_guard;

#define KARAT_NAME_OF(symbol) (&#symbol[sizeof "karat_" - 1])

/* Initializers of the two structs above. The host plans for ARMv7E-M, but lacks its kernels. */
#define KARAT_KERNEL(symbol)                                                                       \
    { KARAT_NAME_OF(symbol), symbol }
#define KARAT_ARMV7EM_KERNEL(symbol)                                                               \
    { KARAT_NAME_OF(symbol), __builtin_choose_expr(KARAT_HAVE_ARMV7EM, symbol, NULL) }
#define KARAT_GUARD(symbol, refusal)                                                               \
    { KARAT_NAME_OF(symbol), symbol, refusal }

/* A portable kernel, as a value. */
#define KARAT_SCALAR_KERNEL(symbol) ((karat_named_kernel)KARAT_KERNEL(symbol))

/* The members of a karat_request that say what type its kernel's constants have. */
#define KARAT_CONSTANTS(type) .type_name = KARAT_HOSTED ? #type : NULL, .bytes = sizeof(type)

enum { KARAT_MOST_INPUTS = 3, KARAT_MOST_ARRAYS = 20 };

/* What a planner asks for. It lies on a microcontroller's stack, so it is kept small. */
typedef struct karat_request {
    karat_named_kernel kernel;
    karat_named_guard guard; /* optional */
    const char *type_name;
    size_t bytes;         /* of the constants, and the arrays reserved behind them */
    size_t scratch_bytes; /* for all threads together */

    const karat_tensor *inputs[KARAT_MOST_INPUTS]; /* up to the first NULL */
    const karat_tensor *more_inputs;               /* an array of any length, in place of those */
    size_t more_input_count;
    const karat_tensor *output;
    const karat_tensor *const *weight_list; /* all constant tensors, biases too; any may be NULL */
    uint8_t weight_count;
    uint8_t state_count; /* so many last inputs are also outputs, after `output` */
    bool elementwise;    /* the output may be any input with its element count and size */

    /* Further overlaps, which only a plan made ahead of time offers: see karat_plan_parts. */
    uint8_t in_place;
    size_t lead;
    bool has_lead;

    /* karat_reserve_array's record, which only a host can be asked for: `bytes` before each. */
    uint8_t array_count;
    size_t bytes_before[KARAT_HOSTED ? KARAT_MOST_ARRAYS : 1];
} karat_request;

/* Whether a host can plan ahead of time for this instruction set. */
bool karat_isa_is_bare(karat_isa isa);

/* The first step of every prepare: checks the setup and clears its results. */
karat_status karat_setup_begin(karat_setup *setup);

/* The plan is to be printed as C for a microcontroller, so packed weights cost no RAM. */
static inline bool karat_ahead_of_time(const karat_setup *setup) {
    return KARAT_HOSTED && (setup->flags & KARAT_AHEAD_OF_TIME) != 0;
}

/* A planner's KARAT_HOSTED: whether the kernel will run with caches, threads and ample memory. */
static inline bool karat_plans_for_host(const karat_setup *setup) {
    return KARAT_HOSTED && !karat_ahead_of_time(setup);
}

/* The instruction set to plan for. */
static inline karat_isa karat_setup_isa(const karat_setup *setup) {
    return karat_ahead_of_time(setup) ? setup->max_isa : karat_isa_select(setup->max_isa);
}

/* The most threads that a plan for this setup may use: at least 1. */
size_t karat_setup_threads(const karat_setup *setup);

/* As many of those as leaves each at least `grain` of the work. */
static inline size_t karat_setup_threads_for(const karat_setup *setup, size_t work, size_t grain) {
    return KARAT_HOSTED ? karat_threads_for(karat_setup_threads(setup), work, grain) : 1;
}

/* KARAT_ALIGNMENT where the kernel will run. */
static inline size_t karat_setup_alignment(const karat_setup *setup) {
    return karat_plans_for_host(setup) ? KARAT_ALIGNMENT : KARAT_BARE_ALIGNMENT;
}

/* Adds an aligned array to a block of scratch that has `*bytes` bytes, and returns its offset. */
size_t karat_reserve_scratch(const karat_setup *setup, size_t *bytes, size_t count,
                             size_t element_bytes);

/* Adds an aligned array behind the constants, and returns its offset from them, for karat_at. */
size_t karat_reserve_array(karat_request *request, size_t count, size_t element_bytes);

/*
 * The last step that may fail. Reports the sizes and, given memory, makes the plan. Returns its
 * constants for the planner to fill in, or NULL, when the planner returns `*status`.
 */
void *karat_plan_make(karat_setup *setup, const karat_request *request, karat_status *status);

/* The same for constants that have no arrays, and are already filled in. */
karat_status karat_plan_copy(karat_setup *setup, const karat_request *request,
                             const void *constants);

#endif
