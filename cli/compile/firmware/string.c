/* All that a compiled model needs of libc. `volatile` keeps the loops from becoming calls. */
#include <stddef.h>
#include <stdint.h>

void *memcpy(void *to, const void *from, size_t bytes);
void *memset(void *to, int value, size_t bytes);

typedef uint32_t __attribute__((may_alias)) word;

void *memcpy(void *to, const void *from, size_t bytes) {
    volatile unsigned char *target = to;
    const unsigned char *source = from;
    if (((uintptr_t)to | (uintptr_t)from) % sizeof(word) == 0) {
        for (; bytes >= sizeof(word); bytes -= sizeof(word)) {
            *(volatile word *)target = *(const word *)source;
            target += sizeof(word);
            source += sizeof(word);
        }
    }
    for (; bytes > 0; bytes--) {
        *target++ = *source++;
    }
    return to;
}

void *memset(void *to, int value, size_t bytes) {
    volatile unsigned char *target = to;
    if ((uintptr_t)to % sizeof(word) == 0) {
        for (; bytes >= sizeof(word); bytes -= sizeof(word)) {
            *(volatile word *)target = 0x01010101U * (unsigned char)value;
            target += sizeof(word);
        }
    }
    for (; bytes > 0; bytes--) {
        *target++ = (unsigned char)value;
    }
    return to;
}
