/* Filling the chosen cases, in order, and naming them. */
#include "conform/generate/cases.h"

#include "conform/faults/score.h"

enum { MOST_MISSES = 2000, SEARCHED_BYTES = 2 << 10, MOST_SCORED_BYTES = 60 << 10 };

typedef struct generation {
    const scope *allowed;
    case_sink *sink;
    void *context;
    size_t made;
    scorecard *card;  /* what the cases so far catch, or NULL */
    bool must_catch;  /* a case is kept only if it catches more */
    problem obstacle; /* why the first case that could not be made could not */
} generation;

/* The classes that are not the usual ones. */
static const char *describe_features(const feature_set *set, const draft *made, pool *memory) {
    string_list words = {0};
    for (size_t i = 0; i < MOST_FEATURES; i++) {
        const int class = made->measured.classes[i];
        if (class > 0 && i != DTYPES && !set->features[i].uncrossed) {
            list_append(&words, memory, set->classes[i].items[class]);
        }
    }
    return pool_format(memory, "features: %s",
                       words.count > 0 ? list_join(&words, ", ", memory) : "the usual ones");
}

static bool catches_more(generation *work, const test_case *filled) {
    return work->card != NULL && call_bytes(&filled->call) <= MOST_SCORED_BYTES &&
           scorecard_add(work->card, filled) > 0;
}

/* False if the part is not to be had, or not wanted. */
static bool make_part(generation *work, const listed_case *next, size_t part, size_t *parts,
                      pool *memory, test_case *filled) {
    const scope *allowed = work->allowed;
    const char *name = listed_name(allowed, next, memory);
    draft made;
    problem obstacle = {"every case is excluded"};
    if (name != NULL &&
        draft_outline(allowed, &next->wanted, memory, &made, &obstacle) == OUTLINE_MADE &&
        (!work->must_catch || scorecard_lacks(work->card, &made.call))) {
        *parts = made.parts;
        made.part = part;
        made.source = rng_for((next->wanted.seed ^ allowed->request->seed) + part, "values");
        if (draft_fill(&made, filled, &obstacle)) {
            filled->name = part > 0 ? pool_format(memory, "%s_part%zu", name, part + 1) : name;
            filled->note = next->note ? next->note : describe_features(allowed->set, &made, memory);
            return catches_more(work, filled) || !work->must_catch;
        }
    }
    if (work->obstacle.text[0] == '\0') {
        work->obstacle = obstacle;
    }
    return false;
}

static bool make_case(generation *work, const listed_case *next, problem *why) {
    bool fine = true;
    for (size_t part = 0, parts = 1; fine && part < parts && !is_enough(work->allowed, work->made);
         part++) {
        SCOPED pool memory = {0};
        test_case filled;
        if (make_part(work, next, part, &parts, &memory, &filled)) {
            work->made++;
            fine = work->sink == NULL || work->sink(work->context, &filled, &memory, why);
        }
    }
    return fine;
}

/* Random cases: up to the count, or else those that catch a known fault which the rest miss. */
static bool top_up(generation *work, problem *why) {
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
    for (size_t misses = 0; fine && misses < patience &&
                            (work->must_catch ? scorecard_lacks(work->card, NULL)
                                              : !is_enough(work->allowed, work->made));) {
        const scope_signature *scoped =
            &allowed->signatures[rng_below(&source, allowed->set->signature_count)];
        const size_t before = work->made;
        if (scoped->wanted) {
            SCOPED pool memory = {0};
            listed_case next = {random_choice(allowed, scoped, &source, &memory),
                                pool_format(&memory, "random_%zu", drawn++), NULL};
            if (work->must_catch) {
                next.wanted.max_bytes = KARAT_MIN(allowed->max_bytes, (size_t)SEARCHED_BYTES);
            }
            fine = make_case(work, &next, why);
            misses = work->made > before ? 0 : misses + 1;
        }
    }
    return fine;
}

static bool make_suite(generation *work, pool *memory, problem *why) {
    case_list recipes = {work->allowed, memory, .count = 0};
    case_list crossed = recipes;
    if (work->allowed->request->sweep) {
        list_sweep(&recipes);
    } else {
        list_recipes(&recipes);
        list_crossed(&crossed);
        list_lines(&crossed);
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
    SCOPED pool memory = {0};
    scope allowed;
    scorecard card = {0};
    generation work = {&allowed, sink, context, .made = 0};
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
    return fine;
}
