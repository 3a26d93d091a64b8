#include "conform/groups/search.h"
#include <stdlib.h>
#include <string.h>

static const char *predicates_text(const condition *shared, size_t replaced, const predicate *by,
                                   pool *memory) {
    string_list words = {0};
    for (size_t t = 0; t < shared->count; t++) {
        list_add(&words, memory, "%s", (t == replaced ? by : shared->predicates[t])->words);
    }
    return list_join(&words, " and ", memory);
}

/* The passes that differ from the group in just one of its predicates: the last that has any. */
static const char *contrast_of(const case_table *table, const condition *shared, pool *memory) {
    case_set others = set_new(table);
    for (size_t t = shared->count; t-- > 0;) {
        condition_cases(table, shared, t, others);
        for (size_t i = 0; i < table->set_words; i++) {
            others[i] &= table->passes[i] & ~shared->predicates[t]->cases[i];
        }
        const predicate *best = NULL;
        size_t most = 0;
        for (const predicate *next = table->predicates; next < table->predicates + table->count;
             next++) {
            const size_t passes = set_overlap(table, next->cases, others);
            if (passes > most && strcmp(next->feature, shared->predicates[t]->feature) == 0 &&
                set_overlap(table, next->cases, shared->predicates[t]->cases) == 0) {
                best = next;
                most = passes;
            }
        }
        if (best != NULL) {
            const bool repeats = shared->count <= 2;
            return pool_format(memory, "%zu with %s%s pass%s", most,
                               repeats ? predicates_text(shared, t, best, memory) : best->words,
                               repeats ? "" : " and the rest alike", most == 1 ? "es" : "");
        }
    }
    return NULL;
}

/* The smallest stays first. */
static void add_member(failure_group *group, sample *added, pool *memory) {
    POOL_APPEND(memory, group->members, group->count, added);
    if (added->bytes < group->members[0]->bytes) {
        KARAT_SWAP(group->members[0], group->members[group->count - 1]);
    }
}

/* Against a guess's 1: for a proof, and again if the group's condition is about that very thing. */
enum { STRONG = 3 };

typedef struct vote {
    const sample *best;
    size_t cases;
    size_t weight;
} vote;

static int by_weight(const void *first, const void *second) {
    const vote *a = first;
    const vote *b = second;
    return a->weight != b->weight ? (a->weight < b->weight ? 1 : -1)
                                  : strcmp(a->best->diagnosis.cause, b->best->diagnosis.cause);
}

static size_t weight_of(const sample *member, const condition *shared) {
    const diagnosis *found = &member->diagnosis;
    bool named = false;
    for (size_t t = 0; shared != NULL && t < shared->count; t++) {
        named = named || strstr(shared->predicates[t]->feature, found->cause) != NULL;
    }
    return is_explained(found) ? (found->exact ? STRONG : 1) * (named ? STRONG : 1) : 0;
}

/* A proof before a guess; and of two proofs the shorter, which has fewer reservations. */
static bool is_plainer(const sample *a, const sample *b) {
    return a->diagnosis.exact &&
           (!b->diagnosis.exact || strlen(a->diagnosis.evidence) < strlen(b->diagnosis.evidence));
}

/* Sets `causes`, and returns the group's. `shared` is what the members have in common, or NULL. */
static diagnosis weigh_causes(failure_group *group, const condition *shared, pool *memory) {
    vote *votes = pool_alloc(memory, group->count, sizeof *votes);
    size_t kinds = 0;
    size_t total = 0;
    for (size_t i = 0; i < group->count; i++) {
        const sample *found = group->members[i];
        vote *same = votes;
        while (same < votes + kinds &&
               strcmp(same->best->diagnosis.cause, found->diagnosis.cause) != 0) {
            same++;
        }
        kinds += same->cases == 0;
        same->best = same->cases++ == 0 || is_plainer(found, same->best) ? found : same->best;
        same->weight += weight_of(found, shared);
        total += weight_of(found, shared);
    }
    qsort(votes, kinds, sizeof *votes, by_weight);
    string_list counts = {0};
    for (size_t i = 0; i < kinds; i++) {
        list_add(&counts, memory, "%s %zu", votes[i].best->diagnosis.cause, votes[i].cases);
    }
    group->causes = list_join(&counts, ", ", memory);
    /* It must outweigh the others together, and rest on more than a stray case or two. */
    const bool wins =
        kinds == 1 || (2 * votes->weight > total && STRONG * votes->weight >= group->count);
    return wins ? votes->best->diagnosis : NO_DIAGNOSIS;
}

static failure_group make_group(const case_table *table, const cluster *from, pool *memory) {
    case_set alike = set_new(table);
    condition_cases(table, &from->shared, MOST_PREDICATES, alike);
    failure_group group = {.members = pool_alloc(memory, 1, sizeof(sample *)),
                           .shared = predicates_text(&from->shared, MOST_PREDICATES, NULL, memory),
                           .passes = set_overlap(table, alike, table->passes),
                           .contrast = contrast_of(table, &from->shared, memory)};
    for (size_t i = 0; i < table->sample_count; i++) {
        if (set_has(from->cases, i)) {
            add_member(&group, table->samples[i], memory);
        }
    }
    group.diagnosis = weigh_causes(&group, &from->shared, memory);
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
    if (strcmp(a->diagnosis.cause, b->diagnosis.cause) != 0 ||
        a->members[0]->symptom != b->members[0]->symptom) {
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
            add_member(same, added->members[i], memory);
        }
        same->shared = strcmp(same->shared, added->shared) == 0 ? same->shared : "";
        same->passes += added->passes;
        same->contrast = NULL;
        weigh_causes(same, NULL, memory);
        return;
    }
    POOL_APPEND(memory, groups->items, groups->count, *added);
}

static void group_op(const op_def *op, sample *const *samples, size_t count, failure_groups *groups,
                     pool *memory) {
    sample **own = NULL;
    size_t own_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (samples[i]->op == op) {
            POOL_APPEND(memory, own, own_count, samples[i]);
        }
    }
    const case_table table = tabulate(own, own_count, memory);
    cluster *clusters = NULL;
    const size_t cluster_count = find_clusters(&table, &clusters);
    for (size_t i = 0; i < cluster_count; i++) {
        const failure_group made = make_group(&table, &clusters[i], memory);
        add_group(groups, &made, memory);
    }
}

/* `passes` has those of each op. */
static void list_ops(failure_group *group, const size_t *passes, pool *memory) {
    bool seen[OP_COUNT] = {0};
    size_t all_passes = 0;
    for (size_t i = 0; i < group->count; i++) {
        const op_def *op = group->members[i]->op;
        if (!seen[op->id]) {
            seen[op->id] = true;
            list_append(&group->ops, memory, op->name);
            all_passes += passes[op->id];
        }
    }
    /* Joined groups may have counted a case twice, or not at all. */
    group->passes = group->shared[0] == '\0' ? all_passes : group->passes;
}

/* Gives each member the group's number, and its cause in place of a mere guess. */
static void tell_members(const failure_group *group, size_t number, pool *memory) {
    const char *cause = group->diagnosis.cause;
    size_t showing = 0;
    for (size_t i = 0; i < group->count && is_explained(&group->diagnosis); i++) {
        showing += strcmp(group->members[i]->diagnosis.cause, cause) == 0;
    }
    for (size_t i = 0; i < group->count; i++) {
        diagnosis *own = &group->members[i]->diagnosis;
        group->members[i]->group = number;
        if (showing > 1 && !own->exact && strcmp(own->cause, cause) != 0) {
            own->evidence = pool_format(
                memory, "That is what %zu of the %zu failures in its group show; alone it is %s.",
                showing, group->count, own->cause);
            own->cause = cause;
        }
    }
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
    bool done[OP_COUNT] = {0};
    size_t passes[OP_COUNT] = {0};
    for (size_t i = 0; i < count; i++) {
        const op_def *op = samples[i]->op;
        passes[op->id] += !samples[i]->failed;
        if (samples[i]->failed && !done[op->id]) {
            done[op->id] = true;
            group_op(op, samples, count, &groups, memory);
        }
    }
    for (size_t g = 0; g < groups.count; g++) {
        list_ops(&groups.items[g], passes, memory);
    }
    qsort(groups.items, groups.count, sizeof *groups.items, by_count);
    for (size_t g = 0; g < groups.count; g++) {
        tell_members(&groups.items[g], g + 1, memory);
    }
    return groups;
}
