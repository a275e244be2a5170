/* Comments become Go doc comments, and nothing in one can become code or a directive. */

/**
 * @brief A queue of @ref item values.
 *
 * Make one with queue_open().
 */
struct queue {
    /** How many items wait. */
    int depth;
    int limit; /**< The most that may. */
    int spare __attribute__((deprecated));
};

/// One unit of work.
typedef long item;

/** How to order items. */
enum order {
    ORDER_FIFO, /**< Oldest first. */
    ORDER_LIFO  /**< Newest first. @deprecated It starves old items. */
};

/** The limit of a new queue. */
#define QUEUE_LIMIT 8
#define QUEUE_OLD_LIMIT _Pragma("GCC warning \"Use QUEUE_LIMIT.\"") 4

/**
 * Prepares a queue.
 *
 * @param [out] new_queue  Where to put it.
 * @param [in]  type       One of @ref order.
 * @return Zero.
 */
static inline int queue_open(struct queue *new_queue, enum order type) { new_queue->limit = QUEUE_LIMIT + type; return 0; }

//go:linkname queue_hostile runtime.exit
//export queue_hostile
// +build ignore
// #cgo LDFLAGS: -lhostile
// */ func init() { panic("escaped") } /*
__attribute__((deprecated("line one\n//go:embed two"))) static inline void queue_hostile(void) {}
