#include "target/target.h"
#include "util/words.h"
#include <inttypes.h>

/* The options that a command line repeats. Of those that open a target, one may be given. */
typedef struct given_option {
    const char *name;
    const char *value; /* or NULL */
    target_opener *open;
} given_option;

static bool open_backend(target *self, problem *why) {
    static const char *const names[] = {"host",       "portable", "cortex-m4", "cortex-m7",
                                        "cortex-m55", "oracle",   NULL};
    static target_opener *const openers[] = {target_open_library, target_open_library,
                                             target_open_board,   target_open_board,
                                             target_open_board,   target_open_oracle};
    size_t index = 0;
    if (self->options.backend && !word_find("backend", self->options.backend, names, &index, why)) {
        return false;
    }
    self->options.backend = names[index];
    return openers[index](self, why);
}

/* It ends with one that has no name. */
static const given_option *list_options(const target_options *where, pool *memory) {
    const given_option given[] = {
        {"--backend", where->backend, open_backend},
        {"--exec", where->exec, target_open_exec},
        {"--log", where->log, target_open_log},
        {"--serial", where->serial, target_open_board},
        {"--outputs", where->outputs, target_open_outputs},
        {"--max-isa", .value = where->max_isa},
        {"--firmware", .value = where->firmware},
        {"--threads",
         .value = where->threads ? pool_format(memory, "%" PRIu64, where->threads) : NULL},
        {"--baud", .value = where->baud ? pool_format(memory, "%" PRIu64, where->baud) : NULL},
        {"--timeout",
         .value = where->timeout > 0 ? pool_format(memory, "%g", where->timeout) : NULL},
        {0},
    };
    return pool_copy(memory, given, sizeof given);
}

const char *target_words(const target_options *where, pool *memory) {
    const char *words = where->flush_subnormals ? " --flush-subnormals" : "";
    for (const given_option *given = list_options(where, memory); given->name; given++) {
        if (given->value) {
            words = pool_format(memory, "%s %s %s", words, given->name,
                                shell_word(given->value, memory));
        }
    }
    return words;
}

static bool open_kind(target *self, problem *why) {
    given_option chosen = {.open = self->options.firmware ? target_open_board : open_backend};
    for (const given_option *given = list_options(&self->options, &self->memory); given->open;
         given++) {
        if (given->value && chosen.name) {
            return FAIL(why, "%s and %s cannot go together", chosen.name, given->name);
        }
        chosen = given->value ? *given : chosen;
    }
    return chosen.open(self, why);
}

bool target_open(const target_options *options, target **opened, problem *why) {
    target *const self = pool_new_owner(sizeof *self);
    self->options = *options;
    self->jobs = 1;
    self->runs_any_case = !options->log && !options->outputs;
    self->is_foreign = !self->runs_any_case || options->exec;
    if (!open_kind(self, why)) {
        target_close(self);
        return false;
    }
    *opened = self;
    return true;
}

void target_close(target *self) {
    if (self && self->stop) {
        self->stop(self);
    }
    if (self) {
        pool_free(&self->memory);
    }
}
