/* Plain integers that hold flags, and members that count only if their bit is set. */
#include <stdint.h>
#include <string.h>

enum lamp_field {
    LAMP_FIELD_LEVEL = 1 << 0,
    LAMP_FIELD_NAME = 1 << 1,
    LAMP_FIELD_NICK_NAME = 1 << 2,
    LAMP_FIELD_TIMER = 1 << 3,
    LAMP_FIELD_SHAPE = 1 << 4,
    LAMP_FIELD_RESET = 1 << 5
};
enum lamp_colour { LAMP_RED = 1, LAMP_GREEN = 2, LAMP_BLUE = 3 };
enum lamp_phase { LAMP_PHASE_ONE = 1, LAMP_PHASE_TWO = 2 };

#define LAMP_MODE_BLINK 0x1
#define LAMP_MODE_FADE 0x4

struct lamp_params {
    uint64_t field_mask;
    int level;
    const char *name;
    char nickname[8];
    int start, stop;
    union { int radius; float side; } shape;
    unsigned mode;
    uint8_t colour;
    enum lamp_colour fallback;
    void *cookie;
};

static inline int lamp_level(const struct lamp_params *p) { return p->field_mask & LAMP_FIELD_LEVEL ? p->level : -1; }
static inline int lamp_name_length(const struct lamp_params *p) { return p->field_mask & LAMP_FIELD_NAME ? (int)strlen(p->name) : -1; }
static inline void lamp_defaults(struct lamp_params *p, unsigned mode) {
    *p = (struct lamp_params){.name = "desk", .nickname = "al", .mode = mode, .colour = LAMP_BLUE, .cookie = (void *)1};
}
