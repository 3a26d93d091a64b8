/* Stretches between calls of `mark`. Each comment gives cycles; a call of `mark` takes 3. */
    .syntax unified
    .thumb
    .word 0x20010000, reset

    .thumb_func
reset:
    ldr r4, =0x20000000
    movs r5, #0
    bl mark

    ldr r0, [r4]      /* 2 */
    ldr r1, [r4, #4]  /* 1, after a load */
    str r0, [r4, r5]  /* 2 */
    adds r2, r4, #4   /* 1 */
    str r0, [r2]      /* 1, and a stall */
    bl mark

    tbb [pc, r5]      /* 4, and 2 for the branch */
    .byte 2, 0x24, 0, 0x24 /* data that would read as movs r4, #0 */
    ldr r0, [r4]      /* 2 */
    ldr pc, =far      /* 3, and 2 */
    .ltorg
    .thumb_func
far:
    bl mark

    movs r0, #3       /* 1 */
1:  .rept 40          /* longer than a line of QEMU's listing of bytes */
    add.w r1, r1, #1  /* 1 */
    .endr
    subs r0, #1       /* 1 */
    bne 1b            /* 1, and 2 twice */
    bl mark

    movs r0, #0x18    /* exit */
    ldr r1, =0x20026
    bkpt 0xAB

    .thumb_func
mark:
    bx lr
