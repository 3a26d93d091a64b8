/*
 * Three patches times pairs of packed output channels: 24 cycles for 24 products. packed.h has the
 * arithmetic, packed_product.h the interface. The portable twin is portable/linear/conv_packed.c.
 *
 *   r0-r2    sums of the pair's first channel     r6   the next group of the patches
 *   r3-r5    sums of its second                   r7   the next packed weights
 *   r8, r9   a word of each channel's weights     lr   the end of the patches
 *   r10-r12  a word of each patch
 */
#include "backends/armv7em/linear/assembly.h"

/* Fields of the product. */
    .equ PRODUCT_PATCHES, 12
    .equ PRODUCT_PACKED, 20

/* The frame. A missing pixel's outputs go where the first's do, which are stored after them. */
    .equ TO_SECOND, 0
    .equ TO_THIRD, 4
    .equ PATCHES, 8
    .equ ENTRY, 12     /* into the unrolled loop, so that it ends with the last group */
    .equ LAST_PAIR, 16 /* where a last pair of outputs would start */
    .equ ZERO_POINT, 20
    .equ PATCHES_END, 24 /* 1 less if sums are nudged, so that the loop's test tells that too */
    .equ OUT, 28
    .equ FRAME, 32

    .equ UNROLL, 8
    .equ GROUP_CODE, 80
    .equ GROUP_BYTES, 24

.macro GROUP first=0
    ldr.w r9, [r7, #4]
    ldr r8, [r7], #8
    ldr.w r11, [r6, #4]
    ldr.w r12, [r6, #8]
    ldr r10, [r6], #GROUP_BYTES
    MULTIPLY \first, r0, r8, r10
    MULTIPLY \first, r1, r8, r11
    MULTIPLY \first, r2, r8, r12
    MULTIPLY \first, r3, r9, r10
    MULTIPLY \first, r4, r9, r11
    MULTIPLY \first, r5, r9, r12
    ldmdb r6, {r10-r12}
    sxtb16 r8, r8
    sxtb16 r9, r9
    smlad r0, r8, r10, r0
    smlad r1, r8, r11, r1
    smlad r2, r8, r12, r2
    smlad r3, r9, r10, r3
    smlad r4, r9, r11, r4
    smlad r5, r9, r12, r5
.endm

/* r11, r12 and lr are the three pixels' outputs, and r6 is the zero point. */
.macro FINISH_PAIR nudges
    ldr r11, [sp, #OUT]
    ldr r12, [sp, #TO_SECOND]
    ldr lr, [sp, #TO_THIRD]
    ldr r6, [sp, #ZERO_POINT]
    ldr r8, [r7, #BIAS]
    ldr r9, [r7, #DOUBLED]
    ldr r10, [r7, #POWER]
    add r12, r11
    add lr, r11
    .irp sum, r0, r1, r2
    REQUANTIZE_PACKED \nudges, \sum, r8, r9, r10, r6
    .endr
    strb r2, [lr]
    strb r1, [r12]
    strb r0, [r11]
    ldr r0, [sp, #LAST_PAIR]
    ldr r10, [r7, #12 + POWER]
    ldr r9, [r7, #12 + DOUBLED]
    ldr r8, [r7, #12 + BIAS]
    adds r7, #24
    cmp r11, r0
    bhi 9f
    add r11, r11, #2
    .irp sum, r3, r4, r5
    REQUANTIZE_PACKED \nudges, \sum, r8, r9, r10, r6
    .endr
    strb r5, [lr, #1]
    strb r4, [r12, #1]
    strb r3, [r11, #-1]
    beq 9f
.endm

FUNCTION karat_m4_gemm_packed
    push {r4-r11, lr}
    ldr r3, [r0, #PRODUCT_PATCHES]
    adds r0, #PRODUCT_PACKED
    ldm r0, {r7-r12}
    sub sp, #FRAME - OUT
    add r0, r8, r8, lsl #1
    add r0, r3, r0, lsl #3
    sub r12, r0, r12
    rsbs r8, r8, #1
    ite ne
    andne r8, r8, #UNROLL - 1
    moveq r8, #UNROLL
    movs r0, #GROUP_CODE
    adr.w r4, 2f + 1
    mla r4, r8, r0, r4
    add r5, r1, r9
    subs r5, #2
    push {r3, r4, r5, r11, r12}
    mov r11, r1
    cmp r2, #2
    ite lo
    movlo r0, #0
    movhs r0, r10
    ite ls
    movls r1, #0
    lslhi r1, r10, #1
    push {r0, r1}
    b 1f

2:  .rept UNROLL
    GROUP
    .endr
    cmp r6, lr
    blo 2b
    bne 3f
    FINISH_PAIR 0
1:  str r11, [sp, #OUT]
    ldr r6, [sp, #PATCHES]
    ldr lr, [sp, #PATCHES_END]
    GROUP first=1
    ldr pc, [sp, #ENTRY]

3:  FINISH_PAIR 1
    b 1b
9:  add sp, #FRAME
    pop {r4-r11, pc}
END karat_m4_gemm_packed

/* As widen.S, but with the odd elements in the shape that packed.h tells, and no offset. */
.macro WIDEN_GROUP
    ldr r4, [r1], #4
    ldr r5, [r3], #4
    ldr r6, [r12], #4
    sxtb16 lr, r5
    eor r5, r5, #0x007F007F
    str lr, [r0, #4]
    str r5, [r0, #16]
    sxtb16 lr, r6
    eor r6, r6, #0x007F007F
    str lr, [r0, #8]
    str r6, [r0, #20]
    sxtb16 lr, r4
    eor r4, r4, #0x007F007F
    str r4, [r0, #12]
    str lr, [r0], #GROUP_BYTES
.endm

FUNCTION karat_m4_widen_for_packed
    push {r4-r6, lr}
    ldr r12, [r1, #8]
    ldr r3, [r1, #4]
    ldr r1, [r1]
    lsls r4, r2, #30
    sub r2, r2, #4
    bcs 2f
1:  WIDEN_GROUP
2:  WIDEN_GROUP
    subs r2, #8
    bge 1b
    ands r2, r2, #3
    it eq
    popeq {r4-r6, pc}

    /* The last group steps back to end with the last element. Those that it repeats meet zeros. */
    subs r2, #4
    add r1, r2
    add r3, r2
    add r12, r2
    movs r2, #0
    b 2b
END karat_m4_widen_for_packed
