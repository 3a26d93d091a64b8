/* The folder behind --out: Karat replaces only files there that it wrote itself. */
#ifndef CLI_FORMAT_OUT_FOLDER_H
#define CLI_FORMAT_OUT_FOLDER_H

#include "util/file.h"

typedef struct out_folder out_folder;

bool out_folder_open(const char *path, out_folder **opened, problem *why);

/* Opens a file at a path inside the folder, making the folders between. No path leads outside. */
bool out_folder_create(out_folder *folder, const char *relative, output_file *file, problem *why);

/*
 * output_commit, for a file from out_folder_create. Refuses to change a file that Karat did not
 * write, or that has been edited since.
 */
bool out_folder_commit(out_folder *folder, output_file *file, problem *why);

/* Creates, writes and commits. */
bool out_folder_write(out_folder *folder, const char *relative, const char *text, problem *why);

/* Whether a file there is as Karat wrote it; and removing one that is. */
bool out_folder_owns(out_folder *folder, const char *relative, problem *why);
bool out_folder_remove(out_folder *folder, const char *relative, problem *why);

/* Always frees the folder. */
bool out_folder_close(out_folder *folder, problem *why);

#endif
