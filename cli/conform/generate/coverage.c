#include "conform/generate/coverage.h"

#include "conform/generate/cross.h"

struct coverage {
    scope allowed;
    crossing cross;
};

coverage *coverage_open(const generate_request *request, op_id op, pool *memory) {
    coverage *counted = pool_alloc(memory, 1, sizeof *counted);
    problem why;
    if (!scope_open(&counted->allowed, request, op, memory, &why)) {
        return NULL;
    }
    counted->cross = crossing_open(&counted->allowed, 3, NULL, memory);
    return counted;
}

void coverage_add(coverage *counted, const op_call *call) {
    crossing_add(&counted->cross, measure_call(counted->allowed.set, call).classes);
}

/* Covers whatever other tuples of these sizes the generator could, in the dtypes that are there. */
static void cover_the_possible(coverage *counted, size_t least, size_t most) {
    crossing *cross = &counted->cross;
    bool any = false;
    for (size_t i = 0; i < counted->allowed.set->signature_count; i++) {
        scope_signature *next = &counted->allowed.signatures[i];
        next->wanted &=
            is_covered(cross, &(tuple){1, {cross->first[DTYPES] + next->signature.class}});
        any |= next->wanted;
    }
    for (tuple at = {0}; any && next_tuple(cross, &at) && at.size <= most;) {
        if (at.size >= least) {
            cover_tuple(cross, &at, NULL);
        }
    }
}

static const char *tuple_words(const crossing *cross, const tuple *which, pool *memory) {
    string_list words = {0};
    for (size_t i = 0; i < which->size; i++) {
        const size_t owner = cross->feature_of[which->members[i]];
        const string_list *classes = &cross->allowed->set->classes[owner];
        list_append(&words, memory, classes->items[which->members[i] - cross->first[owner]]);
    }
    return list_join(&words, " and ", memory);
}

static crossing copy_of(const crossing *cross, pool *memory) {
    crossing copy = *cross;
    const size_t count = cross->class_count;
    copy.covered = pool_copy(memory, cross->covered, count * count * count);
    return copy;
}

coverage_report coverage_finish(coverage *counted, pool *memory) {
    SCOPED pool scratch = {0};
    const crossing *all = &counted->cross;
    const crossing had = copy_of(all, &scratch);
    cover_the_possible(counted, 1, 2);
    /* The search for triples may chance on a pair that a search for pairs does not find. */
    const crossing pairs = copy_of(all, &scratch);
    cover_the_possible(counted, 3, 3);

    coverage_report report = {0};
    size_t classes[MOST_FEATURES] = {0};
    for (size_t member = 0; member < all->class_count; member++) {
        classes[all->feature_of[member]] += is_covered(all, &(tuple){1, {member}});
    }
    for (tuple at = {0}; next_tuple(all, &at);) {
        /* A feature with one possible class would only repeat the smaller tuples. */
        bool counts = at.size < 3 ? is_covered(&pairs, &at)
                                  : is_covered(all, &at) && parts_are_covered(&pairs, &at);
        for (size_t i = 0; i < at.size; i++) {
            counts &= classes[all->feature_of[at.members[i]]] > 1;
        }
        if (counts && at.size > 1) {
            report.possible[at.size - 2]++;
            report.covered[at.size - 2] += is_covered(&had, &at);
        }
        if (counts && !is_covered(&had, &at) && parts_are_covered(&had, &at)) {
            list_append(&report.left_out, memory, tuple_words(all, &at, memory));
        }
    }
    return report;
}
