package parser_test

import (
	"testing"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/internal/testenv"
)

// newJudge is gcc 16, which has all of C23.
func newJudge(t *testing.T, standard cdecl.Standard) judge {
	command := testenv.GCC16(t)
	return judge{target: hostTarget(t), gcc: command[0], flags: append(command[1:], "-std="+string(standard)), dir: t.TempDir()}
}

func TestC23AgreesWithGCC(t *testing.T) {
	j := newJudge(t, cdecl.GNU23)
	options := j.options(t, `
#include <assert.h>
#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

constexpr int depth = 1'000;
constexpr double half = 0.5'0;
static constexpr auto wide = 0xFFFF'FFFF'FFFFul;
static const auto letter = u8'a';
constexpr bool yes = true;
extern thread_local int level;
static_assert(depth > 0);

enum small : unsigned char;
enum small : unsigned char { LOW, HIGH = 200, HIGHER };
enum [[deprecated]] : int64_t { NEGATIVE = -1, SIZE = sizeof(NEGATIVE) };
typedef enum answer : bool { NO, YES } answer;
enum later : short;
enum mixed { NARROW, BROAD = 0x1'0000'0000 };
struct s {
	bool on : 1;
	enum small : 3;
	enum small size : 8;
	alignas(32) enum later next;
	alignas(long) char bytes[depth + alignof(max_align_t)];
	[[maybe_unused]] typeof(HIGH) high;
	static_assert(sizeof(answer) == 1, "one byte");
};

typedef const volatile int fixed;
typedef typeof_unqual(fixed) *loose;
typedef typeof_unqual(const char[2]) *pair;
typedef typeof(depth) *tight;
[[nodiscard("why")]] bool ready(bool, enum small), (*hook)();
static inline bool negative(int n) { return n < 0 ? true : false; }

#if true && !false && 1'0 == 10
#define VERSION __STDC_VERSION__
#endif
#define ON true
#define DEEPER (depth + 0b1'0)
#define DEPTH depth
#define TEXT u8"é"
#define NOTHING ((struct s *)nullptr)
#define WHERE (&depth)
`)
	unit := mustParse(t, options)
	j.agree(t, options, unit)
	if unit.Standard != cdecl.GNU23 || len(unit.Unread) != 1 || unit.Unread[0].Name != "nullptr_t" || last(unit.Functions).Body == nil || last(unit.Variables).Type.Elem.Signature.Unprototyped {
		t.Errorf("read as %s, with %d names unread", unit.Standard, len(unit.Unread))
	}
	for i, want := range []string{"long 202311", "_Bool 1", "int 1002", "const int 1000; alias depth", `unsigned char [3] "é"`, "struct s * 0"} {
		if got := showMacro(unit.Macros[i]); got != want {
			t.Errorf("%s: got %s, want %s", unit.Macros[i].Name, got, want)
		}
	}
}

func TestOnlyHeadersThatNeedC23AreReadSo(t *testing.T) {
	for standard, sources := range map[cdecl.Standard][]string{
		cdecl.GNU23: {
			"bool f(void);",
			"void f(bool);",
			"struct s { const bool b; };",
			"static const int constexpr n = 1;",
			"static void *const p = nullptr;",
			"static inline int f(void) { bool b = 0; return b; }",
			"enum { A = 2 * alignof(int) };",
			"_Static_assert(true, \"\");",
			"static auto n = 1ul;",
			"#define N 1'000",
			"#if 1'0 == 10\nint a;\n#endif",
			"#if __STDC_VERSION__ < 202311L\n#error C23 only\n#endif",
		},
		cdecl.GNU17: {
			"#include <stdbool.h>\n#include <assert.h>\nbool f(void); static_assert(true, \"\");",
			"typedef enum { false, true } bool; static inline bool f(void) { bool b = true; return b; }",
			"struct s { int bool, constexpr, *nullptr; }; int alignof(int true); extern int thread_local;",
			"static inline int f(int false) { int true = 1; struct { int bool; } s = {.bool = false}; return true + s.bool; }",
			"#define ON true\n#if 0\nbool b = 1'000;\n#endif",
			"#if __STDC_VERSION__ > 201710L\ntypedef bool flag;\n#else\ntypedef int flag;\n#endif",
			"enum e : short { A }; static const __auto_type n = 1ul; __typeof_unqual__(n) *p; [[deprecated]] int f();",
		},
	} {
		j := newJudge(t, standard)
		for _, source := range sources {
			options := j.options(t, source)
			unit := mustParse(t, options)
			if j.agree(t, options, unit); unit.Standard != standard || len(unit.Unread) > 0 {
				t.Errorf("%q is read as %s, with %d names unread", source, unit.Standard, len(unit.Unread))
			}
		}
	}
}
