/* For clang-tidy: stands in for the header that `karat bench` writes beside a compiled model. */
#include <stddef.h>

enum { NET_ARENA_BYTES = 16, NET_STATE_BYTES = 16 };
enum { NET_INPUT_COUNT = 1, NET_OUTPUT_COUNT = 1, NET_LAYER_COUNT = 1 };

void *net_input(void *arena, int index);
const void *net_output(const void *arena, int index);
size_t net_input_bytes(int index);
size_t net_output_bytes(int index);
void net_reset(void *state);
int net_run(void *arena, void *state);
int net_run_layer(void *arena, void *state, int layer);

#define HARNESS_MODELS(X) X(net, NET, 1)
extern const unsigned char harness_input[];
