/*
 * A window's outputs two at a time, for layers too small for any set-up. window.h has the
 * interface, and the same in C for int4 of any depth.
 *
 *   r0, r1   the next x and weights    r7   x's offset, in both halves    r10  runs left in the row
 *   r2, r8   the two sums              r9   the window                    r11  rows left
 *   r3-r6    on their way              r12  the end of a loop
 *   lr       from the first output's weights to the second's; 0 for a last output by itself
 */
#include "backends/armv7em/linear/assembly.h"

/* Fields of karat_nn_window. */
    .equ ROWS, 0
    .equ RUNS, 4
    .equ LENGTH, 8
    .equ WEIGHT, 12
    .equ DEPTH, 16
    .equ X_DOWN, 20
    .equ X_ACROSS, 24
    .equ WEIGHTS_DOWN, 28
    .equ WEIGHTS_ACROSS, 32
    .equ X_OFFSET, 36

/* Fields of karat_nn_channels. */
    .equ BIASES, 0
    .equ MULTIPLIERS, 4
    .equ SHIFTS, 8
    .equ STEP, 12
    .equ ZERO_POINT, 16
    .equ LOW, 20
    .equ HIGH, 24

/* The frame, and the arguments behind it. */
    .equ CHANNELS, 0
    .equ X, 4
    .equ WEIGHTS, 8
    .equ NEXT, 48 /* output channel */
    .equ STOP, 52
    .equ Y, 56

/* Four elements of x to r5 and r3, and the first output's weights to r4. */
.macro LOAD_GROUP bytes
    .if \bytes == 1
    ldr r3, [r0], #4
    ldr r4, [r1], #4
    sxtab16 r5, r7, r3
    sxtab16 r3, r7, r3, ror #8
    .else
    ldr r3, [r0, #4]
    ldr r7, [r0], #8
    ldr r4, [r1], #4
    pkhbt r5, r7, r3, lsl #16
    pkhtb r3, r3, r7, asr #16
    .endif
.endm

.macro ADD_GROUP sum, word, spare
    sxtb16 \spare, \word
    sxtb16 \word, \word, ror #8
    smlad \sum, r5, \spare, \sum
    smlad \sum, r3, \word, \sum
.endm

.macro ADD_ELEMENT bytes
    ldrsb r5, [r1, lr]
    ldrsb r4, [r1], #1
    .if \bytes == 1
    ldrsb r3, [r0], #1
    add r3, r7
    .else
    ldrsh r3, [r0], #2
    .endif
    smlabb r2, r3, r4, r2
    smlabb r8, r3, r5, r8
.endm

/* These add a run to both sums, and leave its length in r12. */
.macro ADD_RUN bytes
    ldr r3, [r9, #LENGTH]
    bics r3, #3
    beq 5f
    add r12, r0, r3, lsl #(\bytes - 1)
    subs lr, #4
    bpl 4f
0:  LOAD_GROUP \bytes
    ADD_GROUP r2, r4, r6
    cmp r0, r12
    bne 0b
    b 13f
4:  LOAD_GROUP \bytes
    ADD_GROUP r2, r4, r6
    ldr r4, [r1, lr]
    ADD_GROUP r8, r4, r6
    cmp r0, r12
    bne 4b
13: add lr, #4
5:  ldr r12, [r9, #LENGTH]
    lsls r3, r12, #31
    bcc 0f
    ADD_ELEMENT \bytes
    ADD_ELEMENT \bytes
0:  beq 6f
    ADD_ELEMENT \bytes
6:
.endm

.macro ADD_RUN_S4 bytes
    ldr r12, [r9, #LENGTH]
    add r12, r0
4:  ldrsb r5, [r0, #1]
    ldrsb r3, [r0], #2
    ldrsb r6, [r1, lr]
    ldrsb r4, [r1], #1
    pkhbt r3, r3, r5, lsl #16
    sadd16 r3, r3, r7
    sbfx r5, r4, #0, #4
    pkhbt r4, r5, r4, lsl #12
    smlad r2, r3, r4, r2
    sbfx r5, r6, #0, #4
    pkhbt r6, r5, r6, lsl #12
    smlad r8, r3, r6, r8
    cmp r0, r12
    bne 4b
    ldr r12, [r9, #LENGTH]
.endm

/* These make r2 an output: r10 is its channel, r0 its multiplier and r1 its shift. */
.macro SCALE_S8 rare
    ldr r4, [r6, #BIASES]
    ldr r3, [r6, #ZERO_POINT]
    cbz r4, 0f
    ldr r4, [r4, r10, lsl #2]
0:  add r2, r4
    mvns r4, r1
    bmi \rare
    lsls r0, #1
    and r5, r2, r0, asr #31
#ifdef CMSIS_NN_USE_SINGLE_ROUNDING
    smmla r2, r2, r0, r5
#else
    smmlar r2, r2, r0, r5
    add r2, r2, r2, asr #31
#endif
    asrs r2, r4
    asrs r2, #1
    adcs r2, r3
.endm

.macro SCALE_WIDE rare
    ldr r4, [r6, #BIASES]
    asrs r3, r2, #31
    cbz r4, 0f
    add r4, r4, r10, lsl #3
    ldr r5, [r4, #4]
    ldr r4, [r4]
    adds r2, r4
    adcs r3, r5
0:  mvns r4, r1
    subs r4, #1
    bmi \rare
    cmp r3, r2, asr #31
    bne \rare
    mov r5, #0x8000
    qadd r0, r0, r5
    bfc r0, #0, #16
    smmul r2, r2, r0
    asrs r2, r4
    adds r2, #1
    asrs r2, #1
.endm

.macro SUBTRACT_RUN nibbles
    .if \nibbles
    sub r1, r1, r12, lsr #1
    .else
    sub r1, r1, r12
    .endif
.endm

.macro PAIRS name, bytes, add_run, scale, nibbles=0
FUNCTION \name
    push {r0, r2-r11, lr}
    mov r9, r1
    ldr r10, [sp, #NEXT]
    ldr r12, [sp, #STOP]
1:  ldr r1, [sp, #WEIGHTS]
    ldr r0, [sp, #X]
    ldr lr, [r9, #DEPTH]
    ldr r3, [r9, #WEIGHT]
    ldr r7, [r9, #X_OFFSET]
    ldr r11, [r9, #ROWS]
    add r1, r3
    mla r1, lr, r10, r1
    pkhbt r7, r7, r7, lsl #16
    sub r12, r12, r10
    cmp r12, #1
    it eq
    moveq lr, #0
    movs r2, #0
    mov r8, #0
    cmp r11, #0
    beq 7f
2:  ldr r10, [r9, #RUNS]
3:  \add_run \bytes
    subs r10, #1
    bne 10f
    subs r11, #1
    bne 11f

7:  ldr r6, [sp, #CHANNELS]
    ldr r10, [sp, #NEXT]
    ldr r11, [sp, #Y]
    ldr r7, [r6, #STEP]
    mov r12, #1
8:  mul r3, r7, r10
    ldr r0, [r6, #MULTIPLIERS]
    ldr r1, [r6, #SHIFTS]
    ldr r0, [r0, r3, lsl #2]
    ldr r1, [r1, r3, lsl #2]
    \scale 12f
9:  ldr r4, [r6, #LOW]
    ldr r5, [r6, #HIGH]
    ldr r3, [sp, #STOP]
    cmp r2, r4
    it lt
    movlt r2, r4
    cmp r2, r5
    it gt
    movgt r2, r5
    STORE \bytes, r2, [r11, r10, lsl #(\bytes - 1)]
    add r10, #1
    cmp r10, r3
    beq 14f
    mov r2, r8
    cmp r12, #0
    mov r12, #0
    bne 8b
    str r10, [sp, #NEXT]
    mov r12, r3
    b 1b

    /* To the next run of the row, and to the next row. */
10: ldr r3, [r9, #X_ACROSS]
    ldr r4, [r9, #WEIGHTS_ACROSS]
    sub r0, r0, r12, lsl #(\bytes - 1)
    SUBTRACT_RUN \nibbles
    add r0, r3
    add r1, r4
    b 3b
11: ldr r10, [r9, #RUNS]
    ldr r3, [r9, #X_ACROSS]
    ldr r4, [r9, #WEIGHTS_ACROSS]
    ldr r5, [r9, #X_DOWN]
    ldr r6, [r9, #WEIGHTS_DOWN]
    sub r0, r0, r12, lsl #(\bytes - 1)
    SUBTRACT_RUN \nibbles
    sub r12, r10, #1
    mls r0, r3, r12, r0
    mls r1, r4, r12, r1
    add r0, r5
    add r1, r6
    b 3b

    /* What the short steps do not cover. */
12: push {r12, lr}
    .if \bytes == 1
    bl karat_nn_scale_up
    .else
    mov r4, r0
    mov r5, r1
    mov r0, r2
    mov r1, r3
    mov r2, r4
    mov r3, r5
    bl karat_nn_scale_any_wide
    .endif
    pop {r12, lr}
    mov r2, r0
    b 9b

14: pop {r0, r2-r11, pc}
END \name
.endm

PAIRS karat_nn_pairs_s8, 1, ADD_RUN, SCALE_S8
PAIRS karat_nn_pairs_s4, 1, ADD_RUN_S4, SCALE_S8, nibbles=1
PAIRS karat_nn_pairs_wide, 2, ADD_RUN, SCALE_WIDE
