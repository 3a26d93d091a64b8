/* The Arm run-time ABI's forms of memset, to which karat_prelude.h sends clang's calls. */
#include <stddef.h>

#if defined(__clang__) && defined(__ARM_EABI__)
void *memset(void *to, int value, size_t bytes);
void karat_eabi_set(void *to, size_t bytes, int value);
void karat_eabi_clear(void *to, size_t bytes);

void karat_eabi_set(void *to, size_t bytes, int value) {
    /* Clang would turn a direct call into one of this function. */
    void *(*volatile set)(void *, int, size_t) = memset;
    set(to, value, bytes);
}

void karat_eabi_clear(void *to, size_t bytes) {
    karat_eabi_set(to, bytes, 0);
}
#endif
