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
#include "armv7em/assembly.h"

/* The frame: the last fields of the call. */
    .equ X, 0
    .equ GROUPS, 4
    .equ SUMS, 8
    .equ STOP, 12
    .equ FRAME, 20

.macro LOAD_S8
    ldr r9, [r0], #4
    sxtb16 r8, r9
    sxtb16 r9, r9, ror #8
.endm

.macro LOAD_S16
    ldr r9, [r0, #4]
    ldr r12, [r0], #8
    pkhbt r8, r12, r9, lsl #16
    pkhtb r9, r9, r12, asr #16
.endm

.macro ROW sum, word
    sxtb16 r12, \word
    sxtb16 \word, \word, ror #8
    smlad \sum, r12, r8, \sum
    smlad \sum, \word, r9, \sum
.endm

.macro GROUP load, rows
    .if \rows == 4
    ldr r10, [r1, r2, lsl #1]
    ldr r11, [r1, r3]
    \load
    ROW r6, r10
    ROW r7, r11
    .endif
    ldr r11, [r1, r2]
    ldr r10, [r1], #4
    .if \rows == 2
    \load
    .endif
    ROW r4, r10
    ROW r5, r11
.endm

.macro GEMV name, load, rows
FUNCTION \name
    push {r4-r11, lr}
    sub sp, #FRAME
    ldm r0, {r1-r6}
    stm sp, {r3-r6}
    add r3, r2, r2, lsl #1
    mov r12, r5
1:  ldr r0, [sp, #X]
    ldr lr, [sp, #GROUPS]
    ldr r4, [r12]
    ldr r5, [r12, #4]
    .if \rows == 4
    ldr r6, [r12, #8]
    ldr r7, [r12, #12]
    .endif
    b 3f
2:  GROUP \load, \rows
    subs lr, #1
    beq 5f
3:  tst lr, #3
    bne 2b
4:  .rept 4
    GROUP \load, \rows
    .endr
    subs lr, #4
    bne 4b
5:  ldr r12, [sp, #SUMS]
    ldr r0, [sp, #STOP]
    ldr lr, [sp, #GROUPS]
    str r4, [r12], #4
    str r5, [r12], #4
    .if \rows == 4
    str r6, [r12], #4
    str r7, [r12], #4
    .endif
    str r12, [sp, #SUMS]
    sub r1, r1, lr, lsl #2
    add r1, r1, r2, lsl #(\rows / 2)
    cmp r12, r0
    bne 1b
    add sp, #FRAME
    pop {r4-r11, pc}
END \name
.endm

GEMV karat_m4_gemv4_s8, LOAD_S8, 4
GEMV karat_m4_gemv2_s8, LOAD_S8, 2
GEMV karat_m4_gemv4_s16, LOAD_S16, 4
GEMV karat_m4_gemv2_s16, LOAD_S16, 2
