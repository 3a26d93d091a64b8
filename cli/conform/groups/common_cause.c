#include "conform/groups/common_cause.h"
#include <stdlib.h>
#include <string.h>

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
        named = named || strstr(shared->terms[t]->feature, found->cause) != NULL;
    }
    return strcmp(found->cause, "unexplained") == 0
               ? 0
               : (member->diagnosis.exact ? STRONG : 1) * (named ? STRONG : 1);
}

/* A proof before a guess; and of two proofs the shorter, which has fewer reservations. */
static bool is_plainer(const sample *a, const sample *b) {
    return a->diagnosis.exact &&
           (!b->diagnosis.exact || strlen(a->diagnosis.evidence) < strlen(b->diagnosis.evidence));
}

common_cause weigh_causes(sample *const *members, size_t count, const condition *shared,
                          pool *memory) {
    vote *votes = pool_alloc(memory, count, sizeof *votes);
    size_t kinds = 0;
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        const sample *found = members[i];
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
    /* It must outweigh the others together, and rest on more than a stray case or two. */
    const bool wins = kinds == 1 || (2 * votes->weight > total && STRONG * votes->weight >= count);
    const diagnosis none = {.cause = "unexplained", .evidence = ""};
    return (common_cause){wins ? votes->best->diagnosis : none, wins ? votes->cases : 0,
                          list_join(&counts, ", ", memory)};
}
