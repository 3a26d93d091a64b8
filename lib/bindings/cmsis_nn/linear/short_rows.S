/*
 * The sums of an int8 depthwise window whose rows have two or three taps inside the image, four
 * channels at a time: 11 cycles a tap. depthwise_direct.c has the interface, and add_fours is the
 * same in C for any window.
 *
 *   r0, r1   a row of x and of the weights     r4-r7    the four sums      r12  rows left
 *   r2       from tap to tap, in both          r8-r11   on their way       lr   from row to row in x
 *   r3       x's offset, in both halves
 */
#include "backends/armv7em/linear/assembly.h"

/* Fields of the window. */
    .equ ROWS, 0
    .equ COLUMNS, 4
    .equ X_DOWN, 12
    .equ WEIGHTS_ACROSS, 16
    .equ WEIGHTS_DOWN, 20
    .equ OFFSETS, 24

/* The frame, and the arguments behind it. */
    .equ X, 0
    .equ WEIGHTS, 4
    .equ START, 8
    .equ OWN_ROWS, 12
    .equ OWN_WEIGHTS_DOWN, 16
    .equ FRAME, 20
    .equ SUMS, 56
    .equ COUNT, 60

.macro ADD_TAP
    sxtab16 r10, r3, r8
    sxtb16 r11, r9
    sxtab16 r8, r3, r8, ror #8
    sxtb16 r9, r9, ror #8
    smlabb r4, r10, r11, r4
    smlabb r5, r8, r9, r5
    smlatt r6, r10, r11, r6
    smlatt r7, r8, r9, r7
.endm

.macro BLOCKS columns
1:  ldm r8!, {r4-r7}
    str r8, [sp, #START]
2:  ldr r8, [r0, r2]
    ldr r9, [r1, r2]
    ADD_TAP
    .if \columns == 3
    ldr r8, [r0, r2, lsl #1]
    ldr r9, [r1, r2, lsl #1]
    ADD_TAP
    .endif
    ldr r8, [r0]
    ldr r9, [r1]
    ldr r10, [sp, #OWN_WEIGHTS_DOWN]
    add r0, lr
    add r1, r10
    ADD_TAP
    subs r12, #1
    bne 2b
    ldr r10, [sp, #SUMS]
    ldr r11, [sp, #COUNT]
    ldr r0, [sp, #X]
    ldr r1, [sp, #WEIGHTS]
    ldr r8, [sp, #START]
    ldr r12, [sp, #OWN_ROWS]
    stm r10!, {r4-r7}
    adds r0, #4
    adds r1, #4
    subs r11, #4
    str r10, [sp, #SUMS]
    str r11, [sp, #COUNT]
    str r0, [sp, #X]
    str r1, [sp, #WEIGHTS]
    bne 1b
    add sp, #FRAME
    pop {r4-r11, pc}
.endm

FUNCTION karat_nn_add_short_rows
    push {r4-r11, lr}
    ldr r4, [r0, #ROWS]
    ldr r5, [r0, #WEIGHTS_DOWN]
    ldr r6, [r0, #COLUMNS]
    ldr r7, [r0, #WEIGHTS_ACROSS]
    ldr r9, [r0, #OFFSETS]
    ldr lr, [r0, #X_DOWN]
    push {r1-r5}
    mov r0, r1
    mov r1, r2
    mov r2, r7
    mov r8, r3
    mov r3, r9
    mov r12, r4
    cmp r6, #3
    bne 3f
    BLOCKS 3
3:  BLOCKS 2
END karat_nn_add_short_rows
