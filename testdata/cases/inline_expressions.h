/* A body that is one integer expression becomes plain Go, and must agree with C on every input.
   Each via_ function computes the same in C. Those from repeated on must stay in C. */
#include <stdbool.h>
#include <stdint.h>
enum level { LEVEL_LOW, LEVEL_HIGH };
#define BOTH(type, name, a_type, b_type, expression) \
    static inline type name(a_type a, b_type b) { return expression; } \
    static inline type via_##name(a_type a, b_type b) { type result = name(a, b); return result; }
BOTH(int, promote, uint8_t, int8_t, a * b - ~a)
BOTH(uint8_t, narrow, uint32_t, uint16_t, (a >> 3) + b)
BOTH(int, mixed_sign, int, unsigned, (a < b) + 2 * (a < (long)b))
BOTH(uint64_t, precedence, uint64_t, uint32_t, (a | (b << 4 & a) ) ^ -b)
BOTH(int64_t, divide, int32_t, uint16_t, a / (b + 1) + a % 7)
BOTH(uint32_t, shift, uint32_t, uint8_t, a << (b & 31) | a >> (b % 32))
BOTH(bool, logic, int16_t, bool, (a > 0 && !b) || a == -1)
BOTH(bool, truth, uint64_t, uint64_t, a & b & 0x300)
BOTH(long, choose, signed char, unsigned, a < 0 ? -a : b)
BOTH(enum level, classify, int, int, (a ^ b) < 0 ? LEVEL_HIGH : LEVEL_LOW)
BOTH(uint32_t, wrap_constant, uint32_t, uint32_t, a + (unsigned)-1 + (uint8_t)0x1234 * b)
BOTH(int, either, int, int, a == 1 || a == 2 || b != 3)
BOTH(int, repeated, int, int, a && b && a)
BOTH(int, always, int, int, a != 1 || b || 2 != a)
BOTH(int, never, int, int, b + (a == 1 && a == 2))
BOTH(int, guarded_divide, int16_t, int8_t, b ? a / b : 0)
static inline int dereference(const int *p) { return *p; }
static inline double halve(int n) { return n / 2.0; }
