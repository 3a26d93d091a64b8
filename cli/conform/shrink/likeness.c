#include "conform/shrink/likeness.h"

#include "conform/generate/features.h"
#include <ctype.h>
#include <math.h>
#include <string.h>

/* Skips all but letters, also those of a number such as 0x2f, and the s of a plural. */
static const char *next_letter(const char *at) {
    while (*at != '\0' &&
           (!isalpha((unsigned char)*at) || (*at == 's' && !isalpha((unsigned char)at[1])))) {
        at += isdigit((unsigned char)*at) ? strspn(at, "0123456789abcdefx") : 1;
    }
    return at;
}

bool read_alike(const char *a, const char *b) {
    for (a = next_letter(a), b = next_letter(b); *a == *b && *a != '\0';) {
        a = next_letter(a + 1);
        b = next_letter(b + 1);
    }
    return *a == *b;
}

static const karat_tensor *wanted(const failed_case *failed) {
    return &failed->subject.expects[failed->result.output];
}

static const karat_tensor *gotten(const failed_case *failed) {
    return &failed->result.outcome.outputs[failed->result.output];
}

bool is_slightly_off(const failed_case *failed) {
    const size_t worst = failed->result.difference.worst;
    const double distance = element_distance(gotten(failed), wanted(failed), worst);
    return karat_dtype_is_float(wanted(failed)->dtype)
               ? isfinite(distance) && distance <= 0x1p-7 * fabs(tensor_get(wanted(failed), worst))
               : distance <= 1;
}

bool fail_alike(const failed_case *a, const failed_case *b) {
    return a->result.status == b->result.status && a->result.compared == b->result.compared &&
           a->result.outcome.status == b->result.outcome.status &&
           a->result.output == b->result.output &&
           (!a->result.compared || is_slightly_off(a) == is_slightly_off(b));
}

static bool is_near(double a, double b, double limit) {
    return a == b || (isnan(a) && isnan(b)) || fabs(a - b) <= limit;
}

bool repeats_wrong_value(const failed_case *before, const failed_case *next) {
    const size_t worst = before->result.difference.worst;
    const double want = tensor_get(wanted(before), worst);
    const double got = tensor_get(gotten(before), worst);
    /* A float kernel may round differently once it has fewer zeros to add. */
    const bool rounds = karat_dtype_is_float(wanted(before)->dtype) && isfinite(got - want);
    for (size_t i = 0, count = tensor_count(wanted(next)); i < count; i++) {
        if (is_near(tensor_get(wanted(next), i), want, 0) &&
            is_near(tensor_get(gotten(next), i), got, rounds ? fabs(got - want) / 64 : 0)) {
            return true;
        }
    }
    return false;
}

bool have_same_features(const op_call *a, const op_call *b) {
    SCOPED pool scratch = {0};
    call_feature lists[2][MOST_FEATURES];
    const size_t count = call_features(a, &scratch, lists[0]);
    bool same = call_features(b, &scratch, lists[1]) == count;
    for (size_t i = 0; same && i < count; i++) {
        same = strcmp(lists[0][i].words, lists[1][i].words) == 0;
    }
    return same;
}
