#include "conform/groups/groups.h"
#include "util/words.h"
#include <string.h>

static const char *shared_text(const char *text, name_map *words, pool *memory) {
    const char *known = name_map_get(words, text);
    if (known == NULL) {
        known = pool_string(memory, text);
        name_map_put(words, text, known, memory);
    }
    return known;
}

void sample_call(sample *made, const op_call *call, const outcome *ran, name_map *words,
                 pool *memory) {
    SCOPED pool scratch = {0};
    call_feature found[MOST_FEATURES];
    made->op = call->op;
    made->bytes = call_bytes(call);
    made->feature_count = call_features(call, &scratch, found);
    made->features = pool_alloc(memory, made->feature_count, sizeof *made->features);
    for (size_t i = 0; i < made->feature_count; i++) {
        made->features[i] =
            (call_feature){shared_text(found[i].name, words, memory),
                           shared_text(found[i].words, words, memory), found[i].value};
    }
    made->broke = ran->status == OUTCOME_BROKE;
    const char *symptom = made->broke ? ran->symptom : "";
    if (symptom == NULL) { /* what the message says before its details */
        symptom = without_digits(pool_copy(&scratch, ran->message, strcspn(ran->message, ":;")),
                                 &scratch);
    }
    made->symptom = shared_text(symptom, words, memory);
}
