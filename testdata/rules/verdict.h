/* A status can be a _Bool, or be returned as one. */
typedef _Bool verdict_t;
#define VERDICT_PASSED 1

static inline verdict_t verdict_judge(int score) { return score > 5; }
static inline _Bool verdict_is_even(int n) { return n % 2 == 0; }
