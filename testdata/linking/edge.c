typedef struct { int x, y; } point;
typedef int (*step)(int n);

__attribute__((symver("edge_edition@EDGE_1"))) int first_edition(void) { return 1; }
__attribute__((symver("edge_edition@@EDGE_2"))) int second_edition(void) { return 2; }
__attribute__((symver("edge_year@EDGE_1"))) int first_year = 1901;
__attribute__((symver("edge_year@@EDGE_2"))) int second_year = 1902;

__thread int edge_depth;
int edge_count = 21;

int edge_pick(int first, int a, int b) { return first ? a : b; }
point edge_swap(point p) { return (point){p.y, p.x}; }
int edge_apply(step f, int n) { return f(n) + 1; }
void edge_enter(int depth) { edge_depth = depth; }
int edge_twice(int n) { return 2 * n; }
int edge_negate(int n) { return -n; }
step edge_negation(void) { return edge_negate; }
double edge_mix(int a, double b, long c, float d) { return a + 10 * b + 100 * c + 1000 * d; }
int edge_recent(void) { return 3; }

#ifdef __x86_64__
typedef double v4 __attribute__((vector_size(32)));
__attribute__((target("avx"))) double edge_last(v4 v) { return v[3]; }
#endif
