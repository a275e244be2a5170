/* A static archive that only inline functions refer to. */
int archived_next(int n);
extern int archived_base;

static inline int archived_after_ten(void) { return archived_next(10); }
static inline int archived_read_base(void) { return archived_base; }
