#include "backends/vector/backends.h"
#include <cpuid.h>

/* The builtin also asks whether the operating system saves the wide registers. */
bool karat_cpu_has_avx2(void) {
    __builtin_cpu_init();
    unsigned eax = 0;
    unsigned ebx = 0;
    unsigned ecx = 0;
    unsigned edx = 0;
    const bool f16c = __get_cpuid(1, &eax, &ebx, &ecx, &edx) && (ecx & bit_F16C) != 0;
    return f16c && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

bool karat_cpu_has_avx512(void) {
    return karat_cpu_has_avx2() && __builtin_cpu_supports("avx512f") &&
           __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512vl");
}

bool karat_cpu_has_vnni(void) {
    return karat_cpu_has_avx512() && __builtin_cpu_supports("avx512vnni");
}
