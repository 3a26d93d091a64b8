#include "format/suite.h"
#include "format/name_map.h"
#include "format/spec_decode.h"
#include "format/spec_files.h"
#include "format/yaml_file.h"
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

struct suite {
    pool memory;
    suite_selection selection;
    size_t shard; /* from 0 */
    size_t shards;
    spec_files files;
    size_t opened_files;
    yaml_file *file;  /* or NULL between files */
    size_t documents; /* read from it so far */
    size_t matches;
    bool gives_all;
    bool took_last;
    name_map names; /* each with the place where it first stood */
};

static bool parse_shard(const char *text, suite *cases, problem *why) {
    char *end = NULL;
    const long shard = strtol(text, &end, 10);
    const long shards = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (*end != 0 || shard < 1 || shard > shards || shards > INT32_MAX) {
        return FAIL(why, "--shard takes I/N with I from 1 to N, such as 2/4, not \"%s\"", text);
    }
    cases->shard = (size_t)shard - 1;
    cases->shards = (size_t)shards;
    return true;
}

bool suite_open(const string_list *paths, const suite_selection *selection, suite **opened,
                problem *why) {
    suite *cases = pool_new_owner(sizeof *cases);
    cases->selection = selection ? *selection : (suite_selection){0};
    if (!parse_shard(cases->selection.shard ? cases->selection.shard : "1/1", cases, why) ||
        !spec_files_find(paths, &cases->memory, &cases->files, why)) {
        suite_close(cases);
        return false;
    }
    *opened = cases;
    return true;
}

bool name_matches(const string_list *patterns, const char *name) {
    for (size_t i = 0; i < patterns->count; i++) {
        if (strstr(name, patterns->items[i]) || fnmatch(patterns->items[i], name, 0) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_wanted(const suite_selection *wanted, const char *name) {
    return (wanted->filters.count == 0 || name_matches(&wanted->filters, name)) &&
           !name_matches(&wanted->excludes, name) &&
           (!wanted->only || strcmp(name, wanted->only) == 0);
}

/* `name` is NULL for a case too broken to have one, which no filter may hide. */
static bool is_selected(suite *cases, const char *name) {
    return (name ? is_wanted(&cases->selection, name) : !cases->selection.only) &&
           cases->matches++ % cases->shards == cases->shard;
}

static bool claim_name(suite *cases, const node *root, const test_case *next, problem *why) {
    char *key = pool_format(&cases->memory, "%zu/%s",
                            cases->files.items[cases->opened_files - 1].suite, next->name);
    const char *first = name_map_get(&cases->names, key);
    if (!first) {
        name_map_put(&cases->names, key,
                     pool_format(&cases->memory, "%s:%zu", next->path, next->line), &cases->memory);
    }
    pool_release(&cases->memory, key);
    return !first || FAIL_IN(root, why, "duplicate name \"%.200s\": the case at %s has it too",
                             next->name, first);
}

/* The next document of any file, even an empty one. `*root` is NULL at each file's end. */
static bool read_document(suite *cases, pool *memory, const node **root, problem *why) {
    *root = NULL;
    if (!cases->file) {
        const spec_file *file = &cases->files.items[cases->opened_files++];
        cases->documents = 0;
        if (file->trouble) {
            return FAIL(why, "cannot read %s: %s", file->path, file->trouble);
        }
        if (!yaml_file_open(file->path, &cases->file, why)) {
            return false;
        }
    }
    cases->documents++;
    const bool read = yaml_file_next(cases->file, memory, root, why);
    if (read && !*root) {
        yaml_file_close(cases->file);
        cases->file = NULL;
    }
    return read;
}

static void identify(const suite *cases, const node *root, pool *memory, test_case *next) {
    const char *path = cases->files.items[cases->opened_files - 1].path;
    const char *name = root ? spec_name(root) : NULL;
    memset(next, 0, sizeof *next);
    next->path = pool_string(memory, path);
    next->line = root ? root->line : 1;
    next->name = name
                     ? pool_string(memory, name)
                     : pool_format(memory, "%s#%zu", path, cases->documents ? cases->documents : 1);
}

typedef struct reading {
    suite *cases;
    pool *memory;
    test_case *next;
    problem *why;
    pool document;
    const node *root;
    suite_step step;
} reading;

static void read_case(void *context) {
    reading *work = context;
    suite *cases = work->cases;
    while (cases->file || cases->opened_files < cases->files.count) {
        pool_free(&work->document);
        const bool read = read_document(cases, &work->document, &work->root, work->why);
        const node *root = work->root;
        if (read && (!root || node_is_null(root))) {
            continue;
        }
        identify(cases, root, &work->document, work->next);
        const bool named = read || (root && spec_name(root));
        const bool sound = read && claim_name(cases, root, work->next, work->why);
        cases->took_last = is_selected(cases, named ? work->next->name : NULL);
        if (cases->took_last || cases->gives_all) {
            const bool decoded = sound && spec_decode(root, &cases->selection.overrides,
                                                      work->memory, work->next, work->why);
            work->step = decoded ? SUITE_CASE : SUITE_MALFORMED;
            return;
        }
    }
}

suite_step suite_next(suite *cases, pool *memory, test_case *next, problem *why) {
    reading work = {cases, memory, next, why, .step = SUITE_END};
    if (!pool_try(read_case, &work, why)) {
        identify(cases, work.root, &work.document, next);
        problem_prefix(why, "%s:%zu", next->path, next->line);
        work.step = SUITE_MALFORMED;
    }
    if (work.step != SUITE_END) {
        next->name = pool_string(memory, next->name);
        next->path = pool_string(memory, next->path);
    }
    pool_free(&work.document);
    return work.step;
}

void suite_give_all(suite *cases) {
    cases->gives_all = true;
}

bool suite_took_last(const suite *cases) {
    return cases->took_last;
}

double suite_progress(const suite *cases) {
    const double unread = cases->file ? 1 - yaml_file_progress(cases->file) : 0;
    return cases->files.count ? ((double)cases->opened_files - unread) / (double)cases->files.count
                              : 1;
}

void suite_close(suite *cases) {
    if (!cases) {
        return;
    }
    if (cases->file) {
        yaml_file_close(cases->file);
    }
    pool_free(&cases->memory);
}
