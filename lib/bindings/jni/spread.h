/* Threads for the JVM binding, which cannot count on libgomp being installed. */
#ifndef KARAT_JNI_SPREAD_H
#define KARAT_JNI_SPREAD_H

#include <stddef.h>

typedef void karat_jni_task(const void *context, size_t first, size_t count);

/*
 * Does all `count` items before it returns, on threads that each have at least `grain` of them.
 * No thread outlives the call, so the JVM may unload the library.
 */
void karat_jni_spread(size_t count, size_t grain, karat_jni_task *task, const void *context);

#endif
