/* Pointers that only a walk over the arguments finds, and pointers that must not be NULL. */
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

struct net_piece { void *data; size_t size; };
struct net_request { struct net_request *next; struct net_piece *pieces; int count; };

enum net_kind { NET_FLAT, NET_GATHER };
enum net_given { NET_GIVEN_KIND = 1 << 0, NET_GIVEN_NOTHING = 1 << 1 };
struct net_options { enum net_given given; enum net_kind kind; };

struct net_target {
    enum net_kind kind;
    union { uint64_t remote; struct net_piece local; };      /* kind says which */
    union { uint64_t number; char *text; } either;           /* nothing says which */
    union { struct net_piece piece; char *name; } pointer;   /* both start with a pointer */
};

struct __attribute__((packed)) net_packed { char tag; char *names[2]; };
struct net_batch { int count; struct net_piece pieces[]; };

typedef struct net_port *net_port_t;

static inline int net_post(const struct net_request *request) { return request->count; }
static inline size_t net_send(const void *buffer, size_t count, const struct net_options *options) { return buffer && options ? count : 0; }
static inline int net_aim(const struct net_target *target) { return target->kind; }
static inline char net_tag(const struct net_packed *packed) { return packed->tag; }
static inline int net_flush(const struct net_batch *batch) { return batch->count; }
static inline int net_bind(net_port_t port, const struct net_options *options) { return port && options ? (int)options->kind : 0; }
__attribute__((nonnull(2, 3))) static inline int net_copy(int *spare, const int *from, const char *text, size_t size) {
    return *from + (spare ? *spare : 0) + (size ? *text : 0);
}

static int net_lists_freed;
static inline int **net_list(int *count) { *count = 0; return calloc(1, sizeof(int *)); }
static inline void net_free_list(int **list) { net_lists_freed += !list[0]; free(list); }
static inline int net_freed(void) { return net_lists_freed; }
