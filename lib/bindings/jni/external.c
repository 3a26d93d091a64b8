/* The native methods of org.diffkt.external.External. Overloaded names carry their signature. */
#include "bindings/jni/spread.h"
#include "math/loops.h"
#include <jni.h>
#include <karat/math.h>

/* Elements that take a few times as long as starting a thread. */
enum { ARITHMETIC_GRAIN = 1 << 19, EXP_GRAIN = 1 << 18, GAMMA_GRAIN = 1 << 15 };

enum { MOST_ARRAYS = 4 };

/* A call's arrays are its inputs, then `res`. */
typedef struct call {
    karat_jni_task *task;
    size_t grain;
    karat_unary_f32_loop *unary;
    karat_binary_f32_loop *binary;
    int32_t order;
    int count;
    jfloatArray arrays[MOST_ARRAYS];
    float *pinned[MOST_ARRAYS];
} call;

/* Always false, for its caller to return. */
static bool throw_new(JNIEnv *env, const char *class_name, const char *message) {
    const jclass thrown = (*env)->FindClass(env, class_name);
    if (thrown != NULL) {
        (*env)->ThrowNew(env, thrown, message);
    }
    return false;
}

static bool refuse(JNIEnv *env, const char *message) {
    return throw_new(env, "java/lang/IllegalArgumentException", message);
}

static bool check_order(JNIEnv *env, jint n) {
    _Static_assert(KARAT_MAX_POLYGAMMA_ORDER == 64, "the message names the limit");
    return (n >= 0 && n <= KARAT_MAX_POLYGAMMA_ORDER) || refuse(env, "n must be from 0 to 64");
}

static bool check_arrays(JNIEnv *env, const call *work, jint size) {
    for (int i = 0; i < work->count; i++) {
        const bool input = i + 1 < work->count;
        if (work->arrays[i] == NULL) {
            return throw_new(env, "java/lang/NullPointerException",
                             input ? "an input is null" : "res is null");
        }
        if ((*env)->GetArrayLength(env, work->arrays[i]) < size) {
            return refuse(env,
                          input ? "an input is shorter than size" : "res is shorter than size");
        }
    }
    return size >= 0 || refuse(env, "size is negative");
}

/*
 * No JNI call but pinning and releasing is allowed while an array is pinned, so all checks come
 * first, and the worker threads never meet the JVM. A JVM may hand out copies: only res goes back.
 */
static void run(JNIEnv *env, call work, jint size) {
    if (!check_arrays(env, &work, size) || size == 0) {
        return;
    }
    int held = 0;
    for (; held < work.count; held++) {
        work.pinned[held] = (*env)->GetPrimitiveArrayCritical(env, work.arrays[held], NULL);
        if (work.pinned[held] == NULL) {
            break;
        }
    }
    if (held == work.count) {
        karat_jni_spread((size_t)size, work.grain, work.task, &work);
    }
    for (int i = held - 1; i >= 0; i--) {
        (*env)->ReleasePrimitiveArrayCritical(env, work.arrays[i], work.pinned[i],
                                              i + 1 == work.count ? 0 : JNI_ABORT);
    }
    if (held < work.count && !(*env)->ExceptionCheck(env)) {
        throw_new(env, "java/lang/OutOfMemoryError", "cannot pin an array");
    }
}

static void unary_task(const void *context, size_t first, size_t count) {
    const call *work = context;
    work->unary(work->pinned[0] + first, work->pinned[1] + first, count);
}

static void binary_task(const void *context, size_t first, size_t count) {
    const call *work = context;
    work->binary(work->pinned[0] + first, work->pinned[1] + first, work->pinned[2] + first, count);
}

static void polygamma_task(const void *context, size_t first, size_t count) {
    const call *work = context;
    karat_polygamma_loop_for(karat_best_isa())(work->order, work->pinned[0] + first,
                                               work->pinned[1] + first, count);
}

static void choice_task(const void *context, size_t first, size_t count) {
    const call *work = context;
    const float *p = work->pinned[0] + first;
    const float *a = work->pinned[1] + first;
    const float *b = work->pinned[2] + first;
    float *y = work->pinned[3] + first;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const float yes = a[i];
        const float no = b[i];
        y[i] = p[i] > 0.0F ? yes : no;
    }
}

static void add(const float *a, const float *b, float *y, size_t n) {
#pragma omp simd
    for (size_t i = 0; i < n; i++) {
        y[i] = a[i] + b[i];
    }
}

static void subtract(const float *a, const float *b, float *y, size_t n) {
#pragma omp simd
    for (size_t i = 0; i < n; i++) {
        y[i] = a[i] - b[i];
    }
}

static void multiply(const float *a, const float *b, float *y, size_t n) {
#pragma omp simd
    for (size_t i = 0; i < n; i++) {
        y[i] = a[i] * b[i];
    }
}

static void negate(const float *x, float *y, size_t n) {
#pragma omp simd
    for (size_t i = 0; i < n; i++) {
        y[i] = -x[i];
    }
}

static call unary_call(karat_unary_f32_loop *loop, size_t grain, jfloatArray a, jfloatArray res) {
    return (call){unary_task, grain, .unary = loop, .count = 2, .arrays = {a, res}};
}

static call binary_call(karat_binary_f32_loop *loop, jfloatArray a, jfloatArray b,
                        jfloatArray res) {
    return (call){binary_task, ARITHMETIC_GRAIN, .binary = loop, .count = 3, .arrays = {a, b, res}};
}

/* JNI hands every method its object or class, which none of these needs. */
#define UNUSED __attribute__((unused))

JNIEXPORT void Java_org_diffkt_external_External_plus(JNIEnv *env, UNUSED jobject self,
                                                      jfloatArray a, jfloatArray b, jfloatArray res,
                                                      jint size) {
    run(env, binary_call(add, a, b, res), size);
}

JNIEXPORT void Java_org_diffkt_external_External_minus(JNIEnv *env, UNUSED jobject self,
                                                       jfloatArray a, jfloatArray b,
                                                       jfloatArray res, jint size) {
    run(env, binary_call(subtract, a, b, res), size);
}

JNIEXPORT void Java_org_diffkt_external_External_times(JNIEnv *env, UNUSED jobject self,
                                                       jfloatArray a, jfloatArray b,
                                                       jfloatArray res, jint size) {
    run(env, binary_call(multiply, a, b, res), size);
}

JNIEXPORT void Java_org_diffkt_external_External_unaryMinus(JNIEnv *env, UNUSED jobject self,
                                                            jfloatArray a, jfloatArray res,
                                                            jint size) {
    run(env, unary_call(negate, ARITHMETIC_GRAIN, a, res), size);
}

JNIEXPORT void Java_org_diffkt_external_External_exp(JNIEnv *env, UNUSED jobject self,
                                                     jfloatArray a, jfloatArray res, jint size) {
    run(env, unary_call(karat_exp_loop_for(karat_best_isa()), EXP_GRAIN, a, res), size);
}

JNIEXPORT void Java_org_diffkt_external_External_log(JNIEnv *env, UNUSED jobject self,
                                                     jfloatArray a, jfloatArray res, jint size) {
    run(env, unary_call(karat_log_loop_for(karat_best_isa()), EXP_GRAIN, a, res), size);
}

JNIEXPORT void Java_org_diffkt_external_External_lgamma___3F_3FI(JNIEnv *env, UNUSED jobject self,
                                                                 jfloatArray a, jfloatArray res,
                                                                 jint size) {
    run(env, unary_call(karat_lgamma_loop_for(karat_best_isa()), GAMMA_GRAIN, a, res), size);
}

JNIEXPORT void Java_org_diffkt_external_External_digamma___3F_3FI(JNIEnv *env, UNUSED jobject self,
                                                                  jfloatArray a, jfloatArray res,
                                                                  jint size) {
    run(env, unary_call(karat_digamma_loop_for(karat_best_isa()), GAMMA_GRAIN, a, res), size);
}

JNIEXPORT void Java_org_diffkt_external_External_polygamma__I_3F_3FI(JNIEnv *env,
                                                                     UNUSED jobject self, jint n,
                                                                     jfloatArray a, jfloatArray res,
                                                                     jint size) {
    if (check_order(env, n)) {
        run(env, (call){polygamma_task, GAMMA_GRAIN, .order = n, .count = 2, .arrays = {a, res}},
            size);
    }
}

JNIEXPORT void Java_org_diffkt_external_External_ifThenElse(JNIEnv *env, UNUSED jobject self,
                                                            jfloatArray p, jfloatArray a,
                                                            jfloatArray b, jfloatArray res,
                                                            jint size) {
    run(env, (call){choice_task, ARITHMETIC_GRAIN, .count = 4, .arrays = {p, a, b, res}}, size);
}

JNIEXPORT jfloat Java_org_diffkt_external_External_lgamma__F(UNUSED JNIEnv *env,
                                                             UNUSED jclass owner, jfloat x) {
    return karat_lgammaf(x);
}

JNIEXPORT jfloat Java_org_diffkt_external_External_digamma__F(UNUSED JNIEnv *env,
                                                              UNUSED jclass owner, jfloat x) {
    return karat_digammaf(x);
}

JNIEXPORT jfloat Java_org_diffkt_external_External_polygamma__IF(JNIEnv *env, UNUSED jclass owner,
                                                                 jint n, jfloat x) {
    return check_order(env, n) ? karat_polygammaf(n, x) : 0.0F;
}
