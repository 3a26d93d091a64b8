#include "graph/models.h"
#include "format/tensor_file.h"
#include <glob.h>
#include <math.h>

void make_models(const char *script) {
    need_python("numpy");
    expect_status(
        shell("PYTHONPATH=\"$SOURCE/tests/support\" \"$PYTHON\" -B \"$SOURCE/tests/%s\"", script),
        0);
}

void expect_values(const char *got_path, const char *want_path, double abs, double rel) {
    karat_tensor got;
    karat_tensor want;
    problem why;
    cr_assert(tensor_read(got_path, NULL, &test_memory, &got, &why) &&
                  tensor_read(want_path, NULL, &test_memory, &want, &why),
              "%s", why.text);
    cr_assert(got.dtype == want.dtype && tensor_count(&got) == tensor_count(&want), "%s",
              want_path);
    size_t wrong = 0;
    for (size_t i = 0; i < tensor_count(&got); i++) {
        const double a = tensor_get(&got, i);
        const double b = tensor_get(&want, i);
        wrong += !(a == b || (isnan(a) && isnan(b)) || fabs(a - b) <= abs + rel * fabs(b));
    }
    cr_expect_eq(wrong, 0, "%zu elements differ from %s", wrong, want_path);
}

path_list find_paths(const char *pattern, size_t least) {
    glob_t found = {0};
    path_list list = {0};
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        POOL_APPEND(&test_memory, list.paths, list.count,
                    pool_string(&test_memory, found.gl_pathv[i]));
    }
    globfree(&found);
    cr_assert_geq(list.count, least, "%s", pattern);
    return list;
}

const char *options_for(const char *option, const char *pattern) {
    const path_list list = find_paths(pattern, 0);
    const char *text = "";
    for (size_t i = 0; i < list.count; i++) {
        text = pool_format(&test_memory, "%s %s '%s'", text, option, list.paths[i]);
    }
    return text;
}

const char *without_suffix(const char *text, const char *suffix) {
    return pool_copy(&test_memory, text, strlen(text) - strlen(suffix));
}
