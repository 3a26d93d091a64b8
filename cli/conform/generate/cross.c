#include "conform/generate/cross.h"

#include <string.h>

enum { SEEDED_TRIES = 30, MOST_TRIES = 200, SMALL_BYTES = 16 << 10, TELLING_COUNT = 64 };

static bool is_crossed(const crossing *cross, size_t which) {
    const feature_set *set = cross->allowed->set;
    return set->class_counts[which] > 0 && !set->features[which].uncrossed &&
           cross->pinned[which] == NOT_APPLICABLE;
}

/* Crossed cases are small, unless the user's params make even the usual one large. */
static size_t byte_limit(const scope *allowed) {
    const choice usual = usual_choice(allowed, allowed->first_form, 0);
    pool scratch = {0};
    draft made;
    measurement found;
    problem why;
    size_t limit = SMALL_BYTES;
    if (allowed->held.count > 0 &&
        draft_outline(allowed, &usual, &scratch, &made, &found, &why) == OUTLINE_MADE) {
        limit = KARAT_MAX(limit, 2 * call_bytes(&made.call));
    }
    pool_free(&scratch);
    return KARAT_MIN(limit, allowed->max_bytes);
}

crossing crossing_open(const scope *allowed, size_t strength, const int *pinned, pool *memory) {
    crossing cross = {.allowed = allowed, .strength = strength, .max_bytes = byte_limit(allowed)};
    for (size_t i = 0; i < MOST_FEATURES; i++) {
        cross.pinned[i] = pinned != NULL ? pinned[i] : NOT_APPLICABLE;
        cross.first[i] = cross.class_count;
        for (size_t j = 0; is_crossed(&cross, i) && j < allowed->set->class_counts[i]; j++) {
            POOL_APPEND(memory, cross.feature_of, cross.class_count, i);
        }
    }
    const size_t count = cross.class_count;
    cross.covered = pool_alloc(memory, count * count * count, sizeof(bool));
    return cross;
}

/* A smaller tuple repeats its last member. */
static bool *entry(const crossing *cross, size_t a, size_t b, size_t c) {
    return &cross->covered[(a * cross->class_count + b) * cross->class_count + c];
}

/* Counts the tuples of a call that are not yet covered, and covers them if asked to. */
static size_t visit(const crossing *cross, const int classes[MOST_FEATURES], bool covers) {
    size_t members[MOST_FEATURES];
    size_t count = 0;
    for (size_t i = 0; i < MOST_FEATURES; i++) {
        if (classes[i] != NOT_APPLICABLE && is_crossed(cross, i)) {
            members[count++] = cross->first[i] + (size_t)classes[i];
        }
    }
    size_t fresh = 0;
    for (size_t a = 0; a < count; a++) {
        for (size_t b = a; b < count; b++) {
            bool *row = entry(cross, members[a], members[b], 0);
            const size_t end = cross->strength == 3 && b > a ? count : b + 1;
            for (size_t c = b; c < end; c++) {
                fresh += !row[members[c]];
                row[members[c]] |= covers;
            }
        }
    }
    return fresh;
}

void crossing_add(crossing *cross, const int classes[MOST_FEATURES]) {
    if (has_classes(classes, cross->pinned)) {
        visit(cross, classes, true);
    }
}

/* Gives the members from `from` on their first values. False if too few features are left. */
static bool restart(const crossing *cross, tuple *at, size_t from) {
    for (size_t i = from; i < at->size; i++) {
        const size_t before = i == 0 ? 0 : cross->feature_of[at->members[i - 1]];
        at->members[i] =
            i == 0 ? 0 : cross->first[before] + cross->allowed->set->class_counts[before];
        if (at->members[i] >= cross->class_count) {
            return false;
        }
    }
    return true;
}

bool next_tuple(const crossing *cross, tuple *at) {
    for (size_t i = at->size; i-- > 0;) {
        if (++at->members[i] < cross->class_count && restart(cross, at, i + 1)) {
            return true;
        }
    }
    return ++at->size <= cross->strength && restart(cross, at, 0);
}

static const bool *tuple_entry(const crossing *cross, const tuple *which) {
    const size_t *members = which->members;
    return entry(cross, members[0], members[which->size > 1], members[which->size - 1]);
}

bool is_covered(const crossing *cross, const tuple *which) {
    return *tuple_entry(cross, which);
}

bool parts_are_covered(const crossing *cross, const tuple *which) {
    for (size_t left_out = 0; which->size > 1 && left_out < which->size; left_out++) {
        tuple part = {0};
        for (size_t i = 0; i < which->size; i++) {
            if (i != left_out) {
                part.members[part.size++] = which->members[i];
            }
        }
        if (!is_covered(cross, &part)) {
            return false;
        }
    }
    return true;
}

size_t crossed_form(const scope *allowed, int class, rng *source) {
    const feature_set *set = allowed->set;
    size_t found = SIZE_MAX;
    size_t usual = 0;
    for (size_t i = 0; i < set->form_count; i++) {
        if (allowed->wanted[i] && set->form_classes[i] == class &&
            (set->forms[i]->traits & UNUSUAL ? found == SIZE_MAX : rng_one_in(source, ++usual))) {
            found = i;
        }
    }
    return found;
}

static void required_classes(const crossing *cross, const tuple *which,
                             int classes[MOST_FEATURES]) {
    memcpy(classes, cross->pinned, sizeof cross->pinned);
    for (size_t i = 0; i < which->size; i++) {
        const size_t owner = cross->feature_of[which->members[i]];
        classes[owner] = (int)(which->members[i] - cross->first[owner]);
    }
}

/*
 * The worth of a choice, or 0 if it gives no such call: its new tuples, but less for many bytes,
 * and less for too few outputs to show a fault's cause.
 */
static size_t try_choice(const crossing *cross, choice *wanted, const int required[MOST_FEATURES],
                         rng *source, measurement *found) {
    const scope *allowed = cross->allowed;
    const size_t index = crossed_form(allowed, wanted->classes[DTYPES], source);
    if (index == SIZE_MAX) {
        return 0;
    }
    wanted->form = allowed->set->forms[index];
    wanted->form_holds = &allowed->form_holds[index];
    wanted->max_bytes = cross->max_bytes;
    pool scratch = {0};
    draft made;
    problem why;
    size_t worth = 0;
    if (draft_outline(allowed, wanted, &scratch, &made, found, &why) == OUTLINE_MADE &&
        has_classes(found->classes, required)) {
        const size_t fresh = visit(cross, found->classes, false);
        const size_t evidence =
            TELLING_COUNT / 4 + KARAT_MIN(tensor_count(&made.call.output), (size_t)TELLING_COUNT);
        worth = 1 + fresh * evidence * SMALL_BYTES / (SMALL_BYTES + call_bytes(&made.call));
    }
    pool_free(&scratch);
    return worth;
}

static bool search(const crossing *cross, const tuple *which, size_t tries, rng *source,
                   choice *wanted, measurement *found) {
    const scope *allowed = cross->allowed;
    int required[MOST_FEATURES];
    required_classes(cross, which, required);
    for (size_t i = 0; i < tries; i++) {
        do {
            *wanted = (choice){.seed = rng_next(source)};
            wanted->classes[DTYPES] = (int)rng_below(source, allowed->set->class_counts[DTYPES]);
        } while (crossed_form(allowed, wanted->classes[DTYPES], source) == SIZE_MAX);
        vary_choice(allowed, wanted, 1 + i % 3, source);
        for (size_t j = 0; j < MOST_FEATURES; j++) {
            wanted->classes[j] = required[j] != NOT_APPLICABLE ? required[j] : wanted->classes[j];
        }
        if (try_choice(cross, wanted, required, source, found) > 0) {
            return true;
        }
    }
    return false;
}

bool find_call(const crossing *cross, const tuple *which, rng *source, choice *wanted,
               measurement *found) {
    /* This search depends on the tuple alone, so that gen and score agree on what is possible. */
    rng own = {(uint64_t)(tuple_entry(cross, which) - cross->covered)};
    return (source != NULL && search(cross, which, SEEDED_TRIES, source, wanted, found)) ||
           search(cross, which, MOST_TRIES, &own, wanted, found);
}

void improve_call(const crossing *cross, const tuple *which, rng *source, choice *wanted,
                  measurement *found) {
    int required[MOST_FEATURES];
    required_classes(cross, which, required);
    measurement next_found;
    choice next = *wanted;
    size_t best = try_choice(cross, &next, required, source, &next_found);
    for (size_t round = 0, before = 0; round < 2 && best > before; round++) {
        before = best;
        for (size_t member = 0; member < cross->class_count; member++) {
            const size_t owner = cross->feature_of[member];
            const int class = (int)(member - cross->first[owner]);
            if (required[owner] != NOT_APPLICABLE || class == wanted->classes[owner] ||
                found->classes[owner] == NOT_APPLICABLE) {
                continue;
            }
            next = *wanted;
            next.classes[owner] = class;
            const size_t worth = try_choice(cross, &next, required, source, &next_found);
            if (worth > best) {
                best = worth;
                *wanted = next;
                *found = next_found;
            }
        }
    }
}
