/* The vector table, and the few routines that C cannot express. */
    .syntax unified
    .thumb

    .macro function name
    .global \name
    .type \name, %function
    .thumb_func
\name:
    .endm

    .section .vectors, "a"
    .word machine_handler_stack_top
    .word machine_reset
    .rept 14
    .word on_fault
    .endr

    .text

/* The runner gets a stack of its own, so that overflowing it can still be reported. */
function machine_reset
    ldr r0, =machine_stack_top
    msr psp, r0
    movs r0, #2
    msr control, r0
    isb
    bl machine_start
    b runner_main

function on_fault
    mrs r0, psp
    b machine_fault

/* r0: operation, r1: its arguments */
function machine_semihost
    bkpt 0xAB
    bx lr

function machine_stack_pointer
    mov r0, sp
    bx lr

function machine_sync
    dsb
    isb
    bx lr
    .ltorg

/* Calls r1 with r0, and returns by how much the timer at r2 went down. It pushes 16 bytes. */
    .section .stopwatch, "ax"
function machine_stopwatch
    push {r4, r5, r6, lr}
    mov r4, r2
    ldr r5, [r4]
    blx r1
machine_stopwatch_stop:
    ldr r0, [r4]
    subs r0, r5, r0
    pop {r4, r5, r6, pc}
