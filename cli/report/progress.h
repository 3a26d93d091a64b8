/* A line on stderr that shows how far a long run is. It appears only on a terminal. */
#ifndef CLI_REPORT_PROGRESS_H
#define CLI_REPORT_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct progress {
    bool on_terminal;
    bool shown;
    double next_draw;
} progress;

progress progress_start(void);
void progress_show(progress *line, double fraction, size_t done, size_t failed);

/* Call it before printing anything else. */
void progress_clear(progress *line);

#endif
