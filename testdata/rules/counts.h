/* A returned slice can be counted by a parameter that another rule has changed. */
static const short counts_all[] = {2, 3, 5, 7};

static inline const short *counts_named(char *name, int n) { name[0] = 'p'; return counts_all; }
static inline const short *counts_first(int wanted) { return counts_all; }
