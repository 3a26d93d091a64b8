/* Firmware that returns 0 if max_isa chooses the kernels of the typed int8 prepares. */
#include <karat/karat.h>

static const int8_t values[4] = {1, 2, 3, 4};
static const karat_tensor row = {KARAT_INT8, {2, {1, 4}}, {.scale = 0.5F}, values};
static const karat_tensor one = {KARAT_INT8, {2, {1, 1}}, {.scale = 1}, NULL};
static const karat_binary_params add = {.struct_size = sizeof add, .op = KARAT_ADD};
static const karat_fully_connected_params dense = {.struct_size = sizeof dense,
                                                   .transpose_weights = true};

static char memory[1024];
static char scratch[1024];
static karat_setup setup = {
    .struct_size = sizeof setup, .memory = memory, .memory_bytes = sizeof memory};

static bool gives(karat_status prepared, karat_isa isa, int8_t first) {
    const void *const inputs[] = {values, values};
    const char *const kernel = karat_plan_kernel(setup.plan);
    const char *const suffix = karat_isa_name(isa);
    int8_t y[4];
    return prepared == KARAT_OK &&
           karat_string_compare(kernel + karat_string_length(kernel) - karat_string_length(suffix),
                                suffix) == 0 &&
           karat_run(setup.plan, inputs, karat_plan_input_count(setup.plan), y, scratch,
                     sizeof scratch) == KARAT_OK &&
           y[0] == first;
}

static bool chooses(karat_isa limit, karat_isa isa) {
    setup.max_isa = limit;
    return karat_isa_select(limit) == isa &&
           gives(karat_binary_prepare_s8(&add, &row, &row, &row, &setup), isa, 2) &&
           gives(karat_fully_connected_prepare_s8(&dense, &row, &row, NULL, &one, &setup), isa, 8);
}

int main(void) {
    return chooses(KARAT_ISA_BEST, KARAT_ISA_ARMV7EM) &&
                   chooses(KARAT_ISA_ARMV7EM, KARAT_ISA_ARMV7EM) &&
                   chooses(KARAT_ISA_PORTABLE, KARAT_ISA_PORTABLE)
               ? 0
               : 1;
}
