package parser_test

import "testing"

func TestWhatVariesWithTheCompiler(t *testing.T) {
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"gcc.h": "#define INCLUDED 1\nint included(void);", "twice.h": "int NAME(void);"})
	decls := declsOf(mustParse(t, optionsFor(t, dir, `
#ifndef GUARD
#define GUARD
#include <stddef.h>
#define CAT(a, b) a##b
#define VERSION (__GNUC__ * 100 + __GNUC_MINOR__)
#define AT_LEAST(n) (VERSION >= (n))
#define PASTED CAT(__GNUC_, MINOR__)
#define TEXT __VERSION__

#ifdef __OPTIMIZE__
#define FAST 1
static inline int fast(void) { return 1; }
#else
#define FAST 0
#endif
#define FASTER (FAST + 1)

#define NAME once
#include "twice.h"
#if defined _WIN32
#elif AT_LEAST(500)
#include "gcc.h"
#undef NAME
#define NAME again
#include "twice.h"
#if 1
#define NESTED 1
#endif
struct modern { int a; };
#endif

#define OVERRIDDEN 0
#ifdef __clang__
#define IS_CLANG
#undef OVERRIDDEN
#define OVERRIDDEN 1
#define SETTLED 1
#endif
#ifndef IS_CLANG
#define NOT_CLANG 1
#endif
#undef SETTLED
#define SETTLED 2

#if __has_attribute(cold)
#define COLD __attribute__((cold))
#endif
#if __STDC_VERSION__ > 201710L
typedef _Bool flag;
#else
typedef int flag;
#endif

#if defined(__GNUC__) && defined __linux__ && __SIZEOF_LONG__ == 8
#define ANY 1
#elif defined __clang__
#define ANY 2
#endif
#ifdef __GNUC__
COLD int always(void);
#endif

enum { FIRST, COMPILER = 1 + VERSION, NEXT, FIXED = 7 };
static const int copy = NEXT, plain = FIXED;
#define FROM_ENUM (NEXT + 1)
#define PLAIN (FIXED + sizeof(size_t))
#endif`)))
	for cause, names := range map[string][]string{
		"__GNUC__":         {"#VERSION", "#AT_LEAST", "#INCLUDED", "included", "again", "#NESTED", "tag modern", "COMPILER", "NEXT", "copy", "#FROM_ENUM"},
		"__GNUC_MINOR__":   {"#PASTED"},
		"__VERSION__":      {"#TEXT"},
		"__OPTIMIZE__":     {"#FAST", "fast", "#FASTER"},
		"__clang__":        {"#OVERRIDDEN", "#NOT_CLANG"},
		"__has_attribute":  {"#COLD"},
		"__STDC_VERSION__": {"flag"},
		"":                 {"#GUARD", "#CAT", "#SETTLED", "#ANY", "always", "once", "FIRST", "FIXED", "plain", "#PLAIN", "size_t"},
	} {
		for _, name := range names {
			if got := decls[name].VariesWith; got != cause {
				t.Errorf("%s varies with %q, want %q", name, got, cause)
			}
		}
	}
}
