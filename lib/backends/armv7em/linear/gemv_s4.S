/*
 * One row of int8 x times rows of int4 weights, both where they lie: 43 cycles for 24 products.
 * rows_s4.c has the interface. The portable twin is portable/linear/fixed.c.
 *
 * A word of weights, shifted and masked, gives weights k and k + 4 times 4096, as two halves.
 *
 *   r0   the next x                     r4-r6   the rows' sums
 *   r1   the first row's next weights   r7      a word of weights
 *   r2   from one row to the next       r8-r11  elements k and k + 4 of x, for k from 0 to 3
 *   r3   x's offset, in both halves     lr      the mask
 */
#include "backends/armv7em/linear/assembly.h"

/* The frame: the last fields of the call. */
    .equ X, 0
    .equ X_END, 4
    .equ SUMS, 8
    .equ SUM_BYTES, 12
    .equ ROWS, 16
    .equ FRAME, 20

.macro ROW sum, address:vararg
    ldr r7, \address
    and r12, lr, r7, lsl #12
    smlad \sum, r12, r8, \sum
    and r12, lr, r7, lsl #8
    smlad \sum, r12, r9, \sum
    and r12, lr, r7, lsl #4
    smlad \sum, r12, r10, \sum
    and r12, lr, r7
    smlad \sum, r12, r11, \sum
.endm

.macro ADD_SUM sum
    ldr r7, [r8]
    add r7, r7, \sum, asr #12
    str r7, [r8]
    add r8, r9
.endm

/* Leaves the rows that were left before it in r10. */
.macro SOME_ROWS rows
    ldr r0, [sp, #X]
    movs r4, #0
    movs r5, #0
    movs r6, #0
1:  ldr r7, [sp, #X_END]
    ldr r12, [r0, #4]
    ldr r8, [r0], #8
    cmp r0, r7
    pkhtb r10, r12, r8, asr #16
    pkhbt r8, r8, r12, lsl #16
    sxtab16 r9, r3, r8, ror #8
    sxtab16 r8, r3, r8
    sxtab16 r11, r3, r10, ror #8
    sxtab16 r10, r3, r10
    .if \rows > 2
    ROW r6, [r1, r2, lsl #1]
    .endif
    .if \rows > 1
    ROW r5, [r1, r2]
    .endif
    ROW r4, [r1], #4
    bne 1b
    ldr r8, [sp, #SUMS]
    ldr r9, [sp, #SUM_BYTES]
    ldr r10, [sp, #ROWS]
    ldr r11, [sp, #X]
    ADD_SUM r4
    .if \rows > 1
    ADD_SUM r5
    .endif
    .if \rows > 2
    ADD_SUM r6
    .endif
.endm

FUNCTION karat_m4_gemv_s4
    push {r4-r11, lr}
    ldm r0, {r1-r7, r10}
    push {r4-r7, r10}
    mov lr, #0xF000F000
    b 3f
2:  SOME_ROWS 3
    sub r10, r10, #3
    str r8, [sp, #SUMS]
    str r10, [sp, #ROWS]
    subs r0, r0, r11
    sub r1, r1, r0, lsr #1
    add r1, r2
    add r1, r1, r2, lsl #1
3:  cmp r10, #2
    bhi 2b
    beq 4f
    cmp r10, #0
    beq 9f
    SOME_ROWS 1
    b 9f
4:  SOME_ROWS 2
9:  add sp, #FRAME
    pop {r4-r11, pc}
END karat_m4_gemv_s4
