/*
 * Widens groups of four elements of three pixels into patches, as patches.h lays them out.
 * patches.c widens a last, partial group in C.
 *
 *   r0   the patches        r1, r3, r12   each pixel's next elements
 *   r2   groups left        r4-r6, lr     elements on their way
 */
#include "backends/armv7em/linear/assembly.h"

.macro GROUP_S8
    ldr r4, [r1], #4
    ldr r5, [r3], #4
    ldr r6, [r12], #4
    sxtb16 lr, r5
    sxtb16 r5, r5, ror #8
    str lr, [r0, #4]
    str r5, [r0, #16]
    sxtb16 lr, r6
    sxtb16 r6, r6, ror #8
    str lr, [r0, #8]
    str r6, [r0, #20]
    sxtb16 lr, r4
    sxtb16 r4, r4, ror #8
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
    PIXEL_S16 r3, 4
    PIXEL_S16 r1, 0
.endm

.macro WIDEN name, group
FUNCTION \name
    push {r4-r6, lr}
    ldr r12, [r1, #8]
    ldr r3, [r1, #4]
    ldr r1, [r1]
    lsls r4, r2, #31
    bne 2f
1:  \group
2:  \group
    subs r2, #2
    bgt 1b
    pop {r4-r6, pc}
END \name
.endm

WIDEN karat_m4_widen_groups_s8, GROUP_S8
WIDEN karat_m4_widen_groups_s16, GROUP_S16
