package parser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/ucxgen/ucxgen/cdecl"
)

func TestRecordLayout(t *testing.T) {
	tests := []struct{ source, amd64, arm64 string }{
		{"struct s { char a; long b; short c; };", "24/8 a@0 b@8 c@16", ""},
		{"struct __attribute__((packed)) s { char a:3; long b:64; };", "9/1 a@0.0:3 b@0.3:64", ""},
		{"struct s { char a; int b:30; int :0; char c; };", "12/4 a@0 b@4.0:30 @8.0:0 c@8", ""},
		{"struct s { char a; long :0; char b; };", "9/1 a@0 @8.0:0 b@8", "16/8 a@0 @8.0:0 b@8"},
		{"struct s { char a; __builtin_va_list b; };", "32/8 a@0 b@8", "40/8 a@0 b@8"},
		{"enum __attribute__((packed)) e { A = -1 }; struct s { enum e a; enum e (*f)(void); };", "16/8 a@0 f@8", ""},
		{"union s { char a[5]; int b; };", "8/4 a@0 b@0", ""},
		{"struct s { char a; long b[]; };", "8/8 a@0 b@8", ""},
	}
	for _, test := range tests {
		for target, want := range map[cdecl.Target]string{cdecl.LinuxAMD64: test.amd64, cdecl.LinuxARM64: test.arm64} {
			if want == "" {
				want = test.amd64
			}
			options := optionsFor(t, t.TempDir(), test.source)
			options.Target = target
			r := last(mustParse(t, options).Records)
			got := fmt.Sprintf("%d/%d", r.Size, r.Align)
			for _, m := range r.Members {
				if got += fmt.Sprintf(" %s@%d", m.Name, m.Offset); m.BitField {
					got += fmt.Sprintf(".%d:%d", m.Bit, m.Width)
				}
			}
			if got != want {
				t.Errorf("%s on %s: got %s, want %s", test.source, target, got, want)
			}
		}
	}
}

func TestBigEndianRecordsAreMarked(t *testing.T) {
	unit := parseSource(t, `
struct __attribute__((scalar_storage_order("big-endian"))) a { int x; };
#pragma scalar_storage_order big-endian
struct b { int x; };
#pragma scalar_storage_order default
struct c { int x; };`)
	for i, want := range []bool{true, true, false} {
		if r := unit.Records[i]; (r.Unsupported != "") != want || r.Size != 4 {
			t.Errorf("%s: Unsupported = %q, Size = %d", r.Name, r.Unsupported, r.Size)
		}
	}
}

func TestEnumerators(t *testing.T) {
	e := parseSource(t, "#define BIT(n) (1ul << (n))\nenum e { A, B = BIT(2), C, D = BIT(40), E = 7 };").Enums[0]
	var got []string
	for _, x := range e.Enumerators {
		got = append(got, fmt.Sprintf("%s %s=%v shifted=%v", x.Value.Type, x.Name, x.Value.Int, x.Shifted))
	}
	want := []string{
		"int A=0 shifted=false",
		"int B=4 shifted=true",
		"int C=5 shifted=false",
		"enum e D=1099511627776 shifted=true",
		"int E=7 shifted=false",
	}
	if diff := cmp.Diff(want, got); diff != "" || e.Int.Name != "unsigned long" {
		t.Errorf("held in %s (-want +got):\n%s", e.Int, diff)
	}
}

func TestFunctions(t *testing.T) {
	tests := []struct {
		source, prototype string
		want              cdecl.Function
	}{
		{"int f();", "int f(void)", cdecl.Function{Symbol: "f", Spelled: "f"}},
		{"int f(); int f(long); int f(long n);", "int f(long n)", cdecl.Function{Symbol: "f", Spelled: "f"}},
		{"typedef int A[2]; void f(const A a, int g(void), ...);", "void f(const int *a, int (*g)(void), ...)", cdecl.Function{Symbol: "f", Spelled: "f"}},
		{"#include <stdarg.h>\nvoid f(va_list l);", "void f(va_list l)", cdecl.Function{Symbol: "f", Spelled: "f"}},
		{`int f(void) __asm__("" "f64");`, "int f(void)", cdecl.Function{Symbol: "f64", Spelled: "f"}},
		{"#pragma redefine_extname f g\nint f(void);", "int f(void)", cdecl.Function{Symbol: "g", Spelled: "f"}},
		{"static inline void f(void) { for (;;) {} }", "void f(void)", cdecl.Function{Symbol: "f", Spelled: "f", Static: true, Defined: true}},
		{"#define API __attribute__((cold))\n#define f f_v2\nAPI int f(void);", "int f_v2(void)", cdecl.Function{Symbol: "f_v2", Spelled: "f"}},
		{"#define V(x) x ## _v3\n#define f V(f)\nint f(void);\n#undef f", "int f_v3(void)", cdecl.Function{Symbol: "f_v3", Spelled: "f"}},
		{"#define GETTER(x) int get_ ## x(void)\nGETTER(y);", "int get_y(void)", cdecl.Function{Symbol: "get_y", Spelled: "get_y"}},
		{`void f(void) __attribute__((error("no")));`, "void f(void)", cdecl.Function{Symbol: "f", Spelled: "f", Unavailable: "has the error attribute: no"}},
		{"int f(a) int a; { return a; }", "int f(void)", cdecl.Function{Symbol: "f", Spelled: "f", Defined: true, Unavailable: "does not declare the types of its parameters"}},
	}
	for _, test := range tests {
		functions := parseSource(t, test.source).Functions
		f := functions[0]
		diff := cmp.Diff(test.want, *f, cmpopts.IgnoreFields(cdecl.Function{}, "Decl", "Signature"))
		if got := f.Signature.Declare(f.Name); len(functions) != 1 || got != test.prototype || diff != "" {
			t.Errorf("%s: %d functions, the first %s (-want +got):\n%s", test.source, len(functions), got, diff)
		}
	}
}

func TestCallingConvention(t *testing.T) {
	unit := parseSource(t, "__attribute__((ms_abi)) int f(void); typedef int (__attribute__((ms_abi)) *p)(void);")
	if f, p := unit.Functions[0].Signature, unit.Typedefs[0].Type.Elem.Signature; f.Convention != "ms_abi" || p.Convention != "ms_abi" {
		t.Errorf("conventions are %q and %q", f.Convention, p.Convention)
	}
}

func TestVariables(t *testing.T) {
	for source, want := range map[string]string{
		"extern int v;":                            "int v",
		"int v;":                                   "int v defined",
		"extern __thread int v;":                   "int v thread-local",
		"static int v = 3;":                        "int v static defined",
		"static const unsigned char v = 258;":      "const unsigned char v static defined = unsigned char 2",
		`static const char v[] = "a" "b";`:         `const char v[3] static defined = const char [3] "ab"`,
		"static const int v[] = {1, [4] = 2};":     "const int v[5] static defined",
		"static const int v[][2] = {1, 2, 3};":     "const int v[][2] static defined",
		"int w; static int *const v = &w;":         "int *const v static defined",
		"extern const int v; const int v = {0x7};": "const int v defined = int 7",
	} {
		v := last(parseSource(t, source).Variables)
		got := v.Type.Declare(v.Name)
		for _, flag := range []struct {
			set  bool
			word string
		}{{v.Static, " static"}, {v.Defined, " defined"}, {v.ThreadLocal, " thread-local"}} {
			if flag.set {
				got += flag.word
			}
		}
		if v.Value != nil {
			got += " = " + showValue(v.Value)
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}

func TestDeprecation(t *testing.T) {
	decls := declsOf(parseSource(t, `
#define OLD(why) __attribute__((__deprecated__(why)))
struct OLD("tag") s { int a OLD("member"), b; };
typedef struct s *handle OLD("typedef");
enum { A OLD("enumerator"), B };
[[deprecated("function")]] handle f(void);
char *OLD("result") g(void);
handle h(int x OLD("parameter"));
extern int v OLD("variable");`))
	want := map[string]string{
		"tag s": "tag", "s.a": "member", "s.b": "", "handle": "typedef", "A": "enumerator", "B": "",
		"f": "function", "g": "result", "h": "", "v": "variable",
	}
	for name, why := range want {
		if d := decls[name]; d.Deprecation != why || d.Deprecated != (why != "") {
			t.Errorf("%s: Deprecated = %v, Deprecation = %q, want %q", name, d.Deprecated, d.Deprecation, why)
		}
	}
}

func TestBodies(t *testing.T) {
	for source, want := range map[string]string{
		"int f(char a, unsigned b) { return a + b * (2 + 3); }":      "(int)((unsigned int)(int)p0 + (p1 * 5))",
		"_Bool f(void *p) { return p != 0; }":                        "(_Bool)((unsigned long)p0 != 0)",
		"void *f(int n) { return (void *)(long)n; }":                 "(void *)(unsigned long)(long)p0",
		"long f(int a) { return __builtin_expect(!a, 0) ? -a : 1; }": "(long)((long)!p0 ? -p0 : 1)",
		"int f(void) { return sizeof(long); }":                       "8",
		"void *f(void *p) { return p; }":                             "",
		"int f(int *p) { return *p; }":                               "",
		"int f(int a) { return a++; }":                               "",
		"int f(int a) { a = 1; return a; }":                          "",
		"int f(int a) { return a * 0.5; }":                           "",
		"int f(int a) { return a << 40; }":                           "",
		"int g(int); int f(int a) { return g(a); }":                  "",
		"long f(long a) { return (__int128)a * a >> 64; }":           "",
	} {
		if got := showExpr(last(parseSource(t, source).Functions).Body); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}

func showValue(v *cdecl.Value) string {
	switch v.Kind {
	case cdecl.ValueInt:
		return fmt.Sprintf("%s %v", v.Type, v.Int)
	case cdecl.ValueFloat:
		return fmt.Sprintf("%s %v", v.Type, v.Float)
	default:
		return fmt.Sprintf("%s %q", v.Type, v.String)
	}
}

func showExpr(e *cdecl.Expr) string {
	if e == nil {
		return ""
	}
	var args []string
	for _, arg := range e.Args {
		args = append(args, showExpr(arg))
	}
	switch e.Op {
	case cdecl.OpConst:
		return e.Int.String()
	case cdecl.OpParam:
		return fmt.Sprint("p", e.Param)
	case cdecl.OpConvert:
		return "(" + e.Type.String() + ")" + args[0]
	case cdecl.OpUnary:
		return e.Operator + args[0]
	case cdecl.OpBinary:
		return "(" + strings.Join(args, " "+e.Operator+" ") + ")"
	default:
		return "(" + args[0] + " ? " + args[1] + " : " + args[2] + ")"
	}
}
