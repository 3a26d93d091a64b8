#include "conform/generate/cross.h"

#include <string.h>

enum { SEEDED_TRIES = 30, MOST_TRIES = 200, SMALL_BYTES = 16 << 10, ENOUGH_OUTPUTS = 64 };

static bool is_crossed(const crossing *cross, size_t which) {
    const feature_set *set = cross->allowed->set;
    return set->classes[which].count > 0 && !set->features[which].uncrossed &&
           cross->pinned[which] == NOT_APPLICABLE;
}

/* Crossed cases are small, unless the user's params make even the usual one large. */
static size_t byte_limit(const scope *allowed) {
    const choice usual = usual_choice(allowed->first_signature, 0);
    SCOPED pool scratch = {0};
    draft made;
    problem why;
    size_t limit = SMALL_BYTES;
    if (allowed->held.count > 0 &&
        draft_outline(allowed, &usual, &scratch, &made, &why) == OUTLINE_MADE) {
        limit = KARAT_MAX(limit, 2 * call_bytes(&made.call));
    }
    return KARAT_MIN(limit, allowed->max_bytes);
}

crossing crossing_open(const scope *allowed, size_t strength, const int *pinned, pool *memory) {
    crossing cross = {.allowed = allowed, .strength = strength, .max_bytes = byte_limit(allowed)};
    for (size_t i = 0; i < MOST_FEATURES; i++) {
        cross.pinned[i] = pinned != NULL ? pinned[i] : NOT_APPLICABLE;
        cross.first[i] = cross.class_count;
        for (size_t j = 0; is_crossed(&cross, i) && j < allowed->set->classes[i].count; j++) {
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
            i == 0 ? 0 : cross->first[before] + cross->allowed->set->classes[before].count;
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

const scope_signature *crossed_signature(const scope *allowed, int class, rng *source) {
    const scope_signature *found = NULL;
    size_t usual = 0;
    for (size_t i = 0; i < allowed->set->signature_count; i++) {
        const scope_signature *next = &allowed->signatures[i];
        if (next->wanted && next->signature.class == class &&
            (next->signature.flags & UNUSUAL ? found == NULL : rng_one_in(source, ++usual))) {
            found = next;
        }
    }
    return found;
}

/*
 * A call is worth its new tuples, but less for many bytes, and less for too few outputs to show a
 * fault's cause.
 */
static crossed_call try_choice(const crossing *cross, choice wanted,
                               const int required[MOST_FEATURES], rng *source) {
    SCOPED pool scratch = {0};
    draft made;
    problem why;
    wanted.scoped = crossed_signature(cross->allowed, wanted.classes[DTYPES], source);
    wanted.max_bytes = cross->max_bytes;
    if (wanted.scoped == NULL ||
        draft_outline(cross->allowed, &wanted, &scratch, &made, &why) != OUTLINE_MADE ||
        !has_classes(made.measured.classes, required)) {
        return (crossed_call){0};
    }
    const size_t fresh = visit(cross, made.measured.classes, false);
    const size_t evidence =
        ENOUGH_OUTPUTS / 4 + KARAT_MIN(tensor_count(&made.call.output), (size_t)ENOUGH_OUTPUTS);
    const size_t worth = fresh * evidence * SMALL_BYTES / (SMALL_BYTES + call_bytes(&made.call));
    return (crossed_call){wanted, made.measured, 1 + worth};
}

static crossed_call search(const crossing *cross, const int required[MOST_FEATURES], size_t tries,
                           rng *source) {
    const scope *allowed = cross->allowed;
    crossed_call found = {0};
    for (size_t i = 0; i < tries && found.worth == 0; i++) {
        choice wanted = {0};
        do {
            wanted.seed = rng_next(source);
            wanted.classes[DTYPES] = (int)rng_below(source, allowed->set->classes[DTYPES].count);
        } while (crossed_signature(allowed, wanted.classes[DTYPES], source) == NULL);
        vary_choice(allowed, &wanted, 1 + i % 3, source);
        for (size_t j = 0; j < MOST_FEATURES; j++) {
            wanted.classes[j] = required[j] != NOT_APPLICABLE ? required[j] : wanted.classes[j];
        }
        found = try_choice(cross, wanted, required, source);
    }
    return found;
}

/* Changes one feature at a time, for as long as that makes the call worth more. */
static void improve(const crossing *cross, const int required[MOST_FEATURES], rng *source,
                    crossed_call *best) {
    size_t to_beat = try_choice(cross, best->wanted, required, source).worth;
    for (size_t round = 0, before = 0; round < 2 && to_beat > before; round++) {
        before = to_beat;
        for (size_t member = 0; member < cross->class_count; member++) {
            const size_t owner = cross->feature_of[member];
            choice next = best->wanted;
            next.classes[owner] = (int)(member - cross->first[owner]);
            if (required[owner] != NOT_APPLICABLE ||
                next.classes[owner] == best->wanted.classes[owner] ||
                best->measured.classes[owner] == NOT_APPLICABLE) {
                continue;
            }
            const crossed_call tried = try_choice(cross, next, required, source);
            if (tried.worth > to_beat) {
                to_beat = tried.worth;
                *best = tried;
            }
        }
    }
}

crossed_call cover_tuple(crossing *cross, const tuple *which, rng *source) {
    if (is_covered(cross, which) || !parts_are_covered(cross, which)) {
        return (crossed_call){0};
    }
    int required[MOST_FEATURES];
    memcpy(required, cross->pinned, sizeof required);
    for (size_t i = 0; i < which->size; i++) {
        const size_t owner = cross->feature_of[which->members[i]];
        required[owner] = (int)(which->members[i] - cross->first[owner]);
    }
    crossed_call found = search(cross, required, source != NULL ? SEEDED_TRIES : 0, source);
    if (found.worth == 0) {
        /* This search depends on the tuple alone, so gen and score agree on what is possible. */
        rng own = {(uint64_t)(tuple_entry(cross, which) - cross->covered)};
        found = search(cross, required, MOST_TRIES, &own);
    }
    if (found.worth > 0 && source != NULL) {
        improve(cross, required, source, &found);
    }
    if (found.worth > 0) {
        crossing_add(cross, found.measured.classes);
    }
    return found;
}
