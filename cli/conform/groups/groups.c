#include "conform/groups/groups.h"
#include "conform/groups/common_cause.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Some failures of one op. */
typedef struct cluster {
    case_set cases;
    condition shared;
    double gain; /* against the failure rate of the whole op, so that clusters' gains add up */
    const sample *first;
} cluster;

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

static size_t members_of(const clustering *state, const cluster *group, sample ***members) {
    size_t count = 0;
    *members = NULL;
    for (size_t i = 0; i < state->table.sample_count; i++) {
        if (set_has(group->cases, i)) {
            POOL_APPEND(state->memory, *members, count, state->table.samples[i]);
        }
    }
    return count;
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
    for (size_t i = 0; i < state->table.set_words; i++) {
        cases[i] = a->cases[i] | b->cases[i];
    }
    return cluster_of(state, cases);
}

/*
 * How many terms' worth of gain it may cost to make two clusters one. A bug that is hidden in
 * another's group is worse than one that has two, so other symptoms need one cause and condition.
 */
static double kinship(const cluster *a, const cluster *b, const cluster *both) {
    if (a->first->symptom == b->first->symptom) {
        return a->first->broke ? 6 : 2;
    }
    const bool straggler = b->shared.gain <= 0 && both->shared.passes <= a->shared.passes;
    const bool as_sharp = both->shared.passes <= KARAT_MIN(a->shared.passes, b->shared.passes);
    return strcmp(a->first->diagnosis.cause, b->first->diagnosis.cause) == 0 &&
                   (straggler || as_sharp)
               ? 0
               : -INFINITY;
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
            if (a != b && both.shared.gain > 0 && profit >= most) {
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

static const char *terms_text(const condition *shared, size_t replaced, const term *by,
                              pool *memory) {
    string_list words = {0};
    for (size_t t = 0; t < shared->count; t++) {
        list_add(&words, memory, "%s", (t == replaced ? by : shared->terms[t])->words);
    }
    return list_join(&words, " and ", memory);
}

/* The passes that differ from the group in just one of its terms: the last that has any. */
static const char *contrast_of(const term_table *table, const condition *shared, pool *memory) {
    case_set others = set_new(table, memory);
    for (size_t t = shared->count; t-- > 0;) {
        condition_cases(table, shared, t, others);
        for (size_t i = 0; i < table->set_words; i++) {
            others[i] &= table->passes[i] & ~shared->terms[t]->cases[i];
        }
        const term *best = NULL;
        size_t most = 0;
        for (const term *next = table->terms; next < table->terms + table->count; next++) {
            const size_t passes = set_overlap(table, next->cases, others);
            if (passes > most && strcmp(next->feature, shared->terms[t]->feature) == 0 &&
                set_overlap(table, next->cases, shared->terms[t]->cases) == 0) {
                best = next;
                most = passes;
            }
        }
        if (best != NULL) {
            return pool_format(memory, "%zu with %s pass%s", most,
                               terms_text(shared, t, best, memory), most == 1 ? "es" : "");
        }
    }
    return NULL;
}

static void put_smallest_first(failure_group *group) {
    for (size_t i = 1; i < group->count; i++) {
        sample *next = group->members[i];
        if (next->bytes < group->members[0]->bytes) {
            group->members[i] = group->members[0];
            group->members[0] = next;
        }
    }
}

static failure_group make_group(const clustering *state, const cluster *from) {
    pool *memory = state->memory;
    failure_group group = {.passes = from->shared.passes};
    group.count = members_of(state, from, &group.members);
    put_smallest_first(&group);
    group.shared = terms_text(&from->shared, MOST_TERMS, NULL, memory);
    group.contrast = contrast_of(&state->table, &from->shared, memory);
    const common_cause common = weigh_causes(group.members, group.count, &from->shared, memory);
    group.diagnosis = common.diagnosis;
    group.causes = common.counts;
    for (size_t i = 0; i < group.count && common.cases > 1; i++) {
        diagnosis *own = &group.members[i]->diagnosis;
        if (!own->exact && strcmp(own->cause, common.diagnosis.cause) != 0) {
            *own = (diagnosis){
                common.diagnosis.cause,
                pool_format(
                    memory,
                    "That is what %zu of the %zu failures in its group show; alone it is %s.",
                    common.cases, group.count, own->cause),
                false};
        }
    }
    return group;
}

bool has_one_proof(const failure_group *group) {
    for (size_t i = 0; i < group->count; i++) {
        const diagnosis *own = &group->members[i]->diagnosis;
        if (!own->exact || own->evidence[0] == '\0' ||
            strcmp(own->evidence, group->diagnosis.evidence) != 0) {
            return false;
        }
    }
    return true;
}

/* Whether a group's condition is more than chance, and no passing case meets it. */
static bool is_sharp(const failure_group *group) {
    return group->count > 2 && group->passes == 0;
}

/*
 * One bug in code that several ops share gives each the same condition and cause. One that hangs on
 * the data, which features do not describe, gives the same proof wherever it shows.
 */
static bool same_bug(const failure_group *a, const failure_group *b) {
    if (strcmp(a->diagnosis.cause, b->diagnosis.cause) != 0) {
        return false;
    }
    if (a->members[0]->symptom != b->members[0]->symptom) {
        return false;
    }
    if (a->members[0]->op != b->members[0]->op && strcmp(a->shared, b->shared) == 0 &&
        a->count > 1 && b->count > 1 && (a->passes == 0) == (b->passes == 0)) {
        return true;
    }
    return !(is_sharp(a) && is_sharp(b)) && has_one_proof(a) && has_one_proof(b) &&
           strcmp(a->diagnosis.evidence, b->diagnosis.evidence) == 0;
}

static void add_group(failure_groups *groups, const failure_group *added, pool *memory) {
    for (failure_group *same = groups->items; same < groups->items + groups->count; same++) {
        if (!same_bug(same, added)) {
            continue;
        }
        for (size_t i = 0; i < added->count; i++) {
            POOL_APPEND(memory, same->members, same->count, added->members[i]);
        }
        put_smallest_first(same);
        same->shared = strcmp(same->shared, added->shared) == 0 ? same->shared : "";
        same->passes += added->passes;
        same->contrast = NULL;
        same->causes = weigh_causes(same->members, same->count, NULL, memory).counts;
        return;
    }
    POOL_APPEND(memory, groups->items, groups->count, *added);
}

static void group_op(sample **samples, size_t count, failure_groups *groups, pool *memory) {
    clustering state = {memory, .table = tabulate(samples, count, memory)};
    const size_t passes = set_overlap(&state.table, state.table.passes, state.table.passes);
    state.failure_rate = (double)(count - passes) / (double)count;
    name_map done = {0};
    for (size_t first = 0; first < count; first++) {
        const char *symptom = samples[first]->symptom;
        if (!samples[first]->failed || name_map_put(&done, symptom, symptom, memory) != NULL) {
            continue;
        }
        case_set left = set_new(&state.table, memory);
        for (size_t i = first; i < count; i++) {
            if (samples[i]->failed && samples[i]->symptom == symptom) {
                set_add(left, i);
            }
        }
        cover(&state, left);
        gather_rest(&state, left);
    }
    join_alike(&state);
    for (size_t i = 0; i < state.count; i++) {
        const failure_group made = make_group(&state, &state.items[i]);
        add_group(groups, &made, memory);
    }
}

static string_list ops_of(const failure_group *group, pool *memory) {
    name_map seen = {0};
    string_list names = {0};
    for (size_t i = 0; i < group->count; i++) {
        const op_def *op = group->members[i]->op;
        if (name_map_put(&seen, op->name, op, memory) == NULL) {
            list_add(&names, memory, "%s", op->name);
        }
    }
    return names;
}

static int by_count(const void *first, const void *second) {
    const failure_group *a = first;
    const failure_group *b = second;
    const int order = strcmp(a->ops.items[0], b->ops.items[0]);
    return a->count != b->count ? (a->count < b->count ? 1 : -1)
           : order != 0         ? order
                                : strcmp(a->shared, b->shared);
}

failure_groups group_failures(sample *const *samples, size_t count, pool *memory) {
    failure_groups groups = {0};
    name_map done = {0};
    for (size_t first = 0; first < count; first++) {
        const op_def *op = samples[first]->op;
        if (!samples[first]->failed || name_map_put(&done, op->name, op, memory) != NULL) {
            continue;
        }
        sample **alike = NULL;
        size_t alike_count = 0;
        for (size_t i = 0; i < count; i++) {
            if (samples[i]->op == op) {
                POOL_APPEND(memory, alike, alike_count, samples[i]);
            }
        }
        group_op(alike, alike_count, &groups, memory);
    }
    for (size_t g = 0; g < groups.count; g++) {
        groups.items[g].ops = ops_of(&groups.items[g], memory);
    }
    if (groups.count > 1) {
        qsort(groups.items, groups.count, sizeof *groups.items, by_count);
    }
    for (size_t g = 0; g < groups.count; g++) {
        for (size_t i = 0; i < groups.items[g].count; i++) {
            groups.items[g].members[i]->group = g + 1;
        }
    }
    return groups;
}
