#include "util/overwrite.h"
#include "util/pool.h"
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <pthread.h>
#include <search.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

/* With the time of its last change, because a deleted file's number goes to the next new one. */
typedef struct identity {
    int64_t device, inode, seconds, nanoseconds;
} identity;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pool memory;
static void *inputs;
static bool protecting;

void inputs_protect(void) {
    protecting = true;
}

static identity identity_of(const struct stat *file) {
    return (identity){(int64_t)file->st_dev, (int64_t)file->st_ino, file->st_mtim.tv_sec,
                      file->st_mtim.tv_nsec};
}

static int by_bytes(const void *a, const void *b) {
    return memcmp(a, b, sizeof(identity));
}

static bool is_input(const struct stat *file) {
    const identity key = identity_of(file);
    pthread_mutex_lock(&lock);
    const bool found = tfind(&key, &inputs, by_bytes) != NULL;
    pthread_mutex_unlock(&lock);
    return found;
}

void input_note(const struct stat *file) {
    const identity key = identity_of(file);
    if (protecting && S_ISREG(file->st_mode) && !is_input(file)) {
        pthread_mutex_lock(&lock);
        tsearch(pool_copy(&memory, &key, sizeof key), &inputs, by_bytes);
        pthread_mutex_unlock(&lock);
    }
}

bool names_stdout(const char *path) {
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

bool spares_inputs(const char *path, problem *why) {
    struct stat file;
    return names_stdout(path) || stat(path, &file) != 0 || !is_input(&file) ||
           FAIL(why, "will not overwrite %s: it is an input of this command", path);
}

static bool holds_something(const char *path) {
    struct stat file;
    return !names_stdout(path) && stat(path, &file) == 0 && S_ISREG(file.st_mode) &&
           file.st_size > 0;
}

bool may_overwrite(const char *path, const char *const *beginnings, const char *what,
                   problem *why) {
    if (!holds_something(path)) {
        return true;
    }
    char start[512] = "";
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    const bool known = descriptor >= 0 && read(descriptor, start, sizeof start - 1) > 0;
    if (descriptor >= 0) {
        close(descriptor);
    }
    for (; known && *beginnings != NULL; beginnings++) {
        if (fnmatch(*beginnings, start, 0) == 0) {
            return true;
        }
    }
    return FAIL(why,
                "will not overwrite %s: it is no %s that Karat wrote. Remove it, or name "
                "another file",
                path, what);
}

bool report_remove_earlier(const char *path, problem *why) {
    static const char *const reports[] = {
        "{\"cases\": \\[*",
        "{\"caught\": *",
        "<?xml *<testsuite name=\"karat\"*",
        "<!DOCTYPE html>*<title>Karat report</title>*",
        NULL,
    };
    if (!may_overwrite(path, reports, "report", why)) {
        return false;
    }
    /* A link stays, so that the new report goes where the old one was. */
    struct stat file;
    return !holds_something(path) ||
           (lstat(path, &file) == 0 && S_ISLNK(file.st_mode) ? truncate(path, 0) : unlink(path)) ==
               0 ||
           FAIL(why, "cannot remove the earlier report %s: %s", path, strerror(errno));
}
