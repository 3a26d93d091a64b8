package org.diffkt.external;

/** The native methods as DiffKt declares them. */
final class External {
    native void plus(float[] a, float[] b, float[] res, int size);
    native void minus(float[] a, float[] b, float[] res, int size);
    native void times(float[] a, float[] b, float[] res, int size);
    native void unaryMinus(float[] a, float[] res, int size);
    native void exp(float[] a, float[] res, int size);
    native void log(float[] a, float[] res, int size);
    native void lgamma(float[] a, float[] res, int size);
    native void digamma(float[] a, float[] res, int size);
    native void polygamma(int n, float[] a, float[] res, int size);
    native void ifThenElse(float[] p, float[] a, float[] b, float[] res, int size);

    static native float lgamma(float x);
    static native float digamma(float x);
    static native float polygamma(int n, float x);
}
