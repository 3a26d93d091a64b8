/* Runs a fuzz target on the files named, for compilers that have no libFuzzer. */
#include "util/file.h"
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        pool memory = {0};
        problem why;
        char *data = NULL;
        size_t size = 0;
        if (!file_read(argv[i], (size_t)1 << 24, &memory, &data, &size, &why)) {
            return refuse(&why);
        }
        printf("%s\n", argv[i]);
        fflush(stdout);
        LLVMFuzzerTestOneInput((const uint8_t *)data, size);
        pool_free(&memory);
    }
    return 0;
}
