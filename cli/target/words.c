#include "target/words.h"
#include "util/words.h"
#include <inttypes.h>

const char *target_words(const target_options *where, pool *memory) {
    const char *const given[][2] = {
        {"--backend", where->backend},
        {"--exec", where->exec},
        {"--log", where->log},
        {"--serial", where->serial},
        {"--outputs", where->outputs},
        {"--max-isa", where->max_isa},
        {"--firmware", where->firmware},
        {"--threads", where->threads ? pool_format(memory, "%" PRIu64, where->threads) : NULL},
        {"--baud", where->baud ? pool_format(memory, "%" PRIu64, where->baud) : NULL},
        {"--timeout", where->timeout > 0 ? pool_format(memory, "%g", where->timeout) : NULL},
    };
    const char *words = where->flush_subnormals ? " --flush-subnormals" : "";
    for (size_t i = 0; i < COUNT_OF(given); i++) {
        if (given[i][1] != NULL) {
            words = pool_format(memory, "%s %s %s", words, given[i][0],
                                shell_word(given[i][1], memory));
        }
    }
    return words;
}
