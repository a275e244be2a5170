/* What only C23 has. It takes a newer compiler than the other cases do. */
#include <stdint.h>
#include <stddef.h>
constexpr int lib_depth = 1'000;
constexpr double lib_half = 0.5;
enum lib_small : unsigned char { LIB_LOW, LIB_HIGH = 200 };
enum lib_answer : bool { LIB_NO, LIB_YES };
enum lib_later : short;
enum : int64_t { LIB_NEGATIVE = -1 };
typedef enum : char { LIB_LETTER = 'a' } lib_letter;
struct lib_reading { bool on : 1; enum lib_small size; enum lib_answer answer; enum lib_later later; alignas(8) char bytes[lib_depth]; typeof_unqual(const short) n; };
[[nodiscard]] static inline bool lib_is_high(const struct lib_reading *r) { return r != nullptr && r->size == LIB_HIGH; }
static inline enum lib_answer lib_ask(enum lib_later l, enum lib_answer a) { static int x; x++; return l < 0 ? a : LIB_NO; }
static inline enum lib_answer lib_pure(enum lib_small s) { return s; }
#define LIB_ON true
#define LIB_NONE nullptr
#define LIB_NO_READING ((struct lib_reading *)nullptr)
#define LIB_DEEPER (lib_depth + 0b1'0)
#define LIB_DEPTH2 lib_depth
#define LIB_TEXT u8"é"
