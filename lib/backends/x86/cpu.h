/* Which x86-64 backends this CPU and its operating system can run. */
#ifndef KARAT_X86_CPU_H
#define KARAT_X86_CPU_H

#include "backends/backend.h"

extern const karat_backend karat_backend_avx2;
extern const karat_backend karat_backend_avx512;
extern const karat_backend karat_backend_vnni;

bool karat_cpu_has_avx2(void);
bool karat_cpu_has_avx512(void);

#endif
