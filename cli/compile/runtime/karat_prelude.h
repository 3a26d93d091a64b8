/* Stands in for the flags of Karat's own build, so that the bits do not depend on yours. */
#ifndef KARAT_PRELUDE_H
#define KARAT_PRELUDE_H

#define KARAT_HOSTED 0
#define KARAT_HAVE_X86 0
#define KARAT_HAVE_NEON 0
#define KARAT_HAVE_ARMV7EM 0

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__ || __SIZEOF_INT__ < 4
#error "a compiled model needs gcc or clang, and a little-endian core of 32 bits or more"
#endif

/* No multiply and add may be fused, and no loop may become a call of memmove. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off", "no-tree-loop-distribute-patterns")
#endif

/* Clang calls these for memcpy and memset on Arm, and libgcc lacks them. The aliases are local. */
#if defined(__clang__) && defined(__ARM_EABI__)
__asm__(".set __aeabi_memcpy, memcpy\n"
        ".set __aeabi_memcpy4, memcpy\n"
        ".set __aeabi_memcpy8, memcpy\n"
        ".set __aeabi_memclr, karat_eabi_clear\n"
        ".set __aeabi_memclr4, karat_eabi_clear\n"
        ".set __aeabi_memclr8, karat_eabi_clear\n"
        ".set __aeabi_memset, karat_eabi_set\n"
        ".set __aeabi_memset4, karat_eabi_set\n"
        ".set __aeabi_memset8, karat_eabi_set\n");
#endif

#endif
