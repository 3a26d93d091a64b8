/* The search: try a smaller case, and keep it if it fails as the first one did. */
#include "conform/shrink/shrink.h"

#include "conform/shrink/cut.h"
#include "conform/shrink/likeness.h"
#include "format/name_map.h"
#include "oracle/resolved.h"
#include <string.h>

enum { MOST_CLEARED = 256, MOST_RUNS = 1000 };

typedef struct search {
    target *where;
    failed_case first;
    bool words_repeat; /* a second run of the first case broke with the same message */
    pool *memory;
    uint64_t *tried; /* the digest of each run's call */
    size_t runs;
    bool lost;
    problem *why;

    pool best_memory;
    variant best;
    failed_case best_failure;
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

/* A bound belongs to the elements of one call, so the oracle gives a smaller call its own. */
static void keep_tolerances(const test_case *from, test_case *to) {
    bool has_bound = false;
    for (size_t i = 0; i < call_output_count(&from->call); i++) {
        const tolerance *stated = &from->tolerances[i];
        to->tolerances[i] = *stated;
        to->has_tolerance |= !tolerance_is_exact(stated);
        has_bound |= stated->has_bound;
    }
    to->has_tolerance &= !has_bound;
}

/* False if the call has been run before, or no more can be. */
static bool run_call(search *work, const op_call *call, pool *memory, failed_case *ran) {
    const uint64_t digest = call_digest(call);
    for (size_t i = 0; i < work->runs; i++) {
        if (work->tried[i] == digest) {
            return false;
        }
    }
    if (work->lost || work->runs >= MOST_RUNS) {
        return false;
    }
    POOL_APPEND(work->memory, work->tried, work->runs, digest);
    ran->subject = (test_case){.name = work->first.subject.name};
    call_clone(&ran->subject.call, call, memory);
    keep_tolerances(&work->first.subject, &ran->subject);
    work->lost = !judge(work->where, &ran->subject, memory, &ran->result, work->why);
    return !work->lost;
}

static void adopt(search *work, const failed_case *next, pool *memory) {
    pool_free(&work->best_memory);
    pool_adopt(&work->best_memory, memory);
    work->best = (variant){.call = next->subject.call};
    work->best_failure = *next;
    if (next->result.compared && next->result.output == 0) {
        shape_coordinates(&next->subject.expect.shape, next->result.difference.worst,
                          work->best.focus);
    }
    work->dimension_count = list_dimensions(&next->subject.call, work->dimensions);
}

static const char *symptom(const verdict *broken) {
    return broken->outcome.symptom != NULL ? broken->outcome.symptom : broken->message;
}

/*
 * A step may lead a kernel down another path, with a bug of its own. So one that changes a feature
 * must leave the wrong value as it was, or else the evidence for its cause.
 */
static bool is_same_bug(const search *work, failed_case *next, pool *memory) {
    const failed_case *best = &work->best_failure;
    if (!fail_alike(best, next)) {
        return false;
    }
    if (!next->result.compared) {
        /* A missing input is a way to crash by itself. */
        return next->subject.call.input_count == best->subject.call.input_count &&
               (!work->words_repeat || read_alike(symptom(&next->result), symptom(&best->result)));
    }
    if (repeats_wrong_value(best, next) ||
        have_same_features(&best->subject.call, &next->subject.call)) {
        return true;
    }
    const diagnosis *first = &work->first.result.diagnosis;
    judge_explain(&next->subject, memory, &next->result);
    return is_explained(first) && strcmp(first->cause, next->result.diagnosis.cause) == 0 &&
           read_alike(first->evidence, next->result.diagnosis.evidence);
}

/* A bias that shrinking made up must not be what a kernel fails on, unless all it does is round. */
static bool bias_is_innocent(search *work, const failed_case *next, pool *memory) {
    if (!repeats_wrong_value(&work->best_failure, next) || is_slightly_off(next)) {
        return repeats_wrong_value(&work->best_failure, next);
    }
    op_call bias_alone = next->subject.call;
    failed_case control;
    return clear_values(&bias_alone, 0, 0, tensor_count(&bias_alone.inputs[0]), memory) &&
           run_call(work, &bias_alone, memory, &control) && control.result.status == VERDICT_PASSED;
}

static bool try_call(search *work, const op_call *call, bool folded) {
    SCOPED pool memory = {0};
    failed_case next;
    const bool kept = run_call(work, call, &memory, &next) && is_same_bug(work, &next, &memory) &&
                      (!folded || bias_is_innocent(work, &next, &memory));
    if (kept) {
        adopt(work, &next, &memory);
    }
    return kept;
}

/* With what was dropped folded into the bias, and as it is. One that is no change is not run. */
static bool try_variant(search *work, variant *next, pool *scratch) {
    problem invalid;
    const size_t most = count_values(&work->best.call);
    if (!call_resolve(&next->call, &invalid) || count_values(&next->call) > most) {
        return false;
    }
    variant folded = *next;
    return (work->best_failure.result.compared && fold_into_bias(&folded, &work->best, scratch) &&
            count_values(&folded.call) <= most && try_call(work, &folded.call, true)) ||
           try_call(work, &next->call, false);
}

static bool try_cut(search *work, size_t which, size_t front, size_t back) {
    SCOPED pool scratch = {0};
    variant next = work->best;
    return cut(&next, &work->dimensions[which], front, back, &scratch) &&
           try_variant(work, &next, &scratch);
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
    SCOPED pool scratch = {0};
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
    return cuts > 1 && try_variant(work, &next, &scratch);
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
        SCOPED pool scratch = {0};
        variant next = work->best;
        simplify(&next.call, i, &scratch);
        simpler |= try_variant(work, &next, &scratch);
    }
    return simpler;
}

/* What is left is what the failure needs. One value of each input stays, to be read. */
static bool clear_unneeded(search *work) {
    bool cleared = false;
    for (size_t input = 0; input < KARAT_MIN(work->best.call.input_count, (size_t)2); input++) {
        const size_t count = tensor_count(&work->best.call.inputs[input]);
        for (size_t run = count / 2; run > count / 8 && count <= MOST_CLEARED; run /= 2) {
            for (size_t first = 0; first + run < count; first += run) {
                SCOPED pool scratch = {0};
                variant next = work->best;
                cleared |= clear_values(&next.call, input, first, run, &scratch) &&
                           try_variant(work, &next, &scratch);
            }
        }
    }
    return cleared;
}

static void reduce(search *work) {
    for (bool progress = true; progress;) {
        progress = shorten_all(work);
        progress |= simplify_all(work);
    }
}

bool shrink(target *where, const test_case *subject, const verdict *failure, pool *memory,
            shrunk *result, problem *why) {
    search work = {where, {*subject, *failure}, .memory = memory, .why = why};
    work.dimensions = pool_alloc(memory, MOST_DIMENSIONS, sizeof *work.dimensions);
    SCOPED pool first_memory = {0};
    failed_case again;
    if (!run_call(&work, &subject->call, &first_memory, &again) ||
        again.result.status != VERDICT_FAILED) {
        return !work.lost &&
               FAIL(why, "it does not fail again with the oracle's expect and tolerance: either "
                         "its own differ from those, or the kernel is not repeatable");
    }
    work.words_repeat = read_alike(symptom(&again.result), symptom(failure));
    adopt(&work, &again, &first_memory);
    reduce(&work);
    /* Zeros can be cut away without a change to the wrong value. */
    for (size_t round = 0; round < 2 && clear_unneeded(&work); round++) {
        reduce(&work);
    }
    pool_adopt(memory, &work.best_memory);
    *result = (shrunk){work.best_failure.subject, work.best_failure.result, work.runs};
    result->failure.remark = NULL;
    result->failure.diagnosis = NO_DIAGNOSIS;
    judge_explain(&result->subject, memory, &result->failure);
    return !work.lost;
}
