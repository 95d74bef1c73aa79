#include "format/number.h"

#include "base/assertion.h"

#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __APPLE__
#include <xlocale.h>
#endif

#define WHITE_SPACE " \t\r\n"

static locale_t c_locale;

static void make_c_locale(void) {
  c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  PIPIT_ASSERT(c_locale != (locale_t)0);
}

/* Returns the thread's locale, to be put back. */
static locale_t use_c_locale(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, make_c_locale);
  return uselocale(c_locale);
}

bool pipit_scan_number(const char **text, double *out) {
  const char *const start = *text + strspn(*text, WHITE_SPACE);
  char *end;
  const locale_t previous = use_c_locale();
  const double number = strtod(start, &end);
  uselocale(previous);
  if (end == start || !isfinite(number)) return false;
  for (const char *at = start; at < end; at++)
    if (*at == 'x' || *at == 'X') return false;
  *text = end;
  *out = number;
  return true;
}

bool pipit_parse_number(const char *text, double *out) {
  return pipit_scan_number(&text, out) && !text[strspn(text, WHITE_SPACE)];
}

bool pipit_parse_integer(const char *text, int64_t least, int64_t most, int64_t *out) {
  double number;
  if (!pipit_parse_number(text, &number) || number != floor(number) || number < (double)least ||
      number > (double)most)
    return false;
  *out = (int64_t)number;
  return true;
}

void pipit_print_number(double number, char out[PIPIT_NUMBER_BYTES]) {
  const locale_t previous = use_c_locale();
  snprintf(out, PIPIT_NUMBER_BYTES, "%.15g", number);
  if (strtod(out, NULL) != number) snprintf(out, PIPIT_NUMBER_BYTES, "%.17g", number);
  uselocale(previous);
}
