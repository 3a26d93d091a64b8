/*
 * One row of x times four packed output channels at a time: 20 cycles for 16 products. packed.h
 * has the arithmetic and the interface. The portable twin is portable/linear/conv_packed.c.
 *
 *   r0   the next x                 r4-r7    the channels' sums
 *   r1   the next packed weights    r8-r11   a word of each channel's weights
 *   r2   the end of the loop in x   r12, lr  the two words that four inputs become
 *   r3   the next output
 */
#include "backends/armv7em/linear/assembly.h"

/* The frame. */
    .equ LAST_GROUP, 0 /* its four inputs */
    .equ ENTRY, 4      /* into the unrolled loop, so that it ends with the last group but one */
    .equ X, 8
    .equ STOP, 12
    .equ ZERO_POINT, 16
    .equ FRAME, 20

    .equ UNROLL, 8
    .equ GROUP_CODE, 76

.macro CHANNEL first, sum, word
    MULTIPLY \first, \sum, \word, r12
    sxtb16 \word, \word
    smlad \sum, \word, lr, \sum
.endm

/* lr has the inputs. */
.macro GROUP first
    ldr.w r9, [r1, #4]
    ldr.w r10, [r1, #8]
    ldr.w r11, [r1, #12]
    ldr r8, [r1], #16
    sxtb16 r12, lr
    eor lr, lr, #0x007F007F
    CHANNEL \first, r4, r8
    CHANNEL \first, r5, r9
    CHANNEL \first, r6, r10
    CHANNEL \first, r7, r11
.endm

/* Starts a function whose outputs have 2^shift bytes. Ends with a block's sums, and loops at 1. */
.macro SUMS shift
    push {r4-r11, lr}
    mov r3, r2
    mov r8, r1
    ldm r0, {r1, r2, r9, r10}
    add r9, r3, r9, lsl #\shift
    adds r0, r2, #3
    add r4, r8, r2
    ldr r4, [r4, #-4]
    lsrs r0, #2
    subs r0, #1
    add r2, r8, r0, lsl #2
    negs r0, r0
    ite ne
    andne r0, r0, #UNROLL - 1
    moveq r0, #UNROLL
    movs r6, #GROUP_CODE
    adr.w r5, 2f + 1
    mla r5, r0, r6, r5
    push {r4, r5, r8-r10}
1:  ldr r0, [sp, #X]
    ldr lr, [sp, #LAST_GROUP]
    GROUP 1
    ldr pc, [sp, #ENTRY]
2:  .rept UNROLL
    ldr lr, [r0], #4
    GROUP 0
    .endr
    cmp r0, r2
    bne 2b
    ldr r0, [sp, #STOP]
.endm

.macro OUTPUT sum
    ldr r9, [r1, #DOUBLED]
    ldr r10, [r1, #POWER]
    ldr r8, [r1], #12
    REQUANTIZE_PACKED 1, \sum, r8, r9, r10, lr
    strb \sum, [r3], #1
    cmp r3, r0
.endm

FUNCTION karat_m4_gemv_packed
    SUMS 0
    ldr lr, [sp, #ZERO_POINT]
    .irp sum, r4, r5, r6
    OUTPUT \sum
    beq 9f
    .endr
    OUTPUT r7
    bne 1b
9:  add sp, #FRAME
    pop {r4-r11, pc}
END karat_m4_gemv_packed

FUNCTION karat_m4_gemv_packed_sums
    SUMS 2
    ldm r1!, {r8-r11}
    add r4, r8, r4, asr #8
    add r5, r9, r5, asr #8
    add r6, r10, r6, asr #8
    add r7, r11, r7, asr #8
    stm r3!, {r4-r7}
    cmp r3, r0
    blo 1b
    add sp, #FRAME
    pop {r4-r11, pc}
END karat_m4_gemv_packed_sums
