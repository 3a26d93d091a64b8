#include "cmd/commands.h"
#include "format/data_file.h"
#include "format/number.h"
#include "format/tensor_file.h"
#include "model/compare.h"
#include "util/file.h"
#include "util/options.h"

static bool lacks_type(const char *path) {
    return path_has_extension(path, ".bin") || is_text_tensor(path);
}

/* Values alone take their dtype and shape from the other tensor, which is therefore read first. */
static bool read_both(const string_list *operands, pool *memory, karat_tensor tensors[2],
                      problem *why) {
    if (operands->count != 2) {
        return FAIL(why, "diff needs two tensors, GOT and WANT: see karat diff --help");
    }
    const char *const *paths = operands->items;
    const size_t first =
        path_has_extension(paths[0], ".bin") || (lacks_type(paths[0]) && !lacks_type(paths[1]));
    const karat_tensor *like = lacks_type(paths[1 - first]) ? &tensors[first] : NULL;
    if (!tensor_read_argument(paths[first], NULL, memory, &tensors[first], why) ||
        !tensor_read_argument(paths[1 - first], like, memory, &tensors[1 - first], why)) {
        return false;
    }
    if (like != NULL) {
        tensor_adopt_shape(&tensors[1 - first], &like->shape);
    }
    return true;
}

/* Equal stored values are not equal real ones under another scale. One side may leave it out. */
static bool same_quantization(const karat_tensor *got, const karat_tensor *want, problem *why) {
    if (!karat_tensor_is_quantized(got) || !karat_tensor_is_quantized(want)) {
        return true;
    }
    for (size_t i = 0, count = tensor_count(got); i < count; i++) {
        if (tensor_scale_at(got, i) != tensor_scale_at(want, i) ||
            tensor_zero_point_at(got, i) != tensor_zero_point_at(want, i)) {
            return FAIL(why, "got scale %s and zero point %d, want scale %s and zero point %d",
                        float_text(tensor_scale_at(got, i)).text, tensor_zero_point_at(got, i),
                        float_text(tensor_scale_at(want, i)).text, tensor_zero_point_at(want, i));
        }
    }
    return true;
}

static int report(const karat_tensor *got, const karat_tensor *want, const tolerance *limits,
                  pool *memory) {
    problem why;
    if (!comparable(got, want, &why)) {
        printf("%s\n", why.text);
        return EXIT_MISMATCH;
    }
    if (!same_quantization(got, want, &why)) {
        complain("note: stored values are compared, but the quantization differs: %s", why.text);
    }
    const comparison result = compare(got, want, limits);
    if (result.wrong == 0) {
        printf("%zu of %zu elements match\n", result.count, result.count);
        return EXIT_PASSED;
    }
    printf("%zu of %zu elements differ\n  first at %s\n  worst at %s\n", result.wrong, result.count,
           difference_text(got, want, result.first, memory),
           difference_text(got, want, result.worst, memory));
    return EXIT_MISMATCH;
}

static int diff_main(int argc, char **argv, pool *memory) {
    tolerance limits = {0};
    const option options[] = {
        {"--ulp", .count = &limits.ulp},
        {"--abs", .number = &limits.abs},
        {"--rel", .number = &limits.rel},
    };
    string_list operands = {0};
    karat_tensor tensors[2];
    problem why;
    const bool read =
        options_parse(argc, argv, options, COUNT_OF(options), memory, &operands, &why) &&
        read_both(&operands, memory, tensors, &why);
    return read ? report(&tensors[0], &tensors[1], &limits, memory) : refuse(&why);
}

const command command_diff = {
    .name = "diff",
    .summary = "compare two tensors",
    .help =
        "usage: karat diff GOT WANT [--ulp N] [--abs A] [--rel R]\n\n"
        "Compares stored values, and shows how many differ, the first and the worst. A tensor\n"
        "is a .json or .npy file, JSON itself, or - for JSON on stdin. One of the two may be a\n"
        "raw .bin file, separated values or a C array, and takes the other's dtype and shape.\n\n"
        "An element passes if it is exact (0 equals -0, NaN equals NaN) or within any limit:\n"
        "  --ulp N   at most N values of its dtype away\n"
        "  --abs A   |got - want| <= A + R * |want|\n"
        "  --rel R\n\n"
        "Exit status: 0 they match; 1 values, dtypes or shapes differ; 2 bad usage or input.\n\n"
        "examples:\n"
        "  karat diff [1,2,3] [1,2,3.01] --abs 0.1\n"
        "  karat diff dump.bin golden.json\n"
        "  karat run exp x=x.npy | karat diff - y.npy --ulp 1\n",
    .main = diff_main,
};
