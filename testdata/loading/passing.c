#include "passing.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

__thread int pass_local;

int pass_divide(int a, int b, int *quotient, double *exact) {
    if (b == 0) return EDOM;
    *quotient = a / b;
    *exact = (double)a / b;
    return 0;
}

int pass_fail(int error) {
    if (error) errno = error;
    return -1;
}

int pass_fill(short *values, int *count) {
    for (int i = 0; i < *count - 1; i++) values[i] = -i;
    return (*count)--;
}

void pass_aligned(pass_line_t *line) {
    volatile uintptr_t address = (uintptr_t)line;
    *line = (pass_line_t){{address % 64, 1, 2, 3}};
}

_Bool pass_not(_Bool value) { return !value; }
signed char pass_narrow(long value) { return value; }
const char *pass_rest(const char *text) { return text + 1; }
size_t pass_length(const char *text) { return strlen(text); }
pass_padded_t pass_double(pass_padded_t padded) { return (pass_padded_t){padded.tag + 1, 2 * padded.weight}; }
pass_text_t pass_tail(pass_text_t text) { return (pass_text_t){text.text + 1, text.length - 1}; }

#define SUM(type) \
    va_list arguments; \
    type sum = 0; \
    va_start(arguments, count); \
    for (int i = 0; i < count; i++) sum += va_arg(arguments, type); \
    va_end(arguments)

long pass_add(int count, ...) { SUM(long); return sum; }
double pass_mean(int count, ...) { SUM(double); return sum / count; }

int pass_twice(pass_unary_t function, int value) { return function(function(value)); }

struct job { pass_unary_t function; int value; };

static void *work(void *argument) {
    struct job *job = argument;
    job->value = job->function(job->value);
    return NULL;
}

int pass_on_thread(pass_unary_t function, int value) {
    struct job job = {function, value};
    pthread_t thread;
    if (pthread_create(&thread, NULL, work, &job) != 0 || pthread_join(thread, NULL) != 0) abort();
    return job.value;
}

static long multiply(long a, long b) { return a * b; }
pass_binary_t pass_multiplier(void) { return multiply; }

static void print(pass_log_t log, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    log(format, arguments);
    va_end(arguments);
}

void pass_print(pass_log_t log, int width) { print(log, "%*d %s %.1f", width, 7, "and", 2.5); }

long double pass_exact(long double value) { return value; }
long pass_last(pass_huge_t huge) { return huge.words[39]; }

/* Like UCX, the library reads its environment and takes a signal as it loads. */
static const char *setting;
static int marked;
static struct sigaction previous;

static void handle(int signo) { (void)signo; }

__attribute__((constructor)) static void start(void) {
    setting = getenv("PASS_SETTING");
    sigaction(SIGUSR2, &(struct sigaction){.sa_handler = handle}, &previous);
}

void pass_restore(int signo) {
    if (signo != SIGUSR2) abort();
    sigaction(signo, &previous, NULL);
}

void pass_mark(const char *name) { marked = strcmp(name, "PASS_SETTING") == 0; }
const char *pass_setting(void) { return setting; }
int pass_marked(void) { return marked; }

int pass_holds_signal(void) {
    struct sigaction now;
    sigaction(SIGUSR2, NULL, &now);
    return now.sa_handler == handle;
}
