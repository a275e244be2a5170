/* A Go func that stands for a log hook gets the text, however the target passes a va_list. */
#include <stdarg.h>
#include <stddef.h>

typedef int (*log_hook)(int level, const char *format, va_list args, long serial);

/* Nothing says how to read this list, so Go can only hold the pointer. */
typedef void (*list_hook)(int count, va_list args);

static inline int log_through(log_hook hook, const char *format, ...) {
    va_list args;
    va_start(args, format);
    int result = hook(3, format, args, 77);
    va_end(args);
    return result;
}

/* Some of these travel in each kind of register, and some on the stack. */
static inline int log_mixed(log_hook hook) {
    return log_through(hook, "%s %d %.2f %ld %c %d %d %d %d%%", "a", -1, 2.5, 1L << 40, 'z', 5, 6, 7, 8);
}
static inline int log_wide(log_hook hook, int width) { return log_through(hook, "%*d", width, 9); }
static inline int log_nothing(log_hook hook) { return log_through(hook, NULL); }
