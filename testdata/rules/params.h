/* Pointers that are really results, strings, slices or buffers. */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct box_size { int width, height; };
struct box_line { char text[16]; } __attribute__((aligned(64)));

static inline int box_divide(int a, int b, int *quotient_p, int *remainder_p) {
    *quotient_p = a / b;
    *remainder_p = a % b;
    return 1;
}
static inline void box_measure(struct box_size *size, const char **unit, int *exact) {
    *size = (struct box_size){3, 4};
    *unit = "cm";
    *exact = 7;
}
static inline size_t box_misalignment(struct box_line *line) { return (uintptr_t)line % 64; }

static inline long box_length(const char *text) { return text ? (long)strlen(text) : -1; }
static inline long box_optional_length(const char *text) { return box_length(text); }
static inline void box_label(char *label, int size, int id) { snprintf(label, size, "box-%d", id); }

static inline int box_sum(const int *values, uint8_t count) {
    int sum = 0;
    while (count--) sum += values[count];
    return sum;
}
static inline int box_dot(const int *a, const int *b, size_t count) {
    int sum = 0;
    while (count--) sum += a[count] * (b ? b[count] : 1);
    return sum;
}
static inline int *box_second(int *a, int *b, int count) { return count ? b : a; }
static inline void box_fill(void *data, size_t size, int value) { memset(data, value, size); }
static inline const short *box_primes(int *count) {
    static const short primes[] = {2, 3, 5, 7};
    *count = 4;
    return primes;
}
static inline void box_list(int *ids, size_t *count) {
    for (size_t i = 0; i < *count && i < 3; i++) ids[i] = 10 + i;
    *count = 3;
}
