/*
 * A beam search over conjunctions. A bug need not show in every case that takes its path, so passes
 * count against a condition without ruling it out: its worth is the likelihood ratio of its own
 * failure rate against the suite's. Naming one predicate of n costs log n, which keeps out those
 * that fit by chance.
 */
#include "conform/groups/search.h"
#include <math.h>
#include <string.h>

enum { BEAM = 24 };

typedef struct search {
    const case_table *table;
    const uint64_t *failures;
    size_t needed; /* how many of them a condition must be true of */
    double failure_rate;
    condition beam[BEAM];
    size_t beam_count;
    condition best;
    double best_worth;
} search;

void condition_cases(const case_table *table, const condition *wanted, size_t left_out,
                     case_set cases) {
    memset(cases, 0xff, table->set_words * sizeof *cases);
    for (size_t t = 0; t < wanted->count; t++) {
        for (size_t i = 0; t != left_out && i < table->set_words; i++) {
            cases[i] &= wanted->predicates[t]->cases[i];
        }
    }
}

double predicate_cost(const case_table *table) {
    return log((double)table->count + 1);
}

static double gain_of(const search *state, const condition *made) {
    const double failures = (double)made->failures;
    const double passes = (double)made->passes;
    const double rate = failures / (failures + passes);
    double gain = failures * log(rate / state->failure_rate);
    if (made->passes > 0) {
        gain += passes * log((1 - rate) / (1 - state->failure_rate));
    }
    gain = rate < state->failure_rate ? -gain : gain;
    for (size_t t = 0; t < made->count; t++) {
        gain -= predicate_cost(state->table) + made->predicates[t]->surcharge;
    }
    return gain;
}

static void consider(search *state, condition *made) {
    made->gain = gain_of(state, made);
    /* A short description that no pass meets is worth giving, however few cases there are. */
    const bool complete = state->needed > 1 && made->passes == 0 && made->count <= 2;
    const double worth =
        made->gain + (complete ? 2 * (predicate_cost(state->table) + DERIVED_COST) : 0);
    if (worth > state->best_worth) {
        state->best = *made;
        state->best_worth = worth;
    }
    size_t weakest = 0;
    for (size_t i = 0; i < state->beam_count; i++) {
        if (memcmp(state->beam[i].predicates, made->predicates, sizeof made->predicates) == 0) {
            return;
        }
        weakest = state->beam[i].gain < state->beam[weakest].gain ? i : weakest;
    }
    if (made->passes > 0 && state->beam_count < BEAM) {
        state->beam[state->beam_count++] = *made;
    } else if (made->passes > 0 && made->gain > state->beam[weakest].gain) {
        state->beam[weakest] = *made;
    }
}

static void extend(search *state, const condition *base) {
    const case_table *table = state->table;
    SCOPED pool scratch = {0};
    case_set failing = pool_alloc(&scratch, table->set_words, sizeof *failing);
    case_set passing = pool_alloc(&scratch, table->set_words, sizeof *passing);
    condition_cases(table, base, MOST_PREDICATES, passing);
    for (size_t i = 0; i < table->set_words; i++) {
        failing[i] = passing[i] & state->failures[i];
        passing[i] &= table->passes[i];
    }
    for (const predicate *next = table->predicates; next < table->predicates + table->count;
         next++) {
        condition made = *base;
        made.failures = set_overlap(table, next->cases, failing);
        if (made.failures < state->needed) {
            continue;
        }
        made.passes = set_overlap(table, next->cases, passing);
        size_t place = made.count++;
        for (; place > 0 && made.predicates[place - 1] > next; place--) {
            made.predicates[place] = made.predicates[place - 1];
        }
        made.predicates[place] = next;
        if (made.passes < base->passes) {
            consider(state, &made);
        }
    }
}

double failure_rate(const case_table *table, const uint64_t *failures) {
    const double failed = (double)set_count(table, failures);
    return failed / (failed + (double)set_count(table, table->passes));
}

condition find_condition(const case_table *table, const uint64_t *failures, size_t needed,
                         double rate) {
    search state = {table, failures, needed, rate, .best_worth = -INFINITY};
    consider(&state, &(condition){.failures = set_count(table, failures),
                                  .passes = set_count(table, table->passes)});
    for (size_t depth = 0; depth < MOST_PREDICATES; depth++) {
        const search before = state;
        state.beam_count = 0;
        for (size_t i = 0; i < before.beam_count; i++) {
            extend(&state, &before.beam[i]);
        }
    }
    return state.best;
}
