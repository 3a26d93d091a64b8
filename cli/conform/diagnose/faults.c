/*
 * Looking for the planted fault that reproduces an output. A match counts when chance would hardly
 * give it: the bits that it takes to describe the failure must exceed the fault's rarity.
 */
#include "conform/diagnose/mismatch.h"
#include "conform/faults/score.h"
#include "model/compare.h"

#include <math.h>

enum {
    PROBES = 24,          /* wrong elements that a fault must give before all are tried */
    CLEAR_LEAD = 4,       /* a rival this much rarer is not worth a word */
    MOST_TERMS = 1 << 27, /* for one fault: past that, a sample of the elements is tried */
};

typedef struct search {
    mismatch *facts;
    bool rough; /* an integer may be off by 1 */
    planted kernel;
    karat_tensor output;
    size_t blank; /* the first element that the kernel leaves unwritten, or NOWHERE */
} search;

static bool same_value(const karat_tensor *tensor, size_t a, size_t b) {
    return same_number(tensor_get(tensor, a), tensor_get(tensor, b));
}

static bool is_constant(const mismatch *facts) {
    bool constant = true;
    for (const observation *about = facts->observed; about < facts->observed_end; about++) {
        constant &= same_value(facts->got, about->index, 0);
    }
    return constant;
}

static bool gives(search *state, size_t index) {
    const mismatch *facts = state->facts;
    stored_value value;
    if (!planted_output(&state->kernel, index, &value)) {
        state->blank = state->blank == NOWHERE ? index : state->blank;
        return same_value(facts->got, index, state->blank);
    }
    stored_set(&state->output, index, value);
    if (element_passes(facts->got, &state->output, &facts->limits, index)) {
        return true;
    }
    double distance = element_distance(facts->got, &state->output, index);
    if (!facts->is_float) {
        return state->rough && distance <= 1;
    }

    /* The tolerance was derived for the right terms; the faulty ones may be larger. */
    return isfinite(distance) && distance <= 1e-5 * fabs(value.real) &&
           distance <= 1e-3 * element_distance(facts->got, facts->want, index);
}

static bool is_sampled(const mismatch *facts) {
    return facts->is_sample && call_cost(facts->call) > MOST_TERMS;
}

static bool reproduces(search *state) {
    const mismatch *facts = state->facts;
    state->blank = NOWHERE;
    size_t probes = KARAT_MIN(facts->wrong_count, (size_t)PROBES);
    for (size_t i = 0; i < probes; i++) {
        if (!gives(state, facts->wrong[i * facts->wrong_count / probes])) {
            return false;
        }
    }
    bool tries_all = facts->is_sample && !is_sampled(facts);
    for (const observation *about = facts->observed; about < facts->observed_end; about++) {
        if (!gives(state, about->index)) {
            return false;
        }
    }
    for (size_t i = 0; i < facts->count && tries_all; i++) {
        if (!gives(state, i)) {
            return false;
        }
    }
    return true;
}

static double value_bits(const mismatch *facts, const observation *about, bool rough) {
    double width = (double)karat_dtype_bits(facts->got->dtype);
    if (dtype_is_truth(facts->got->dtype)) {
        return 0.5;
    }
    if (!isfinite(about->got) || about->got == 0) {
        return 4;
    }
    double distance = fabs(about->got - about->want);
    if (facts->is_float) {
        return fmin(width - 4,
                    isfinite(distance) ? fmax(log2(distance / fabs(about->got)) + 22, 1) : 16);
    }
    return fmin(width, 3 + 2 * log2(fmax(distance, 1))) - (rough ? 2 : 0);
}

/* The bits that describe the failure without a fault: as stray elements, or as noise. */
static double surprise(const mismatch *facts, bool rough) {
    double count = (double)facts->count;
    double wrong = 0;
    double bits = 3;
    for (const observation *about = facts->observed; about < facts->observed_end; about++) {
        if (about->wrong && (!rough || fabs(about->got - about->want) > 2)) {
            wrong += about->stands_for;
            bits += value_bits(facts, about, rough);
        }
    }
    double fewer = fmin(wrong, count - wrong);
    bits += fewer > 0 ? fewer * log2(count / fewer) : 0;
    double width =
        dtype_is_truth(facts->got->dtype) ? 1 : (double)karat_dtype_bits(facts->got->dtype);
    return wrong == 0 ? 0 : fmin(bits, count * (width - (rough ? 2 : 0)) - 3);
}

/*
 * What the unwritten elements hold is fitted from the output, so it must be a value that blank
 * memory has, or be there several times. A wholly blank output points to no loop in particular.
 */
static int rarity_here(const search *state, const mistake *which) {
    const mismatch *facts = state->facts;
    /* A loop that is shorter than its blocks is all remainder, which says little of a tail. */
    const fault *what = which->what;
    const bool all_left_over = what->loop_size != NULL && facts->sound.composed.data == NULL &&
                               (size_t)which->variant > what->loop_size(&state->kernel);
    if (all_left_over && which->variant > 8) {
        return INT16_MAX;
    }
    if (state->blank == NOWHERE) {
        return which->rarity + all_left_over;
    }
    if (facts->wrong_count == 1 && isnan(tensor_get(facts->got, state->blank))) {
        return INT16_MAX; /* more likely computed than left there */
    }
    const bool is_truth = dtype_is_truth(facts->got->dtype);
    if (facts->wrong_count < 3 && (is_truth || !looks_blank(facts, state->blank))) {
        return facts->wrong_count < 2 ? INT16_MAX : which->rarity + (is_truth ? 2 : 8);
    }
    bool all_blank = is_constant(facts);
    if (all_blank && !looks_blank(facts, state->blank)) {
        return INT16_MAX;
    }
    bool short_loop = which->cause == tail_faults.cause && facts->count < 16 && which->variant <= 8;

    /* A sum of nothing gives the zero point too. */
    double fill = tensor_get(facts->got, state->blank);
    bool is_real_zero =
        fill != 0 && fill == tensor_zero_point_at(&facts->call->output, state->blank);
    return which->rarity + (all_blank && !short_loop ? 2 : 0) + (is_real_zero ? 3 : 0);
}

typedef struct candidate {
    const mistake *which;
    int rarity;
} candidate;

/* Keeps the likeliest match, and the likeliest of another cause. */
static void rank(candidate best[2], candidate next) {
    bool same_cause = best[0].which != NULL && best[0].which->cause == next.which->cause;
    if (next.rarity < best[0].rarity) {
        best[1] = same_cause ? best[1] : best[0];
        best[0] = next;
    } else if (!same_cause && next.rarity < best[1].rarity) {
        best[1] = next;
    }
}

static bool could_rank(const candidate best[2], const mistake *which) {
    return which->rarity < best[0].rarity ||
           (best[0].which != NULL && which->cause != best[0].which->cause &&
            which->rarity < best[1].rarity && which->rarity < best[0].rarity + CLEAR_LEAD);
}

static bool explains(search *state, const mistake *which) {
    const mismatch *facts = state->facts;
    SCOPED pool scratch = {0};
    return which->what->trips == NULL && fault_fits(which->what, facts->whole) &&
           mistake_plant(which, &facts->sound, &scratch, &state->kernel) && reproduces(state);
}

static bool is_rule(const mistake *which) {
    return which->what->words == requantize_names;
}

/* The rules agree on most accumulators, so the first that fits need not be the kernel's. */
static const char *other_rules(search *state, const mistake *first, const mistake *end) {
    const char *text = "";
    for (const mistake *which = first + 1; is_rule(first) && which < end; which++) {
        if (is_rule(which) && explains(state, which)) {
            text =
                pool_format(state->facts->memory, "%s%s %s", text,
                            text[0] == 0 ? " So does" : ", and", requantize_names[which->variant]);
        }
    }
    return pool_format(state->facts->memory, "%s%s", text, text[0] != 0 ? "." : "");
}

static bool name_fault(mismatch *facts, const candidate best[2], bool rough, const char *rules) {
    const char *rival = "";
    if (best[1].which != NULL && best[1].rarity < best[0].rarity + CLEAR_LEAD) {
        rival = pool_format(facts->memory, " This case cannot tell that from a %s fault (%s): %s.",
                            best[1].rarity > best[0].rarity ? "less likely" : "second",
                            best[1].which->cause, mistake_title(best[1].which, facts->memory));
    }
    bool exact = !rough && tolerance_is_exact(&facts->limits) && !facts->is_float;
    /* Many faults give an output that is one value throughout. */
    bool toss_up = best[1].which != NULL && best[1].rarity == best[0].rarity &&
                   is_constant(facts) && best[0].which->what->skips == NULL && facts->count > 1;
    conclude(facts, toss_up ? "unexplained" : best[0].which->cause, "%s gives %s%s%s%s.%s%s",
             mistake_text(best[0].which, facts->memory), exact ? "exactly " : "", facts->got_name,
             rough ? " to within 1" : "", is_sampled(facts) ? " on a sample of the elements" : "",
             rules, rival);
    facts->found.exact = !rough && !toss_up;
    return true;
}

static bool try_faults(mismatch *facts, bool rough) {
    mistake *mistakes = NULL;
    size_t count = all_mistakes(facts->memory, &mistakes);
    int limit = (int)fmin(surprise(facts, rough), 100) + 1;
    candidate best[2] = {{NULL, limit}, {NULL, limit}};
    search state = {facts, rough, .output = tensor_zeros(facts->call->output, facts->memory)};
    for (const mistake *which = mistakes; which < mistakes + count; which++) {
        if (!(rough && which->cause == rounding_faults.cause) && could_rank(best, which) &&
            explains(&state, which)) {
            rank(best, (candidate){which, rarity_here(&state, which)});
        }
    }
    return best[0].which != NULL &&
           name_fault(facts, best, rough, other_rules(&state, best[0].which, mistakes + count));
}

bool by_planted_fault(mismatch *facts) {
    return try_faults(facts, false);
}

bool by_planted_fault_roughly(mismatch *facts) {
    return karat_tensor_is_quantized(&facts->call->output) &&
           facts->sound.params.form != FORM_COPY && try_faults(facts, true);
}
