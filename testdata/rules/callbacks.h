/* Function pointers, with user data and without. */
#include <pthread.h>
#include <stddef.h>

struct hook_point { double x; int y; };

typedef int (*hook_compare_t)(int a, int b);
typedef void (*hook_log_t)(const char *message, const void *data, size_t size, void *user_data);
typedef struct hook_point (*hook_move_t)(struct hook_point from, float by, long a, long b, long c, long d, long e, long f, signed char g);
typedef void *(*hook_thread_t)(void *arg);
typedef void (*hook_printf_t)(const char *format, ...);

struct hook_ops { int (*negate)(int value); };

static inline int hook_compare(hook_compare_t compare, int a, int b) { return compare(a, b); }
static inline void hook_log(hook_log_t log, void *user_data) { log("hello", "\1\2\3", 3, user_data); }
static inline struct hook_point hook_move(hook_move_t move) { return move((struct hook_point){1.5, 2}, 0.25f, 1, 2, 3, 4, 5, 6, -7); }
static inline int hook_negate(int value) { return -value; }
static inline struct hook_ops hook_default_ops(void) { return (struct hook_ops){hook_negate}; }

/* Runs start on eight new threads, and adds up what they return. */
static inline size_t hook_spawn(hook_thread_t start) {
    pthread_t threads[8];
    size_t sum = 0;
    for (size_t i = 0; i < 8; i++) pthread_create(&threads[i], NULL, start, (void *)i);
    for (size_t i = 0; i < 8; i++) {
        void *result;
        pthread_join(threads[i], &result);
        sum += (size_t)result;
    }
    return sum;
}
