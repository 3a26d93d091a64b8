// Two compiled models in one arena, from C++. It prints each one's output for an input of ones.
#include "net.h"
#include "small.h"
#include <algorithm>
#include <cstdio>
#include <cstring>

constexpr int shape[NET_INPUT0_RANK] = NET_INPUT0_SHAPE;
static_assert(shape[1] == 6 && NET_INPUT0_BYTES == 90 && NET_OUTPUT0_ELEMENTS == 5, "");
static_assert(NET_INPUT0_SCALE == 0.03125F && NET_INPUT0_ZERO_POINT == -7, "");
static_assert(NET_STATE_BYTES == 0 && sizeof(NET_OUTPUT0_TYPE) == 1, "");

alignas(16) static unsigned char arena[std::max(NET_ARENA_BYTES, SMALL_ARENA_BYTES)];

int main() {
    net_reset(nullptr);
    std::memset(net_input(arena, 0), 1, NET_INPUT0_BYTES);
    int status = net_run(arena, nullptr);
    std::fwrite(net_output(arena, 0), 1, NET_OUTPUT0_BYTES, stdout);
    std::memset(small_input(arena, 0), 1, SMALL_INPUT0_BYTES);
    status |= small_run(arena, nullptr);
    std::fwrite(small_output(arena, 0), 1, SMALL_OUTPUT0_BYTES, stdout);
    std::fputs(NET_INPUT0_NAME, stderr);
    return status != 0 || net_input(arena, 1) != nullptr;
}
