#include "device/thumb.h"

/*
 * Encodings from the ARMv7-M Architecture Reference Manual, as first halfword << 16 | second. A
 * register field is the mask of its bits, and is named by the lowest of them in its halfword.
 */
enum {
    FIRST_0 = 0x00070000,
    FIRST_0_AND_7 = 0x00870000,
    FIRST_3 = 0x00380000,
    FIRST_6 = 0x01C00000,
    FIRST_8 = 0x07000000,
    WIDE_BASE = 0x000F0000,
    SECOND_0 = 0x000F,
    SECOND_8 = 0x0F00,
    SECOND_12 = 0xF000,
    ALWAYS_SP = 1, /* in place of a field */
};

enum { SP = 13, PC = 15 };

/* The first that matches holds. */
static const struct rule {
    uint32_t mask;
    uint32_t value;
    uint32_t cycles;
    uint32_t register_list; /* each of these bits that is set adds a cycle */
    uint32_t word_count;    /* a field that is added */
    uint32_t result;
    uint32_t base;
    uint32_t index;
    bool is_load;
} rules[] = {
    /* 16-bit arithmetic. */
    {0xE0000000, 0x00000000, 1, .result = FIRST_0},       /* shifts, ADD, SUB */
    {0xF8000000, 0x28000000, .cycles = 1},                /* CMP */
    {0xE0000000, 0x20000000, 1, .result = FIRST_8},       /* MOV, ADD, SUB of 8 bits */
    {0xFFC00000, 0x42000000, .cycles = 1},                /* TST */
    {0xFF800000, 0x42800000, .cycles = 1},                /* CMP, CMN */
    {0xFC000000, 0x40000000, 1, .result = FIRST_0},       /* the rest on two low registers */
    {0xFFFF0000, 0x46C00000, .cycles = 1},                /* MOV r8, r8, which serves as NOP */
    {0xFD000000, 0x44000000, 1, .result = FIRST_0_AND_7}, /* ADD, MOV of any register */
    {0xF0000000, 0xA0000000, 1, .result = FIRST_8},       /* ADR, ADD from SP */
    {0xFF000000, 0xB0000000, 1, .result = ALWAYS_SP},     /* ADD, SUB to SP */
    {0xF7000000, 0xB2000000, 1, .result = FIRST_0},       /* extensions, REV */

    /* 16-bit loads and stores. */
    {0xF8000000, 0x48000000, 2, .is_load = true},                                    /* a literal */
    {0xFE000000, 0x56000000, 2, .base = FIRST_3, .index = FIRST_6, .is_load = true}, /* LDRSB */
    {0xF8000000, 0x58000000, 2, .base = FIRST_3, .index = FIRST_6, .is_load = true},
    {0xF8000000, 0x50000000, 2, .base = FIRST_3, .index = FIRST_6},
    {0xE8000000, 0x68000000, 2, .base = FIRST_3, .is_load = true},   /* LDR, LDRB */
    {0xE8000000, 0x60000000, 1, .base = FIRST_3},                    /* STR, STRB */
    {0xF8000000, 0x88000000, 2, .base = FIRST_3, .is_load = true},   /* LDRH */
    {0xF8000000, 0x80000000, 1, .base = FIRST_3},                    /* STRH */
    {0xF8000000, 0x98000000, 2, .base = ALWAYS_SP, .is_load = true}, /* LDR */
    {0xF8000000, 0x90000000, 1, .base = ALWAYS_SP},                  /* STR */
    {0xF6000000, 0xB4000000, 1, .register_list = 0x1FF0000},         /* PUSH, POP */
    {0xF0000000, 0xC0000000, 1, .register_list = 0xFF0000},          /* LDM, STM */

    /* 32-bit loads and stores. A literal's offset can look like an index, so it comes first. */
    {0xFE400000, 0xE8000000, 1, .register_list = 0xFFFF},              /* LDM, STM */
    {0xFFF000E0, 0xE8D00000, 4, .base = WIDE_BASE, .index = SECOND_0}, /* TBB, TBH */
    {0xFF600000, 0xE8400000, 1, .base = WIDE_BASE},                    /* LDREX, STREX */
    {0xFE400000, 0xE8400000, 3, .base = WIDE_BASE},                    /* LDRD, STRD */
    {0xFF7FF000, 0xF85FF000, .cycles = 3},                             /* LDR to PC */
    {0xFFF0FFC0, 0xF850F000, 3, .base = WIDE_BASE, .index = SECOND_0},
    {0xFF70F000, 0xF850F000, 3, .base = WIDE_BASE},
    {0xFE5FF000, 0xF81FF000, .cycles = 1}, /* PLD, PLI */
    {0xFED0FFC0, 0xF810F000, 1, .base = WIDE_BASE, .index = SECOND_0},
    {0xFE50F000, 0xF810F000, 1, .base = WIDE_BASE},
    {0xFE1F0000, 0xF81F0000, 2, .is_load = true}, /* the other loads */
    {0xFE900FC0, 0xF8100000, 2, .base = WIDE_BASE, .index = SECOND_0, .is_load = true},
    {0xFE100000, 0xF8100000, 2, .base = WIDE_BASE, .is_load = true},
    {0xFF900FC0, 0xF8000000, 2, .base = WIDE_BASE, .index = SECOND_0}, /* stores */
    {0xFF100000, 0xF8000000, 1, .base = WIDE_BASE},

    /* 32-bit arithmetic. A comparison has PC for its result. */
    {0xFE000000, 0xEA000000, 1, .result = SECOND_8},  /* with a shifted register */
    {0xF8008000, 0xF0000000, 1, .result = SECOND_8},  /* with an immediate */
    {0xFFE0D000, 0xF3E08000, 1, .result = SECOND_8},  /* MRS */
    {0xFFD00000, 0xFB900000, 7, .result = SECOND_8},  /* SDIV, UDIV */
    {0xFF800000, 0xFB800000, 1, .result = SECOND_12}, /* long multiplies */
    {0xFE000000, 0xFA000000, 1, .result = SECOND_8},  /* the rest on registers */

    /* The FPU. */
    {0xFF900E00, 0xEC100A00, 1, .result = SECOND_12}, /* VMOV to two core registers */
    {0xFF900E00, 0xEC000A00, .cycles = 1},            /* and from them */
    {0xFF100E10, 0xEE100A10, 1, .result = SECOND_12}, /* VMOV to one, VMRS */
    {0xFF200E00, 0xED000A00, 2, .base = WIDE_BASE},   /* VLDR, VSTR */
    {0xFE000E00, 0xEC000A00, 1, .word_count = 0xFF},  /* VLDM, VSTM, VPUSH, VPOP */
    {0xFFA00E10, 0xEE000A00, .cycles = 3},            /* VMLA, VMLS, VNMLA, VNMLS */
    {0xFFB00E10, 0xEE900A00, .cycles = 3},            /* VFNMA, VFNMS */
    {0xFFB00E10, 0xEEA00A00, .cycles = 3},            /* VFMA, VFMS */
    {0xFFB00E50, 0xEE800A00, .cycles = 14},           /* VDIV */
    {0xFFBF0ED0, 0xEEB10AC0, .cycles = 14},           /* VSQRT */
    {0, 0, .cycles = 1},
};

/* The register in a field, as a set. PC causes no stall, so it is left out. */
static uint16_t register_in(uint32_t code, uint32_t field) {
    if (field == 0 || field == ALWAYS_SP) {
        return field == 0 ? 0 : 1U << SP;
    }
    uint32_t number = 0;
    for (uint32_t bit = 1U << 31; bit != 0; bit >>= 1) {
        number = field & bit ? number << 1 | ((code & bit) != 0) : number;
    }
    return number == PC ? 0 : (uint16_t)(1U << number);
}

thumb_instruction thumb_decode(uint16_t first, uint16_t second) {
    const uint32_t code = (uint32_t)first << 16 | second;
    const struct rule *rule = rules;
    while ((code & rule->mask) != rule->value) {
        rule++;
    }
    const uint32_t words =
        (uint32_t)__builtin_popcount(code & rule->register_list) + (code & rule->word_count);
    return (thumb_instruction){
        .bytes = first >= 0xE800 ? 4 : 2,
        .cycles = (uint8_t)(rule->cycles + words),
        .is_load = rule->is_load,
        .computes = register_in(code, rule->result),
        .addresses = register_in(code, rule->base) | register_in(code, rule->index),
    };
}
