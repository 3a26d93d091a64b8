#include <karat/version.h>

#define TEXT(number) #number
#define VERSION_TEXT(major, minor, patch) TEXT(major) "." TEXT(minor) "." TEXT(patch)

const char *karat_version(void) {
    return VERSION_TEXT(KARAT_VERSION_MAJOR, KARAT_VERSION_MINOR, KARAT_VERSION_PATCH);
}
