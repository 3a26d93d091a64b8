/* Fuzzes the reader of JSON tensors. */
#include "round_trip.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_tensor_file("input.json", data, size);
    return 0;
}
