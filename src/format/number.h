/* number.h: numbers as files write them, with a decimal point whatever the locale. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define PIPIT_NUMBER_BYTES 32

/* Reads a finite decimal number at *TEXT, after any white space, and moves *TEXT past it. */
bool pipit_scan_number(const char **text, double *out);

/* Whether TEXT is one finite decimal number and nothing else. */
bool pipit_parse_number(const char *text, double *out);

/* Whether TEXT is one whole number from LEAST to MOST, which are within 2^53 of zero. */
bool pipit_parse_integer(const char *text, int64_t least, int64_t most, int64_t *out);

/* Writes NUMBER so that it reads back the same. */
void pipit_print_number(double number, char out[PIPIT_NUMBER_BYTES]);
