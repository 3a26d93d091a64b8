#include "conform/generate/cases.h"

#include "conform/generate/cross.h"
#include "conform/generate/values.h"
#include "format/suite.h"
#include <string.h>

enum { RECIPE_TRIES = 200 };

bool is_enough(const scope *allowed, size_t count) {
    return allowed->request->count != 0 && count >= allowed->request->count;
}

const char *listed_name(const scope *allowed, const listed_case *next, pool *memory) {
    const char *name = pool_format(memory, "%s/%s_%s", allowed->set->op->name,
                                   next->wanted.scoped->signature.name, next->title);
    return name_matches(&allowed->request->excludes, name) ? NULL : name;
}

static void keep_unless_excluded(case_list *list, listed_case next) {
    if (listed_name(list->allowed, &next, list->memory) != NULL) {
        POOL_APPEND(list->memory, list->cases, list->count, next);
    }
}

bool list_case(case_list *list, listed_case next, size_t tries) {
    const choice first = next.wanted;
    rng source = {first.seed};
    for (size_t tried = 1; tried <= tries; tried++) {
        SCOPED pool scratch = {0};
        draft made;
        problem why;
        const outline_status status =
            draft_outline(list->allowed, &next.wanted, &scratch, &made, &why);
        if (status == OUTLINE_MADE) {
            keep_unless_excluded(list, next);
            return true;
        }
        if (list->obstacle.text[0] == '\0') {
            list->obstacle = why;
        }
        if (tried == 1 && status == OUTLINE_TOO_LARGE) {
            break;
        }
        next.wanted = first;
        next.wanted.seed = rng_next(&source);
        vary_choice(list->allowed, &next.wanted, 1 + 12 * (tries - tried) / tries, &source);
    }
    return false;
}

/* Applies a recipe to a choice. False if it is not for this op and signature. */
static bool follow_recipe(const feature_set *set, const recipe *wanted, pool *memory,
                          choice *made) {
    const signature *dtypes = &made->scoped->signature;
    unsigned kind = karat_dtype_is_float(dtypes->x) ? FOR_FLOATS : FOR_INTEGERS;
    if (takes_scale(dtypes->x) && !(dtypes->flags & UNSCALED_X)) {
        kind = FOR_QUANTIZED;
    }
    size_t which = DTYPES;
    int class = dtypes->class;
    if ((wanted->ops != NULL && !is_listed(wanted->ops, set->op->name)) ||
        (wanted->suits != 0 && !(wanted->suits & kind)) ||
        (wanted->with != NULL && !find_class(set, wanted->with, &which, &class))) {
        return false;
    }
    made->values = wanted->values;
    made->classes[which] = class;
    return holds_add_all(&made->loose, set, wanted->params, memory);
}

/* Whether each dtype is tested as fully as the first. `gen all` seldom has room for that. */
static bool tests_each_dtype(const scope *allowed) {
    return allowed->request->thorough ||
           (allowed->request->tflite_micro && (allowed->set->op->traits & HAS_WEIGHTS));
}

/*
 * The first signature of a dtype takes the recipes for sizes. In `gen all`, one signature for each
 * kind of arithmetic is enough, since long cases are large.
 */
static bool leads(const scope *allowed, const scope_signature *next) {
    const karat_dtype x = signature_dtype(&next->signature);
    return next->first_of_dtype &&
           (next == allowed->first_signature || tests_each_dtype(allowed) || x == KARAT_FLOAT32 ||
            (x == KARAT_INT8 && (allowed->set->op->traits & HAS_FIXED_FORM)));
}

static void list_recipe(case_list *list, const recipe *wanted, const scope_signature *scoped) {
    const scope *allowed = list->allowed;
    pool *memory = list->memory;
    char *values = wanted->each != NULL ? pool_string(memory, wanted->each) : NULL;
    const char *key = strsep(&values, "=");
    do {
        const char *value = key != NULL ? strsep(&values, ",") : "";
        const char *exact = key != NULL ? pool_format(memory, "%s=%s", key, value) : NULL;
        const char *title = pool_format(memory, "%s%s", wanted->name, value);
        /* Neither op nor signature is in the label, so that they can share their large inputs. */
        rng source = rng_for(allowed->request->seed,
                             pool_format(memory, "%s_%s", dtype_names[scoped->signature.x], title));
        listed_case next = {usual_choice(scoped, rng_next(&source)), title, wanted->note};
        if (!follow_recipe(allowed->set, wanted, memory, &next.wanted) ||
            !holds_add_all(&next.wanted.exact, allowed->set, exact, memory) ||
            (list_case(list, next, RECIPE_TRIES) && !allowed->request->thorough)) {
            return;
        }
    } while (values != NULL);
}

static bool takes_recipe(const scope *allowed, const scope_signature *scoped,
                         const recipe *wanted) {
    const signature *dtypes = &scoped->signature;
    if (wanted->each != NULL) {
        return leads(allowed, scoped);
    }
    /* An unusual signature with params of its own differs from a usual one in how it rounds. */
    if ((dtypes->flags & UNUSUAL) && dtypes->params != NULL) {
        return strncmp(wanted->note, "rounding:", strlen("rounding:")) == 0;
    }
    /* Short of room, the other dtypes get only what tells them apart: ends, ties and specials. */
    const bool common =
        dtypes->x == KARAT_FLOAT32 || (dtypes->x == KARAT_INT16 && wanted->values < SPECIAL);
    const bool telling =
        wanted->values == EXTREME || wanted->values == TIES || wanted->values == SPECIAL;
    return tests_each_dtype(allowed) || allowed->request->tflite_micro || leads(allowed, scoped) ||
           (!(dtypes->flags & UNUSUAL) && (common || telling));
}

static void list_signature_recipes(case_list *list, const scope_signature *scoped) {
    static const recipe usual = {"usual", "usual: every feature is as most models have it",
                                 .values = SPREAD};
    const scope *allowed = list->allowed;
    const feature_set *set = allowed->set;
    /* Crossing gives each class of dtypes its cases, under the name of its first signature. */
    if (leads(allowed, scoped) ||
        set->classes[DTYPES].items[scoped->signature.class] != scoped->signature.name) {
        list_recipe(list, &usual, scoped);
    }
    for (size_t i = 0; i < set->recipe_count && !is_enough(allowed, list->count); i++) {
        if (takes_recipe(allowed, scoped, set->recipes[i])) {
            list_recipe(list, set->recipes[i], scoped);
        }
    }
}

/* The signatures that lead come first, and the others in a second turn. */
void list_recipes(case_list *list) {
    const scope *allowed = list->allowed;
    const size_t count = allowed->set->signature_count;
    for (size_t turn = 0; turn < 2 * count && !is_enough(allowed, list->count); turn++) {
        const scope_signature *next = &allowed->signatures[turn % count];
        if (next->wanted && leads(allowed, next) == (turn < count)) {
            list_signature_recipes(list, next);
        }
    }
}

choice random_choice(const scope *allowed, const scope_signature *scoped, rng *source,
                     pool *memory) {
    const feature_set *set = allowed->set;
    choice plain = usual_choice(scoped, rng_next(source));
    vary_choice(allowed, &plain, 1 + rng_below(source, 2), source);
    /* The usual values weigh as much as four recipes. */
    choice drawn = plain;
    for (size_t i = 0, seen = 4; i < set->recipe_count; i++) {
        choice next = plain;
        if (set->recipes[i]->each == NULL && rng_one_in(source, ++seen) &&
            follow_recipe(set, set->recipes[i], memory, &next)) {
            drawn = next;
        }
    }
    return drawn;
}

typedef struct crossed_so_far {
    measurement *calls;
    size_t count;
    rng source;
} crossed_so_far;

static void cross_within(case_list *list, const int *pinned, crossed_so_far *done) {
    SCOPED pool scratch = {0};
    const size_t strength = list->allowed->request->thorough ? 3 : 2;
    crossing cross = crossing_open(list->allowed, strength, pinned, &scratch);
    for (size_t i = 0; i < done->count; i++) {
        crossing_add(&cross, done->calls[i].classes);
    }
    for (tuple at = {0}; !is_enough(list->allowed, list->count) && next_tuple(&cross, &at);) {
        const crossed_call found = cover_tuple(&cross, &at, &done->source);
        if (found.worth > 0) {
            POOL_APPEND(list->memory, done->calls, done->count, found.measured);
            const char *title = pool_format(list->memory, "crossed_%03zu", done->count);
            keep_unless_excluded(list, (listed_case){found.wanted, title, NULL});
        }
    }
}

/*
 * A fast path is taken only where several features are all in their usual class, which crossing
 * seldom gives. So the other features are first crossed among such calls alone.
 */
static void cross_dtypes(case_list *list, int dtypes, crossed_so_far *done) {
    int pinned[MOST_FEATURES];
    bool guarded = false;
    for (size_t i = 0; i < MOST_FEATURES; i++) {
        const bool guards = list->allowed->set->features[i].guards_fast_path;
        pinned[i] = i == DTYPES ? dtypes : guards ? 0 : NOT_APPLICABLE;
        guarded |= guards;
    }
    if (guarded) {
        cross_within(list, pinned, done);
    }
    clear_classes(pinned);
    pinned[DTYPES] = dtypes;
    cross_within(list, pinned, done);
}

void list_crossed(case_list *list) {
    const scope *allowed = list->allowed;
    const generate_request *request = allowed->request;
    crossed_so_far done = {.source = rng_for(request->seed, allowed->set->op->name)};

    /* Each mix of dtypes has a kernel of its own. Where room is short, int8's matters most. */
    for (size_t i = 0; i < allowed->set->classes[DTYPES].count; i++) {
        const scope_signature *scoped = crossed_signature(allowed, (int)i, &done.source);
        const bool matters = scoped != NULL && signature_dtype(&scoped->signature) == KARAT_INT8 &&
                             leads(allowed, scoped) &&
                             (request->tflite_micro || (allowed->set->op->traits & CONVOLVES));
        if (matters || (scoped != NULL && tests_each_dtype(allowed))) {
            cross_dtypes(list, (int)i, &done);
        }
    }
    cross_within(list, NULL, &done);
}
