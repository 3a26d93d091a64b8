/* Dividing the failures of one op into clusters, each of which may be one bug. */
#include "conform/groups/search.h"
#include <math.h>
#include <string.h>

typedef struct clustering {
    case_table table;
    double failure_rate;
    cluster *items;
    size_t count;
} clustering;

static const sample *first_of(const case_table *table, const uint64_t *cases) {
    size_t first = 0;
    while (!set_has(cases, first)) {
        first++;
    }
    return table->samples[first];
}

static cluster cluster_of(const clustering *state, case_set cases) {
    const case_table *table = &state->table;
    const size_t count = set_count(table, cases);
    return (cluster){cases, find_condition(table, cases, count, failure_rate(table, cases)),
                     find_condition(table, cases, count, state->failure_rate).gain,
                     first_of(table, cases)};
}

static void add_cluster(clustering *state, case_set cases) {
    POOL_APPEND(state->table.memory, state->items, state->count, cluster_of(state, cases));
}

/* Keeps in `cases` those that are left, and takes them out of `left`. */
static case_set take(const case_table *table, case_set cases, case_set left) {
    for (size_t i = 0; i < table->set_words; i++) {
        cases[i] &= left[i];
        left[i] &= ~cases[i];
    }
    return cases;
}

static bool same_symptom(const sample *a, const sample *b) {
    return a->symptom == b->symptom;
}

static bool same_cause(const sample *a, const sample *b) {
    return strcmp(a->diagnosis.cause, b->diagnosis.cause) == 0;
}

/* Takes out of `left` the cases that are like its first. */
static case_set take_alike(const case_table *table, case_set left,
                           bool (*alike)(const sample *a, const sample *b)) {
    const sample *first = first_of(table, left);
    case_set cases = set_new(table);
    for (size_t i = 0; i < table->sample_count; i++) {
        if (set_has(left, i) && alike(table->samples[i], first)) {
            set_add(cases, i);
        }
    }
    return take(table, cases, left);
}

/* Takes the best condition's failures out of `left`, again and again, while it is no chance. */
static void cover(clustering *state, case_set left) {
    const case_table *table = &state->table;
    while (set_count(table, left) > 0) {
        const condition found = find_condition(table, left, 1, failure_rate(table, left));
        if (found.gain <= 0 || found.count == 0) {
            return;
        }
        case_set cases = set_new(table);
        condition_cases(table, &found, MOST_PREDICATES, cases);
        add_cluster(state, take(table, cases, left));
    }
}

/* The rest go by their cause, unless one condition describes them all and no passing case. */
static void gather_rest(clustering *state, case_set left) {
    if (set_count(&state->table, left) > 1 && cluster_of(state, left).shared.passes == 0) {
        add_cluster(state, left);
        return;
    }
    while (set_count(&state->table, left) > 0) {
        add_cluster(state, take_alike(&state->table, left, same_cause));
    }
}

static bool is_sharp(const cluster *found) {
    return found->shared.gain > 0 && 10 * found->shared.passes <= found->shared.failures;
}

/*
 * How many predicates' worth of gain it may cost to make two clusters one. A bug that is hidden in
 * another's group is worse than one that has two, so other symptoms need one cause and condition.
 */
static double join_allowance(const cluster *a, const cluster *b, const cluster *both) {
    if (same_symptom(a->first, b->first)) {
        /* Conditions divide one way of breaking only if they describe nearly all of it. */
        const cluster *large = a->shared.failures > b->shared.failures ? a : b;
        const cluster *small = large == a ? b : a;
        const bool described = is_sharp(large) && (is_sharp(small) || 4 * small->shared.failures <
                                                                          large->shared.failures);
        return !a->first->broke ? 2 : described ? 6 : INFINITY;
    }
    const bool straggler = b->shared.gain <= 0 && both->shared.passes <= a->shared.passes;
    const bool as_sharp = both->shared.passes <= KARAT_MIN(a->shared.passes, b->shared.passes);
    const bool one_cause = same_cause(a->first, b->first) && is_explained(&a->first->diagnosis);
    return one_cause && (straggler || as_sharp) ? 0 : -INFINITY;
}

/* Joins those from `first` on, the closest first, while one condition does as well as two. */
static void join_alike(clustering *state, size_t first) {
    const case_table *table = &state->table;
    for (size_t b = state->count; b-- > first;) {
        const cluster *other = &state->items[b];
        cluster best = {0};
        size_t partner = b;
        double most = 0;
        for (size_t a = first; a < state->count; a++) {
            const cluster *one = &state->items[a];
            const cluster both =
                a != b ? cluster_of(state, set_union(table, one->cases, other->cases)) : *one;
            const double profit = both.gain - fmax(one->gain, 0) - fmax(other->gain, 0) +
                                  join_allowance(one, other, &both) * predicate_cost(table);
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

/* Clusters these failures, one symptom at a time, and leaves the set empty. */
static void cluster_failures(clustering *state, case_set left) {
    const size_t first = state->count;
    state->failure_rate = failure_rate(&state->table, left);
    while (set_count(&state->table, left) > 0) {
        case_set cases = take_alike(&state->table, left, same_symptom);
        cover(state, cases);
        gather_rest(state, cases);
    }
    join_alike(state, first);
}

/*
 * A case with one symptom mostly says nothing of another, which it may have hidden. But a symptom
 * that most cases show leaves too few passes, so for the rarer ones its cases stand in for passes.
 */
size_t find_clusters(const case_table *table, cluster **clusters) {
    const size_t passes = set_count(table, table->passes);
    const size_t many = KARAT_MAX(KARAT_MAX(passes / 2, table->sample_count / 8), (size_t)20);
    case_set common = set_new(table);
    case_set rare = set_new(table);
    case_set left = pool_copy(table->memory, table->failures, table->set_words * sizeof *left);
    while (set_count(table, left) > 0) {
        case_set cases = take_alike(table, left, same_symptom);
        case_set *kind = set_count(table, cases) >= many ? &common : &rare;
        *kind = set_union(table, *kind, cases);
    }
    clustering state = {.table = *table};
    case_set stand_ins = set_union(table, common, table->passes);
    cluster_failures(&state, common);
    state.table.passes = stand_ins;
    cluster_failures(&state, rare);
    *clusters = state.items;
    return state.count;
}
