// A softmax from C++, with vectors as the plan's memory and the scratch.
#include <iostream>
#include <karat/karat.h>
#include <stdexcept>
#include <vector>

static void check(karat_status status) {
    if (status != KARAT_OK) {
        throw std::runtime_error(karat_status_text(status));
    }
}

static std::vector<float> softmax(const std::vector<float> &x) {
    karat_tensor row{};
    row.dtype = KARAT_FLOAT32;
    row.shape = {1, {x.size()}};
    karat_softmax_params params{};
    params.struct_size = sizeof params;
    params.beta = 1;

    karat_setup setup{};
    setup.struct_size = sizeof setup;
    check(karat_softmax_prepare(&params, &row, &row, &setup));
    std::vector<char> plan(setup.plan_bytes);
    std::vector<char> scratch(setup.scratch_bytes);
    setup.memory = plan.data();
    setup.memory_bytes = plan.size();
    check(karat_softmax_prepare(&params, &row, &row, &setup));

    std::vector<float> y(x.size());
    const void *inputs[] = {x.data()};
    check(karat_run(setup.plan, inputs, 1, y.data(), scratch.data(), scratch.size()));
    return y;
}

int main() try {
    const std::vector<float> y = softmax({0, karat_logf(3)});
    std::cout << y[0] << ' ' << y[1] << '\n';
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
