// Every version of a library in one text. The tests define DEMO_MINOR at its top:
// 1 is the oldest, 3 the newest, and generation never sees 2 or 4.
#define DEMO_MAJOR 7
void demo_get_version(unsigned *major, unsigned *minor);

enum demo_field {
	DEMO_FIELD_WIDTH = 1 << 0,
#if DEMO_MINOR >= 2
	DEMO_FIELD_HEIGHT = 1 << 1,
#endif
#if DEMO_MINOR >= 3
	DEMO_FIELD_DEPTH = 1 << 2,
#endif
};

struct demo_params {
	unsigned long mask;
	long width;
#if DEMO_MINOR >= 2
	long height;
#endif
#if DEMO_MINOR >= 3
	long depth;
#endif
};

struct demo_info {
	long id;
	short kind;
#if DEMO_MINOR >= 3
	short in_padding;
#endif
};

struct demo_fixed { int x, y; };

struct demo_spare {
	int used;
#if DEMO_MINOR >= 3
	int taken;
#else
	int spare;
#endif
};

enum demo_color {
	DEMO_RED,
#if DEMO_MINOR >= 2
	DEMO_GREEN,
#endif
#if DEMO_MINOR >= 3
	DEMO_BLUE,
#endif
	DEMO_NO_COLOR,
};

#define DEMO_LIMIT 10

#if DEMO_MINOR >= 3
#define DEMO_NAME "third"
typedef struct demo_fixed demo_point_t;
enum demo_mode { DEMO_MODE_FAST = 4 };
int demo_sum(const demo_point_t *point, unsigned mode);
static inline int demo_scale(int n) { return n * 3; }
#else
#define DEMO_NAME "early"
int demo_sum(struct demo_fixed *point, unsigned mode);
static inline int demo_scale(int n) { return n * 2; }
int demo_retired(void);
#endif

// It stores the sum of the members that the mask names.
int demo_measure(const struct demo_params *params, long *sum);

#if DEMO_MINOR >= 2
int demo_twice(int n);
static inline int demo_four_times(int n) { return demo_twice(demo_twice(n)); }
struct demo_pair { double a, b; };
double demo_product(struct demo_pair pair);
#endif

#if DEMO_MINOR >= 3
struct demo_queue { void *items; };
int demo_rename(const char *name, int priority);
#else
struct demo_queue { int length; char items[60]; };
int demo_rename(const char *name);
#endif
int demo_queue_length(const struct demo_queue *queue);
