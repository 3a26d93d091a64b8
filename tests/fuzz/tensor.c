/* Fuzzes the readers of tensors in text. */
#include "round_trip.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_tensor_file("input.json", "copy.json", data, size);
    fuzz_tensor_file("input.csv", "copy.json", data, size);
    fuzz_tensor_file("input.h", "copy.json", data, size);
    return 0;
}
