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

void cleanup_note_path(const char *path);
void cleanup_forget_path(const char *path);
void cleanup_note_group(pid_t leader);
void cleanup_forget_group(pid_t leader);

/* Removes a file, or a folder with all that is in it. */
void remove_tree(const char *path);

#endif
