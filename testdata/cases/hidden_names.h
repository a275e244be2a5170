/* A later macro hides a tag or a typedef, and some functions cannot be wrapped. The rest must build
   and link, though no library has the functions that nothing calls. */
struct tagged { int x; };
struct settings { int a; };
struct settings_v2 { long a, b; };
typedef struct { int x; } point;
typedef double real;
struct holder { struct tagged first; point second; };
static inline int holder_sum(const struct holder *h) { return h->first.x + h->second.x; }
static inline int point_x(point p) { return p.x; }
#define tagged 3
#define settings settings_v2
#define point 7
#define REAL_ONE ((real)1)

int stream_open(void), memo_get(void), index_of(void);
static int never_defined(void);
int traced(int);
#define traced(x) do {} while (0)
int renamed(int);
#define renamed renamed_v2
int renamed(long, long);
