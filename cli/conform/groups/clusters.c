#include "conform/groups/clusters.h"
#include <karat/base.h>
#include <math.h>
#include <string.h>

typedef struct clustering {
    pool *memory;
    term_table table;
    double failure_rate;
    cluster *items;
    size_t count;
} clustering;

static cluster cluster_of(const clustering *state, case_set cases) {
    size_t first = 0;
    while (!set_has(cases, first)) {
        first++;
    }
    const term_table *table = &state->table;
    return (cluster){cases, describe_failures(table, cases, failure_rate(table, cases)),
                     describe_failures(table, cases, state->failure_rate).gain,
                     table->samples[first]};
}

/* Takes the best condition's failures out of `left`, again and again, while it is no chance. */
static void cover(clustering *state, case_set left) {
    const term_table *table = &state->table;
    while (set_overlap(table, left, left) > 0) {
        const condition found = find_condition(table, left);
        if (found.gain <= 0 || found.count == 0) {
            return;
        }
        case_set cases = set_new(table, state->memory);
        condition_cases(table, &found, MOST_TERMS, cases);
        for (size_t i = 0; i < table->set_words; i++) {
            cases[i] &= left[i];
            left[i] &= ~cases[i];
        }
        POOL_APPEND(state->memory, state->items, state->count, cluster_of(state, cases));
    }
}

/* The rest go by their cause, unless one condition describes them all and no passing case. */
static void gather_rest(clustering *state, case_set left) {
    const term_table *table = &state->table;
    if (set_overlap(table, left, left) > 1 && cluster_of(state, left).shared.passes == 0) {
        POOL_APPEND(state->memory, state->items, state->count, cluster_of(state, left));
        return;
    }
    const size_t first = state->count;
    name_map by_cause = {0};
    for (size_t i = 0; i < table->sample_count; i++) {
        const char *cause = table->samples[i]->diagnosis.cause;
        if (!set_has(left, i)) {
            continue;
        }
        if (name_map_get(&by_cause, cause) == NULL) {
            const cluster added = {.cases = set_new(table, state->memory)};
            name_map_put(&by_cause, cause, added.cases, state->memory);
            POOL_APPEND(state->memory, state->items, state->count, added);
        }
        set_add((case_set)name_map_get(&by_cause, cause), i);
    }
    for (size_t i = first; i < state->count; i++) {
        state->items[i] = cluster_of(state, state->items[i].cases);
    }
}

static cluster joined(const clustering *state, const cluster *a, const cluster *b) {
    case_set cases = set_new(&state->table, state->memory);
    set_unite(&state->table, cases, a->cases);
    set_unite(&state->table, cases, b->cases);
    return cluster_of(state, cases);
}

static bool is_sharp(const cluster *found) {
    return found->shared.gain > 0 && 10 * found->shared.passes <= found->shared.failures;
}

/*
 * How many terms' worth of gain it may cost to make two clusters one. A bug that is hidden in
 * another's group is worse than one that has two, so other symptoms need one cause and condition.
 */
static double kinship(const cluster *a, const cluster *b, const cluster *both) {
    if (a->first->symptom == b->first->symptom) {
        /* Conditions divide one way of breaking only if they describe nearly all of it. */
        const cluster *large = a->shared.failures > b->shared.failures ? a : b;
        const cluster *small = large == a ? b : a;
        const bool described = is_sharp(large) && (is_sharp(small) || 4 * small->shared.failures <
                                                                          large->shared.failures);
        return !a->first->broke ? 2 : described ? 6 : INFINITY;
    }
    const bool straggler = b->shared.gain <= 0 && both->shared.passes <= a->shared.passes;
    const bool as_sharp = both->shared.passes <= KARAT_MIN(a->shared.passes, b->shared.passes);
    const char *cause = a->first->diagnosis.cause;
    const bool one_cause =
        strcmp(cause, b->first->diagnosis.cause) == 0 && strcmp(cause, "unexplained") != 0;
    return one_cause && (straggler || as_sharp) ? 0 : -INFINITY;
}

/* Joins clusters, the closest first, while one condition says about as much as their two. */
static void join_alike(clustering *state) {
    const double term_cost = log((double)state->table.count + 1);
    for (size_t b = state->count; b-- > 0;) {
        const cluster *other = &state->items[b];
        cluster best = {0};
        size_t partner = b;
        double most = 0;
        for (size_t a = 0; a < state->count; a++) {
            const cluster *one = &state->items[a];
            const cluster both = a != b ? joined(state, one, other) : *one;
            const double profit = both.gain - fmax(one->gain, 0) - fmax(other->gain, 0) +
                                  kinship(one, other, &both) * term_cost;
            if (a != b && (both.shared.gain > 0 || isinf(profit)) && profit >= most) {
                best = both;
                best.first = one->first;
                partner = a;
                most = profit;
            }
        }
        if (partner != b) {
            state->items[partner] = best;
            state->items[b] = state->items[--state->count];
        }
    }
}

/* Clusters the failures whose symptom is that common, or those whose symptom is not. */
static void cluster_symptoms(clustering *state, size_t common, bool take_common, case_set taken) {
    const term_table *table = &state->table;
    name_map done = {0};
    case_set *symptoms = NULL;
    size_t count = 0;
    for (size_t first = 0; first < table->sample_count; first++) {
        const char *symptom = table->samples[first]->symptom;
        if (!table->samples[first]->failed ||
            name_map_put(&done, symptom, symptom, state->memory)) {
            continue;
        }
        case_set cases = set_new(table, state->memory);
        for (size_t i = first; i < table->sample_count; i++) {
            if (table->samples[i]->failed && table->samples[i]->symptom == symptom) {
                set_add(cases, i);
            }
        }
        if ((set_overlap(table, cases, cases) >= common) == take_common) {
            POOL_APPEND(state->memory, symptoms, count, cases);
            set_unite(table, taken, cases);
        }
    }
    state->failure_rate = count > 0 ? failure_rate(table, taken) : 0;
    for (size_t i = 0; i < count; i++) {
        cover(state, symptoms[i]);
        gather_rest(state, symptoms[i]);
    }
    join_alike(state);
}

/*
 * A case with one symptom mostly says nothing of another, which it may have hidden. But a symptom
 * that most cases show leaves too few passes, so for the rarer ones its cases stand in for passes.
 */
size_t find_clusters(const term_table *table, pool *memory, cluster **clusters) {
    const size_t passes = set_overlap(table, table->passes, table->passes);
    const size_t common = KARAT_MAX(KARAT_MAX(passes / 2, table->sample_count / 8), (size_t)20);
    clustering first = {memory, .table = *table};
    clustering second = first;
    second.table.passes = set_new(table, memory);
    cluster_symptoms(&first, common, true, second.table.passes);
    set_unite(table, second.table.passes, table->passes);
    cluster_symptoms(&second, common, false, set_new(table, memory));
    for (size_t i = 0; i < second.count; i++) {
        POOL_APPEND(memory, first.items, first.count, second.items[i]);
    }
    *clusters = first.items;
    return first.count;
}
