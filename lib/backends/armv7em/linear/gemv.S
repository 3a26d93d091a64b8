/*
 * One row of x times rows of weights, both where they lie: 25 cycles for 16 products of int8.
 * gemv.h has the interface. The portable twin is portable/linear/fixed.c.
 *
 *   r0   the next x                     r4-r7    the rows' sums
 *   r1   the first row's next weights   r8, r9   the even and the odd elements of x, as halves
 *   r2   from one row to the next       r10, r11 words of weights
 *   r3   three times that               r12      one of them, widened
 *   lr   what an int8 x is offset by, in both halves
 */
#include "backends/armv7em/linear/assembly.h"

/* The frame: the last fields of the call, and what is worked out from the first. */
    .equ X, 0
    .equ OUT, 4
    .equ STOP, 8
    .equ CHANNEL, 12
    .equ ZERO_POINT, 16
    .equ TO_START, 16 /* without channels */
    .equ SINGLE_ROUNDING, 20
    .equ X_END, 24
    .equ ENTRY, 28 /* into the unrolled loop, so that it ends with x */
    .equ SKIP, 32  /* from the end of the first row to the first of the next rows */
    .equ FRAME, 36

    .equ UNROLL, 8

.macro LOAD_X bytes
    .if \bytes == 1
    ldr r9, [r0], #4
    sxtab16 r8, lr, r9
    sxtab16 r9, lr, r9, ror #8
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

/* r0 is the channels, r9 the zero point and r11 is y. */
.macro OUTPUT roundings, bytes, sum, index
    ldr r10, [r0, #\index * CHANNEL_BYTES + DOUBLED]
    ldr r8, [r0, #\index * CHANNEL_BYTES + POWER]
    REQUANTIZE \roundings, \bytes, \sum, r10, r8, r9
    STORE \bytes, \sum, [r11], #\bytes
.endm

.macro OUTPUTS roundings, bytes, rows
    OUTPUT \roundings, \bytes, r4, 0
    OUTPUT \roundings, \bytes, r5, 1
    .if \rows == 4
    OUTPUT \roundings, \bytes, r6, 2
    OUTPUT \roundings, \bytes, r7, 3
    .endif
.endm

.macro GEMV name, bytes, rows
FUNCTION \name
    .set GROUP_CODE, 4 * (5 * \rows + 2 + \bytes) /* five instructions for a row, and LOAD_X */
    push {r4-r11, lr}
    ldm r0, {r1-r10}
    mov lr, r4
    negs r0, r3
    and r0, r0, #UNROLL - 1
    movs r4, #GROUP_CODE
    adr.w r12, 4f + 1
    mla r12, r0, r4, r12
    movs r0, #4 * \bytes
    mla r11, r3, r0, r5
    movs r0, #\rows
    muls r0, r2
    sub r0, r0, r3, lsl #2
    push {r0}
    push {r5-r12}
    add r3, r2, r2, lsl #1
    movs r12, r8
    mov r11, r6
    beq 6f
1:  START \rows, CHANNEL_BYTES
2:  ldr r0, [sp, #X]
    ldr pc, [sp, #ENTRY]
4:  .rept UNROLL
    GROUP \bytes, \rows
    .endr
5:  ldr r12, [sp, #X_END]
    cmp r0, r12
    bne 4b
    ldr r0, [sp, #CHANNEL]
    ldr r11, [sp, #OUT]
    ldr r9, [sp, #ZERO_POINT]
    ldr r10, [sp, #SINGLE_ROUNDING]
    ldr r12, [sp, #STOP]
    ldr r8, [sp, #SKIP]
    add r1, r8
    cmp r0, #0
    beq 7f
    cmp r10, #0
    bne 8f
    OUTPUTS 2, \bytes, \rows
3:  cmp r11, r12
    add r12, r0, #\rows * CHANNEL_BYTES
    str r11, [sp, #OUT]
    str r12, [sp, #CHANNEL]
    bne 1b
    b 9f

    /* Without channels, sums come from memory and go back there. */
7:  stm r11!, {r4, r5}
    .if \rows == 4
    stm r11!, {r6, r7}
    .endif
    cmp r11, r12
    beq 9f
6:  add r12, r11, r9
    str r11, [sp, #OUT]
    START \rows, 4
    b 2b
8:  OUTPUTS 1, \bytes, \rows
    b 3b
9:  add sp, #FRAME
    pop {r4-r11, pc}
END \name
.endm

GEMV karat_m4_gemv4_s8, 1, 4
GEMV karat_m4_gemv2_s8, 1, 2
GEMV karat_m4_gemv4_s16, 2, 4
GEMV karat_m4_gemv2_s16, 2, 2
