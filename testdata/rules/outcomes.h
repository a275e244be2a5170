/* Values that do not mean what their types suggest. */

typedef enum { GATE_OK, GATE_WAITING, GATE_ERR_IO = -3 } gate_status_t;

/* The low bits are a choice. */
enum gate_wait { GATE_GEQ = 0, GATE_EQ = 1, GATE_AND = 2, GATE_NOR = 3, GATE_FLUSH = 1 << 30 };
enum gate_sched { GATE_AUTO = 0, GATE_SPIN = 2, GATE_YIELD = 4, GATE_SCHED_MASK = 6, GATE_MAP = 1, GATE_SYNC = 8 };

typedef gate_status_t (*gate_handler_t)(int value);
typedef void *(*gate_start_t)(void);
struct gate_message { enum gate_sched flags; };
typedef gate_status_t (*gate_receiver_t)(int kind, const struct gate_message *message);

static inline gate_status_t gate_handle(gate_handler_t handler, int value) { return handler(value); }
static inline long gate_begin(gate_start_t start) { return (long)start(); }

/* These fail with -2 for a reason of their own. */
static inline int gate_next(int code) { return code; }
static inline int gate_poll(int count) { return count; }
