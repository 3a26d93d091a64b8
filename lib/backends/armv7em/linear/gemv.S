/*
 * One row of x times rows of weights, both where they lie: 25 cycles for 16 products of int8.
 * dense.c has the interface. The portable twin is kernels/linear/portable_fixed.c.
 *
 *   r0   the next x                     r4-r7    the rows' sums
 *   r1   the first row's next weights   r8, r9   the even and the odd elements of x, as halves
 *   r2   from one row to the next       r10, r11 words of weights
 *   r3   three times that               r12      one of them, widened
 *   lr   groups of four elements left
 */
#include "backends/armv7em/linear/assembly.h"

/* The frame: the last fields of the call. */
    .equ X, 0
    .equ GROUPS, 4
    .equ OUT, 8
    .equ STOP, 12
    .equ CHANNEL, 16
    .equ ZERO_POINT, 20
    .equ SINGLE_ROUNDING, 24
    .equ FRAME, 28

.macro LOAD_X bytes
    .if \bytes == 1
    ldr r9, [r0], #4
    sxtb16 r8, r9
    sxtb16 r9, r9, ror #8
    .else
    ldr r9, [r0, #4]
    ldr r12, [r0], #8
    pkhbt r8, r12, r9, lsl #16
    pkhtb r9, r9, r12, asr #16
    .endif
.endm

.macro ROW sum, word
    sxtb16 r12, \word
    sxtb16 \word, \word, ror #8
    smlad \sum, r12, r8, \sum
    smlad \sum, \word, r9, \sum
.endm

.macro GROUP bytes, rows
    .if \rows == 4
    ldr r10, [r1, r2, lsl #1]
    ldr r11, [r1, r3]
    LOAD_X \bytes
    ROW r6, r10
    ROW r7, r11
    .endif
    ldr r11, [r1, r2]
    ldr r10, [r1], #4
    .if \rows == 2
    LOAD_X \bytes
    .endif
    ROW r4, r10
    ROW r5, r11
.endm

/* Loads the sums from words `step` apart. */
.macro START rows, step
    ldr r4, [r12]
    ldr r5, [r12, #\step]
    .if \rows == 4
    ldr r6, [r12, #2 * \step]
    ldr r7, [r12, #3 * \step]
    .endif
.endm

/* r0 is the channel, r9 the zero point and r11 is y. */
.macro OUTPUT roundings, bytes, sum
    ldr r10, [r0, #DOUBLED]
    ldr r8, [r0, #POWER]
    adds r0, #CHANNEL_BYTES
    REQUANTIZE \roundings, \bytes, \sum, r10, r8, r9
    STORE \bytes, \sum, [r11], #\bytes
.endm

.macro OUTPUTS roundings, bytes, rows
    OUTPUT \roundings, \bytes, r4
    OUTPUT \roundings, \bytes, r5
    .if \rows == 4
    OUTPUT \roundings, \bytes, r6
    OUTPUT \roundings, \bytes, r7
    .endif
.endm

.macro GEMV name, bytes, rows
FUNCTION \name
    push {r4-r11, lr}
    sub sp, #FRAME
    ldm r0, {r1-r9}
    stm sp, {r3-r9}
    add r3, r2, r2, lsl #1
    mov r11, r5
1:  ldr r0, [sp, #X]
    ldr lr, [sp, #GROUPS]
    ldr r12, [sp, #CHANNEL]
    cmp r12, #0
    beq 6f
    START \rows, CHANNEL_BYTES
3:  tst lr, #3
    bne 2f
4:  .rept 4
    GROUP \bytes, \rows
    .endr
    subs lr, #4
    bne 4b
5:  ldr r0, [sp, #CHANNEL]
    ldr r11, [sp, #OUT]
    ldr r9, [sp, #ZERO_POINT]
    ldr r10, [sp, #SINGLE_ROUNDING]
    ldr r12, [sp, #STOP]
    ldr lr, [sp, #GROUPS]
    cmp r0, #0
    beq 7f
    cmp r10, #0
    bne 8f
    OUTPUTS 2, \bytes, \rows
9:  str r0, [sp, #CHANNEL]
    str r11, [sp, #OUT]
    sub r1, r1, lr, lsl #2
    add r1, r1, r2, lsl #(\rows / 2)
    cmp r11, r12
    bne 1b
    add sp, #FRAME
    pop {r4-r11, pc}

    /* Groups that make no whole round of the loop. */
2:  GROUP \bytes, \rows
    subs lr, #1
    tst lr, #3
    bne 2b
    cmp lr, #0
    beq 5b
    b 4b
8:  OUTPUTS 1, \bytes, \rows
    b 9b

    /* Without channels, sums come from memory and go back there. */
6:  mov r12, r11
    START \rows, 4
    b 3b
7:  stm r11!, {r4, r5}
    .if \rows == 4
    stm r11!, {r6, r7}
    .endif
    b 9b
END \name
.endm

GEMV karat_m4_gemv4_s8, 1, 4
GEMV karat_m4_gemv2_s8, 1, 2
GEMV karat_m4_gemv4_s16, 2, 4
GEMV karat_m4_gemv2_s16, 2, 2
