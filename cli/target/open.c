#include "target/target.h"
#include "util/words.h"

static bool open_kind(const target_options *options, target **opened, problem *why) {
    const struct {
        const char *given;
        const char *option;
        target_opener *open;
    } others[] = {
        {options->exec, "--exec", target_open_exec},
        {options->log, "--log", target_open_log},
        {options->serial, "--serial", target_open_board},
        {options->outputs, "--outputs", target_open_outputs},
    };
    const char *chosen = options->backend != NULL ? "--backend" : NULL;
    target_opener *open = options->firmware && !options->backend ? target_open_board : NULL;
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (others[i].given != NULL) {
            if (chosen != NULL) {
                return FAIL(why, "%s and %s cannot go together", chosen, others[i].option);
            }
            chosen = others[i].option;
            open = others[i].open;
        }
    }
    if (open != NULL) {
        return open(options, opened, why);
    }

    static const char *const backends[] = {"host",       "portable", "cortex-m4", "cortex-m7",
                                           "cortex-m55", "oracle",   NULL};
    static target_opener *const openers[] = {target_open_library, target_open_library,
                                             target_open_board,   target_open_board,
                                             target_open_board,   target_open_oracle};
    size_t index = 0;
    if (options->backend != NULL &&
        !word_find("backend", options->backend, backends, &index, why)) {
        return false;
    }
    target_options named = *options;
    named.backend = backends[index];
    return openers[index](&named, opened, why);
}

bool target_open(const target_options *options, target **opened, problem *why) {
    if (!open_kind(options, opened, why)) {
        return false;
    }
    (*opened)->runs_any_case = !options->log && !options->outputs;
    (*opened)->is_foreign = (*opened)->is_foreign || !(*opened)->runs_any_case || options->exec;
    (*opened)->flushes_subnormals = options->flush_subnormals;
    return true;
}
