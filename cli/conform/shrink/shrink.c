/* The search: try a smaller case, and keep it if it fails as the first one did. */
#include "conform/shrink/shrink.h"
#include "oracle/resolved.h"

#include "conform/shrink/cut.h"
#include "format/name_map.h"
#include <string.h>

enum { FEW_VALUES = 36, MANY_VALUES = 72, MOST_CLEARED = 64, MOST_RUNS = 1000 };

/* How much a verdict is like the first one. A tiny case may be too little evidence for a cause. */
typedef enum likeness { UNLIKE, OTHER_CAUSE, CAUSE_UNKNOWN, SAME_CAUSE } likeness;

typedef struct attempt {
    uint64_t digest;
    likeness found;
} attempt;

typedef struct search {
    target *where;
    const test_case *original;
    const verdict *first;
    likeness needed;
    pool *memory;
    attempt *attempts; /* one for each run */
    size_t runs;
    bool lost;
    problem *why;

    pool best_memory;
    variant best;
    test_case best_case;
    verdict best_verdict;
    dimension *dimensions; /* of the best */
    size_t dimension_count;
} search;

size_t count_values(const op_call *call) {
    size_t count = tensor_count(&call->output);
    for (size_t i = 0; i < call->input_count; i++) {
        count += tensor_count(&call->inputs[i]);
    }
    return count;
}

static uint64_t call_digest(const op_call *call) {
    uint64_t hash = hash_bytes(HASH_START, &call->params, sizeof call->params);
    for (size_t i = 0; i < call->input_count; i++) {
        const karat_tensor *input = &call->inputs[i];
        const uint64_t facts[] = {tensor_digest(input), (uint64_t)input->quantization.zero_point,
                                  (uint64_t)call->output.quantization.zero_point};
        hash = hash_bytes(hash, facts, sizeof facts);
        hash = hash_bytes(hash, input->shape.sizes, input->shape.rank * sizeof(size_t));
    }
    return hash;
}

static bool is_unexplained(const verdict *result) {
    return strcmp(result->diagnosis.cause, "unexplained") == 0;
}

static likeness weigh(const search *work, const test_case *subject, pool *memory, verdict *result) {
    const verdict *first = work->first;
    if (result->status != VERDICT_FAILED || result->compared != first->compared ||
        result->outcome.status != first->outcome.status) {
        return UNLIKE;
    }
    judge_explain(subject, memory, result);
    if (is_unexplained(first) || strcmp(result->diagnosis.cause, first->diagnosis.cause) == 0) {
        return SAME_CAUSE;
    }
    return is_unexplained(result) ? CAUSE_UNKNOWN : OTHER_CAUSE;
}

static void adopt(search *work, const test_case *subject, const verdict *result, pool *memory) {
    pool_free(&work->best_memory);
    work->best_memory = *memory;
    *memory = (pool){0};
    work->best = (variant){.call = subject->call};
    work->best_case = *subject;
    work->best_verdict = *result;
    if (result->compared) {
        shape_coordinates(&subject->expect.shape, result->difference.worst, work->best.focus);
    }
    work->dimension_count = list_dimensions(&subject->call, work->dimensions);
}

/* Runs a resolved call, unless an earlier run has shown it to be of no use. */
static bool try_call(search *work, const op_call *call) {
    const uint64_t digest = call_digest(call);
    for (size_t i = 0; i < work->runs; i++) {
        if (work->attempts[i].digest == digest && work->attempts[i].found < work->needed) {
            return false;
        }
    }
    if (work->lost || work->runs >= MOST_RUNS) {
        return false;
    }
    pool memory = {0};
    const tolerance *stated = &work->original->tolerance;
    test_case subject = {.name = work->original->name};
    call_clone(&subject.call, call, &memory);
    if (!stated->has_bound && (stated->ulp > 0 || stated->abs > 0 || stated->rel > 0)) {
        subject.has_tolerance = true;
        subject.tolerance = *stated;
    }
    verdict result;
    work->lost = !judge(work->where, &subject, &memory, &result, work->why);
    const likeness found = work->lost ? UNLIKE : weigh(work, &subject, &memory, &result);
    POOL_APPEND(work->memory, work->attempts, work->runs, ((attempt){digest, found}));
    if (found >= work->needed) {
        adopt(work, &subject, &result, &memory);
    }
    pool_free(&memory);
    return found >= work->needed;
}

/* With what was dropped folded into the bias, and as it is. Frees the scratch. */
static bool try_variant(search *work, variant *next, bool changed, pool *scratch) {
    problem invalid;
    bool kept = false;
    const size_t most = count_values(&work->best.call);
    if (changed && call_resolve(&next->call, &invalid) && count_values(&next->call) <= most) {
        variant folded = *next;
        kept = (work->best_verdict.compared && fold_into_bias(&folded, &work->best, scratch) &&
                count_values(&folded.call) <= most && try_call(work, &folded.call)) ||
               try_call(work, &next->call);
    }
    pool_free(scratch);
    return kept;
}

static bool try_cut(search *work, size_t which, size_t front, size_t back) {
    pool scratch = {0};
    variant next = work->best;
    const bool changed = cut(&next, &work->dimensions[which], front, back, &scratch);
    return try_variant(work, &next, changed, &scratch);
}

/* First to one index; then by powers of two, which keep a remainder, the far end first. */
static bool shorten(search *work, size_t which) {
    const dimension *along = &work->dimensions[which];
    const size_t before = along->size;
    if (before < 2) {
        return false;
    }
    const size_t only = KARAT_MIN(focus_along(&work->best, along), before - 1);
    if (try_cut(work, which, only, before - 1 - only)) {
        return true;
    }
    for (size_t chunk = MAX_ELEMENTS; chunk > 0;) {
        const size_t focus = focus_along(&work->best, along);
        const size_t front = focus == SIZE_MAX || 2 * focus >= along->size ? chunk : 0;
        if (chunk >= along->size || (!try_cut(work, which, front, chunk - front) &&
                                     !try_cut(work, which, chunk - front, front))) {
            chunk /= 2;
        }
    }
    return along->size < before;
}

/* A kernel that mixes up two axes may run only while they have one size. */
static bool shorten_alike(search *work, size_t size, size_t wanted) {
    pool scratch = {0};
    dimension *list = pool_alloc(&scratch, MOST_DIMENSIONS, sizeof *list);
    variant next = work->best;
    size_t cuts = 0;
    for (size_t i = 0; i < work->dimension_count; i++) {
        problem invalid;
        variant trial = next;
        if (i < list_dimensions(&next.call, list) && list[i].size == size &&
            cut(&trial, &list[i], 0, size - wanted, &scratch) &&
            call_resolve(&trial.call, &invalid)) {
            next = trial;
            cuts++;
        }
    }
    return try_variant(work, &next, cuts > 1, &scratch);
}

static bool shorten_all(search *work) {
    bool shorter = false;
    for (size_t i = 0; i < work->dimension_count; i++) {
        shorter |= shorten(work, i);
    }
    for (size_t i = 0; i < work->dimension_count; i++) {
        const size_t size = work->dimensions[i].size;
        shorter |= size > 2 &&
                   (shorten_alike(work, size, 2) || shorten_alike(work, size, size - size / 2));
    }
    return shorter;
}

static bool simplify_all(search *work) {
    bool simpler = false;
    for (size_t i = 0; i < count_simplifications(&work->best.call); i++) {
        pool scratch = {0};
        variant next = work->best;
        const bool changed = simplify(&next.call, i, &scratch);
        simpler |= try_variant(work, &next, changed, &scratch);
    }
    return simpler;
}

/* What is left is what the failure needs. One value of each input stays, to be read. */
static void clear_unneeded(search *work) {
    for (size_t input = 0; input < KARAT_MIN(work->best.call.input_count, (size_t)2); input++) {
        const size_t count = tensor_count(&work->best.call.inputs[input]);
        for (size_t run = count / 2; run > count / 8 && count <= MOST_CLEARED; run /= 2) {
            for (size_t first = 0; first + run < count; first += run) {
                pool scratch = {0};
                variant next = work->best;
                const bool changed = clear_values(&next.call, input, first, run, &scratch);
                try_variant(work, &next, changed, &scratch);
            }
        }
    }
}

static void reduce(search *work) {
    for (bool progress = true; progress;) {
        progress = shorten_all(work);
        progress |= simplify_all(work);
    }
}

/* The result outlives the search. */
static void hand_over(const search *work, pool *memory, shrunk *result) {
    test_case *subject = &result->subject;
    *result = (shrunk){work->best_case, work->best_verdict, work->runs};
    call_clone(&subject->call, &work->best_case.call, memory);
    subject->expect = tensor_clone(&subject->expect, memory);
    if (subject->tolerance.has_bound) {
        subject->tolerance.bound = tensor_clone(&subject->tolerance.bound, memory);
    }
    verdict *failure = &result->failure;
    failure->outcome = (outcome){.status = failure->outcome.status};
    if (failure->compared) {
        failure->outcome.output = tensor_clone(&work->best_verdict.outcome.output, memory);
    }
    failure->message = pool_string(memory, failure->message);
    failure->diagnosis.evidence = pool_string(memory, failure->diagnosis.evidence);
}

bool shrink(target *where, const test_case *subject, const verdict *failure, pool *memory,
            shrunk *result, problem *why) {
    search work = {where, subject, failure, CAUSE_UNKNOWN, memory, .why = why};
    work.dimensions = pool_alloc(memory, MOST_DIMENSIONS, sizeof *work.dimensions);
    if (!try_call(&work, &subject->call)) {
        return work.lost
                   ? false
                   : FAIL(why, "it does not fail again with the oracle's expect and tolerance: "
                               "either its own differ from those, or the kernel is not "
                               "repeatable");
    }
    /* A case that still shows its cause is worth a few more values, but not many. */
    work.needed = SAME_CAUSE;
    reduce(&work);
    if (count_values(&work.best.call) > FEW_VALUES) {
        work.needed = CAUSE_UNKNOWN;
        reduce(&work);
    }
    /* One fault may go by two names: a dropped tail leaves all of a short output unwritten. */
    const bool needs_size = strcmp(failure->diagnosis.cause, "index") == 0;
    if (count_values(&work.best.call) > MANY_VALUES && !needs_size) {
        work.needed = OTHER_CAUSE;
        reduce(&work);
    }
    clear_unneeded(&work);
    hand_over(&work, memory, result);
    pool_free(&work.best_memory);
    return !work.lost;
}
