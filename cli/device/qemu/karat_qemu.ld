/* For karat_qemu.c. QEMU's loader fills .data, and memory starts as zeros. */
ENTRY(karat_qemu_reset)

SECTIONS {
    /* The first page holds nothing else, so that reading through NULL can be made to fault. */
    .vectors 0 : { KEEP(*(.karat_vectors)) }

    /* Only code from the stopwatch on is traced for cycles, which is slow. */
    .text 0x400 : {
        *karat_fence.*o(.text*) *karat_frame.*o(.text*) *karat_serial.*o(.text*)
        *(.karat_untraced)
        *(.karat_stopwatch) *(.text*) *(.rodata*)
    }
    .ARM.exidx : { *(.ARM.exidx*) }

    .stack 0x20000000 (NOLOAD) : {
        karat_stack_guard = .;
        . += 32K;
        karat_stack_bottom = .;
        . += 16K;
        karat_stack_top = .;
        . += 1K;
        karat_handler_stack_top = .;
    }
    .data : { *(.data*) }
    .bss (NOLOAD) : { *(.bss* COMMON) }
    karat_ram_start = ALIGN(1K);
    karat_ram_end = 0x20000000 + 4M;
}
