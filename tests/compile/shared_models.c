/* The further models beside the project, against TFLite Micro's outputs for them. */
#include "compile/batch.h"
#include "compile/c_text.h"
#include "format/tensor_file.h"
#include "graph/run.h"
#include "model/compare.h"
#include "support/shell.h"
#include "tflite/tflite.h"
#include <glob.h>
#include <unistd.h>

/* "STEM.input0.npy" or "STEM.input.json"; NULL if there is neither. */
static const char *file_of(const char *stem, const char *kind, size_t index) {
    const char *numbered = pool_format(&test_memory, "%s.%s%zu.npy", stem, kind, index);
    const char *single = pool_format(&test_memory, "%s.%s.json", stem, kind);
    return access(numbered, R_OK) == 0               ? numbered
           : index == 0 && access(single, R_OK) == 0 ? single
                                                     : NULL;
}

static void expect_as_stored(const char *path, const karat_tensor *got) {
    karat_tensor want;
    problem why;
    cr_assert(tensor_read(path, NULL, &test_memory, &want, &why), "%s", why.text);
    cr_assert(want.dtype == got->dtype && tensor_count(&want) == tensor_count(got), "%s", path);
    want.shape = got->shape;
    const tolerance limits =
        karat_dtype_is_float(got->dtype) ? (tolerance){.abs = 1e-4, .rel = 1e-3} : (tolerance){0};
    cr_expect_eq(compare(got, &want, &limits).wrong, 0, "%s", path);
}

/* A quantized layer that the reader notes as inexact is the reader's tests' concern. */
static bool is_exact(const graph *model) {
    bool exact = true;
    for (size_t i = 0; i < model->call_count; i++) {
        const graph_call *one = &model->calls[i];
        exact = exact && (!one->inexact || karat_dtype_is_float(one->call.output.dtype));
    }
    return exact;
}

/* The board must give the library's bits, which must be the stored ones or, for floats, near them.
 */
static void add_model(batch *all, const char *path) {
    const char *stem = pool_copy(&test_memory, path, strlen(path) - strlen(".tflite"));
    graph model;
    problem why;
    cr_assert(tflite_read_file(path, NULL, NULL, &test_memory, &model, &why), "%s", why.text);
    if (model.gaps.count > 0) {
        return;
    }
    feed_request request = {0};
    for (size_t k = 0; file_of(stem, "input", k); k++) {
        POOL_APPEND(&test_memory, request.inputs.items, request.inputs.count,
                    file_of(stem, "input", k));
    }
    karat_tensor *outputs = NULL;
    karat_setup limits = {.struct_size = sizeof limits, .threads = 1};
    cr_assert(graph_feed(&model, &request, &why) && graph_outputs_make(&model, &outputs, &why) &&
                  graph_run(&model, graph_library, &limits, outputs, &why),
              "%s: %s", path, why.text);
    for (size_t k = 0; is_exact(&model) && file_of(stem, "output", k); k++) {
        expect_as_stored(file_of(stem, "output", k), &outputs[k]);
    }
    karat_tensor *wanted =
        pool_alloc(&test_memory, model.steps * model.output_count, sizeof *wanted);
    for (size_t i = 0; i < model.steps * model.output_count; i++) {
        const size_t k = i % model.output_count;
        wanted[i] = model.tensors[model.outputs[k]].value;
        wanted[i].data =
            (const char *)outputs[k].data + i / model.output_count * karat_tensor_bytes(&wanted[i]);
    }
    batch_add(all, c_name_from(tflite_model_name(path, &test_memory), &test_memory), model, NULL,
              model.steps, wanted);
}

static void check_all(const machine *where, const char *flags) {
    glob_t found;
    cr_assert_eq(glob(shared_path("models/{.,whole}/*.tflite"), GLOB_BRACE, NULL, &found), 0);
    batch all = {0};
    for (size_t i = 0; i < found.gl_pathc; i++) {
        add_model(&all, pool_string(&test_memory, found.gl_pathv[i]));
    }
    globfree(&found);
    cr_assert_gt(all.count, 0);
    batch_check(&all, where, flags);
}

Test(shared_models, cortex_m4) {
    check_all(&m4_gcc, "-O1");
}

Test(shared_models, cortex_m7) {
    check_all(&m7_gcc, "-O0");
}

Test(shared_models, portable) {
    check_all(&m0plus_gcc, "-O1");
}
