/*
 * Chains of fused multiply-adds with their operands loaded in bulk: VLDM takes one cycle a word,
 * and VLDR two. dense_f32.c has the interface, and its `chain` is the portable twin.
 *
 *   r0   the next x          r2   bytes from one row of weights to the next
 *   r1   the next weights    r3   steps left        r12   the sums in memory
 */
#include "backends/armv7em/linear/assembly.h"

#if defined(__ARM_FP)

/* s0-s7 are eight elements of x, s8-s15 one row's weights for them, and s16-s23 the sums. */
.macro ROW sum
    vldm r1, {s8-s15}
    add r1, r2
    vfma.f32 \sum, s0, s8
    vfma.f32 \sum, s1, s9
    vfma.f32 \sum, s2, s10
    vfma.f32 \sum, s3, s11
    vfma.f32 \sum, s4, s12
    vfma.f32 \sum, s5, s13
    vfma.f32 \sum, s6, s14
    vfma.f32 \sum, s7, s15
.endm

.macro ENTER
    ldr r12, [sp]
    vpush {s16-s23}
    vldm r12, {s16-s23}
.endm

.macro LEAVE
    vstm r12, {s16-s23}
    vpop {s16-s23}
    bx lr
.endm

FUNCTION karat_m4_chain_rows
    ENTER
1:  vldm r0!, {s0-s7}
    .irp sum, s16, s17, s18, s19, s20, s21, s22, s23
    ROW \sum
    .endr
    sub r1, r1, r2, lsl #3
    adds r1, #32
    subs r3, #1
    bne 1b
    LEAVE
END karat_m4_chain_rows

/* s8-s15 are eight neighbouring columns' weights for one element of x. */
.macro COLUMNS x
    vldm r1, {s8-s15}
    add r1, r2
    vfma.f32 s16, \x, s8
    vfma.f32 s17, \x, s9
    vfma.f32 s18, \x, s10
    vfma.f32 s19, \x, s11
    vfma.f32 s20, \x, s12
    vfma.f32 s21, \x, s13
    vfma.f32 s22, \x, s14
    vfma.f32 s23, \x, s15
.endm

FUNCTION karat_m4_chain_columns
    ENTER
1:  vldm r0!, {s0-s7}
    .irp x, s0, s1, s2, s3, s4, s5, s6, s7
    COLUMNS \x
    .endr
    subs r3, #1
    bne 1b
    LEAVE
END karat_m4_chain_columns

#endif
