/* Built with a section for each function and object, so that the model's own sizes can be told. */
MEMORY {
    flash (rx) : ORIGIN = 0, LENGTH = 4M
    ram (rw) : ORIGIN = 0x20000000, LENGTH = 4M
}

SECTIONS {
    .text : {
        KEEP(*(.vectors))
        *(.rodata.harness_*)
        . = ALIGN(4);
        *(.text.harness_*)
        harness_flash_start = ALIGN(8);
        *(.rodata.layer_* .rodata.state_*)
        harness_code_start = ALIGN(4);
        *(.text .text.* .rodata .rodata.*)
        harness_flash_end = .;
    } > flash
    .ARM.exidx : { *(.ARM.exidx*) } > flash

    /* The stack comes first, so that overflowing it faults. */
    .stack (NOLOAD) : {
        harness_stack_bottom = .;
        . += 32K;
        harness_stack_top = .;
        *(.bss.harness_*)
    } > ram
    .data : {
        harness_data_start = .;
        *(.data .data.*)
        harness_data_end = .;
    } > ram
    .bss (NOLOAD) : {
        *(.bss .bss.* COMMON)
        harness_bss_end = .;
    } > ram
}
