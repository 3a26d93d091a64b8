/* What passes between the CLI and an exported harness. */
#include "device/describe.h"
#include "device/harness/karat_description.h"
#include "device/harness/karat_frame.h"
#include "device/params.h"
#include "format/suite.h"
#include "support/shell.h"

_Static_assert((int)KARAT_TYPE_BIT == (int)KARAT_BIT && (int)KARAT_TYPE_INT4 == (int)KARAT_INT4 &&
                   (int)KARAT_STATES + 1 >= (int)OP_MAX_OUTPUTS &&
                   (int)KARAT_TYPE_INT8 == (int)KARAT_INT8 &&
                   (int)KARAT_RULE_DEQUANTIZE == (int)KARAT_REQUANTIZE_DEQUANTIZE &&
                   (int)KARAT_AXES == (int)KARAT_MAX_RANK,
               "the harness numbers these as the library does");

static char sent[1024];

static void keep(const char *text, size_t bytes) {
    strncat(sent, text, bytes);
}

static size_t good_frames(const char *text, size_t bytes, karat_frame *last) {
    static karat_frame_reader reader;
    size_t count = 0;
    for (size_t i = 0; i < bytes; i++) {
        count += karat_frame_feed(&reader, (unsigned char)text[i], last) == KARAT_FRAME_GOOD;
    }
    return count;
}

/* The text is from Python's base64 and zlib.crc32. */
Test(board_link, a_frame_has_its_documented_form_and_no_flipped_bit_passes) {
    karat_frame frame;
    karat_frame_write(keep, 'O', 0x01020304, 64, "abc", 3);
    cr_assert_str_eq(sent, "@karat:TwQDAgFAAAAAYWJj3uP+Dg;\n");

    const size_t bytes = strlen(sent);
    cr_assert_eq(good_frames(sent, bytes - 1, &frame), 1);
    cr_expect(frame.kind == 'O' && frame.tag == 0x01020304 && frame.value == 64);
    cr_expect(frame.bytes == 3 && memcmp(frame.data, "abc", 3) == 0);
    for (size_t bit = 0; bit < 8 * (bytes - 1); bit++) {
        sent[bit / 8] ^= (char)(1 << bit % 8);
        cr_expect_eq(good_frames(sent, bytes, &frame), 0, "bit %zu", bit);
        sent[bit / 8] ^= (char)(1 << bit % 8);
    }
}

static void expect_same(karat_operand operand, const karat_tensor *tensor) {
    cr_expect_eq(operand.dtype, tensor->dtype);
    cr_expect_eq(operand.count, tensor_count(tensor));
    cr_expect_eq(operand.bytes, karat_tensor_bytes(tensor));
    cr_expect_eq(operand.zero_point, tensor->quantization.zero_point);
    cr_expect_eq(operand.scales ? operand.scales[0] : operand.scale,
                 karat_tensor_is_quantized(tensor) ? tensor_scale_at(tensor, 0) : 0);
}

static void expect_round_trip(const test_case *subject, pool *memory) {
    const op_call *const call = &subject->call;
    const adapter_params params = adapter_params_of(call, memory);
    const description described = describe(call, &params, memory);
    const uint32_t *const words = described.words.data;
    karat_job job = {0};
    karat_operand *const inputs = pool_alloc(memory, call->input_count, sizeof *inputs);
    cr_assert(words[0] == call->op->id && words[1] == call->input_count);
    cr_assert(karat_describe_job(words, tensor_count(&described.words), inputs, &job), "%s",
              subject->name);
    cr_expect_arr_eq(&job.params, &params.scalars,
                     offsetof(karat_params, paddings) + sizeof job.params.paddings);
    for (size_t i = 0; i < call->input_count; i++) {
        expect_same(job.inputs[i], &call->inputs[i]);
    }
    expect_same(job.output, &call->output);
    cr_expect_eq(job.state_count, call->op->states);
    for (size_t i = 0; i < params.named_count; i++) {
        const karat_tensor *const value = &params.named[i].value;
        size_t count = 0;
        const void *const list = karat_list(&job, params.named[i].name, &count);
        cr_assert_eq(count * sizeof(uint32_t), karat_tensor_bytes(value));
        cr_expect(count == 0 || memcmp(list, value->data, karat_tensor_bytes(value)) == 0);
    }
}

static karat_params params_of(const char *spec) {
    write_text("spec.yaml", spec);
    const char *path = scratch_path("spec.yaml");
    suite *cases = NULL;
    test_case subject;
    problem why;
    cr_assert(suite_open(&(string_list){&path, 1}, NULL, &cases, &why), "%s", why.text);
    cr_assert_eq(suite_next(cases, &test_memory, &subject, &why), SUITE_CASE, "%s", why.text);
    suite_close(cases);
    return adapter_params_of(&subject.call, &test_memory).scalars;
}

Test(board_link, parameters_come_ready_to_use) {
    karat_params p =
        params_of("{op: pad, params: {paddings: [[1, 2], [3, 4]], value: 2},"
                  " inputs: {x: {dtype: int8, scale: 0.5, zero_point: -9, data: [[1]]}}}");
    cr_expect(p.integer_value == -5 && p.paddings[0][1] == 2 && p.paddings[1][0] == 3);

    p = params_of("{op: clamp, params: {min: -2.5}, inputs: {x: {dtype: int64, data: [1]}}}");
    cr_expect(p.integer_min == -2 && p.integer_max == INT64_MAX);

    p = params_of("{op: slice, params: {start: [null], stop: [0], step: [-2]},"
                  " inputs: {x: [1, 2, 3, 4]}}");
    cr_expect(p.start[0] == 3 && p.step[0] == -2 && p.output_count == 2);

    p = params_of("{op: mean, params: {axes: [-1]}, inputs: {x: [[1, 2, 3]]}}");
    cr_expect(p.axis_count == 1 && p.axes[0] == 1 && p.depth == 3 && !p.fixed_point);
}

Test(board_link, every_shipped_case_reaches_the_adapter_whole) {
    const char *path = source_path("specs");
    suite *cases = NULL;
    problem why;
    cr_assert(suite_open(&(string_list){&path, 1}, NULL, &cases, &why), "%s", why.text);
    pool memory = {0};
    test_case subject;
    size_t count = 0;
    for (; suite_next(cases, &memory, &subject, &why) == SUITE_CASE; count++) {
        expect_round_trip(&subject, &memory);
        pool_free(&memory);
    }
    pool_free(&memory);
    suite_close(cases);
    cr_expect_geq(count, OP_COUNT);
}

/* The harness keeps one empty operand behind those that a case has. */
Test(board_link, no_op_may_lack_more_than_one_input) {
    for (op_id id = 0; id < OP_COUNT; id++) {
        const op_def *const op = op_of(id);
        cr_expect(!op->inputs[op->required_inputs] || !op->inputs[op->required_inputs + 1], "%s",
                  op->name);
    }
}
