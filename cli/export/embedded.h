/* The files that `export` copies, which the build puts into the CLI. */
#ifndef CLI_EXPORT_EMBEDDED_H
#define CLI_EXPORT_EMBEDDED_H

typedef struct embedded_file {
    const char *folder; /* in device/ */
    const char *name;
    const char *text;
} embedded_file;

/* The last has no name. */
extern const embedded_file embedded_files[];

#endif
