/*
 * The loops of the float convolutions. floats.h has the interface, and floats.c the same in C.
 * VLDM takes one cycle a word, and VLDR two.
 */
#include "backends/armv7em/linear/assembly.h"

#if defined(__ARM_FP)

/* One element of four pixels, in s0, s2, s4 and s6 or the four between, times one of each channel. */
.macro PIXEL x, a, b, c, d, wa, wb, wc, wd
    vfma.f32 \a, \x, \wa
    vfma.f32 \b, \x, \wb
    vfma.f32 \c, \x, \wc
    vfma.f32 \d, \x, \wd
.endm

.macro ELEMENT xa, xb, xc, xd, weights:vararg
    PIXEL \xa, s16, s17, s18, s19, \weights
    PIXEL \xb, s20, s21, s22, s23, \weights
    PIXEL \xc, s24, s25, s26, s27, \weights
    PIXEL \xd, s28, s29, s30, s31, \weights
.endm

/*
 * 124 cycles for 32 products.
 *
 *   r1-r4   each channel's next weights     r5   the next tap's pointers     r7   a tap's length
 *   r8, r10-r12   each pixel's next x       r6   taps left                   lr   elements left
 */
FUNCTION karat_m4_multiply_floats
    push {r4-r8, r10, r11, lr}
    vpush {s16-s31}
    ldm r0!, {r1-r7}
    vldm r0, {s16-s19}
    vldm r0, {s20-s23}
    vldm r0, {s24-s27}
    vldm r0!, {s28-s31}
1:  ldm r5!, {r8, r10-r12}
    subs lr, r7, #2
    bmi 3f
2:  vldm r8!, {s0-s1}
    vldm r10!, {s2-s3}
    vldm r11!, {s4-s5}
    vldm r12!, {s6-s7}
    vldm r1!, {s8-s9}
    vldm r2!, {s10-s11}
    vldm r3!, {s12-s13}
    vldm r4!, {s14-s15}
    ELEMENT s0, s2, s4, s6, s8, s10, s12, s14
    ELEMENT s1, s3, s5, s7, s9, s11, s13, s15
    subs lr, #2
    bpl 2b
3:  tst r7, #1
    bne 5f
4:  subs r6, #1
    bne 1b
    vstm r0, {s16-s31}
    vpop {s16-s31}
    pop {r4-r8, r10, r11, pc}

5:  vldr s0, [r8]
    vldr s2, [r10]
    vldr s4, [r11]
    vldr s6, [r12]
    vldm r1!, {s8}
    vldm r2!, {s10}
    vldm r3!, {s12}
    vldm r4!, {s14}
    ELEMENT s0, s2, s4, s6, s8, s10, s12, s14
    b 4b
END karat_m4_multiply_floats

/* 50 cycles for a tap of eight channels. The registers r1-r7 are the block's fields, in order. */
FUNCTION karat_m4_convolve_floats
    push {r4-r7}
    vpush {s16-s23}
    ldm r0, {r1-r7}
    vldm r6, {s0-s7}
1:  ldr r0, [r1], #4
    add r0, r0, r4, lsl #2
    vldm r5, {s16-s23}
    vldm r0, {s8-s15}
    add r5, r5, r3, lsl #2
    vfma.f32 s0, s8, s16
    vfma.f32 s1, s9, s17
    vfma.f32 s2, s10, s18
    vfma.f32 s3, s11, s19
    vfma.f32 s4, s12, s20
    vfma.f32 s5, s13, s21
    vfma.f32 s6, s14, s22
    vfma.f32 s7, s15, s23
    subs r2, #1
    bne 1b
    vstm r7, {s0-s7}
    vpop {s16-s23}
    pop {r4-r7}
    bx lr
END karat_m4_convolve_floats

#endif
