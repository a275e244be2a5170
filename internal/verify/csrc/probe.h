/* The questions that a C probe asks of the headers. Each macro prints one line,
 * which starts with the question's number.
 *
 * This file comes after the headers under test, whose macros may have any
 * ordinary name. So it includes nothing, and uses only keywords and ucxgen_. */

void ucxgen_print_type(int, unsigned long, unsigned long, const char *);
void ucxgen_print_member(int, unsigned long, unsigned long, const char *);
void ucxgen_print_integer(int, int, unsigned __int128);
void ucxgen_print_pointer(int, unsigned long);
void ucxgen_print_float(int, double, int);
void ucxgen_print_string(int, const void *, unsigned long, unsigned long, int);

void *ucxgen_begin_scan(int, unsigned long, unsigned long);
int ucxgen_next_bit(void);
void ucxgen_saw(int, int);

/* Optimizing thousands of questions would take far longer than answering them. */
#define UCXGEN_UNOPTIMIZED __attribute__((__optimize__("O0")))

/* Plain char is "other": Go may show it as a byte, whatever its sign. */
#define UCXGEN_CLASS(x) _Generic((x),                                         \
    _Bool: "bool", float: "float", double: "float",                           \
    signed char: "signed", short: "signed", int: "signed",                    \
    long: "signed", long long: "signed",                                      \
    unsigned char: "unsigned", unsigned short: "unsigned",                    \
    unsigned int: "unsigned", unsigned long: "unsigned",                      \
    unsigned long long: "unsigned", default: "other")

#define UCXGEN_OBJECT(T) (*(__typeof__(T) *)0)

#define UCXGEN_TYPE(n, T) \
    ucxgen_print_type(n, sizeof(T), __alignof__(T), UCXGEN_CLASS(UCXGEN_OBJECT(T)))

#define UCXGEN_MEMBER(n, T, m)                                                \
    ucxgen_print_member(n, __builtin_offsetof(T, m), sizeof(UCXGEN_OBJECT(T).m), \
                        UCXGEN_CLASS(UCXGEN_OBJECT(T).m))

/* A flexible array has no size, so its first element stands for it. */
#define UCXGEN_FLEXIBLE(n, T, m) UCXGEN_MEMBER(n, T, m[0])

/* A bit-field has no offsetof. Read it with each bit of the record set in turn. */
#define UCXGEN_BITFIELD(n, T, m)                                              \
    for (__typeof__(T) *ucxgen_record = ucxgen_begin_scan(n, sizeof(T), __alignof__(T)); \
         ucxgen_next_bit();)                                                  \
        ucxgen_saw(ucxgen_record->m != 0, ucxgen_record->m < 0)

/* The | refuses a float or a pointer, which a cast would quietly convert. */
#define UCXGEN_INTEGER(n, x) ucxgen_print_integer(n, (x) < 0, (x) | 0)
#define UCXGEN_POINTER(n, x) ucxgen_print_pointer(n, (unsigned long)(x))
#define UCXGEN_FLOAT(n, x) ucxgen_print_float(n, (x), (double)(x) == (x) || (x) != (x))

/* The size is 0 for a pointer to the text. */
#define UCXGEN_STRING(n, x)                                                   \
    ucxgen_print_string(n, (x), sizeof((x)[0]),                               \
        __builtin_types_compatible_p(__typeof__(x), __typeof__(&(x)[0])) ? 0 : sizeof(x), \
        __builtin_constant_p(x))
