/*
 * Meson puts this before every file of a bare-metal build. Compilers call memcpy and memset even
 * in freestanding code. These file-local aliases send those calls to Karat's own routines, so that
 * the library needs no libc and neither clashes with one nor replaces its functions.
 */
#if defined(__ASSEMBLER__)
#elif defined(__clang__)
__asm__(".set __aeabi_memcpy, karat_copy_bytes\n"
        ".set __aeabi_memcpy4, karat_copy_bytes\n"
        ".set __aeabi_memcpy8, karat_copy_bytes\n"
        ".set __aeabi_memmove, karat_move_bytes\n"
        ".set __aeabi_memmove4, karat_move_bytes\n"
        ".set __aeabi_memmove8, karat_move_bytes\n"
        ".set __aeabi_memclr, karat_clear_bytes\n"
        ".set __aeabi_memclr4, karat_clear_bytes\n"
        ".set __aeabi_memclr8, karat_clear_bytes\n"
        ".set __aeabi_memset, karat_set_bytes_aeabi\n"
        ".set __aeabi_memset4, karat_set_bytes_aeabi\n"
        ".set __aeabi_memset8, karat_set_bytes_aeabi\n");
#else
__asm__(".set memcpy, karat_copy_bytes\n"
        ".set memmove, karat_move_bytes\n"
        ".set memset, karat_set_bytes\n");
#endif
