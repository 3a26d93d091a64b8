/* For the fuzzers of the file formats: whatever is read must survive being written and read. */
#ifndef TESTS_FUZZ_ROUND_TRIP_H
#define TESTS_FUZZ_ROUND_TRIP_H

#include "format/tensor_file.h"
#include "util/file.h"
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool holds, const problem *why) {
    if (!holds) {
        complain("%s", why->text);
        abort();
    }
}

/* A file in a folder that lasts as long as the process. */
static inline const char *fuzz_path(const char *name, pool *memory) {
    static pool lasting;
    static const char *folder;
    problem why;
    require(folder || temporary_folder(&lasting, &folder, &why), &why);
    return path_join(folder, name, memory);
}

static inline const char *fuzz_file(const char *name, const void *data, size_t size, pool *memory) {
    const char *path = fuzz_path(name, memory);
    output_file file;
    problem why;
    require(output_open(&file, path, &why), &why);
    fwrite(data, 1, size, file.stream);
    require(output_commit(&file, &why), &why);
    return path;
}

static inline void require_same_tensor(const karat_tensor *a, const karat_tensor *b) {
    static const problem changed = {"a tensor changed on its way through a file"};
    require(a->dtype == b->dtype && karat_shape_equal(&a->shape, &b->shape) &&
                tensor_digest(a) == tensor_digest(b),
            &changed);
}

static inline void fuzz_tensor_file(const char *name, const char *copy_name, const uint8_t *data,
                                    size_t size) {
    pool memory = {0};
    problem why;
    karat_tensor first;
    karat_tensor second;
    const char *path = fuzz_file(name, data, size, &memory);
    if (tensor_read(path, NULL, &memory, &first, &why)) {
        const char *copy = fuzz_path(copy_name, &memory);
        require(tensor_write(copy, &first, &why) && tensor_read(copy, NULL, &memory, &second, &why),
                &why);
        require_same_tensor(&first, &second);
    }
    pool_free(&memory);
}

#endif
