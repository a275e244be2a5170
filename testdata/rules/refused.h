/* Values that cannot work in a Go program. */
enum bell_mode { BELL_SIGNAL, BELL_THREAD, BELL_POLL };

static inline int bell_start(enum bell_mode mode, int *id) { *id = 10 + mode; return 0; }
static inline int bell_delay(int seconds) { return seconds + 1; }
