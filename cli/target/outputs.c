#include "target/outputs.h"
#include "device/dump_log.h"
#include "format/data_file.h"
#include "format/dump.h"
#include "format/name_map.h"
#include "util/file.h"
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const extensions[] = {".json", ".npy", ".bin"};

/* The target's state is a name_map of these, by dump_key. */
typedef struct dump {
    const char *label;         /* its path, or its place in the log */
    const logged_dump *logged; /* or NULL */
    const struct dump *other;  /* with the same key */
} dump;

/* "3" for 3, 03 or layer_3; "3_1" for the second output of that operator; else the name itself. */
static const char *dump_key(const char *name, pool *memory) {
    static const char *const prefixes[] = {"layer", "output", "out", "op", ""};
    size_t i = 0;
    while (strncasecmp(name, prefixes[i], strlen(prefixes[i])) != 0) {
        i++;
    }
    const char *digits = name + strlen(prefixes[i]);
    digits += strspn(digits, "_- ");
    char *end = NULL;
    const long layer = strtol(digits, &end, 10);
    const long part =
        end[0] == '_' && isdigit((unsigned char)end[1]) ? strtol(end + 1, &end, 10) : 0;
    if (isdigit((unsigned char)*digits) && *end == '\0') {
        return part == 0 ? pool_format(memory, "%ld", layer)
                         : pool_format(memory, "%ld_%ld", layer, part);
    }
    char *folded = pool_string(memory, name);
    for (char *at = folded; *at != '\0'; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    return folded;
}

/* 03_conv2d is layer 3, and 03_slice_1 its second output. 03.1_pad is only a step inside it. */
static const char *index_key(const char *name, const op_def *op, pool *memory) {
    const int digits = (int)strspn(name, "0123456789");
    if (digits == 0 || name[digits] == '.' || isalpha((unsigned char)name[digits])) {
        return "";
    }
    const char *part = strrchr(name, '_');
    const bool is_part = part != NULL && part > name + digits && isdigit((unsigned char)part[1]) &&
                         part[1 + strspn(part + 1, "0123456789")] == '\0' &&
                         (op == NULL || strstr(name, op->name) == part - strlen(op->name));
    return dump_key(pool_format(memory, "%.*s%s", digits, name, is_part ? part : ""), memory);
}

/* Collects the first two dumps that could be a case's. Returns how many that is. */
static size_t find_dumps(const target *outputs, const test_case *subject, pool *memory,
                         dump found[2]) {
    const char *slash = strrchr(subject->name, '/');
    const char *last = slash != NULL ? slash + 1 : subject->name;
    const char *keys[] = {dump_key(last, memory), index_key(last, subject->call.op, memory)};
    size_t count = 0;
    for (size_t i = 0;
         slash && !strstr(subject->name, "..") && i < COUNT_OF(extensions) && count < 2; i++) {
        found[count] = (dump){.label = pool_format(memory, "%s/%s%s", outputs->options.outputs,
                                                   subject->name, extensions[i])};
        count += access(found[count].label, F_OK) == 0;
    }
    for (size_t i = 0; i < (strcmp(keys[0], keys[1]) == 0 ? 1U : 2U); i++) {
        for (const dump *next = name_map_get(outputs->state, keys[i]); next && count < 2;
             next = next->other) {
            found[count++] = *next;
        }
    }
    return count;
}

static bool read_dump(const dump *found, const karat_tensor *golden, pool *memory,
                      karat_tensor *output, problem *why) {
    const logged_dump *logged = found->logged;
    if (logged == NULL) {
        return dump_read(found->label, golden, memory, output, why);
    }
    return (logged->flaw != NULL
                ? FAIL(why, "%s", logged->flaw)
                : dump_decode(logged->data, logged->bytes, golden, memory, output, why)) ||
           FAIL_AT(why, "%s", found->label);
}

outcome outputs_find(const target *outputs, const test_case *subject, pool *memory) {
    dump found[2];
    const size_t count = find_dumps(outputs, subject, memory, found);
    outcome result = {.status = OUTCOME_REFUSED};
    problem why;
    if (count == 0) {
        result.status = OUTCOME_SKIPPED;
        result.message = pool_format(memory, "%s has no output for it", outputs->options.outputs);
    } else if (count > 1) {
        result.message = pool_format(memory, "both %s and %s could be its output; keep one",
                                     found[0].label, found[1].label);
    } else if (read_dump(found, &subject->expect, memory, &result.output, &why)) {
        result.status = OUTCOME_RAN;
        result.kernel = found[0].label;
    } else {
        result.message = pool_string(memory, why.text);
    }
    return result;
}

static bool run_outputs(target *self, const test_case *subject, pool *memory, outcome *result,
                        cost *spent, problem *why) {
    (void)spent;
    (void)why;
    *result = outputs_find(self, subject, memory);
    return true;
}

static dump *add_dump(target *outputs, const char *name, const char *label) {
    pool *memory = &outputs->memory;
    dump *added = pool_alloc(memory, 1, sizeof *added);
    added->label = label;
    added->other = name_map_put(outputs->state, dump_key(name, memory), added, memory);
    return added;
}

static bool list_folder(target *outputs, problem *why) {
    pool *memory = &outputs->memory;
    string_list names;
    if (!folder_list(outputs->options.outputs, "[!.]*", memory, &names)) {
        return FAIL(why, "%s: cannot read the folder: %s", outputs->options.outputs,
                    strerror(errno));
    }
    for (size_t file = 0; file < names.count; file++) {
        const char *name = names.items[file];
        bool is_tensor = is_text_tensor(name);
        for (size_t i = 0; i < COUNT_OF(extensions); i++) {
            is_tensor = is_tensor || path_has_extension(name, extensions[i]);
        }
        if (is_tensor) {
            add_dump(outputs, pool_copy(memory, name, (size_t)(strrchr(name, '.') - name)),
                     path_join(outputs->options.outputs, name, memory));
        }
    }
    return true;
}

static bool list_log(target *outputs, problem *why) {
    pool *memory = &outputs->memory;
    logged_dump *dumps = NULL;
    size_t count = 0;
    const bool read = dump_log_read(outputs->options.outputs, memory, &dumps, &count, why);
    for (size_t i = 0; read && i < count; i++) {
        const char *name = pool_format(memory, "%u", dumps[i].layer);
        const char *label = pool_format(memory, "layer %s in %s", name, outputs->options.outputs);
        add_dump(outputs, name, label)->logged = &dumps[i];
    }
    return read;
}

bool target_open_outputs(target *self, problem *why) {
    self->run = run_outputs;
    self->state = pool_alloc(&self->memory, 1, sizeof(name_map));
    struct stat facts;
    const bool is_folder = stat(self->options.outputs, &facts) == 0 && S_ISDIR(facts.st_mode);
    return is_folder ? list_folder(self, why) : list_log(self, why);
}
