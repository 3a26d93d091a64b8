/* For karat_qemu.c. QEMU's loader fills .data, and memory starts as zeros. */
MEMORY {
    flash (rx) : ORIGIN = 0, LENGTH = 4M
    ram (rw) : ORIGIN = 0x20000000, LENGTH = 4M
}

ENTRY(karat_qemu_reset)

SECTIONS {
    /* The first page holds nothing else, so that reading through NULL can be made to fault. */
    .vectors : { KEEP(*(.karat_vectors)) } > flash

    /* Only code from the stopwatch on is traced for cycles, which is slow. */
    .text 0x400 : {
        *karat_fence.*o(.text*) *karat_frame.*o(.text*) *karat_serial.*o(.text*)
        *harness_karat_trial.c.o(.text*) *harness_karat_description.c.o(.text*) /* in the runner */
        *(.karat_untraced)
        *(.karat_stopwatch) *(.text*) *(.rodata*)
    } > flash
    .ARM.exidx : { *(.ARM.exidx*) } > flash
    .init_array : {
        karat_constructors = .;
        KEEP(*(SORT(.init_array.*) .init_array))
        karat_constructors_end = .;
    } > flash
    ASSERT(. <= (DEFINED(karat_armv8m) ? 512K : 4M), "too much code: link with --gc-sections")

    .stack (NOLOAD) : {
        karat_stack_guard = .;
        . += 32K;
        karat_stack_bottom = .;
        . += DEFINED(karat_stack_bytes) ? karat_stack_bytes : 128K;
        karat_stack_top = .;
        . += 1K;
        karat_handler_stack_top = .;
    } > ram
    .data : { *(.data*) } > ram
    .bss (NOLOAD) : { *(.bss* COMMON) } > ram

    /* A small heap, if the C library asks where it starts. */
    PROVIDE(end = ALIGN(8));
    karat_ram_start = ALIGN(1K) + (DEFINED(end) ? 64K : 0);
    karat_ram_end = ORIGIN(ram) + (DEFINED(karat_armv8m) ? 512K : 4M);
    ASSERT(karat_ram_start <= karat_ram_end, "too much static data")
}
