/* Start-up for QEMU's mps2-an386, whose loader fills RAM. main's result is QEMU's exit status. */
    .syntax unified
    .thumb

    .section .vectors, "a"
    .word 0x20010000
    .word reset

    .text
    .global reset
    .thumb_func
reset:
    ldr r0, =0xE000ED88 /* CPACR: turn the FPU on */
    mov r1, #0xF00000
    str r1, [r0]
    dsb
    isb
    bl main

    mov r1, r0
    ldr r0, =0x20026 /* semihosting: exit with a status */
    push {r0, r1}
    mov r1, sp
    movs r0, #0x20
    bkpt 0xAB
