/* QEMU's mps2-an386 (Cortex-M4) and mps2-an500 (Cortex-M7). */
MEMORY {
    flash (rx) : ORIGIN = 0, LENGTH = 4M
    ram (rw) : ORIGIN = 0x20000000, LENGTH = 4M
}

ENTRY(machine_reset)

SECTIONS {
    /* The first page holds nothing else, so that reading through NULL can be made to fault. */
    .vectors : { KEEP(*(.vectors)) } > flash
    .runner 0x400 : { *.elf.p/*(.text .text.*) } > flash

    /* Only what lies from here on is traced for cycles. link/runner.h has the same addresses. */
    .stopwatch 0x8000 : { *(.stopwatch) } > flash
    .text 0x8100 : { *(.measured) *(.text .text.*) *(.rodata .rodata.*) } > flash
    .ARM.exidx : { *(.ARM.exidx*) } > flash

    /* QEMU's loader fills .data, and memory starts as zeros. */
    .stack (NOLOAD) : {
        machine_stack_wall = .;
        . += 32K;
        machine_stack_bottom = .;
        . += 16K;
        machine_stack_top = .;
        . += 1K;
        machine_handler_stack_top = .;
    } > ram
    .data : { *(.data .data.*) } > ram
    .bss (NOLOAD) : { *(.bss .bss.* COMMON) } > ram
    machine_ram_start = ALIGN(1K);
    machine_ram_end = ORIGIN(ram) + LENGTH(ram);
}
