/* The math functions beside SLEEF, glibc's libmvec and GSL: speed, and error on the same inputs. */
#include "bench/harness.h"
#include "support/math_subject.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_sf_psi.h>
#include <immintrin.h>
#include <sleef.h>
#include <stdio.h>
#include <stdlib.h>

/* The peers get the widest vectors that this CPU has, as Karat does. */
#ifdef __AVX512F__
typedef __m512 vector;
#define BY_WIDTH(narrow, wide) wide
#else
typedef __m256 vector;
#define BY_WIDTH(narrow, wide) narrow
#endif

/* libmvec has no header. */
vector mvec_exp(vector x) __asm__(BY_WIDTH("_ZGVdN8v_expf", "_ZGVeN16v_expf"));
vector mvec_log(vector x) __asm__(BY_WIDTH("_ZGVdN8v_logf", "_ZGVeN16v_logf"));
vector mvec_tanh(vector x) __asm__(BY_WIDTH("_ZGVdN8v_tanhf", "_ZGVeN16v_tanhf"));
vector mvec_pow(vector a, vector b) __asm__(BY_WIDTH("_ZGVdN8vv_powf", "_ZGVeN16vv_powf"));

/* One thread's array stays in the cache. Several get one that is long enough to share. */
enum { SHORT = 8192, LONG = 1 << 20, LANES = sizeof(vector) / sizeof(float), MOST_PEERS = 2 };

typedef vector unary_call(vector x);
typedef vector binary_call(vector a, vector b);

/* One of the three calls is set. */
typedef struct peer_call {
    const char *name;
    unary_call *unary;
    binary_call *binary;
    double (*scalar)(int order, double x);
} peer_call;

typedef struct row {
    const char *label;
    math_subject subject;
    float low, high;
    void (*karat)(const float *x, float *y, size_t n);
    peer_call peers[MOST_PEERS];
} row;

typedef struct job {
    const row *of;
    const peer_call *peer;
    const float *a, *b;
    float *y;
    size_t n;
} job;

static void run_karat(void *context) {
    const job *work = context;
    if (work->of->subject.op == OP_POW) {
        karat_pow_f32(work->a, work->b, work->y, work->n);
    } else if (work->of->subject.op == OP_POLYGAMMA) {
        karat_polygamma_f32(work->of->subject.order, work->a, work->y, work->n);
    } else {
        work->of->karat(work->a, work->y, work->n);
    }
}

static void run_peer_part(const job *work, size_t first) {
    const peer_call peer = *work->peer;
    const vector *a = (const vector *)(work->a + first);
    const vector *b = (const vector *)(work->b + first);
    vector *y = (vector *)(work->y + first);
    if (peer.unary != NULL) {
        for (size_t i = 0; i < SHORT / LANES; i++) {
            y[i] = peer.unary(a[i]);
        }
    } else if (peer.binary != NULL) {
        for (size_t i = 0; i < SHORT / LANES; i++) {
            y[i] = peer.binary(a[i], b[i]);
        }
    } else if (peer.scalar != NULL) {
        for (size_t i = first; i < first + SHORT; i++) {
            work->y[i] = (float)peer.scalar(work->of->subject.order, work->a[i]);
        }
    }
}

static void run_peer(void *context) {
    const job *work = context;
    if (work->n == SHORT) {
        run_peer_part(work, 0);
        return;
    }
#pragma omp parallel for
    for (size_t first = 0; first < work->n; first += SHORT) {
        run_peer_part(work, first);
    }
}

static float *uniform_floats(rng *source, size_t n, float low, float high) {
    float *x = bench_alloc(n, sizeof *x);
    for (size_t i = 0; i < n; i++) {
        x[i] = (float)(low + (high - low) * rng_unit(source));
    }
    return x;
}

static void print_errors(const contender *contenders, const job *jobs, size_t count) {
    const row *of = jobs->of;
    double worst[1 + MOST_PEERS] = {0};
    for (size_t i = 0; i < SHORT; i++) {
        const double truth = math_truth(of->subject, jobs->a[i], jobs->b[i]);
        for (size_t k = 0; k < count; k++) {
            worst[k] = fmax(worst[k], math_error(jobs[k].y[i], truth));
        }
    }
    printf("    largest error in %d:", SHORT);
    for (size_t k = 0; k < count; k++) {
        printf("  %s %.2f ULP", contenders[k].name, worst[k]);
    }
    printf("\n");
    if (worst[0] >= 1) {
        bench_wrong("%s is %g ULP off", of->label, worst[0]);
    }
}

static void race(const row *of) {
    const size_t n = bench_threads() == 1 ? SHORT : LONG;
    rng source = rng_for(1, of->label);
    float *a = uniform_floats(&source, n, of->low, of->high);
    float *b = uniform_floats(&source, n, -3, 3);
    job jobs[1 + MOST_PEERS] = {{of, NULL, a, b, bench_alloc(n, sizeof(float)), n}};
    contender contenders[1 + MOST_PEERS] = {{.name = "Karat", run_karat, &jobs[0]}};
    size_t count = 1;
    for (; count <= MOST_PEERS && of->peers[count - 1].name != NULL; count++) {
        jobs[count] = (job){of, &of->peers[count - 1], a, b, bench_alloc(n, sizeof(float)), n};
        contenders[count] = (contender){.name = jobs[count].peer->name, run_peer, &jobs[count]};
    }
    bench_race(contenders, count);
    bench_print(of->label, contenders, count, (double)n * 1000, "M/s", 0);
    print_errors(contenders, jobs, count);
    for (size_t k = 0; k < count; k++) {
        free(jobs[k].y);
    }
    free(a);
    free(b);
}

/* Under clang SLEEF declares its results const, hence the casts. */
#define SLEEF(narrow, wide)                                                                        \
    { "SLEEF", .unary = (unary_call *)BY_WIDTH(narrow, wide) }
#define SLEEF_OF_TWO(narrow, wide)                                                                 \
    { "SLEEF", .binary = (binary_call *)BY_WIDTH(narrow, wide) }
#define SLEEF_LGAMMA SLEEF(Sleef_lgammaf8_u10avx2, Sleef_lgammaf16_u10avx512f)
#define GSL                                                                                        \
    { "GSL", .scalar = gsl_sf_psi_n }

static const row rows[] = {
    {"math/exp",
     {OP_EXP, 0},
     -10,
     10,
     karat_exp_f32,
     {SLEEF(Sleef_expf8_u10avx2, Sleef_expf16_u10avx512f), {"libmvec", .unary = mvec_exp}}},
    {"math/log",
     {OP_LOG, 0},
     0.01F,
     100,
     karat_log_f32,
     {SLEEF(Sleef_logf8_u10avx2, Sleef_logf16_u10avx512f), {"libmvec", .unary = mvec_log}}},
    {"math/tanh",
     {OP_TANH, 0},
     -4,
     4,
     karat_tanh_f32,
     {SLEEF(Sleef_tanhf8_u10avx2, Sleef_tanhf16_u10avx512f), {"libmvec", .unary = mvec_tanh}}},
    {"math/sigmoid", {OP_SIGMOID, 0}, -10, 10, .karat = karat_sigmoid_f32},
    {"math/pow",
     {OP_POW, 0},
     0.1F,
     10,
     NULL,
     {SLEEF_OF_TWO(Sleef_powf8_u10avx2, Sleef_powf16_u10avx512f), {"libmvec", .binary = mvec_pow}}},
    {"math/lgamma positive", {OP_LGAMMA, 0}, 0.1F, 10, karat_lgamma_f32, {SLEEF_LGAMMA}},
    {"math/lgamma negative", {OP_LGAMMA, 0}, -10, 0, karat_lgamma_f32, {SLEEF_LGAMMA}},
    {"math/digamma positive", {OP_DIGAMMA, 0}, 0.1F, 10, karat_digamma_f32, {GSL}},
    {"math/digamma negative", {OP_DIGAMMA, 0}, -10, 0, karat_digamma_f32, {GSL}},
    {"math/polygamma(1) positive", {OP_POLYGAMMA, 1}, 0.1F, 10, NULL, {GSL}},
    {"math/polygamma(1) negative", {OP_POLYGAMMA, 1}, -10, 0, NULL, {GSL}},
    {"math/polygamma(3) positive", {OP_POLYGAMMA, 3}, 0.1F, 10, NULL, {GSL}},
    {"math/polygamma(3) negative", {OP_POLYGAMMA, 3}, -10, 0, .karat = NULL},
    {"math/polygamma(3) far out", {OP_POLYGAMMA, 3}, -8000001, -8000000, .karat = NULL},
    {"math/polygamma(64) positive", {OP_POLYGAMMA, 64}, 10, 50, NULL, {GSL}},
    {"math/digamma at a root", {OP_DIGAMMA, 0}, -0.50409F, -0.50408F, karat_digamma_f32, {GSL}},
};

void bench_math(void) {
    gsl_set_error_handler_off();
    for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++) {
        if (bench_wanted(rows[i].label)) {
            race(&rows[i]);
        }
    }
}
