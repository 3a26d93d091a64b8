/* The native methods of org.diffkt.external.External. Overloaded names carry their signature. */
#ifndef KARAT_JNI_EXTERNAL_H
#define KARAT_JNI_EXTERNAL_H

#include <jni.h>

typedef void JNICALL unary_method(JNIEnv *env, jobject self, jfloatArray a, jfloatArray res,
                                  jint size);
typedef void JNICALL binary_method(JNIEnv *env, jobject self, jfloatArray a, jfloatArray b,
                                   jfloatArray res, jint size);
typedef jfloat JNICALL scalar_method(JNIEnv *env, jclass owner, jfloat x);

JNIEXPORT binary_method Java_org_diffkt_external_External_plus;
JNIEXPORT binary_method Java_org_diffkt_external_External_minus;
JNIEXPORT binary_method Java_org_diffkt_external_External_times;
JNIEXPORT unary_method Java_org_diffkt_external_External_unaryMinus;
JNIEXPORT unary_method Java_org_diffkt_external_External_exp;
JNIEXPORT unary_method Java_org_diffkt_external_External_log;
JNIEXPORT unary_method Java_org_diffkt_external_External_lgamma___3F_3FI;
JNIEXPORT unary_method Java_org_diffkt_external_External_digamma___3F_3FI;
JNIEXPORT scalar_method Java_org_diffkt_external_External_lgamma__F;
JNIEXPORT scalar_method Java_org_diffkt_external_External_digamma__F;

JNIEXPORT void JNICALL Java_org_diffkt_external_External_polygamma__I_3F_3FI(
    JNIEnv *env, jobject self, jint n, jfloatArray a, jfloatArray res, jint size);
JNIEXPORT jfloat JNICALL Java_org_diffkt_external_External_polygamma__IF(JNIEnv *env, jclass owner,
                                                                         jint n, jfloat x);
JNIEXPORT void JNICALL Java_org_diffkt_external_External_ifThenElse(JNIEnv *env, jobject self,
                                                                    jfloatArray p, jfloatArray a,
                                                                    jfloatArray b, jfloatArray res,
                                                                    jint size);

#endif
