#include "conform/generate/plan.h"

#include "conform/generate/cross.h"
#include "format/suite.h"

bool plan_is_full(const plan *list) {
    const size_t wanted = list->allowed->request->count;
    return wanted != 0 && list->count >= wanted;
}

const char *planned_name(const scope *allowed, const planned *next, pool *memory) {
    const char *name = pool_format(memory, "%s/%s_%s", allowed->set->op->name,
                                   next->wanted.form->name, next->title);
    return name_matches(&allowed->request->excludes, name) ? NULL : name;
}

void plan_keep(plan *list, const planned *next) {
    if (planned_name(list->allowed, next, list->memory) != NULL) {
        POOL_APPEND(list->memory, list->cases, list->count, *next);
    }
}

bool plan_add(plan *list, planned next, size_t tries) {
    const choice first = next.wanted;
    rng source = {first.seed};
    outline_status status = OUTLINE_REFUSED;
    for (size_t i = 0; i < tries && (i == 1 ? status == OUTLINE_REFUSED : status != OUTLINE_MADE);
         i++) {
        if (i > 0) {
            next.wanted = first;
            next.wanted.seed = rng_next(&source);
            vary_choice(list->allowed, &next.wanted, 1 + 12 * (tries - i) / tries, &source);
        }
        pool scratch = {0};
        draft made;
        measurement found;
        problem why;
        status = draft_outline(list->allowed, &next.wanted, &scratch, &made, &found, &why);
        pool_free(&scratch);
        if (status != OUTLINE_MADE && list->obstacle.text[0] == '\0') {
            list->obstacle = why;
        }
    }
    if (status == OUTLINE_MADE) {
        plan_keep(list, &next);
    }
    return status == OUTLINE_MADE;
}
