/* Macros that are expressions or lists in braces. expressions.toml binds them twice:
   linked, where C works out each value, and loaded, where ucxgen must. */
#include <stddef.h>
#include <time.h>

struct expr_group { int size, ranks[4]; };
typedef struct expr_comm *expr_comm_t;
typedef int (*expr_add_t)(int a, int b);

extern struct expr_group expr_group_all;
extern struct expr_comm_storage expr_comm_all, expr_comm_absent;
extern struct expr_group *expr_group_current, *expr_group_absent;
extern struct expr_bits { unsigned low : 3, high : 5; } expr_flags;
int *expr_error_location(void);
int expr_rank_of(expr_comm_t comm);
int expr_sum(int a, int b);
int expr_absent(int n);

#define EXPR_EVERYONE (&expr_group_all)
#define EXPR_WORLD ((expr_comm_t)(void *)&expr_comm_all)
#define EXPR_THIRD_RANK (expr_group_all.ranks[2])
#define EXPR_RANKS expr_group_all.ranks
#define EXPR_DEFAULT_ADD ((expr_add_t)expr_sum)
#define expr_error (*expr_error_location())
#define EXPR_CURRENT_SIZE (expr_group_current->size)
#define EXPR_HIGH (expr_flags.high)
#define EXPR_SEVEN expr_sum(3, 4)
#define EXPR_NEXT_RANK expr_group_all.ranks + 1
#define EXPR_CLEAR_ERROR ((void)(expr_error = 0))

/* The library lacks these, which costs nothing until they are used. */
#define EXPR_NOBODY ((expr_comm_t)&expr_comm_absent)
#define EXPR_NEVER expr_absent(1)
#define EXPR_NO_SIZE (expr_group_absent->size)

/* These give way to struct expr_group, and to the constructor of expr_add_t. */
#define EXPR_GROUP (&expr_group_all)
#define EXPR_NEW_ADD (&expr_group_all)

typedef struct { unsigned char red, green, blue; } expr_color;
#define EXPR_TEAL ((expr_color){0, 128, 128})
#define EXPR_NAVY (expr_color){.blue = 128}
#define EXPR_SECOND ((struct timespec){1})

typedef struct {
    size_t size;
    int blocking;
    const char *name, *unset;
    char tag[4];
    float ratio;
    double scale;
    expr_color colors[3];
    union { short half; long whole; };
    int last;
} expr_config_t;
#define EXPR_CONFIG_INITIALIZER \
    {sizeof(expr_config_t), -2147483647 - 1, "net", NULL, "abcd", 0.1, 3, {{1, 2, 3}, [2].green = 5, 6}, .whole = -2, 9}
#define EXPR_BITS_INITIALIZER {5, 17}
#define EXPR_ZERO_INITIALIZER {0}
#define EXPR_GROUP_INITIALIZER {expr_sum(1, 2)}
#define EXPR_UNTYPED_INITIALIZER {1, 2}

/* C may pass anything through these parentheses. */
typedef int (*expr_compare_t)();
int expr_order(expr_compare_t compare, long a, float b);
