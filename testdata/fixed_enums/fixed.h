/* C23 lets an enum name the type that holds it. */
enum level : unsigned char { LOW, HIGH = 200 };
enum drift : short { BACK = -300, STILL };
enum mask : unsigned long long { MASK_FIRST = 1 << 0, MASK_LAST = 1ull << 63 };
enum answer : _Bool { NO, YES };
enum code : signed char; /* complete, though it has no constants */

struct reading {
    enum level level;
    enum answer valid;
    enum drift drift;
    enum code code;
    enum level coarse : 3;
    enum mask mask;
};

static inline struct reading read_back(enum level level, enum answer valid, enum drift drift, enum code code) {
    return (struct reading){level, valid, drift, code, 5, MASK_LAST};
}
static inline enum answer is_high(enum level level) { return level == HIGH; }
static inline enum answer is_valid(const struct reading *r) { return r->valid; }
static inline enum answer truth(int n) { return n; }
