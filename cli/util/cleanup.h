/* Temporary files and children, which an interrupt or exit must not leave behind. */
#ifndef CLI_UTIL_CLEANUP_H
#define CLI_UTIL_CLEANUP_H

#include <sys/types.h>

/*
 * Starts the thread that waits for SIGINT, SIGTERM and SIGHUP. Call it before any other thread
 * starts, so that all of them leave these signals to it.
 */
void cleanup_on_interrupt(void);

/* Making a thing and noting it go between these two, so that no interrupt falls between. */
void cleanup_lock(void);
void cleanup_unlock(void);

/* Either a path and 0, or NULL and the leader of a process group. */
void cleanup_note(const char *path, pid_t leader);
void cleanup_forget(const char *path, pid_t leader);

/* Removes a file, or a folder with all that is in it. */
void remove_tree(const char *path);

#endif
