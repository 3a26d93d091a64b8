/*
 * Any depthwise window over one channel's tile, six outputs at a time: 21 cycles for each pair of
 * taps. depthwise_any.c has the interface. The portable twin is portable/linear/fixed.c.
 *
 *   r0-r5   the six sums        r8   a pair of weights
 *   r6      the inputs          r9   bytes to the next pair's inputs, or 0 after the last
 *   r7      the next pair       r10, r11, r12, lr   pairs of inputs
 */
#include "backends/armv7em/linear/assembly.h"

/* The frame: a copy of the call. */
    .equ ROW, 0
    .equ PAIRS, 4
    .equ SUMS, 8
    .equ SUMS_END, 12
    .equ ROW_BYTES, 16
    .equ WIDTH_BYTES, 20
    .equ ACROSS, 24
    .equ FRAME, 28

    .equ PAIR, 16 /* bytes from one pair of columns to the next */

FUNCTION karat_m4_convolve_pairs
    push {r4-r11, lr}
    sub sp, #FRAME
    ldm r0, {r1-r6}
    stm sp, {r1-r6}
    mov r8, r1
    mov r7, r2
    mov r10, #0
1:  str r10, [sp, #ACROSS]
    add r6, r8, r10
    .irp sum, r0, r1, r2, r3, r4, r5
    movs \sum, #0
    .endr
2:  ldr r9, [r7, #4]
    ldr r8, [r7], #8
    ldr r10, [r6]
    ldr r11, [r6, #PAIR]
    ldr r12, [r6, #2 * PAIR]
    ldr lr, [r6, #3 * PAIR]
    smlad r0, r10, r8, r0
    smlad r1, r11, r8, r1
    smlad r2, r12, r8, r2
    smlad r3, lr, r8, r3
    ldr r10, [r6, #4 * PAIR]
    ldr r11, [r6, #5 * PAIR]
    smlad r4, r10, r8, r4
    smlad r5, r11, r8, r5
    add r6, r9
    cmp r9, #0
    bne 2b
    ldr r6, [sp, #SUMS]
    ldr r7, [sp, #PAIRS]
    ldr r8, [sp, #ROW]
    ldr r10, [sp, #ACROSS]
    ldr r11, [sp, #WIDTH_BYTES]
    stm r6!, {r0-r5}
    str r6, [sp, #SUMS]
    add r10, r10, #6 * PAIR
    cmp r10, r11
    bne 1b
    ldr r0, [sp, #ROW_BYTES]
    ldr r1, [sp, #SUMS_END]
    add r8, r0
    str r8, [sp, #ROW]
    mov r10, #0
    cmp r6, r1
    bne 1b
    add sp, #FRAME
    pop {r4-r11, pc}
END karat_m4_convolve_pairs
