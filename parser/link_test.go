package parser_test

import (
	"debug/elf"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/parser"
)

// undefinedSymbols returns what gcc leaves to the linker, in order. A weak one
// ends in a question mark.
func (j judge) undefinedSymbols(t *testing.T, options parser.Options, source string) []string {
	t.Helper()
	path, err := j.compile(options, source)
	if err != nil {
		t.Fatal(err)
	}
	file, err := elf.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	symbols, err := file.Symbols()
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, s := range symbols {
		if s.Section == elf.SHN_UNDEF && s.Name != "_GLOBAL_OFFSET_TABLE_" {
			names = append(names, symbolName(s.Name, nil, elf.ST_BIND(s.Info) == elf.STB_WEAK))
		}
	}
	return slices.Sorted(slices.Values(names))
}

func symbolName(symbol string, version *cdecl.SymbolVersion, weak bool) string {
	if version != nil {
		symbol = version.Symbol + "@" + version.Version
	}
	if weak {
		symbol += "?"
	}
	return symbol
}

func symbolsOf(uses cdecl.Uses) []string {
	var names []string
	for _, f := range uses.Functions {
		names = append(names, symbolName(f.Symbol, f.Version, f.Weak))
	}
	for _, v := range uses.Variables {
		names = append(names, symbolName(v.Symbol, v.Version, v.Weak))
	}
	return slices.Sorted(slices.Values(names))
}

func TestUsesAreWhatGCCLinks(t *testing.T) {
	const prelude = `
typedef int word;
struct pair { int first, second; };
int first(void), second(int), third(word *), unused(void), label(void);
void release(int *);
extern int count, total, hidden;
static inline int later(int);
static int (*const table[])(void) = {first, first};
`
	bodies := []struct{ body, want string }{
		{"return later(count);", "count second"},
		{"return table[count]();", "count first"},
		{"struct pair p = {.first = 1}, *q = &p; return q->second + p.first + hidden;", ""},
		{"int count = 1, *total = &count, (*first)(int) = second; return first(*total);", "second"},
		{"{ const word count = 2; second(count); } return count;", "count second"},
		{"for (int i = 0, total = 2; i < total; i++) second(i); return 0;", "second"},
		{"return second((word)count * total) + sizeof(unused()) + sizeof first();", "count second total"},
		{"__typeof__(unused()) n __attribute__((unused, cleanup(release))) = 0; goto label; label: return third(&n);", "release third"},
		{`extern int local(int) __asm__("other"), data[]; return local(data[0]);`, "data other"},
		{"int first(void); return first();", "first"},
	}
	forEachTarget(t, func(t *testing.T, j judge) {
		for _, test := range bodies {
			options := j.options(t, prelude+"static inline int f(int hidden) {"+test.body+"}\n"+
				"static inline int later(int n) { return n > 9 ? later(second(n)) : n; }\n#define CALL(count) f(count)")
			unit := mustParse(t, options)
			ours := symbolsOf(unit.Macros[0].Uses.External())
			gcc := j.undefinedSymbols(t, options, "int use(int n) { return CALL(n); }")
			if got := strings.Join(ours, " "); got != test.want || !slices.Equal(ours, gcc) {
				t.Errorf("%s: got %q, want %q; gcc links %q", test.body, got, test.want, gcc)
			}
		}
	})
}

func TestWeakAndVersionedSymbols(t *testing.T) {
	const source = `
int a(void) __attribute__((weak)); int a(void);
void *__attribute__((__weak__)) b(void);
[[gnu::weak]] extern int c;
#pragma weak d
int d(void), e(void), f(void) __asm__("f2"), g(void), plain(void);
extern int h;
__asm__(".symver e,e@V_1");
__asm__(".symver f2, real@V_2.1\n\t.weak g; .symver " "h, h@@@V_3");
static void *const all[] = {a, b, &c, d, e, f, g, &h, plain};
`
	want := []string{"a?", "b?", "c?", "d?", "e@V_1", "g?", "h@V_3", "plain", "real@V_2.1"}
	forEachTarget(t, func(t *testing.T, j judge) {
		options := j.options(t, source)
		ours := symbolsOf(last(mustParse(t, options).Variables).Uses.External())
		if gcc := j.undefinedSymbols(t, options, "const void *use = all;"); !slices.Equal(ours, want) || !slices.Equal(gcc, want) {
			t.Errorf("got %q, want %q; gcc links %q", ours, want, gcc)
		}
	})
}

func TestAttributesOfDefinitions(t *testing.T) {
	f := parseSource(t, `__attribute__((symver("f@@V_2"), target("avx", "fma"))) int f2(void) { return 0; }`).Functions[0]
	if got := symbolName(f.Symbol, f.Version, f.Weak); got != "f@V_2" || f.Instructions != "avx,fma" {
		t.Errorf("got %s for %q", got, f.Instructions)
	}
}

func TestInlineDefinitions(t *testing.T) {
	const gnu = "__attribute__((gnu_inline)) "
	tests := []struct {
		source string
		want   cdecl.Inline
	}{
		{"inline int @(void) {}", cdecl.InlineC99},
		{"inline int @(void); __inline__ int @(void) {}", cdecl.InlineC99},
		{"int @(void); inline int @(void) {}", cdecl.InlineNone},
		{"inline int @(void) {} extern inline int @(void);", cdecl.InlineNone},
		{"extern inline int @(void) {}", cdecl.InlineNone},
		{"static inline int @(void) {}", cdecl.InlineNone},
		{"int @(void) {}", cdecl.InlineNone},
		{gnu + "extern inline int @(void) {}", cdecl.InlineGNU},
		{"int @(void); " + gnu + "extern inline int @(void) {} int @(void);", cdecl.InlineGNU},
		{gnu + "inline int @(void) {}", cdecl.InlineNone},
		{gnu + "extern inline int @(void) {} int @(void) {}", cdecl.InlineNone},
	}
	var header, use string
	for i, test := range tests {
		header += strings.ReplaceAll(test.source, "@", fmt.Sprint("f", i)) + "\n"
		use += fmt.Sprintf("void *use%d = f%[1]d;\n", i)
	}
	forEachTarget(t, func(t *testing.T, j judge) {
		options := j.options(t, header)
		undefined := j.undefinedSymbols(t, options, use)
		for i, f := range mustParse(t, options).Functions {
			if needsCopy := slices.Contains(undefined, f.Name); f.Inline != tests[i].want || needsCopy != (f.Inline != cdecl.InlineNone) {
				t.Errorf("%s: got %d, want %d; gcc needs a copy: %v", tests[i].source, f.Inline, tests[i].want, needsCopy)
			}
		}
	})
}
