/*
 * Widens groups of four elements of three pixels into patches. patches.h has the interface.
 *
 *   r0   the patches         r1, r7, r12   each pixel's next elements
 *   r2   elements left       r4-r6, lr     elements on their way
 *   r3   an int8's offset
 */
#include "backends/armv7em/linear/assembly.h"

.macro GROUP_S8
    ldr r4, [r1], #4
    ldr r5, [r7], #4
    ldr r6, [r12], #4
    sxtab16 lr, r3, r5
    sxtab16 r5, r3, r5, ror #8
    str lr, [r0, #4]
    str r5, [r0, #16]
    sxtab16 lr, r3, r6
    sxtab16 r6, r3, r6, ror #8
    str lr, [r0, #8]
    str r6, [r0, #20]
    sxtab16 lr, r3, r4
    sxtab16 r4, r3, r4, ror #8
    str r4, [r0, #12]
    str lr, [r0], #24
.endm

.macro PIXEL_S16 x, offset
    ldr r5, [\x, #4]
    ldr r4, [\x], #8
    pkhbt lr, r4, r5, lsl #16
    pkhtb r5, r5, r4, asr #16
    str r5, [r0, #\offset + 12]
    .if \offset == 0
    str lr, [r0], #24
    .else
    str lr, [r0, #\offset]
    .endif
.endm

.macro GROUP_S16
    PIXEL_S16 r12, 8
    PIXEL_S16 r7, 4
    PIXEL_S16 r1, 0
.endm

.macro WIDEN name, group, bytes
FUNCTION \name
    push {r4-r7, lr}
    ldr r12, [r1, #8]
    ldr r7, [r1, #4]
    ldr r1, [r1]
    lsls r4, r2, #30
    sub r2, r2, #4
    bcs 2f
1:  \group
2:  \group
    subs r2, #8
    bge 1b
    ands r2, r2, #3
    it eq
    popeq {r4-r7, pc}

    /* The last group steps back to end with the last element, and clears those that it repeats. */
    rsb r4, r2, #4
    .irp x, r1, r7, r12
    sub \x, \x, r4, lsl #(\bytes - 1)
    .endr
    \group
    cmp r2, #2
    mov r2, #0
    .irp even, -24, -20, -16
    ite lo
    strlo r2, [r0, #\even]
    strhhs r2, [r0, #\even]
    .endr
    ittt ls
    strhls r2, [r0, #-12]
    strhls r2, [r0, #-8]
    strhls r2, [r0, #-4]
    pop {r4-r7, pc}
END \name
.endm

WIDEN karat_m4_widen_s8, GROUP_S8, 1
WIDEN karat_m4_widen_s16, GROUP_S16, 2
