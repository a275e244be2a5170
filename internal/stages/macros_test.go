package stages_test

import (
	"strings"
	"testing"
)

func TestSignatureMustAgreeWithTheMacro(t *testing.T) {
	const header = `
		typedef struct comm *comm_t;
		typedef struct op *op_t;
		typedef struct { int x, y; } point_t;
		extern struct comm world;
		#define WORLD ((comm_t)&world)
		#define WIDE(n) ((unsigned long)(n) << 3)
		#define LONG(n) ((long)(n))
		#define UNSIGNED(n) ((unsigned)(n))
		#define REAL(n) ((double)(n))
		#define ORIGIN ((point_t){0, 0})
		#define TRIPLE {1, 2, 3}
		#define DEPTH {.z = 1}`
	for _, c := range []struct{ macro, signature, want string }{
		{"WORLD", "op_t (void)", "6:1: WORLD cannot return op_t: the macro is cast to comm_t"},
		{"WORLD", "int (void)", "is cast to comm_t"},
		{"LONG", "int (int n)", "is cast to long"},
		{"UNSIGNED", "int (int n)", "is cast to unsigned int"},
		{"REAL", "long (int n)", "is cast to double"},
		{"ORIGIN", "long (void)", "is cast to point_t"},
		{"TRIPLE", "point_t (void)", "has more values than point_t holds"},
		{"DEPTH", "point_t (void)", "sets the member z, which point_t lacks"},

		{"WORLD", "struct comm *(void)", ""},
		{"WORLD", "void *(void)", ""},
		{"WORLD", "unsigned long (void)", ""},
		{"UNSIGNED", "long (int n)", ""},
		{"LONG", "_Bool (int n)", ""},
		{"WIDE", "int (int n)", ""}, // the cast is of one operand only
	} {
		_, err := generate(t, header, "[[package.function]]\nmatch = '"+c.macro+"'\nsignature = '"+c.signature+"'")
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s as %s: got %v, want %q", c.macro, c.signature, err, c.want)
		}
	}
}

func TestFaultyCallbackRules(t *testing.T) {
	const header = `
		typedef int (*open_t)();
		typedef int (*closed_t)(void);
		typedef void (*log_t)(const char *format, __builtin_va_list args);`
	for rule, want := range map[string]string{
		"match = 'closed_t'\nsignature = 'int (int a)'":    "6:1: closed_t lists its parameters",
		"match = 'open_t'\nsignature = 'long (int a)'":     "open_t returns int, not long",
		"match = 'open_t'\nsignature = 'int (float a)'":    "C never passes a float",
		"match = 'open_t'\nsignature = 'int (short a)'":    "C never passes a short",
		"match = 'open_t'\nsignature = 'int (int a, ...)'": "must list every parameter",
		"match = 'open_t'\nsignature = 'int (no_t a)'":     "cannot read the signature",
		"match = 'log_t'\ntypes = { format = 'uintptr' }":  "format of log_t arrives as part of the formatted text",
	} {
		if _, err := generate(t, header, "[[package.callback]]\n"+rule); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", rule, err, want)
		}
	}
}

// A macro that needs no rule must change nothing else in a package.
func TestExpressionMacrosYield(t *testing.T) {
	const header = `
		#include <time.h>
		struct box { struct { int n; } lid; };
		struct timespec *x_clock(void);
		extern int count;
		static const int limit = 1;
		enum mode { MODE_A };
		void set(unsigned long mode);
		#define LIMIT (&count)
		#define BOX_LID (&count)
		#define TIMESPEC (&count)
		#define X_TM 3
		#define NOW (localtime(0))
		#define MODE ((enum mode)count)`
	const rules = "[[package.function]]\nmatch = 'set'\ntypes = { mode = 'mode' }"
	for c, want := range map[string]string{
		"limit": "Limit", "struct box.lid": "BoxLid", "struct timespec": "Timespec", "X_TM": "Tm",
		"LIMIT": "LimitMacro", "BOX_LID": "BoxLidMacro", "TIMESPEC": "TimespecMacro", "struct tm": "TmStruct",
	} {
		if got := declOf(t, header, rules, c).Go; got != want {
			t.Errorf("%s is called %q, want %q", c, got, want)
		}
	}
	if got := declOf(t, header, rules, "enum mode").GoType; got != "uint64" {
		t.Errorf("the enum is a %s, want the uint64 that stores it", got)
	}
}

func TestExpressionMacrosThatCouldBreakTheBuildAreSkipped(t *testing.T) {
	const header = `
		#include <math.h>
		#include <setjmp.h>
		int f(int);
		static int undefined(void);
		int refused(void) __attribute__((error("no")));
		extern jmp_buf env;
		#define UNDEFINED undefined()
		#define REFUSED refused()
		#define ROOT sqrt(f(2))
		#define TRY setjmp(env)
		#define LIST ((int[]){1, 2})
		#define INITIALIZER {1, 2}
		#ifndef __clang__
		#define ONLY_GCC f(1)
		#endif`
	for c, want := range map[string]string{
		"UNDEFINED": "calls undefined", "REFUSED": "calls refused", "TRY": "stack frame", "LIST": "", "ONLY_GCC": "__clang__",
		"ROOT": "link with sqrt", "INITIALIZER": `signature = "TYPE (void)"`,
	} {
		if d := declOf(t, header, "", c); d.Go != "" || !strings.Contains(d.Skipped+d.Hint, want) {
			t.Errorf("%s: got %+v, want it skipped with %q", c, d, want)
		}
	}
}
