/* What every public header needs: linkage and visibility. */
#ifndef KARAT_API_H
#define KARAT_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define KARAT_API __attribute__((visibility("default")))
#else
#define KARAT_API
#endif

#ifdef __cplusplus
#define KARAT_BEGIN_DECLS extern "C" {
#define KARAT_END_DECLS }
#else
#define KARAT_BEGIN_DECLS
#define KARAT_END_DECLS
#endif

#endif
