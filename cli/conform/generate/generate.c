/* Filling a planned suite, in order, and naming its cases. */
#include "conform/generate/plan.h"

#include "conform/faults/score.h"

enum { MOST_MISSES = 2000, SEARCHED_BYTES = 2 << 10, MOST_SCORED_BYTES = 60 << 10 };

typedef struct batch {
    const scope *allowed;
    case_sink *sink;
    void *context;
    size_t made;
    scorecard *card;  /* what the cases so far catch, or NULL */
    bool must_catch;  /* a case is kept only if it catches more */
    problem obstacle; /* why the first case that could not be made could not */
} batch;

static bool batch_is_full(const batch *work) {
    const size_t wanted = work->allowed->request->count;
    return wanted != 0 && work->made >= wanted;
}

/* The classes that are not the usual ones. */
static const char *list_features(const feature_set *set, const measurement *found, pool *memory) {
    const char *text = "features";
    const char *separator = ":";
    for (size_t i = 0; i < MOST_FEATURES; i++) {
        if (found->classes[i] > 0 && i != DTYPES && !set->features[i].uncrossed) {
            text =
                pool_format(memory, "%s%s %s", text, separator, set->words[i][found->classes[i]]);
            separator = ",";
        }
    }
    return *separator == ':' ? "features: the usual ones" : text;
}

static bool catches_more(batch *work, const test_case *filled) {
    return work->card != NULL && call_bytes(&filled->call) <= MOST_SCORED_BYTES &&
           scorecard_add(work->card, filled) > 0;
}

/* False if the part is not to be had, or not wanted. */
static bool make_part(batch *work, const planned *next, size_t part, size_t *parts, pool *memory,
                      test_case *filled) {
    const scope *allowed = work->allowed;
    const char *name = planned_name(allowed, next, memory);
    draft made;
    measurement found;
    problem obstacle = {"every case is excluded"};
    if (name != NULL &&
        draft_outline(allowed, &next->wanted, memory, &made, &found, &obstacle) == OUTLINE_MADE &&
        (!work->must_catch || scorecard_lacks(work->card, &made.call))) {
        *parts = made.parts;
        made.part = part;
        made.source = rng_for((next->wanted.seed ^ allowed->request->seed) + part, "values");
        if (draft_fill(&made, filled, &obstacle)) {
            filled->name = part > 0 ? pool_format(memory, "%s_part%zu", name, part + 1) : name;
            filled->note = next->note ? next->note : list_features(allowed->set, &found, memory);
            return catches_more(work, filled) || !work->must_catch;
        }
    }
    if (work->obstacle.text[0] == '\0') {
        work->obstacle = obstacle;
    }
    return false;
}

static bool make_case(batch *work, const planned *next, problem *why) {
    bool fine = true;
    for (size_t part = 0, parts = 1; fine && part < parts && !batch_is_full(work); part++) {
        pool memory = {0};
        test_case filled;
        if (make_part(work, next, part, &parts, &memory, &filled)) {
            work->made++;
            fine = work->sink(work->context, &filled, &memory, why);
        }
        pool_free(&memory);
    }
    return fine;
}

/* Random cases: up to the count, or else those that catch a known fault which the rest miss. */
static bool top_up(batch *work, problem *why) {
    const scope *allowed = work->allowed;
    rng source = rng_for(allowed->request->seed + 1, allowed->set->op->name);
    bool fine = true;
    size_t drawn = work->made + 1;
    const generate_request *request = allowed->request;
    work->must_catch = work->card != NULL;

    /* Narrowing puts some faults out of reach, so the search for them is kept short. */
    const bool narrowed = request->has_dtype || request->max_bytes != 0 ||
                          request->params.count + request->excludes.count > 0;
    const size_t patience = narrowed ? MOST_MISSES / 10 : MOST_MISSES;
    for (size_t misses = 0;
         fine && misses < patience &&
         (work->must_catch ? scorecard_lacks(work->card, NULL) : !batch_is_full(work));) {
        const size_t index = rng_below(&source, allowed->set->form_count);
        const size_t before = work->made;
        if (allowed->wanted[index]) {
            pool memory = {0};
            planned next = {random_choice(allowed, index, &source, &memory),
                            pool_format(&memory, "random_%zu", drawn++), NULL};
            if (work->must_catch) {
                next.wanted.max_bytes = KARAT_MIN(allowed->max_bytes, (size_t)SEARCHED_BYTES);
            }
            fine = make_case(work, &next, why);
            misses = work->made > before ? 0 : misses + 1;
            pool_free(&memory);
        }
    }
    return fine;
}

static bool make_suite(batch *work, pool *memory, problem *why) {
    plan recipes = {work->allowed, memory, .count = 0};
    plan crossed = recipes;
    if (work->allowed->request->sweep) {
        plan_sweep(&recipes);
    } else {
        plan_recipes(&recipes);
        plan_crossed(&crossed);
    }
    work->obstacle = recipes.obstacle;
    /* In turn, so that a short suite has some of each. */
    for (size_t i = 0; i < KARAT_MAX(recipes.count, crossed.count); i++) {
        if ((i < recipes.count && !make_case(work, &recipes.cases[i], why)) ||
            (i < crossed.count && !make_case(work, &crossed.cases[i], why))) {
            return false;
        }
    }
    return work->allowed->request->sweep || top_up(work, why);
}

bool generate_cases(const generate_request *request, op_id op, case_sink *sink, void *context,
                    size_t *made, problem *why) {
    pool memory = {0};
    scope allowed;
    scorecard card = {0};
    batch work = {&allowed, sink, context, .made = 0};
    if (request->count == 0 && !request->sweep) {
        scorecard_open(&card, op);
        work.card = &card;
    }
    const bool fine = !scope_open(&allowed, request, op, &memory, &work.obstacle) ||
                      make_suite(&work, &memory, why);
    *made = work.made;
    if (fine && work.made == 0) {
        *why = work.obstacle;
    }
    scorecard_close(&card);
    pool_free(&memory);
    return fine;
}
