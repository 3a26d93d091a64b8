/* Which recipes an op's suite takes, in which forms, and what the cases are called. */
#include "conform/generate/draft.h"

#include "format/spec.h"
#include "util/words.h"
#include <string.h>

enum { MOST_MISSES = 200 };

typedef struct batch {
    const generate_request *request;
    op_id op;
    case_sink *sink;
    void *context;
    size_t made;
    problem obstacle; /* why the first recipe that failed did */
} batch;

static bool refuse_key(const char *assignment, const op_id *ops, size_t op_count, pool *memory,
                       problem *why) {
    const char **keys = NULL;
    size_t count = 0;
    for (size_t i = 0; i < op_count; i++) {
        for (const op_param *const *param = op_of(ops[i])->params; *param != NULL; param++) {
            size_t at = 0;
            while (at < count && strcmp(keys[at], (*param)->name) != 0) {
                at++;
            }
            if (at == count) {
                POOL_APPEND(memory, keys, count, (*param)->name);
            }
        }
    }
    const char *key = pool_copy(memory, assignment, strcspn(assignment, "="));
    if (count == 0) {
        return FAIL(why, "-p %s: none of the chosen ops takes a param", assignment);
    }
    POOL_APPEND(memory, keys, count, NULL);
    size_t index = 0;
    word_find("param", key, keys, &index, why);
    return FAIL_AT(why, "-p %s: none of the chosen ops takes it", assignment);
}

bool generate_check_params(const generate_request *request, const op_id *ops, size_t op_count,
                           problem *why) {
    pool memory = {0};
    bool fine = true;
    for (size_t i = 0; fine && i < request->params.count; i++) {
        const char *assignment = request->params.items[i];
        bool known = false;
        for (size_t j = 0; fine && j < op_count; j++) {
            if (assigned_param(op_of(ops[j]), assignment) != NULL) {
                op_call call;
                op_call_init(&call, ops[j]);
                known = true;
                fine = param_assign(&call, assignment, &memory, why);
            }
        }
        fine = fine && (known || refuse_key(assignment, ops, op_count, &memory, why));
    }
    pool_free(&memory);
    return fine;
}

static bool pins(const batch *work, const char *name) {
    return assigns_param(&work->request->params, op_of(work->op), name);
}

static bool form_is_wanted(const batch *work, const form *dtypes) {
    const generate_request *request = work->request;
    const bool multiplied = pins(work, "multiplier") || pins(work, "shift");
    if (!ops_include(dtypes->ops, work->op) || (dtypes->rule != 0 && pins(work, "requantize")) ||
        (multiplied && (dtypes->traits & MULTIPLIERS))) {
        return false;
    }
    if (!request->has_dtype) {
        return true;
    }
    /* Few ops take bits as their data; for the others it is the mask or the result. */
    const bool bits = dtypes->other == KARAT_BIT || dtypes->y == KARAT_BIT;
    return !(dtypes->traits & EXOTIC) &&
           (dtypes->x == request->dtype || (request->dtype == KARAT_BIT && bits));
}

static depth form_depth(const batch *work, const form *dtypes) {
    const generate_request *request = work->request;
    if (!form_is_wanted(work, dtypes)) {
        return UNLISTED;
    }
    depth reach = dtypes->depth;
    if (request->has_dtype) {
        /* The dtype's first form leads, and so does the one that decodes it. */
        const form *first = family_of(work->op)->forms;
        while (!form_is_wanted(work, first)) {
            first++;
        }
        const bool decodes = dtypes->y == KARAT_FLOAT32 && dtypes->x != KARAT_FLOAT32;
        reach = first == dtypes || decodes ? MAIN : KARAT_MAX(reach, (depth)SIDE);
    }
    return request->thorough ? reach + 1 : reach;
}

static bool has_tail(const recipe *wanted) {
    for (size_t i = 0; i < SIZE_COUNT; i++) {
        if (wanted->sizes[i] == TAIL) {
            return true;
        }
    }
    return false;
}

static bool is_after(const recipe *wanted, const char *fault) {
    return strncmp(wanted->note, fault, strlen(fault)) == 0;
}

static size_t count_variants(const batch *work, const recipe *wanted, const form *dtypes) {
    const depth reach = form_depth(work, dtypes);
    /* Where the longest sizes may not fit, the shorter ones stand in. */
    const bool stands_in =
        work->request->max_bytes != 0 && reach == MAIN && is_after(wanted, "index:");
    if ((wanted->depth > reach && !stands_in) || !recipe_suits(wanted, dtypes, work->op) ||
        (dtypes->rule != 0 && !is_after(wanted, "rounding:"))) {
        return 0;
    }
    if (!has_tail(wanted)) {
        return 1;
    }
    return reach == FULL && wanted->depth < FULL ? TAIL_COUNT : wanted->tails;
}

static bool batch_is_full(const batch *work) {
    return work->request->count != 0 && work->made >= work->request->count;
}

static void note_obstacle(batch *work, const problem *obstacle) {
    if (work->obstacle.text[0] == '\0') {
        work->obstacle = *obstacle;
    }
}

static bool hand_over(batch *work, const draft *made, const char *title, test_case *filled,
                      problem *why) {
    const char *note = made->recipe->note;
    filled->note = note;
    if (made->overridden) {
        /* The recipe's own words no longer hold. */
        const int fault = (int)strcspn(note, ":");
        title = pool_format(made->memory, "%.*s_%zu", fault, note, work->made + 1);
        filled->note = pool_format(made->memory, "%.*s: under the given params", fault, note);
    }
    filled->name =
        pool_format(made->memory, "%s/%s_%s", op_of(work->op)->name, made->form->name, title);
    work->made++;
    return work->sink(work->context, filled, made->memory, why);
}

static bool make_variant(batch *work, const recipe *wanted, const form *dtypes, size_t tail,
                         problem *why) {
    bool fine = true;
    for (size_t part = 0, parts = 1; fine && part < parts && !batch_is_full(work); part++) {
        pool memory = {0};
        const char *title = wanted->name;
        if (has_tail(wanted)) {
            title = pool_format(&memory, "%s%zu", title, tail_sizes[tail]);
        }
        /* Neither op nor form is in the label, so that they can share their large inputs. */
        const char *label = pool_format(&memory, "%s_%s", dtype_names[dtypes->x], title);
        draft made = {.request = work->request,
                      .recipe = wanted,
                      .form = dtypes,
                      .memory = &memory,
                      .source = rng_for(work->request->seed, label),
                      .tail = tail,
                      .part = part};
        test_case filled;
        problem obstacle;
        bool built = draft_lay_out(&made, work->op, &obstacle);
        if (built && part > 0) {
            title = pool_format(&memory, "%s_part%zu", title, part + 1);
            made.source = rng_for(rng_next(&made.source), title);
        }
        if (built && draft_fill(&made, &filled, &obstacle)) {
            parts = made.parts;
            fine = hand_over(work, &made, title, &filled, why);
        } else {
            note_obstacle(work, &obstacle);
        }
        pool_free(&memory);
    }
    return fine;
}

/* Each round takes one more variant of every recipe, so that a short suite has some of each. */
static bool make_round(batch *work, bool leading_forms, size_t variant, problem *why) {
    const family *kin = family_of(work->op);
    for (const recipe *wanted = kin->recipes; wanted->name != NULL; wanted++) {
        for (const form *dtypes = kin->forms; dtypes->name != NULL; dtypes++) {
            const bool leads = work->request->has_dtype || dtypes->depth == MAIN;
            const size_t variants = count_variants(work, wanted, dtypes);
            if (leads == leading_forms && variant < variants &&
                !make_variant(work, wanted, dtypes, variant, why)) {
                return false;
            }
        }
    }
    return true;
}

static bool make_random(batch *work, const form *dtypes, rng *source, problem *why) {
    pool memory = {0};
    const recipe drawn = draw_recipe(source, work->op, dtypes);
    draft made = {.request = work->request,
                  .recipe = &drawn,
                  .form = dtypes,
                  .memory = &memory,
                  .source = {rng_next(source)},
                  .random = true};
    test_case filled;
    problem obstacle;
    bool fine = true;
    if (draft_lay_out(&made, work->op, &obstacle) && draft_fill(&made, &filled, &obstacle)) {
        made.overridden = false;
        const char *title = pool_format(&memory, "random_%zu", work->made + 1);
        fine = hand_over(work, &made, title, &filled, why);
    } else {
        note_obstacle(work, &obstacle);
    }
    pool_free(&memory);
    return fine;
}

static bool top_up(batch *work, problem *why) {
    const form *forms = family_of(work->op)->forms;
    rng source = rng_for(work->request->seed, op_of(work->op)->name);
    const form *dtypes = forms;
    for (size_t misses = 0; work->made < work->request->count && misses < MOST_MISSES;) {
        const size_t before = work->made;
        if (form_is_wanted(work, dtypes) && !make_random(work, dtypes, &source, why)) {
            return false;
        }
        dtypes = dtypes[1].name != NULL ? dtypes + 1 : forms;
        misses = work->made > before ? 0 : misses + (dtypes == forms);
    }
    return true;
}

bool generate_cases(const generate_request *request, op_id op, case_sink *sink, void *context,
                    size_t *made, problem *why) {
    batch work = {.request = request, .op = op, .sink = sink, .context = context};
    bool fine = true;
    for (size_t variant = 0; variant < TAIL_COUNT; variant++) {
        fine =
            fine && make_round(&work, true, variant, why) && make_round(&work, false, variant, why);
    }
    fine = fine && top_up(&work, why);
    *made = work.made;
    if (fine && work.made == 0) {
        *why = work.obstacle;
        if (why->text[0] == '\0') {
            problem_set(why, "it has no %s form", dtype_names[request->dtype]);
        }
    }
    return fine;
}
