/* What depends on the compiler, its options or the linker. edge.c lacks each name
   with "absent" in it. */

/* Constants that clang is strict about, and ones that describe the compiler. */
#define EDGE_NOWHERE ((void *)-1)
#define EDGE_HALF 0.5
#define EDGE_QUARTER 0.25f
#define EDGE_GCC (__GNUC__ * 100 + __GNUC_MINOR__)
#ifdef __OPTIMIZE__
#define EDGE_OPTIMIZED 1
#else
#define EDGE_OPTIMIZED 0
#endif
#ifndef __clang__
int edge_absent_from_clang(void);
#endif

/* C23 is the default from gcc 15. */
#if __STDC_VERSION__ > 201710L
typedef _Bool edge_flag;
#else
typedef int edge_flag;
#endif
int edge_pick(edge_flag first, int a, int b);

/* Names that a shim might choose for itself. */
#define value_ 3
#define result_ 4
#define callee_ 5
#define frame_ 6
#define from_ 7
typedef struct { int x, y; } arg0_;
arg0_ edge_swap(arg0_ point);
typedef int (*edge_step_t)(int n);
int edge_apply(edge_step_t step, int n);

/* The older of two versions. */
int edge_edition(void);
__asm__(".symver edge_edition,edge_edition@EDGE_1");
extern int edge_year;
__asm__(".symver edge_year,edge_year@EDGE_1");

extern __thread int edge_depth;
void edge_enter(int depth);

int edge_absent_weak(void) __attribute__((weak));
extern int edge_absent_weak_variable __attribute__((weak));
static inline int edge_has_weak(void) { return edge_absent_weak != 0; }

/* Inline functions that no library has a copy of. */
inline int edge_first(const int *values) { return values[0]; }
inline int edge_second(const int *values) { return edge_first(values + 1); }

/* Inline functions that need the library, in each way. */
extern int edge_count;
int edge_twice(int n);
int edge_negate(int n);
double edge_mix(int a, double b, long c, float d);
static inline int edge_twice_count(void) { return edge_twice(edge_count); }
static inline double edge_mix_with(double b) { return edge_mix(1, b, 3, 4); }
static inline int edge_is_negate(edge_step_t step) { return step == edge_negate; }
edge_step_t edge_negation(void);
#define edge_doubled(n) edge_twice(n)

/* Unused, these cost nothing: not even the version that edge_recent is from. */
int edge_recent(void);
int edge_absent(int n);
int edge_absent_step(int n);
extern int edge_absent_variable;
static inline int edge_call_recent(void) { return edge_recent() + 1; }
static inline int edge_call_absent(void) { return edge_absent(1); }
static inline int edge_call_absent_deeply(void) { return edge_call_absent() + edge_call_recent(); }
static inline int edge_read_absent(void) { return edge_absent_variable; }
static inline int edge_pass_absent(void) { return edge_apply(edge_absent_step, 1); }
static inline int edge_declare_absent(void) { extern int edge_absent_local(void); return edge_absent_local(); }
inline int edge_copy_absent(int n) { return edge_absent(n); }
#define edge_absent_macro(n) edge_absent(n)

#ifdef __x86_64__
typedef double edge_v4 __attribute__((vector_size(32)));
__attribute__((target("avx"))) double edge_last(edge_v4 v);
__attribute__((target("avx"))) static inline edge_v4 edge_add(edge_v4 a, edge_v4 b) { return a + b; }
#endif
