/* Tensors that the user dumped from their own run of a model, found by case name or layer index. */
#include "format/tensor_file.h"
#include "target/target.h"
#include "util/file.h"
#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static const char *const extensions[] = {".json", ".npy", ".bin"};

typedef struct dump {
    const char *stem;
    const char *path;
} dump;

typedef struct outputs_target {
    target base;
    const char *folder;
    dump *dumps;
    size_t dump_count;
} outputs_target;

/* 3 for "3", "03" or "layer_3"; -1 for anything else. */
static long dump_layer(const char *stem) {
    static const char *const prefixes[] = {"layer", "output", "out", "op", ""};
    size_t i = 0;
    while (strncasecmp(stem, prefixes[i], strlen(prefixes[i])) != 0) {
        i++;
    }
    const char *digits = stem + strlen(prefixes[i]);
    digits += strspn(digits, "_- ");
    char *end = NULL;
    const long layer = strtol(digits, &end, 10);
    return isdigit((unsigned char)*digits) && *end == '\0' ? layer : -1;
}

/* Collects the dumps with this stem or, given NULL, of this layer. Returns how many there are. */
static size_t match(const outputs_target *outputs, const char *stem, long layer,
                    const char *paths[2]) {
    size_t found = 0;
    for (size_t i = 0; i < outputs->dump_count && found < 2; i++) {
        const dump *candidate = &outputs->dumps[i];
        if (stem != NULL ? strcasecmp(candidate->stem, stem) == 0
                         : dump_layer(candidate->stem) == layer) {
            paths[found++] = candidate->path;
        }
    }
    return found;
}

static size_t find_dumps(const outputs_target *outputs, const char *name, pool *memory,
                         const char *paths[2]) {
    size_t found = 0;
    for (size_t i = 0; i < COUNT_OF(extensions) && found < 2 && strstr(name, "..") == NULL; i++) {
        paths[found] = pool_format(memory, "%s/%s%s", outputs->folder, name, extensions[i]);
        found += access(paths[found], F_OK) == 0;
    }
    const char *last = strrchr(name, '/') != NULL ? strrchr(name, '/') + 1 : name;
    found = found > 0 ? found : match(outputs, last, 0, paths);
    if (found == 0 && isdigit((unsigned char)last[0])) {
        found = match(outputs, NULL, strtol(last, NULL, 10), paths);
    }
    return found;
}

static bool run_outputs(target *self, const test_case *subject, pool *memory, outcome *result,
                        cost *spent, problem *why) {
    (void)spent;
    const outputs_target *outputs = (outputs_target *)self;
    const char *paths[2];
    const size_t found = find_dumps(outputs, subject->name, memory, paths);
    if (found == 0) {
        result->status = OUTCOME_SKIPPED;
        result->message = pool_format(memory, "%s has no output for it", outputs->folder);
    } else if (found > 1) {
        result->status = OUTCOME_REFUSED;
        result->message =
            pool_format(memory, "both %s and %s could be its output; keep one", paths[0], paths[1]);
    } else if (tensor_read(paths[0], &subject->call.output, memory, &result->output, why)) {
        result->kernel = paths[0];
        tensor_adopt_shape(&result->output, &subject->call.output.shape);
    } else {
        result->status = OUTCOME_REFUSED;
        result->message = pool_string(memory, why->text);
    }
    return true;
}

static void note_dump(outputs_target *outputs, const char *name) {
    pool *const memory = &outputs->base.memory;
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (path_has_extension(name, extensions[i])) {
            const dump found = {pool_copy(memory, name, strlen(name) - strlen(extensions[i])),
                                path_join(outputs->folder, name, memory)};
            POOL_APPEND(memory, outputs->dumps, outputs->dump_count, found);
        }
    }
}

bool target_open_outputs(const target_options *options, target **opened, problem *why) {
    DIR *folder = opendir(options->outputs);
    if (folder == NULL) {
        return FAIL(why, "%s: cannot read the folder: %s", options->outputs, strerror(errno));
    }
    outputs_target *outputs = target_new(sizeof *outputs, (target){.run = run_outputs});
    outputs->folder = options->outputs;
    for (const struct dirent *entry = readdir(folder); entry != NULL; entry = readdir(folder)) {
        note_dump(outputs, entry->d_name);
    }
    closedir(folder);
    *opened = &outputs->base;
    return true;
}
