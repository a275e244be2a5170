#include <demo.h>

void demo_get_version(unsigned *major, unsigned *minor) { *major = DEMO_MAJOR, *minor = DEMO_MINOR; }

int demo_measure(const struct demo_params *params, long *sum) {
	*sum = params->mask & DEMO_FIELD_WIDTH ? params->width : 0;
#if DEMO_MINOR >= 2
	*sum += params->mask & DEMO_FIELD_HEIGHT ? params->height : 0;
#endif
#if DEMO_MINOR >= 3
	*sum += params->mask & DEMO_FIELD_DEPTH ? params->depth : 0;
#endif
	return 0;
}

#if DEMO_MINOR >= 2
int demo_twice(int n) { return 2 * n; }
double demo_product(struct demo_pair pair) { return pair.a * pair.b; }
#else
// An internal of the first version, which is exported all the same.
int demo_twice(const int *n) { return 2 * *n; }
#endif

#if DEMO_MINOR >= 3
int demo_sum(const demo_point_t *point, unsigned mode) { return point->x + point->y; }
int demo_rename(const char *name, int priority) { return -1; }
int demo_queue_length(const struct demo_queue *queue) { return -1; }
#else
int demo_sum(struct demo_fixed *point, unsigned mode) { return point->x + point->y; }
int demo_retired(void) { return 9; }
int demo_rename(const char *name) { return 1; }
int demo_queue_length(const struct demo_queue *queue) { return queue->length; }
#endif
