/*
 * Macros for the assembly files. Their loops need all fourteen registers, r9 among them, which they
 * save and restore: see docs/performance-cortex-m.md for platforms that reserve it.
 */
#ifndef KARAT_ARMV7EM_ASSEMBLY_H
#define KARAT_ARMV7EM_ASSEMBLY_H
/* clang-format off */

    .syntax unified
    .thumb

/* Each function has a section of its own, so that the linker can drop it. */
.macro FUNCTION name
    .section .text.\name, "ax", %progbits
    .global \name
    .hidden \name
    .type \name, %function
    .balign 4
\name:
.endm

.macro END name
    .size \name, . - \name
.endm

/* The fields of karat_m4_channel. */
    .equ BIAS, 0
    .equ DOUBLED, 4
    .equ POWER, 8
    .equ CHANNEL_BYTES, 16

/* An accumulator to an output of `bytes`, as layer.h tells. `roundings` is 1 or 2. */
.macro REQUANTIZE roundings, bytes, acc, doubled, power, zero_point
    .if \roundings == 1
    smmla \acc, \acc, \doubled, \acc
    .else
    smmlar \acc, \acc, \doubled, \acc
    .endif
    .if \roundings == 2 && \bytes == 2
    add \acc, \acc, \acc, asr #31
    .endif
    smmlar \acc, \acc, \power, \zero_point
    ssat \acc, #(8 * \bytes), \acc
.endm

/* The same for a sum of packed weights' products, as packed.h tells. */
.macro REQUANTIZE_PACKED nudges, sum, bias, doubled, power, zero_point
    add \sum, \bias, \sum, asr #8
    smmlar \sum, \sum, \doubled, \sum
    .if \nudges
    add \sum, \sum, \sum, asr #31
    .endif
    smmlar \sum, \sum, \power, \zero_point
    ssat \sum, #8, \sum
.endm

/* Two products, which start a sum if they are its `first`. */
.macro MULTIPLY first, sum, a, b
    .if \first
    smuad \sum, \a, \b
    .else
    smlad \sum, \a, \b, \sum
    .endif
.endm

.macro STORE bytes, operands:vararg
    .if \bytes == 1
    strb \operands
    .else
    strh \operands
    .endif
.endm

/* clang-format on */
#endif
