ENTRY(reset)

SECTIONS {
    .text 0 : { KEEP(*(.vectors)) *(.text .text.* .rodata .rodata.*) }
    .ARM.exidx : { *(.ARM.exidx*) }
    .data 0x20000000 : { *(.data .data.*) }
    .bss : { *(.bss .bss.*) }
}
