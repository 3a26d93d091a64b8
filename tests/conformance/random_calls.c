/*
 * Random valid calls of every op give the oracle's result, with the same bits on every backend.
 * KARAT_RANDOM_CALLS=FIRST,COUNT takes other seeds, and more of them.
 */
#include "conform/generate/generate.h"
#include "conform/shrink/shrink.h"
#include "format/number.h"
#include "format/spec.h"
#include "oracle/resolved.h"
#include "support/guarded.h"
#include "support/shell.h"
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_BYTES = 48 << 10, MOST_REPORTS = 2 };

static outcome run_guarded(const op_call *original, karat_setup setup, pool *memory) {
    op_call call = *original;
    const void *inputs[OP_MAX_INPUTS];
    for (size_t i = 0; i < call.input_count; i++) {
        inputs[i] = call.inputs[i].data =
            guarded_alloc(call.inputs[i].data, karat_tensor_bytes(&call.inputs[i]));
    }
    cr_assert_eq(call.op->prepare(&call, &setup), KARAT_OK);
    const size_t plan_bytes = setup.plan_bytes;
    setup.memory = guarded_alloc(NULL, plan_bytes);
    setup.memory_bytes = plan_bytes;
    cr_assert_eq(call.op->prepare(&call, &setup), KARAT_OK);
    void *outputs[OP_MAX_OUTPUTS];
    for (size_t i = 0; i < call_output_count(&call); i++) {
        outputs[i] = guarded_alloc(NULL, karat_tensor_bytes(&call.outputs[i]));
    }
    void *scratch = guarded_alloc(NULL, setup.scratch_bytes);
    cr_assert_eq(karat_run_many(setup.plan, inputs, karat_plan_input_count(setup.plan), outputs,
                                call_output_count(&call), scratch, setup.scratch_bytes),
                 KARAT_OK);
    outcome result = {0};
    for (size_t i = 0; i < call_output_count(&call); i++) {
        const size_t bytes = karat_tensor_bytes(&call.outputs[i]);
        result.outputs[i] = call.outputs[i];
        result.outputs[i].data = pool_copy(memory, outputs[i], bytes);
        guarded_free(outputs[i], bytes);
    }
    for (size_t i = 0; i < call.input_count; i++) {
        const size_t input_bytes = karat_tensor_bytes(&call.inputs[i]);
        cr_assert(input_bytes == 0 ||
                  memcmp(call.inputs[i].data, original->inputs[i].data, input_bytes) == 0);
        guarded_free((void *)call.inputs[i].data, input_bytes);
    }
    guarded_free(scratch, setup.scratch_bytes);
    guarded_free(setup.memory, plan_bytes);
    return result;
}

/* Gives the portable kernels' output, and breaks if other kernels give other bits. */
typedef struct agreement {
    target base;
    target *other; /* or NULL for those of this CPU */
} agreement;

static void note_difference(outcome *result, const outcome *other, size_t count, const char *name,
                            pool *memory) {
    for (size_t i = 0; i < count; i++) {
        if (tensor_digest(&other->outputs[i]) != tensor_digest(&result->outputs[i])) {
            result->status = OUTCOME_BROKE;
            result->message = pool_format(memory, "%s gives other bits than portable", name);
        }
    }
}

static bool run_everywhere(target *self, const test_case *subject, pool *memory, outcome *result,
                           cost *spent, problem *why) {
    target *other = ((agreement *)self)->other;
    karat_setup setup = {.struct_size = sizeof setup, .max_isa = KARAT_ISA_PORTABLE, .threads = 1};
    const size_t count = call_output_count(&subject->call);
    *result = run_guarded(&subject->call, setup, memory);
    if (other != NULL) {
        outcome theirs = {0};
        if (!other->run(other, subject, memory, &theirs, spent, why)) {
            return false;
        }
        if (theirs.status != OUTCOME_RAN) {
            *result = theirs;
        } else {
            note_difference(result, &theirs, count, theirs.kernel, memory);
        }
        return true;
    }
    for (karat_isa isa = KARAT_ISA_PORTABLE; karat_isa_name(isa) != NULL; isa++) {
        for (uint32_t threads = 1; karat_isa_select(isa) == isa && threads <= 3; threads += 2) {
            setup.max_isa = isa;
            setup.threads = threads;
            setup.flags =
                threads == 3 && tensor_count(&result->output) % 2 ? KARAT_LIVE_WEIGHTS : 0;
            const outcome theirs = run_guarded(&subject->call, setup, memory);
            note_difference(result, &theirs, count, karat_isa_name(isa), memory);
        }
    }
    return true;
}

/*
 * A sum in float32 may overflow on the way where the oracle's does not. And where its rounding
 * error spans the end of float16, no tolerance allows both sides: an infinity must be exact.
 */
static bool may_overflow(const test_case *subject, const verdict *result) {
    const op_call *call = &subject->call;
    const bool past_half = call->output.dtype == KARAT_FLOAT16 && result->compared &&
                           isinf(element_distance(&result->outcome.output, &subject->expect,
                                                  result->difference.first));
    bool huge = false;
    for (size_t input = 0; input < call->input_count; input++) {
        const karat_tensor *tensor = &call->inputs[input];
        for (size_t i = 0, count = tensor_count(tensor); i < count; i++) {
            const double size = fabs(tensor_get(tensor, i) * tensor_scale_at(tensor, i));
            huge |= isfinite(size) && size > (past_half ? 1e4 : 1e17);
        }
    }
    const op_family family = call->op->family;
    const bool sums = (family >= FAMILY_LINEAR && family <= FAMILY_REDUCE) ||
                      family == FAMILY_RESIZE || family == FAMILY_ACCUMULATE;
    return huge && sums && !call_is_fixed(call);
}

static char running[64];

static void name_the_crash(int number) {
    const bool said = write(STDERR_FILENO, running, strlen(running)) > 0;
    signal(number, SIG_DFL);
    raise(said ? number : SIGABRT);
}

static void report(target *where, const test_case *subject, verdict *failure, pool *memory) {
    shrunk small = {*subject, *failure, 0};
    problem why;
    failure->diagnosis.cause = "unexplained";
    shrink(where, subject, failure, memory, &small, &why);
    spec_print_json(stderr, &small.subject);
    const verdict *last = &small.failure;
    cr_expect_fail("%s, shrunk above: %s %s", subject->name, last->message,
                   last->compared ? difference_text(&last->outcome.output, &small.subject.expect,
                                                    last->difference.first, memory)
                                  : "");
}

static void check_random_calls(const char *backend, uint64_t first, uint64_t count) {
    agreement everywhere = {{.jobs = 1, .run = run_everywhere}, NULL};
    problem why;
    char *asked = getenv("KARAT_RANDOM_CALLS");
    if (asked != NULL) {
        first = strtoull(asked, &asked, 10);
        count = *asked == ',' ? strtoull(asked + 1, NULL, 10) : 1;
    }
    if (backend != NULL) {
        need_cortex_m();
        const char *runner = pool_format(&test_memory, "cli/karat-runner-%s.elf", backend);
        const target_options options = {.backend = backend, .firmware = build_path(runner)};
        cr_assert(target_open(&options, &everywhere.other, &why), "%s", why.text);
    }
    signal(SIGSEGV, name_the_crash);
    for (op_id op = 0; op < OP_COUNT; op++) {
        /* The layers have the most kernels. */
        const uint64_t last = first + count * (op_of(op)->family == FAMILY_LINEAR ? 6 : 1);
        for (uint64_t seed = first, reports = 0; seed < last && reports < MOST_REPORTS; seed++) {
            pool memory = {0};
            verdict result;
            snprintf(running, sizeof running, "crashed in %s, seed %llu\n", op_of(op)->name,
                     (unsigned long long)seed);
            test_case subject = generate_wild_case(op, seed, MOST_BYTES, &memory);
            cr_assert(judge(&everywhere.base, &subject, &memory, &result, &why), "%s", why.text);
            if (result.status != VERDICT_PASSED &&
                !(result.compared && may_overflow(&subject, &result))) {
                report(&everywhere.base, &subject, &result, &memory);
                reports++;
            }
            pool_free(&memory);
        }
    }
    if (backend != NULL) {
        target_close(everywhere.other);
    }
}

Test(random_calls, agree_on_every_instruction_set_and_thread_count) {
    check_random_calls(NULL, 0, 30);
}

Test(random_calls, agree_on_cortex_m4) {
    check_random_calls("cortex-m4", 1000, 8);
}

Test(random_calls, agree_on_cortex_m7) {
    check_random_calls("cortex-m7", 2000, 4);
}
