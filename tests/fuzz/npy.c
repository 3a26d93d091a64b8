/* Fuzzes the reader of .npy tensors. */
#include "round_trip.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_tensor_file("input.npy", "copy.npy", data, size);
    return 0;
}
