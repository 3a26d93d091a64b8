#include "device/thumb.h"
#include "util/pool.h"
#include <criterion/criterion.h>

Test(cycles_model, prices_each_kind_of_instruction) {
    static const struct {
        const char *text;
        uint16_t code[2];
        uint32_t cycles;
        bool is_load;
    } known[] = {
        {"adds r0, r1", {0x1840, 0}, 1, false},
        {"smlad r0, r1, r2, r3", {0xFB21, 0x3002}, 1, false},
        {"str r0, [r1]", {0x6008, 0}, 1, false},
        {"strb r0, [r1, r2]", {0x5488, 0}, 2, false},
        {"strh r0, [r1], #2", {0xF821, 0x0B02}, 1, false},
        {"ldr r0, [pc, #4]", {0x4801, 0}, 2, true},
        {"ldr r0, [sp]", {0x9800, 0}, 2, true},
        {"ldrb r0, [r1]", {0x7808, 0}, 2, true},
        {"ldrh r0, [r1]", {0x8808, 0}, 2, true},
        {"ldrsb r0, [r1, r2]", {0x5688, 0}, 2, true},
        {"ldrsh r0, [r1, r2]", {0x5E88, 0}, 2, true},
        {"ldrsb r8, [r1], #1", {0xF911, 0x8B01}, 2, true},
        {"ldr pc, [sp], #4", {0xF85D, 0xFB04}, 3, false},
        {"pld [r0]", {0xF890, 0xF000}, 1, false},
        {"ldrd r0, r1, [r2]", {0xE9D2, 0x0100}, 3, false},
        {"strd r0, r1, [r2], #8", {0xE8E2, 0x0102}, 3, false},
        {"tbb [pc, r0]", {0xE8DF, 0xF000}, 4, false},
        {"ldrex r0, [r1]", {0xE851, 0x0F00}, 1, false},
        {"push {r4, r5, lr}", {0xB530, 0}, 4, false},
        {"pop {r4-r11, pc}", {0xE8BD, 0x8FF0}, 10, false},
        {"ldm r0!, {r1, r2}", {0xC806, 0}, 3, false},
        {"stmdb r0, {r1, r8, r9}", {0xE900, 0x0302}, 4, false},
        {"sdiv r0, r1, r2", {0xFB91, 0xF0F2}, 7, false},
        {"udiv r0, r1, r2", {0xFBB1, 0xF0F2}, 7, false},
        {"umull r0, r1, r2, r3", {0xFBA2, 0x0103}, 1, false},
        {"vldr s0, [r0]", {0xED90, 0x0A00}, 2, false},
        {"vstr d1, [r0, #-8]", {0xED00, 0x1B02}, 2, false},
        {"vpush {d8-d10}", {0xED2D, 0x8B06}, 7, false},
        {"vldmia r0!, {s1-s3}", {0xECF0, 0x0A03}, 4, false},
        {"vmov r0, r1, d0", {0xEC51, 0x0B10}, 1, false},
        {"vmov s0, r0", {0xEE00, 0x0A10}, 1, false},
        {"vmul.f32 s0, s1, s2", {0xEE20, 0x0A81}, 1, false},
        {"vnmul.f32 s0, s1, s2", {0xEE20, 0x0AC1}, 1, false},
        {"vmls.f32 s0, s1, s2", {0xEE00, 0x0AC1}, 3, false},
        {"vnmla.f32 s1, s1, s2", {0xEE50, 0x0AC1}, 3, false},
        {"vfma.f32 s1, s1, s2", {0xEEE0, 0x0A81}, 3, false},
        {"vfnms.f32 s0, s1, s2", {0xEE90, 0x0A81}, 3, false},
        {"vneg.f32 s0, s1", {0xEEB1, 0x0A60}, 1, false},
        {"vdiv.f32 s1, s1, s3", {0xEEC0, 0x0AA1}, 14, false},
        {"vsqrt.f32 s1, s3", {0xEEF1, 0x0AE1}, 14, false},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        const thumb_instruction cost = thumb_decode(known[i].code[0], known[i].code[1]);
        cr_expect_eq(cost.cycles, known[i].cycles, "%s", known[i].text);
        cr_expect_eq(cost.is_load, known[i].is_load, "%s", known[i].text);
        cr_expect_eq(cost.bytes, known[i].code[1] == 0 ? 2 : 4, "%s", known[i].text);
    }
}

Test(cycles_model, knows_the_registers_of_results_and_addresses) {
    static const struct {
        const char *text;
        uint16_t code[2];
        uint16_t computes;
        uint16_t addresses;
    } known[] = {
        {"adds r2, r0, r1", {0x1842, 0}, 1 << 2, 0},
        {"mov r9, r1", {0x4689, 0}, 1 << 9, 0},
        {"sub sp, #8", {0xB082, 0}, 1 << 13, 0},
        {"cmp r3, #1", {0x2B01, 0}, 0, 0},
        {"cmp.w r3, #256", {0xF5B3, 0x7F80}, 0, 0},
        {"smlad r4, r1, r2, r3", {0xFB21, 0x3402}, 1 << 4, 0},
        {"umull r5, r1, r2, r3", {0xFBA2, 0x5103}, 1 << 5, 0},
        {"vmov r6, s0", {0xEE10, 0x6A10}, 1 << 6, 0},
        {"ldrsb r0, [r1, r2]", {0x5688, 0}, 0, 1 << 1 | 1 << 2},
        {"str r0, [sp]", {0x9000, 0}, 0, 1 << 13},
        {"ldr.w r0, [r8, r9, lsl #2]", {0xF858, 0x0029}, 0, 1 << 8 | 1 << 9},
        {"ldr.w r0, [pc, #-3]", {0xF85F, 0x0003}, 0, 0},
        {"tbb [pc, r3]", {0xE8DF, 0xF003}, 0, 1 << 3},
        {"vldr s0, [r7]", {0xED97, 0x0A00}, 0, 1 << 7},
        {"ldm r0!, {r1, r2}", {0xC806, 0}, 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        const thumb_instruction found = thumb_decode(known[i].code[0], known[i].code[1]);
        cr_expect_eq(found.computes, known[i].computes, "%s", known[i].text);
        cr_expect_eq(found.addresses, known[i].addresses, "%s", known[i].text);
    }
}
