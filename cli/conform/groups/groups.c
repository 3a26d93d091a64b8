#include "conform/groups/groups.h"
#include "conform/groups/clusters.h"
#include "conform/groups/common_cause.h"
#include <stdlib.h>
#include <string.h>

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
            const bool repeats = shared->count <= 2;
            return pool_format(memory, "%zu with %s%s pass%s", most,
                               repeats ? terms_text(shared, t, best, memory) : best->words,
                               repeats ? "" : " and the rest alike", most == 1 ? "es" : "");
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

static failure_group make_group(const term_table *table, const cluster *from, pool *memory) {
    case_set alike = set_new(table, memory);
    condition_cases(table, &from->shared, MOST_TERMS, alike);
    failure_group group = {.members = pool_alloc(memory, 1, sizeof(sample *)),
                           .passes = set_overlap(table, alike, table->passes)};
    for (size_t i = 0; i < table->sample_count; i++) {
        if (set_has(from->cases, i)) {
            POOL_APPEND(memory, group.members, group.count, table->samples[i]);
        }
    }
    put_smallest_first(&group);
    group.shared = terms_text(&from->shared, MOST_TERMS, NULL, memory);
    group.contrast = contrast_of(table, &from->shared, memory);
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

/* A rounding rule shows only near ties, so a condition that most cases pass is a mere tendency. */
static bool rounds_otherwise(const failure_group *group) {
    return strcmp(group->diagnosis.cause, "rounding") == 0 && group->passes > group->count;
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
    if (a->members[0]->op == b->members[0]->op && rounds_otherwise(a) && rounds_otherwise(b)) {
        return true;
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
    const term_table table = tabulate(samples, count, memory);
    cluster *clusters = NULL;
    const size_t cluster_count = find_clusters(&table, memory, &clusters);
    for (size_t i = 0; i < cluster_count; i++) {
        const failure_group made = make_group(&table, &clusters[i], memory);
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

static size_t count_passes(const string_list *ops, sample *const *samples, size_t count) {
    size_t passes = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < ops->count && !samples[i]->failed; k++) {
            passes += strcmp(samples[i]->op->name, ops->items[k]) == 0;
        }
    }
    return passes;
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
    failure_groups groups = {.items = pool_alloc(memory, 0, sizeof *groups.items)};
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
        failure_group *group = &groups.items[g];
        group->ops = ops_of(group, memory);
        if (group->shared[0] == '\0') {
            /* Joined groups may have counted a case twice, or not at all. */
            group->passes = count_passes(&group->ops, samples, count);
        }
    }
    qsort(groups.items, groups.count, sizeof *groups.items, by_count);
    for (size_t g = 0; g < groups.count; g++) {
        for (size_t i = 0; i < groups.items[g].count; i++) {
            groups.items[g].members[i]->group = g + 1;
        }
    }
    return groups;
}
