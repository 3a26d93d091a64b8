/* The pictures of the HTML report, as inline SVG of bounded size. */
#ifndef CLI_REPORT_FIGURES_H
#define CLI_REPORT_FIGURES_H

#include "model/case.h"
#include <stdio.h>

/* Where one output fails: against the last axis and, for an image, over its height and width. */
void print_heat_maps(FILE *stream, const test_case *subject, size_t output,
                     const karat_tensor *got);

/* For a math function of a float input: the error in units of the last place against that. */
void print_error_plot(FILE *stream, const test_case *subject, const karat_tensor *got);

#endif
