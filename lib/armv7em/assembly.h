/* Macros for the assembly files. */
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

/* An accumulator to an int8, as layer.h tells. `first` is smmlar or, to round once, smmla. */
.macro REQUANTIZE first, acc, doubled, power, zero_point
    \first \acc, \acc, \doubled, \acc
    smmlar \acc, \acc, \power, \zero_point
    ssat \acc, #8, \acc
.endm

/* clang-format on */
#endif
