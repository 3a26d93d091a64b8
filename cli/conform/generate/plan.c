#include "conform/generate/plan.h"

#include "conform/generate/cross.h"
#include "conform/generate/values.h"
#include <string.h>

enum { RECIPE_TRIES = 200 };

bool plan_is_full(const plan *suite) {
    const size_t wanted = suite->allowed->request->count;
    /* Exclusions by name come later, and may take any number of cases. */
    return wanted != 0 && suite->count >= wanted && suite->allowed->request->excludes.count == 0;
}

bool plan_add(plan *suite, planned next, size_t tries) {
    const choice first = next.wanted;
    rng source = {first.seed};
    outline_status status = OUTLINE_REFUSED;
    for (size_t i = 0; i < tries && (i == 1 ? status == OUTLINE_REFUSED : status != OUTLINE_MADE);
         i++) {
        if (i > 0) {
            next.wanted = first;
            next.wanted.seed = rng_next(&source);
            vary_choice(suite->allowed, &next.wanted, 1 + 12 * (tries - i) / tries, &source);
        }
        pool scratch = {0};
        draft made;
        measurement found;
        problem why;
        status = draft_outline(suite->allowed, &next.wanted, &scratch, &made, &found, &why);
        pool_free(&scratch);
        if (status != OUTLINE_MADE && suite->obstacle.text[0] == '\0') {
            suite->obstacle = why;
        }
    }
    if (status == OUTLINE_MADE) {
        POOL_APPEND(suite->memory, suite->cases, suite->count, next);
    }
    return status == OUTLINE_MADE;
}

/* Applies a recipe to a choice. False if it is not for this op and form. */
static bool follow_recipe(const scope *allowed, const recipe *wanted, const char *exact,
                          pool *memory, choice *made) {
    const feature_set *set = allowed->set;
    unsigned kind = karat_dtype_is_float(made->form->x) ? FOR_FLOATS : FOR_INTEGERS;
    if (takes_scale(made->form->x) && !(made->form->traits & UNSCALED_X)) {
        kind = FOR_QUANTIZED;
    }
    size_t which = DTYPES;
    int class = made->classes[DTYPES];
    if ((wanted->ops != NULL && !is_listed(wanted->ops, set->op->name)) ||
        (wanted->suits != 0 && !(wanted->suits & kind)) ||
        (wanted->with != NULL && !find_class(set, wanted->with, &which, &class))) {
        return false;
    }
    holds *own = pool_alloc(memory, 1, sizeof *own);
    made->own_holds = own;
    made->values = wanted->values;
    made->classes[which] = class;
    return holds_add_all(own, set, wanted->params, true, memory) &&
           holds_add_all(own, set, exact, false, memory);
}

/*
 * The first form of a dtype takes the recipes for sizes. In `gen all`, one form for each kind of
 * arithmetic is enough, since long cases are large.
 */
static bool leads(const scope *allowed, size_t index) {
    const feature_set *set = allowed->set;
    const karat_dtype x = set->forms[index]->x;
    bool first = true;
    for (size_t i = 0; i < index; i++) {
        if (allowed->wanted[i] && set->forms[i]->x == x) {
            return false;
        }
        first &= !allowed->wanted[i];
    }
    return first || allowed->request->thorough || x == KARAT_FLOAT32 ||
           (x == KARAT_INT8 && (set->op->traits & HAS_FIXED_FORM));
}

static void plan_recipe(plan *suite, const recipe *wanted, size_t form_index) {
    const scope *allowed = suite->allowed;
    const form *dtypes = allowed->set->forms[form_index];
    const char *equals = wanted->each != NULL ? strchr(wanted->each, '=') : NULL;
    const string_list sizes = split_outside_brackets(equals ? equals + 1 : "", ",", suite->memory);
    for (size_t i = 0; i < sizes.count; i++) {
        const char *title = pool_format(suite->memory, "%s%s", wanted->name, sizes.items[i]);
        const char *exact =
            equals == NULL ? NULL
                           : pool_format(suite->memory, "%.*s=%s", (int)(equals - wanted->each),
                                         wanted->each, sizes.items[i]);
        /* Neither op nor form is in the label, so that they can share their large inputs. */
        rng source = rng_for(allowed->request->seed,
                             pool_format(suite->memory, "%s_%s", dtype_names[dtypes->x], title));
        planned next = {usual_choice(allowed, form_index, rng_next(&source)), title, wanted->note};
        if (!follow_recipe(allowed, wanted, exact, suite->memory, &next.wanted) ||
            (plan_add(suite, next, RECIPE_TRIES) && !allowed->request->thorough)) {
            return;
        }
    }
}

static bool takes_recipe(const scope *allowed, size_t index, const recipe *wanted) {
    const form *dtypes = allowed->set->forms[index];
    const bool narrowed = allowed->request->thorough || allowed->request->tflite_micro;
    if (wanted->each != NULL) {
        return leads(allowed, index);
    }
    /* An unusual form with params of its own differs from a usual one in how it rounds. */
    if ((dtypes->traits & UNUSUAL) && dtypes->params != NULL) {
        return strncmp(wanted->note, "rounding:", strlen("rounding:")) == 0;
    }
    /* Long lists of values are slow in the oracle, and tell most in float32. */
    const bool listed = wanted->values > SPECIAL && dtypes->x != KARAT_FLOAT32;
    return narrowed || leads(allowed, index) || !(listed || (dtypes->traits & UNUSUAL));
}

void plan_recipes(plan *suite) {
    static const recipe usual = {"usual", "usual: every feature is as most models have it",
                                 .values = SPREAD};
    const scope *allowed = suite->allowed;
    const feature_set *set = allowed->set;
    for (size_t turn = 0; turn < 2 * set->form_count && !plan_is_full(suite); turn++) {
        const size_t index = turn % set->form_count;
        const bool leading = leads(allowed, index);
        if (!allowed->wanted[index] || leading != (turn < set->form_count)) {
            continue;
        }
        /* Crossing gives each class of dtypes its cases, under the name of its first form. */
        if (leading || set->words[DTYPES][set->form_classes[index]] != set->forms[index]->name) {
            plan_recipe(suite, &usual, index);
        }
        for (size_t i = 0; i < COUNT_OF(set->generator->recipes); i++) {
            for (const recipe *next = set->generator->recipes[i];
                 next != NULL && next->name != NULL && !plan_is_full(suite); next++) {
                if (takes_recipe(allowed, index, next)) {
                    plan_recipe(suite, next, index);
                }
            }
        }
    }
}

choice random_choice(const scope *allowed, size_t form_index, rng *source, pool *memory) {
    const generator *own = allowed->set->generator;
    choice plain = usual_choice(allowed, form_index, rng_next(source));
    vary_choice(allowed, &plain, 1 + rng_below(source, 2), source);
    choice drawn = plain;
    size_t seen = 4;
    for (size_t i = 0; i < COUNT_OF(own->recipes); i++) {
        for (const recipe *row = own->recipes[i]; row != NULL && row->name != NULL; row++) {
            choice next = plain;
            if (row->each == NULL && rng_one_in(source, ++seen) &&
                follow_recipe(allowed, row, NULL, memory, &next)) {
                drawn = next;
            }
        }
    }
    return drawn;
}

typedef struct crossed_so_far {
    measurement *calls;
    size_t count;
    rng source;
} crossed_so_far;

static void cross_within(plan *suite, const int pinned[MOST_FEATURES], crossed_so_far *done) {
    pool scratch = {0};
    const size_t strength = suite->allowed->request->thorough ? 3 : 2;
    crossing cross = crossing_open(suite->allowed, strength, pinned, &scratch);
    for (size_t i = 0; i < done->count; i++) {
        crossing_add(&cross, done->calls[i].classes);
    }
    for (tuple at = {0}; !plan_is_full(suite) && next_tuple(&cross, &at);) {
        planned next = {0};
        measurement found;
        if (is_covered(&cross, &at) || !parts_are_covered(&cross, &at) ||
            !find_call(&cross, &at, &done->source, &next.wanted, &found)) {
            continue;
        }
        improve_call(&cross, &at, &done->source, &next.wanted, &found);
        crossing_add(&cross, found.classes);
        POOL_APPEND(suite->memory, done->calls, done->count, found);
        next.title = pool_format(suite->memory, "crossed_%03zu", done->count);
        POOL_APPEND(suite->memory, suite->cases, suite->count, next);
    }
    pool_free(&scratch);
}

/*
 * A fast path is taken only where several features are all in their usual class, which crossing
 * seldom gives. So the other features are first crossed among such calls alone.
 */
static void cross_dtypes(plan *suite, int dtypes, crossed_so_far *done) {
    int pinned[MOST_FEATURES];
    bool guarded = false;
    for (size_t i = 0; i < MOST_FEATURES; i++) {
        const bool guards = suite->allowed->set->features[i].guards_fast_path;
        pinned[i] = i == DTYPES ? dtypes : guards ? 0 : NOT_APPLICABLE;
        guarded |= guards;
    }
    if (guarded) {
        cross_within(suite, pinned, done);
    }
    clear_classes(pinned);
    pinned[DTYPES] = dtypes;
    cross_within(suite, pinned, done);
}

void plan_crossed(plan *suite) {
    const scope *allowed = suite->allowed;
    const generate_request *request = allowed->request;
    crossed_so_far done = {.source = rng_for(request->seed, allowed->set->op->name)};
    const bool narrowed = request->thorough || request->tflite_micro;
    /* Each mix of dtypes has a kernel of its own. Those of windows have most ways to go wrong. */
    for (int class = 0; class < (int)allowed->set->class_counts[DTYPES]; class ++) {
        const size_t index = crossed_form(allowed, class, &done.source);
        if (index != SIZE_MAX &&
            (narrowed || ((allowed->set->op->traits & HAS_WINDOW) && leads(allowed, index)))) {
            cross_dtypes(suite, class, &done);
        }
    }
    if (!narrowed) {
        int any[MOST_FEATURES];
        clear_classes(any);
        cross_within(suite, any, &done);
    }
}
