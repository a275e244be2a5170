package parser_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/ucxgen/ucxgen/cdecl"
)

func showOperand(o *cdecl.Operand) string {
	if o == nil {
		return ""
	}
	s := o.Type.String()
	for i, set := range []bool{o.Lvalue, o.BitField, o.Effects} {
		if set {
			s += []string{", lvalue", ", bit-field", ", effects"}[i]
		}
	}
	if o.Address != nil {
		s += fmt.Sprintf(", at %s%+d", addressed(o.Address), o.Address.Offset)
	}
	return s
}

func addressed(a *cdecl.Address) string {
	if a.Function != nil {
		return a.Function.Name
	}
	return a.Variable.Name
}

// operand claims that a macro compiles, with its type and its address.
func (p *probe) operand(name string, o *cdecl.Operand) {
	value, pointer := "("+name+")", "("+name+")"
	if o.Lvalue {
		pointer = "&" + value
	} else if o.Type.Underlying().Kind != cdecl.KindArray {
		value = "((void)0, " + value + ")"
	}
	fmt.Fprintf(&p.out, "void operand_%d(void) {\n", p.out.Len())
	if o.BitField {
		fmt.Fprintf(&p.out, "(void)%s;\n", value)
	} else {
		p.hasType(value, o.Type)
		fmt.Fprintf(&p.out, "(void)%s;\n", pointer)
	}
	if o.Address != nil {
		fmt.Fprintf(&p.out, "static const volatile void *const address = %s;\n", pointer)
	}
	p.out.WriteString("}\n")
	if a := o.Address; a != nil {
		p.holds(fmt.Sprintf("(char *)%s == (char *)&%s + %d", pointer, addressed(a), a.Offset))
	}
}

func TestOperands(t *testing.T) {
	const prelude = `
typedef struct comm *comm_t;
typedef struct { unsigned char r, g, b; } color;
struct state { int id; unsigned on : 1; color colors[3]; const char *name; int (*hook)(int); union { int n; float f; }; };
extern struct storage world;
extern struct state state, *current;
extern const long limit;
extern int table[8];
extern __thread int depth;
int *location(void);
void start(const char *name);
color paint(const color *);
struct state snapshot(void);
int gone(void) __attribute__((error("no")));
`
	operands := map[string]string{
		"((comm_t)(void *)&world)":     "comm_t, at world+0",
		"(&state)":                     "struct state *, at state+0",
		"(&state.colors[2].b)":         "unsigned char *, at state+13",
		"(table + 5 - 2)":              "int *, at table+12",
		"(1 ? &table[1] : 0)":          "int *, at table+4",
		"(&start)":                     "void (*)(const char *name), at start+0",
		"start":                        "void (*)(const char *name), at start+0",
		"((struct fresh *)&world)":     "struct fresh *, at world+0",
		"(&depth)":                     "int *",
		"(&current->id)":               "int *",
		"((long)&world)":               "long",
		"world":                        "struct storage, lvalue, at world+0",
		"(limit)":                      "const long, lvalue, at limit+0",
		"state.colors":                 "color [3], lvalue, at state+5",
		"current->hook":                "int (*)(int), lvalue",
		"state.on":                     "unsigned int, lvalue, bit-field",
		"(*location())":                "int, lvalue, effects",
		"(*(volatile int *)64)":        "volatile int, lvalue",
		"(limit + 1)":                  "long",
		"(limit + sizeof(snapshot()))": "unsigned long",
		`start("x")`:                   "void, effects",
		"snapshot().id":                "int, effects",
		"(state.id = 2)":               "int, effects",
		"(start(0), state.id++)":       "int, effects",
		"((color){0, 128, 128})":       "color",
		"(color){.b = 128}":            "color",
		"(color){1, 2, 3}.g":           "unsigned char",
		"((int[]){1, [4] = 2})":        "int [5]",
		`((char[]){"ab"})`:             "char [3]",
		"((int[]){1, 2})[state.id]":    "int",
		"paint(&(color){0}).r":         "unsigned char, effects",
		"0.1L":                         "long double",

		`((struct state){1, .colors = {[1].g = 2}, "s", .f = 1})`: "struct state",
		`((struct state){1, 0, 1, 2, 3})`:                         "struct state",
		`((struct state){.name = (const char *)table})`:           "struct state",

		// These would outlive what they point to.
		"(&(color){0})":                         "",
		"((int[]){1, 2} + 1)":                   "",
		"snapshot().colors[0].r + (int[]){1}":   "",
		`((struct state){.name = (char[]){0}})`: "",

		// These are not valid, or not meant as expressions.
		"(1 / 0)": "", "(limit << 64)": "", "(&3)": "", "(&state.on)": "", "(limit = 1)": "", "(limit, 2)": "", "start(0), 2": "",
		"start(1)": "", "start(table)": "", "gone()": "", "(!state)": "", "((void)0)": "", "(&world + 1)": "", "(state.id = missing)": "",
		"((color){missing})": "", "((color){.x = 1})": "", "((color){1, 2, 3, 4})": "", `((color){"a"})`: "", "((int[2]){[2] = 1})": "",
		"((struct { int a; }){1})": "", "((struct storage){0})": "", "(limit ? state : 1)": "",
	}
	bodies, source := slices.Sorted(maps.Keys(operands)), prelude
	for i, body := range bodies {
		source += fmt.Sprintf("#define M%d %s\n", i, body)
	}
	forEachTarget(t, func(t *testing.T, j judge) {
		options := j.options(t, source)
		unit := mustParse(t, options)
		for i, m := range unit.Macros {
			if got, want := showOperand(m.Operand), operands[bodies[i]]; got != want || m.Reason == "" {
				t.Errorf("%s: got %q, want %q; it %s", bodies[i], got, want, m.Reason)
			}
		}
		j.agree(t, options, unit)
	})
}

// Calling a function is no reason to be skipped, so the reason must say more.
func TestAFlawedMacroSaysSo(t *testing.T) {
	for body, flawed := range map[string]bool{"take(5)": true, "(limit = 3)": true, "(&take(0))": true, "take(0)": false} {
		m := parseSource(t, "int take(int *); extern const int limit;\n#define M "+body).Macros[0]
		if strings.HasSuffix(m.Reason, "a compiler may refuse it or warn of it") != flawed {
			t.Errorf("%s %s", body, m.Reason)
		}
	}
}

func TestCastsAndInitializers(t *testing.T) {
	for definition, want := range map[string]string{
		"M(x) ((handle)(x))":       "handle",
		"M(x) (const char *)(x)":   "const char *",
		"M(x) ((struct p){x, 0})":  "struct p",
		"M ((handle)-1)":           "handle",
		"M(x) ((long)(x) + 1)":     "",
		"M(type, x) ((type)(x))":   "",
		"M(type, x) ((type *)(x))": "",
		"M {1, {2}}":               "initializer",
		"M(x) {.a = x}":            "initializer",
		"M {1}, {2}":               "",
		"M .a = 1":                 "",
		"M { f(); }":               "",
	} {
		m, got := parseSource(t, "typedef struct h *handle; struct p { int a, b; };\n#define "+definition).Macros[0], ""
		if m.Cast != nil {
			got = m.Cast.String()
		}
		if m.Initializer {
			got += "initializer"
		}
		if got != want {
			t.Errorf("#define %s: got %q, want %q", definition, got, want)
		}
	}
}

func TestTypesInPrototypes(t *testing.T) {
	unit := parseSource(t, "struct a { struct b { int n; } b; }; enum c { C }; int f(struct d { struct e { int n; } e; } *, enum { G }, struct h *, struct a); int (*old)(), new(void);")
	var local []string
	for _, r := range unit.Records {
		if r.InPrototype {
			local = append(local, r.Name)
		}
	}
	for _, e := range unit.Enums {
		if e.InPrototype {
			local = append(local, cmp.Or(e.Name, e.Enumerators[0].Name))
		}
	}
	if got := strings.Join(local, " "); got != "d e G" {
		t.Errorf("in a prototype: %s", got)
	}
	if !unit.Variables[0].Type.Elem.Signature.Unprototyped || last(unit.Functions).Signature.Unprototyped {
		t.Error("only empty parentheses are unprototyped")
	}
}
