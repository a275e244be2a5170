/* Ways for values to cross, for a package that loads its library. See passing.c. */
#include <stdarg.h>
#include <stddef.h>

typedef struct { char tag; double weight; } pass_padded_t;
typedef struct { const char *text; size_t length; } pass_text_t;
typedef struct { long words[4]; } __attribute__((aligned(64))) pass_line_t;
typedef struct { long words[40]; } pass_huge_t;

typedef int (*pass_unary_t)(int value);
typedef long (*pass_binary_t)(long a, long b);
typedef float (*pass_scale_t)(float value, _Bool twice);
typedef const char *(*pass_skip_t)(const char *text);
typedef void (*pass_log_t)(const char *format, va_list arguments);
typedef long double (*pass_precise_t)(long double value);

extern __thread int pass_local;

int pass_divide(int a, int b, int *quotient, double *exact);
int pass_fail(int error);
int pass_fill(short *values, int *count);
void pass_aligned(pass_line_t *line);
_Bool pass_not(_Bool value);
signed char pass_narrow(long value);
const char *pass_rest(const char *text);
size_t pass_length(const char *text);
pass_padded_t pass_double(pass_padded_t padded);
pass_text_t pass_tail(pass_text_t text);
long pass_add(int count, ...);
double pass_mean(int count, ...);

int pass_twice(pass_unary_t function, int value);
int pass_on_thread(pass_unary_t function, int value);
pass_binary_t pass_multiplier(void);
void pass_print(pass_log_t log, int width);

long double pass_exact(long double value);
long pass_last(pass_huge_t huge);

const char *pass_setting(void);
int pass_marked(void);
int pass_holds_signal(void);
