/* Pointers that C keeps, or that lead to further pointers. */
#include <stddef.h>

struct post_letter { const char *text; size_t size; };
static void *post_inbox;

static inline void post_receive(void *buffer) { post_inbox = buffer; }
static inline void post_receive_into(char *buffer, size_t size) { post_inbox = size ? buffer : NULL; }
static inline void post_deliver(char c) { *(char *)post_inbox = c; post_inbox = NULL; }
static inline size_t post_send(const struct post_letter *letter) { return letter->size; }
