#include "report/progress.h"
#include "util/process.h"
#include <stdio.h>
#include <unistd.h>

static const double first_draw_seconds = 0.5;
static const double redraw_seconds = 0.1;

progress progress_start(void) {
    return (progress){isatty(STDERR_FILENO), false, monotonic_seconds() + first_draw_seconds};
}

void progress_show(progress *line, double fraction, size_t done, size_t failed) {
    if (line->on_terminal && monotonic_seconds() >= line->next_draw) {
        fprintf(stderr, "\r%3.0f%%  %zu cases, %zu failed\033[K", 100 * fraction, done, failed);
        line->shown = true;
        line->next_draw = monotonic_seconds() + redraw_seconds;
    }
}

void progress_clear(progress *line) {
    if (line->shown) {
        fputs("\r\033[K", stderr);
        line->shown = false;
    }
}
