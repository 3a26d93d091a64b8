/*
 * A 3x3 window down a tile six outputs wide, one channel after another: 99 cycles for each row
 * at stride 1. depthwise_3x3.c has the interface, and tiles.h the layout. The portable twin is
 * portable/linear/fixed.c.
 *
 *   r0-r5   the six sums          r8   a window row's weights 0 and 1
 *   r6      the inputs            r9   its weights 1 and 2
 *   r7      y                     r10, r11, r12, lr   pairs of neighbouring inputs
 */
#include "backends/armv7em/linear/assembly.h"

/* The frame: one channel's constants, and then a copy of the call. */
    .equ FILTER, 0
    .equ CONSTANTS, 24
    .equ LAST_ROW, 36
    .equ EPILOGUE, 40
    .equ SHARES_LEFT, 44
    .equ INPUTS, 48
    .equ WEIGHTS, 52
    .equ CHANNEL, 56
    .equ OUT, 60
    .equ CHANNELS_END, 64
    .equ MULTIPLIER, 68
    .equ TO_LAST_ROW, 72
    .equ PIXEL_BYTES, 76
    .equ LINE_BYTES, 80
    .equ ZERO_POINT, 84
    .equ STRIDE, 88
    .equ FRAME, 92

    .equ PAIR, 16 /* bytes from one pair of columns to the next */

/*
 * Starts a row of the window. The first one also loads the bias and sets the flags, which last to
 * the end of the outputs: equal for the last row, else lower at stride 1 and higher at stride 2.
 */
.macro LOAD_ROW row, pitch, compared:vararg
    ldr r8, [sp, #FILTER + 8 * \row]
    ldr r9, [sp, #FILTER + 8 * \row + 4]
    ldr r10, [r6, #\row * \pitch]
    ldr r11, [r6, #\row * \pitch + PAIR]
    ldr r12, [r6, #\row * \pitch + 2 * PAIR]
    ldr lr, [r6, #\row * \pitch + 3 * PAIR]
    .if \row == 0
    ldr r5, [sp, #CONSTANTS + BIAS]
    ldr r0, [sp, #LAST_ROW]
    cmp \compared
    .endif
.endm

/* An output whose window starts at the low half of `left`, and one that starts at its high half. */
.macro FROM_LOW sum, start, left, right
    smlad \sum, \left, r8, \start
    smlabt \sum, \right, r9, \sum
.endm

.macro FROM_HIGH sum, start, left, right
    smlatb \sum, \left, r8, \start
    smlad \sum, \right, r9, \sum
.endm

.macro ROW_STRIDE_1 row, pitch, a, b, c, d, e
    LOAD_ROW \row, \pitch, r6, r0
    FROM_LOW r0, \a, r10, r11
    FROM_HIGH r1, \b, r10, r11
    FROM_LOW r2, \c, r11, r12
    FROM_HIGH r3, \d, r11, r12
    FROM_LOW r4, \e, r12, lr
    FROM_HIGH r5, r5, r12, lr
.endm

.macro ROW_STRIDE_2 row, pitch, a, b, c, d, e
    LOAD_ROW \row, \pitch, r0, r6
    FROM_LOW r0, \a, r10, r11
    FROM_LOW r1, \b, r11, r12
    FROM_LOW r2, \c, r12, lr
    ldr r10, [r6, #\row * \pitch + 4 * PAIR]
    ldr r11, [r6, #\row * \pitch + 5 * PAIR]
    ldr r12, [r6, #\row * \pitch + 6 * PAIR]
    FROM_LOW r3, \d, lr, r10
    FROM_LOW r4, \e, r10, r11
    FROM_LOW r5, r5, r11, r12
.endm

/* Three weights from r1 on, r2 apart, to the frame. */
.macro PACK_ROW row
    ldrsb r3, [r1]
    ldrsb r4, [r1, r2]
    ldrsb r5, [r1, r2, lsl #1]
    pkhbt r3, r3, r4, lsl #16
    pkhbt r4, r4, r5, lsl #16
    str r3, [sp, #FILTER + 8 * \row]
    str r4, [sp, #FILTER + 8 * \row + 4]
.endm

/* Stores the outputs from the last to the first, so that a narrower tile can enter further on. */
.macro OUTPUTS roundings
    REQUANTIZE \roundings, 1, r5, r8, r9, r10
    add.w r12, r7, r11
    strb.w r5, [r12, r11, lsl #2]
    REQUANTIZE \roundings, 1, r4, r8, r9, r10
    strb.w r4, [r7, r11, lsl #2]
    REQUANTIZE \roundings, 1, r3, r8, r9, r10
    add.w r12, r7, r11
    strb.w r3, [r12, r11, lsl #1]
    REQUANTIZE \roundings, 1, r2, r8, r9, r10
    strb.w r2, [r7, r11, lsl #1]
    REQUANTIZE \roundings, 1, r1, r8, r9, r10
    strb.w r1, [r7, r11]
    REQUANTIZE \roundings, 1, r0, r8, r9, r10
    strb.w r0, [r7]
    add r7, lr
    blo.w 2b
    bhi.w 7b
.endm

.macro WINDOWS row, pitch, stride
    \row 0, \pitch, r5, r5, r5, r5, r5
    \row 1, \pitch, r0, r1, r2, r3, r4
    \row 2, \pitch, r0, r1, r2, r3, r4
    add.w r6, r6, #\stride * \pitch
    ldr r8, [sp, #CONSTANTS + DOUBLED]
    ldr r9, [sp, #CONSTANTS + POWER]
    ldr r10, [sp, #ZERO_POINT]
    ldr r11, [sp, #PIXEL_BYTES]
    ldr lr, [sp, #LINE_BYTES]
    ldr pc, [sp, #EPILOGUE]
.endm

FUNCTION karat_m4_convolve_3x3
    push {r4-r11, lr}
    sub sp, #FRAME
    str r3, [sp, #STRIDE]
    ldm r0, {r3-r12}
    add r0, sp, #INPUTS
    stm r0, {r3-r12}
    str r8, [sp, #SHARES_LEFT]
    adr.w r0, 3f
    cbz r2, 0f
    adr.w r0, 4f
0:  adr.w r2, 6f
    ldrb r1, [r2, r1]
    add r0, r1
    str r0, [sp, #EPILOGUE]
    mov r0, r5
1:  ldr r6, [sp, #INPUTS]
    ldr r7, [sp, #OUT]
    ldr r1, [sp, #WEIGHTS]
    ldr r2, [sp, #PIXEL_BYTES]
    ldr r11, [sp, #TO_LAST_ROW]
    ldr r12, [sp, #STRIDE]
    ldr r8, [r0, #BIAS]
    ldr r9, [r0, #DOUBLED]
    ldr r10, [r0, #POWER]
    str r8, [sp, #CONSTANTS + BIAS]
    str r9, [sp, #CONSTANTS + DOUBLED]
    str r10, [sp, #CONSTANTS + POWER]
    add r11, r6
    str r11, [sp, #LAST_ROW]
    add r0, r2, r2, lsl #1
    PACK_ROW 0
    add r1, r0
    PACK_ROW 1
    add r1, r0
    PACK_ROW 2
    cmp r12, #1
    bne.w 7f
2:  WINDOWS ROW_STRIDE_1, (4 * PAIR), 1
7:  WINDOWS ROW_STRIDE_2, (7 * PAIR), 2
4:  OUTPUTS 1
    b 5f
3:  OUTPUTS 2
5:  ldr r0, [sp, #CHANNEL]
    ldr r1, [sp, #WEIGHTS]
    ldr r2, [sp, #OUT]
    ldr r3, [sp, #CHANNELS_END]
    ldr r4, [sp, #SHARES_LEFT]
    ldr r5, [sp, #MULTIPLIER]
    ldr r6, [sp, #INPUTS]
    adds r0, #CHANNEL_BYTES
    adds r1, #1
    adds r2, #1
    subs r4, #1
    itt eq
    moveq r4, r5
    addeq r6, #4
    str r0, [sp, #CHANNEL]
    str r1, [sp, #WEIGHTS]
    str r2, [sp, #OUT]
    str r4, [sp, #SHARES_LEFT]
    str r6, [sp, #INPUTS]
    cmp r0, r3
    bne.w 1b
    add sp, #FRAME
    pop {r4-r11, pc}
    /* By the tile's width, the code of OUTPUTS to skip, and 1 for Thumb. */
6:  .byte 0, 89, 73, 57, 37, 21, 1, 0
END karat_m4_convolve_3x3
