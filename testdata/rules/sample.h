/* A library in sample.c, which lacks some of what its header declares. */
#include <stddef.h>

typedef enum { SAMPLE_SUCCESS, SAMPLE_NOT_READY = 600 } sample_result_t;
typedef struct { float x, y; } sample_vector_t;
typedef struct { union { char bytes[24]; long words[3]; } id; const int *scale; } sample_key_t;

extern int sample_counter, sample_missing_variable;

sample_result_t sample_poll(int ready, int *value);
int sample_add(int a, int b) __asm__("sample_add_v2");
sample_vector_t sample_swap(sample_vector_t v);
long sample_weigh(sample_key_t key);
int sample_apply(int (*function)(int), int value);
long sample_total(signed char a, unsigned char b, short c, unsigned short d, int e, unsigned f, long g, int h,
                  signed char i, unsigned char j, short k, unsigned l, int m);
double sample_sum(int count, ...);
sample_result_t sample_missing(void);

static inline int sample_twice(int n) { return 2 * n; }
static inline int sample_next(void) { return ++sample_counter; }
