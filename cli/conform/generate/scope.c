#include "conform/generate/scope.h"

#include "format/suite.h"
#include "util/words.h"
#include <string.h>

/* Whatever the params ask for, a case fits the Cortex-M runner. */
enum { RUNNER_BYTES = 4 << 20, BOARD_BYTES = 16 << 10 };

bool generate_set_profile(generate_request *request, const char *name, problem *why) {
    static const char *const profiles[] = {"tflite-micro", NULL};
    size_t index = 0;
    request->tflite_micro = name != NULL;
    if (name != NULL && request->max_bytes == 0) {
        request->max_bytes = BOARD_BYTES;
    }
    return name == NULL || word_find("profile", name, profiles, &index, why);
}

bool has_classes(const int classes[MOST_FEATURES], const int wanted[MOST_FEATURES]) {
    for (size_t i = 0; i < MOST_FEATURES; i++) {
        if (wanted[i] != NOT_APPLICABLE && classes[i] != wanted[i]) {
            return false;
        }
    }
    return true;
}

void clear_classes(int classes[MOST_FEATURES]) {
    for (size_t i = 0; i < MOST_FEATURES; i++) {
        classes[i] = NOT_APPLICABLE;
    }
}

/* Reads "groups > 1 and no bias". Some classes have an "and" of their own. */
static bool read_classes(const feature_set *set, const char *text, int classes[MOST_FEATURES],
                         pool *memory) {
    clear_classes(classes);
    for (const char *start = text, *end = text; end != NULL;) {
        end = strcasestr(end, " and ");
        const char *words = end != NULL ? pool_copy(memory, start, end - start) : start;
        size_t which = 0;
        int class = 0;
        end = end != NULL ? end + strlen(" and ") : NULL;
        if (find_class(set, words, &which, &class)) {
            classes[which] = class;
            start = end;
        } else if (end == NULL) {
            return false;
        }
    }
    return true;
}

karat_dtype signature_dtype(const signature *dtypes) {
    return dtypes->other == KARAT_INT4 ? KARAT_INT4 : dtypes->x;
}

static bool signature_is_wanted(const scope *allowed, const signature *dtypes, const holds *own) {
    const generate_request *request = allowed->request;
    for (size_t i = 0; i < own->count; i++) {
        if ((dtypes->flags & UNUSUAL) && holds_have(&allowed->held, own->items[i].name)) {
            return false;
        }
    }
    if ((dtypes->flags & MULTIPLIERS) &&
        (holds_have(&allowed->held, "multiplier") || holds_have(&allowed->held, "shift"))) {
        return false;
    }
    if (request->tflite_micro
            ? !is_listed(generator_of(allowed->set->op)->tflite_micro, dtypes->name)
            : request->has_dtype && (dtypes->flags & UNUSUAL)) {
        return false;
    }
    /* Few ops take bits as their data; for the others it is the mask or the result. */
    const bool bits = dtypes->other == KARAT_BIT || dtypes->y == KARAT_BIT;
    return !request->has_dtype || signature_dtype(dtypes) == request->dtype ||
           (request->dtype == KARAT_BIT && bits);
}

static void choose_signatures(scope *allowed, pool *memory) {
    const feature_set *set = allowed->set;
    bool has_dtype[DTYPE_COUNT] = {0};
    allowed->signatures = pool_alloc(memory, set->signature_count, sizeof *allowed->signatures);
    for (size_t i = 0; i < set->signature_count; i++) {
        scope_signature *next = &allowed->signatures[i];
        *next = (scope_signature){set->signatures[i], .held.loose = true};
        next->wanted = holds_add_all(&next->held, set, next->signature.params, memory) &&
                       signature_is_wanted(allowed, &next->signature, &next->held);
        next->first_of_dtype = next->wanted && !has_dtype[signature_dtype(&next->signature)];
        has_dtype[signature_dtype(&next->signature)] |= next->wanted;
        if (next->wanted && allowed->first_signature == NULL) {
            allowed->first_signature = next;
        }
    }
}

bool scope_open(scope *allowed, const generate_request *request, op_id op, pool *memory,
                problem *why) {
    if (name_matches(&request->excludes, op_of(op)->name)) {
        return FAIL(why, "it is excluded");
    }
    const feature_set *set = features_of(op_of(op), memory);
    const bool limited = request->max_bytes != 0 && request->max_bytes < RUNNER_BYTES;
    *allowed = (scope){request, set, .max_bytes = limited ? request->max_bytes : RUNNER_BYTES};
    for (size_t i = 0; i < request->params.count; i++) {
        if (!holds_add(&allowed->held, set, request->params.items[i], memory, why)) {
            return false;
        }
    }
    allowed->excluded = pool_alloc(memory, request->excludes.count, sizeof *allowed->excluded);
    for (size_t i = 0; i < request->excludes.count; i++) {
        const char *text = request->excludes.items[i];
        if (read_classes(set, text, allowed->excluded[allowed->excluded_count], memory)) {
            allowed->excluded_count++;
        }
    }
    choose_signatures(allowed, memory);
    const char *dtype = request->has_dtype ? dtype_names[request->dtype] : "such";
    return allowed->first_signature != NULL ||
           FAIL(why, request->tflite_micro ? "TFLite Micro has no %s kernel" : "it has no %s form",
                dtype);
}

bool scope_allows(const scope *allowed, const draft *made) {
    const generator *own = made->generator;
    for (size_t i = 0; i < allowed->excluded_count; i++) {
        if (has_classes(made->measured.classes, allowed->excluded[i])) {
            return false;
        }
    }
    return holds_are_kept(&allowed->held, made) &&
           (!allowed->request->tflite_micro || own->in_tflite_micro == NULL ||
            own->in_tflite_micro(&made->call));
}

static bool check_param(const char *assignment, const feature_set *const *sets, size_t count,
                        pool *memory, problem *why) {
    holds taken = {0};
    holds known = {0};
    string_list keys = {0};
    for (size_t i = 0; i < count; i++) {
        if (!holds_add(&taken, sets[i], assignment, memory, why)) {
            return false;
        }
        const holds own = holds_possible(sets[i], memory);
        for (size_t j = 0; j < own.count; j++) {
            if (!holds_have(&known, own.items[j].name)) {
                POOL_APPEND(memory, known.items, known.count, own.items[j]);
                list_append(&keys, memory, own.items[j].name);
            }
        }
    }
    if (taken.count > 0) {
        return true;
    }
    list_append(&keys, memory, NULL);
    size_t index = 0;
    word_find("param", pool_copy(memory, assignment, strcspn(assignment, "=")), keys.items, &index,
              why);
    return FAIL_AT(why, "-p %s: none of the chosen ops takes it", assignment);
}

/* No name of a case has a space or a sign, so such text must be about features. */
static bool check_exclusion(const char *text, const feature_set *const *sets, size_t count,
                            pool *memory, problem *why) {
    bool known = strpbrk(text, " =<>%") == NULL;
    for (size_t i = 0; i < count && !known; i++) {
        int classes[MOST_FEATURES];
        known = read_classes(sets[i], text, classes, memory);
    }
    return known || FAIL(why,
                         "--exclude %s: none of the chosen ops has these features; "
                         "karat gen OP --features lists them",
                         text);
}

bool generate_check_request(const generate_request *request, const op_id *ops, size_t op_count,
                            problem *why) {
    SCOPED pool memory = {0};
    const feature_set *sets[OP_COUNT];
    for (size_t i = 0; i < op_count; i++) {
        sets[i] = features_of(op_of(ops[i]), &memory);
    }
    bool fine = true;
    for (size_t i = 0; fine && i < request->params.count; i++) {
        fine = check_param(request->params.items[i], sets, op_count, &memory, why);
    }
    for (size_t i = 0; fine && i < request->excludes.count; i++) {
        fine = check_exclusion(request->excludes.items[i], sets, op_count, &memory, why);
    }
    return fine;
}
