/*
 * Three widened patches times pairs of weight rows that lie in flash: 27 cycles for 24 products.
 * product.h has the interface. The portable twin is portable/linear/fixed.c.
 *
 *   r0-r2   sums of the pair's first channel     r6   the next group of the patches
 *   r3-r5   sums of its second                   r7   the first channel's next weights
 *   r9, r10 a word of each channel's weights     r8   from one channel's weights to the next
 *   r11, r12, lr   a word of each patch
 */
#include "backends/armv7em/linear/assembly.h"

/* The frame. */
    .equ PATCHES, 0
    .equ PATCHES_LAST, 4 /* their last group; 1 less if the call is not the usual one */
    .equ OVERLAP, 8      /* weights that the last group shares with the one before */
    .equ ENTRY, 12       /* into the unrolled loop, so that it ends at the last group */
    .equ CHANNEL, 16
    .equ OUT, 20
    .equ OUT_STRIDE, 24
    .equ ZERO_POINT, 28
    .equ STOP, 32
    .equ SKIP, 36 /* from the end of one pair's weights to the next pair */
    .equ FRAME, 44

    .equ UNROLL, 8
    .equ GROUP_CODE, 100

/* No register is left to widen a word in, so the first channel's is loaded twice. */
.macro GROUP
    ldr.w r9, [r7]
    ldr.w r10, [r7, r8]
    ldr.w r11, [r6, #12]
    ldr.w r12, [r6, #16]
    ldr.w lr, [r6, #20]
    sxtb16 r9, r9, ror #8
    smlad r0, r9, r11, r0
    smlad r1, r9, r12, r1
    smlad r2, r9, lr, r2
    sxtb16 r9, r10, ror #8
    smlad r3, r9, r11, r3
    smlad r4, r9, r12, r4
    smlad r5, r9, lr, r5
    ldr.w r12, [r6, #4]
    ldr.w lr, [r6, #8]
    ldr r11, [r6], #24
    ldr r9, [r7], #4
    sxtb16 r10, r10
    sxtb16 r9, r9
    smlad r0, r9, r11, r0
    smlad r1, r9, r12, r1
    smlad r2, r9, lr, r2
    smlad r3, r10, r11, r3
    smlad r4, r10, r12, r4
    smlad r5, r10, lr, r5
.endm

/* Reads the karat_m4_gemm_call at r0. Leaves the pairs in r3, the channels in r6 and `out` in r11. */
.macro ENTER
    push {r4-r11, lr}
    sub sp, #FRAME
    ldm r0, {r1-r10}
    str r1, [sp, #PATCHES]
    str r6, [sp, #OUT_STRIDE]
    str r9, [sp, #ZERO_POINT]
    subs r2, #1
    bic r0, r2, #3
    add r0, r0, r0, lsl #1
    add r1, r1, r0, lsl #1
    sub r1, r1, r10
    str r1, [sp, #PATCHES_LAST]
    movs r0, #3
    bics r0, r2
    str r0, [sp, #OVERLAP]
    ubfx r9, r2, #2, #3
    movs r0, #GROUP_CODE
    adr.w r1, 3f
    mls r1, r9, r0, r1
    adds r1, #1
    str r1, [sp, #ENTRY]
    mov r11, r5
    movs r6, r4
.endm

/* One channel's three outputs. r11 is y, r12 its stride and lr its zero point. */
.macro OUTPUTS roundings, bytes, a, b, c
    REQUANTIZE \roundings, \bytes, \a, r9, r10, lr
    REQUANTIZE \roundings, \bytes, \b, r9, r10, lr
    REQUANTIZE \roundings, \bytes, \c, r9, r10, lr
    STORE \bytes, \b, [r11, r12]
    STORE \bytes, \c, [r11, r12, lsl #1]
    STORE \bytes, \a, [r11], #\bytes
.endm

.macro LAST_GROUP
    sub r7, r7, r12
    GROUP
    ldr r6, [sp, #CHANNEL]
    ldr r11, [sp, #OUT]
    ldr r12, [sp, #OUT_STRIDE]
.endm

.macro FINISH_PAIR roundings, bytes
    ldr lr, [sp, #ZERO_POINT]
    ldr r9, [r6, #DOUBLED]
    ldr r10, [r6, #POWER]
    OUTPUTS \roundings, \bytes, r0, r1, r2
    ldr r0, [sp, #STOP]
    ldr r9, [r6, #CHANNEL_BYTES + DOUBLED]
    ldr r10, [r6, #CHANNEL_BYTES + POWER]
    OUTPUTS \roundings, \bytes, r3, r4, r5
    adds r6, #2 * CHANNEL_BYTES
    cmp r11, r0
    bne 1b
.endm

.macro LEAVE
    add sp, #FRAME
    pop {r4-r11, pc}
.endm

.macro GEMM name, bytes
FUNCTION \name
    ENTER
    beq 5f
    add r3, r11, r3, lsl #\bytes
    str r3, [sp, #STOP]
    sub r7, r7, r8
1:  str r6, [sp, #CHANNEL]
    str r11, [sp, #OUT]
    add r7, r7, r8
    ldr r0, [r6, #BIAS]
    ldr r3, [r6, #CHANNEL_BYTES + BIAS]
    ldr r6, [sp, #PATCHES]
    mov r1, r0
    mov r2, r0
    mov r4, r3
    mov r5, r3
    ldr pc, [sp, #ENTRY]
2:  .rept UNROLL
    GROUP
    .endr
3:  ldr r11, [sp, #PATCHES_LAST]
    ldr r12, [sp, #OVERLAP]
    cmp r6, r11
    blo 2b
    bne 4f
    LAST_GROUP
    FINISH_PAIR 2, \bytes
    LEAVE

4:  LAST_GROUP
    cmp r6, #0
    beq 7f
    FINISH_PAIR 1, \bytes
    LEAVE

    /* Without channels, sums come from memory and go back there. */
5:  str r6, [sp, #CHANNEL]
    add r3, r11, r3, lsl #3
    str r3, [sp, #STOP]
    adds r2, #1
    rsb r2, r2, r8, lsl #1
    str r2, [sp, #SKIP]
    ldr r12, [sp, #OUT_STRIDE]
6:  str r11, [sp, #OUT]
    add r6, r11, #4
    ldr r0, [r11]
    ldr r1, [r11, r12]
    ldr r2, [r11, r12, lsl #1]
    ldr r3, [r6]
    ldr r4, [r6, r12]
    ldr r5, [r6, r12, lsl #1]
    ldr r6, [sp, #PATCHES]
    ldr pc, [sp, #ENTRY]
7:  ldr r9, [sp, #SKIP]
    ldr r10, [sp, #STOP]
    str r1, [r11, r12]
    str r2, [r11, r12, lsl #1]
    str r0, [r11], #4
    str r4, [r11, r12]
    str r5, [r11, r12, lsl #1]
    str r3, [r11], #4
    add r7, r7, r9
    cmp r11, r10
    bne 6b
    LEAVE
END \name
.endm

GEMM karat_m4_gemm_s8, 1
GEMM karat_m4_gemm_s16, 2
