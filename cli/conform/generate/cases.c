/* Chooses the cases of a default suite: the recipes, then the crossed features. */
#include "conform/generate/cross.h"
#include "conform/generate/plan.h"
#include "conform/generate/values.h"
#include <string.h>

enum { RECIPE_TRIES = 200 };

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

/* Whether each dtype is tested as fully as the first. In `gen all` there is seldom room for that.
 */
static bool tests_each_dtype(const scope *allowed) {
    return allowed->request->thorough ||
           (allowed->request->tflite_micro && (allowed->set->op->traits & HAS_WEIGHTS));
}

/*
 * The first form of a dtype takes the recipes for sizes. In `gen all`, one form for each kind of
 * arithmetic is enough, since long cases are large.
 */
static bool leads(const scope *allowed, size_t index) {
    const feature_set *set = allowed->set;
    const karat_dtype x = form_dtype(set->forms[index]);
    for (size_t i = 0; i < index; i++) {
        if (allowed->wanted[i] && form_dtype(set->forms[i]) == x) {
            return false;
        }
    }
    return index == allowed->first_form || tests_each_dtype(allowed) || x == KARAT_FLOAT32 ||
           (x == KARAT_INT8 && (set->op->traits & HAS_FIXED_FORM));
}

static void plan_recipe(plan *list, const recipe *wanted, size_t form_index) {
    const scope *allowed = list->allowed;
    const form *dtypes = allowed->set->forms[form_index];
    const char *equals = wanted->each != NULL ? strchr(wanted->each, '=') : NULL;
    const string_list sizes = split_outside_brackets(equals ? equals + 1 : "", ",", list->memory);
    for (size_t i = 0; i < sizes.count; i++) {
        const char *title = pool_format(list->memory, "%s%s", wanted->name, sizes.items[i]);
        const char *exact = equals == NULL
                                ? NULL
                                : pool_format(list->memory, "%.*s=%s", (int)(equals - wanted->each),
                                              wanted->each, sizes.items[i]);
        /* Neither op nor form is in the label, so that they can share their large inputs. */
        rng source = rng_for(allowed->request->seed,
                             pool_format(list->memory, "%s_%s", dtype_names[dtypes->x], title));
        planned next = {usual_choice(allowed, form_index, rng_next(&source)), title, wanted->note};
        if (!follow_recipe(allowed, wanted, exact, list->memory, &next.wanted) ||
            (plan_add(list, next, RECIPE_TRIES) && !allowed->request->thorough)) {
            return;
        }
    }
}

static bool takes_recipe(const scope *allowed, size_t index, const recipe *wanted) {
    const form *dtypes = allowed->set->forms[index];
    if (wanted->each != NULL) {
        return leads(allowed, index);
    }
    /* An unusual form with params of its own differs from a usual one in how it rounds. */
    if ((dtypes->traits & UNUSUAL) && dtypes->params != NULL) {
        return strncmp(wanted->note, "rounding:", strlen("rounding:")) == 0;
    }
    /* Short of room, the other dtypes get only what tells them apart: ends, ties and specials. */
    const bool common =
        dtypes->x == KARAT_FLOAT32 || (dtypes->x == KARAT_INT16 && wanted->values < SPECIAL);
    const bool telling =
        wanted->values == EXTREME || wanted->values == TIES || wanted->values == SPECIAL;
    return tests_each_dtype(allowed) || allowed->request->tflite_micro || leads(allowed, index) ||
           (!(dtypes->traits & UNUSUAL) && (common || telling));
}

void plan_recipes(plan *list) {
    static const recipe usual = {"usual", "usual: every feature is as most models have it",
                                 .values = SPREAD};
    const scope *allowed = list->allowed;
    const feature_set *set = allowed->set;
    for (size_t turn = 0; turn < 2 * set->form_count && !plan_is_full(list); turn++) {
        const size_t index = turn % set->form_count;
        const bool leading = leads(allowed, index);
        if (!allowed->wanted[index] || leading != (turn < set->form_count)) {
            continue;
        }
        /* Crossing gives each class of dtypes its cases, under the name of its first form. */
        if (leading || set->words[DTYPES][set->form_classes[index]] != set->forms[index]->name) {
            plan_recipe(list, &usual, index);
        }
        for (size_t i = 0; i < COUNT_OF(set->generator->recipes); i++) {
            for (const recipe *next = set->generator->recipes[i];
                 next != NULL && next->name != NULL && !plan_is_full(list); next++) {
                if (takes_recipe(allowed, index, next)) {
                    plan_recipe(list, next, index);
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

static void cross_within(plan *list, const int *pinned, crossed_so_far *done) {
    pool scratch = {0};
    const size_t strength = list->allowed->request->thorough ? 3 : 2;
    crossing cross = crossing_open(list->allowed, strength, pinned, &scratch);
    for (size_t i = 0; i < done->count; i++) {
        crossing_add(&cross, done->calls[i].classes);
    }
    for (tuple at = {0}; !plan_is_full(list) && next_tuple(&cross, &at);) {
        planned next = {0};
        measurement found;
        if (is_covered(&cross, &at) || !parts_are_covered(&cross, &at) ||
            !find_call(&cross, &at, &done->source, &next.wanted, &found)) {
            continue;
        }
        improve_call(&cross, &at, &done->source, &next.wanted, &found);
        crossing_add(&cross, found.classes);
        POOL_APPEND(list->memory, done->calls, done->count, found);
        next.title = pool_format(list->memory, "crossed_%03zu", done->count);
        plan_keep(list, &next);
    }
    pool_free(&scratch);
}

/*
 * A fast path is taken only where several features are all in their usual class, which crossing
 * seldom gives. So the other features are first crossed among such calls alone.
 */
static void cross_dtypes(plan *list, int dtypes, crossed_so_far *done) {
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

static bool is_first_int8(const scope *allowed, size_t index) {
    return form_dtype(allowed->set->forms[index]) == KARAT_INT8 && leads(allowed, index);
}

void plan_crossed(plan *list) {
    const scope *allowed = list->allowed;
    const generate_request *request = allowed->request;
    const op_traits traits = allowed->set->op->traits;
    crossed_so_far done = {.source = rng_for(request->seed, allowed->set->op->name)};

    /* Each mix of dtypes has a kernel of its own. Where room is short, int8's matters most. */
    for (int class = 0; class < (int)allowed->set->class_counts[DTYPES]; class ++) {
        const size_t index = crossed_form(allowed, class, &done.source);
        const bool matters = index != SIZE_MAX && is_first_int8(allowed, index) &&
                             (request->tflite_micro || (traits & CONVOLVES));
        if (matters || (index != SIZE_MAX && tests_each_dtype(allowed))) {
            cross_dtypes(list, class, &done);
        }
    }
    cross_within(list, NULL, &done);
    /* Where windows meet the ends of an image, classes are too coarse: exact sizes matter. */
    for (size_t i = 0; (traits & HAS_WINDOW) && i < allowed->set->form_count; i++) {
        const bool matters =
            is_first_int8(allowed, i) && request->tflite_micro && (traits & CONVOLVES);
        if (allowed->wanted[i] && (matters || (request->thorough && leads(allowed, i)))) {
            plan_lines(list, i);
        }
    }
}
