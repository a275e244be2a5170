package parser_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/diag"
	"github.com/ucxgen/ucxgen/parser"
)

func showMacro(m *cdecl.Macro) string {
	var parts []string
	if m.Value != nil {
		parts = append(parts, showValue(m.Value))
	}
	if m.Alias != "" {
		parts = append(parts, "alias "+m.Alias)
	}
	if m.Signature != nil {
		parts = append(parts, m.Signature.Declare(""))
	}
	return strings.Join(slices.DeleteFunc(append(parts, showExpr(m.Body), m.Reason), func(s string) bool { return s == "" }), "; ")
}

func TestMacros(t *testing.T) {
	const prelude = `
typedef struct impl *handle;
enum color { RED = 4 };
extern int counter;
long put(handle h, const char *text, int flags);
int print(const char *format, ...);
#define OPEN (
#define HERE __LINE__
#define ONE(x) x
`
	for definition, want := range map[string]string{
		"M (~0U >> 1)":                   "unsigned int 2147483647",
		"M (-1 < 1U)":                    "int 0",
		"M ((handle)-1)":                 "handle 18446744073709551615",
		"M ((enum color)1)":              "enum color 1",
		"M 0.1f":                         "float 0.10000000149011612",
		"M (-0.0)":                       "double -0",
		"M __builtin_nanf(\"\")":         "float NaN",
		`M "a\0b" "\xff"`:                `char [5] "a\x00b\xff"`,
		`M L"é"`:                         `int [2] "é"`,
		`M ((const char *)"s")`:          `const char * "s"`,
		"M (RED)":                        "int 4; alias RED",
		"M put":                          "alias put; is another name for put",
		"M":                              "expands to nothing",
		"M unsigned long":                "expands to a type",
		"M do { } while (0)":             "expands to a statement",
		"M {1, 2}":                       "expands to an initializer",
		"M __attribute__((packed))":      "expands to an attribute or assembly code",
		"M (counter + 1)":                "has no constant value: it refers to the variable counter",
		"M (1 / 0)":                      "has no constant value: it divides by zero",
		"M 1, 2":                         "has no constant value: it is a list of values",
		"M 0.1L":                         "has no constant value: it is a long double that a float64 cannot hold exactly",
		"M (missing | 1)":                "is not a constant expression: missing is not declared",
		"M _IOR(1, int)":                 "is not a constant expression: _IOR is not declared",
		"M 1.2.3":                        "is not a constant expression: 1.2.3 is not a valid number, or is too large",
		"M 1 +":                          `is not a constant expression: syntax error: the input ends after "+"`,
		"M ONE OPEN":                     "has unbalanced parentheses",
		"M (HERE + 1)":                   "depends on __LINE__",
		"M __DATE__":                     "depends on __DATE__",
		"M ONE(1, 2)":                    "cannot be expanded: too many macro arguments",
		"M(text, h) (put((h), text, 0))": "long (const char *text, handle h)",
		"M() put(0, \"\", RED)":          "long (void)",
		"M(h) put(h, \"\", missing)":     "is a function-like macro with no signature",
		"M(n) put(0, \"\", n + 1)":       "is a function-like macro with no signature",
		"M(n) print(\"%d\", n)":          "is a function-like macro with no signature",
		"M(...) print(__VA_ARGS__)":      "is a function-like macro with no signature",
	} {
		macros := parseSource(t, prelude+"#define "+definition+"\n#define AFTER 7").Macros
		if got := showMacro(macros[len(macros)-2]); got != want {
			t.Errorf("#define %s: got %s, want %s", definition, got, want)
		}
		if got := showMacro(last(macros)); got != "int 7" {
			t.Errorf("after #define %s: got %s", definition, got)
		}
	}
}

func TestMacrosAreThoseLeftAtTheEnd(t *testing.T) {
	unit := parseSource(t, `#include <stddef.h>
#define DEPTH 16
#define BYTES (DEPTH /* slots */ * \
               8)
#define GONE 1
#undef GONE
#undef DEPTH
#if 0
#define DEPTH 32
#else
#define DEPTH 64
#endif
#define LOG(level, args...) level
#define __need_NULL
#define NULL ((void *)0)
#include <stddef.h>`)
	var got []string
	for _, m := range unit.Macros {
		got = append(got, m.Name+": "+showMacro(m))
	}
	want := []string{"BYTES: int 512", "DEPTH: int 64", "LOG: is a function-like macro with no signature", "NULL: void * 0"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if m := unit.Macros[2]; !m.FunctionLike || !m.Variadic || !slices.Equal(m.Params, []string{"level"}) {
		t.Errorf("LOG is %+v", m)
	}
}

func TestSignatureRequests(t *testing.T) {
	options := optionsFor(t, t.TempDir(), `#include <stdbool.h>
typedef unsigned long word;
extern int counter;
#define BIT_LOW(n) (1ul << (n))
#define BIT_TEST(w, n) ((w) >> (n) & 1)
#define BIT_PAIR(a, b) 0
#define COUNTER counter`)
	pos := diag.Pos{File: "ucxgen.toml", Line: 7, Col: 3}
	options.Signatures = []*parser.SignatureRequest{
		{Name: "BIT_TEST", Text: "bool (word w, int n)"},
		{Name: "BIT_*", Text: "word (int n)"},
		{Name: "COUNTER", Text: "int (void)"},
		{Text: "char *(const char *format, struct fresh *, double)"},
		{Text: "int (missing_t x)", Pos: pos},
		{Text: "int (missing_t)", Pos: pos},
		{Text: "int", Pos: pos},
		{Text: "word", Pos: pos},
		{Text: "int (", Pos: pos},
		{Text: "", Pos: pos},
	}
	unit := mustParse(t, options)
	for i, want := range []string{
		"word (int n); (word)(1 << p0)",
		"_Bool (word w, int n); (_Bool)(((unsigned long)p0 >> p1) & 1)",
		"takes 2 arguments, but its signature has 1",
		"alias counter; int (void)",
	} {
		if got := showMacro(unit.Macros[i]); got != want {
			t.Errorf("%s: got %s, want %s", unit.Macros[i].Name, got, want)
		}
	}
	if got, want := options.Signatures[3].Signature.Declare("f"), "char *f(const char *format, struct fresh *, double)"; got != want || last(unit.Records).Name != "fresh" {
		t.Errorf("got %s, want %s, with its struct in the unit", got, want)
	}
	for _, request := range options.Signatures[4:] {
		if request.Signature != nil || request.Err == nil || !strings.HasPrefix(request.Err.Error(), "ucxgen.toml:7:3: ") {
			t.Errorf("%q: Signature = %v, Err = %v", request.Text, request.Signature, request.Err)
		}
	}
}

func TestDefines(t *testing.T) {
	options := optionsFor(t, t.TempDir(), "#define SUM (A + B + TWICE(3))")
	options.Defines = []string{"A", "B=10", "TWICE(x)=2*x"}
	if macros := mustParse(t, options).Macros; len(macros) != 1 || showMacro(macros[0]) != "int 17" {
		t.Errorf("got %d macros, the first %s", len(macros), showMacro(macros[0]))
	}
}
