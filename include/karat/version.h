/* The library's version. */
#ifndef KARAT_VERSION_H
#define KARAT_VERSION_H

#include <karat/api.h>

KARAT_BEGIN_DECLS

#define KARAT_VERSION_MAJOR 1
#define KARAT_VERSION_MINOR 0
#define KARAT_VERSION_PATCH 0

/* The version of the library that is linked, such as "1.0.0". */
KARAT_API const char *karat_version(void);

KARAT_END_DECLS

#endif
