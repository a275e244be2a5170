/* Pointers made from integers must fit the parameters that C passes them to, and
   a low one must never sit in a Go pointer, which aborts when the stack grows. */
struct node { struct node *next; };
typedef void (*destructor)(void *);

#define IN_PLACE ((void *)1)
#define FAILED ((void *)-1)
#define NOTHING ((void *)0)
#define UNWEIGHTED ((int *)2)
#define NO_WEIGHTS ((int *)0)
#define FIRST_NODE ((struct node *)3)
#define LAST_NODE ((struct node *)-1)
#define UNUSED ((short *)4)
#define TRANSIENT ((destructor)-1)
#define IGNORE ((void (*)(void *))1)

/* This keeps its name, and the sentinel's function gives way. */
static inline int failed_arg(void) { return 7; }

static unsigned long seen;
static inline unsigned long reduce(const void *data, void (*step)(void)) { if (step) step(); return seen = (unsigned long)data; }
static inline unsigned long weigh(const int *weights) { return seen = (unsigned long)weights; }
static inline unsigned long visit(struct node *node) { return seen = (unsigned long)node; }
static inline int is_in_place(const void *data) { return (unsigned long)data == 1; }
static inline void fill(void *data, void (*step)(void)) { step(); *(int *)data = 5; }
static inline unsigned long bind_text(void (*release)(void *)) { return seen = (unsigned long)release; }
static inline unsigned long bind_blob(void (*release)(void *)) { return seen = (unsigned long)release; }
