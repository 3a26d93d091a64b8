#include "target/cycles_model.h"

/* Encodings from the ARMv7-M Architecture Reference Manual, as first halfword << 16 | second. */
static const struct rule {
    uint32_t mask;
    uint32_t value;
    uint32_t cycles;
    uint32_t register_list; /* each of these bits that is set adds a cycle */
    uint32_t word_count;    /* a field that is added */
    bool is_load;
} rules[] = {
    {0xF8000000, 0x48000000, 2, .is_load = true},            /* LDR from a literal */
    {0xFE000000, 0x56000000, 2, .is_load = true},            /* LDRSB with a register offset */
    {0xF8000000, 0x58000000, 2, .is_load = true},            /* the other loads with one */
    {0xE8000000, 0x68000000, 2, .is_load = true},            /* LDR, LDRB */
    {0xE8000000, 0x88000000, 2, .is_load = true},            /* LDRH, LDR from the stack */
    {0xF6000000, 0xB4000000, 1, .register_list = 0x1FF0000}, /* PUSH, POP */
    {0xF0000000, 0xC0000000, 1, .register_list = 0xFF0000},  /* LDM, STM */
    {0xFE400000, 0xE8000000, 1, .register_list = 0xFFFF},    /* their wide forms */
    {0xFF600000, 0xE8400000, .cycles = 1},                   /* LDREX, STREX, TBB, TBH */
    {0xFE400000, 0xE8400000, .cycles = 3},                   /* LDRD, STRD */
    {0xFE50F000, 0xF810F000, .cycles = 1},                   /* PLD, PLI */
    {0xFE100000, 0xF8100000, 2, .is_load = true},            /* wide loads */
    {0xFFD00000, 0xFB900000, .cycles = 7},                   /* SDIV, UDIV */
    {0xFF800E00, 0xEC000A00, .cycles = 1},                   /* VMOV of two registers */
    {0xFF200E00, 0xED000A00, .cycles = 2},                   /* VLDR, VSTR */
    {0xFE000E00, 0xEC000A00, 1, .word_count = 0xFF},         /* VLDM, VSTM, VPUSH, VPOP */
    {0xFFA00E10, 0xEE000A00, .cycles = 3},                   /* VMLA, VMLS, VNMLA, VNMLS */
    {0xFFB00E10, 0xEE900A00, .cycles = 3},                   /* VFNMA, VFNMS */
    {0xFFB00E10, 0xEEA00A00, .cycles = 3},                   /* VFMA, VFMS */
    {0xFFB00E50, 0xEE800A00, .cycles = 14},                  /* VDIV */
    {0xFFBF0ED0, 0xEEB10AC0, .cycles = 14},                  /* VSQRT */
    {0, 0, .cycles = 1},
};

instruction_cost thumb_cost(uint16_t first, uint16_t second) {
    const uint32_t code = (uint32_t)first << 16 | second;
    const struct rule *rule = rules;
    while ((code & rule->mask) != rule->value) {
        rule++;
    }
    return (instruction_cost){
        .bytes = first >= 0xE800 ? 4 : 2,
        .cycles = rule->cycles + (uint32_t)__builtin_popcount(code & rule->register_list) +
                  (code & rule->word_count),
        .is_load = rule->is_load,
    };
}
