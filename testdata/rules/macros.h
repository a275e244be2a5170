/* Macros and variadic functions, which have no one signature until a rule gives it. */
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

struct calc_cell { int value; };
static int calc_calls;

#define CALC_TAG(size) (((uint64_t)(size) << 3) | 5)
#define CALC_IS_ERROR(p) ((uintptr_t)(p) >= (uintptr_t)-100)
#define CALC_BUMP(cell, by) do { (cell)->value += (by); calc_calls++; } while (0)
#define CALC_CALLS (calc_calls + 0)
#define CALC_UNBOUND(a) ((a) + 1)

static inline long calc_scale(long value, int factor) { calc_calls++; return value * factor; }
#define calc_double(value) calc_scale((value), 2)

static inline double calc_sum(const char *kinds, ...) {
    va_list args;
    double sum = 0;
    va_start(args, kinds);
    for (; *kinds; kinds++) sum += *kinds == 'i' ? va_arg(args, int) : va_arg(args, double);
    va_end(args);
    return sum;
}
