package cpp

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"modernc.org/cc/v4"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/internal/bug"
)

// These tests pin what this package relies on in cc's preprocessor, and cc does
// not document. Each message says what has to change if an upgrade breaks it.

// recorder notes what cc asks of us, in order.
type recorder struct {
	config *cc.Config
	events []string
}

func (r *recorder) note(event string) {
	if event != " " {
		r.events = append(r.events, strings.NewReplacer("\n", "NL", markerName, "MARK").Replace(event))
	}
}

func (r *recorder) Write(text []byte) (int, error) {
	r.note(string(text))
	return len(text), nil
}

func (r *recorder) Open(name string) (fs.File, error) {
	if event := "open:" + name; len(r.events) == 0 || r.events[len(r.events)-1] != event {
		r.note(event)
	}
	if strings.Contains(name, "(0") {
		return nil, fs.ErrNotExist
	}
	return textFile{strings.NewReader("")}, nil
}

func (r *recorder) pragma(tokens []cc.Token) error {
	var words []string
	for i := range tokens {
		words = append(words, tokens[i].SrcStr())
	}
	r.note("pragma:" + strings.Join(words, ","))
	switch words[0] {
	case "skip":
		return cc.SkipSource
	case "panic":
		panic("ours")
	case "move":
		r.config.IncludePaths[0] = "/moved"
	}
	return nil
}

func record(source string) (events string, err error) {
	r := &recorder{}
	r.config = &cc.Config{
		FS: r, FSOnly: true, IncludePaths: []string{emptyFolder}, PragmaHandler: r.pragma, ExpansionLimit: 10_000,
		HasBuiltin: func(name string) bool { r.note("builtin:" + name); return false },
	}
	err = cc.Preprocess(r.config, []cc.Source{{Name: "<predefined>", Value: supportMacros}, {Name: "/0/$", Value: source}}, r)
	return strings.Join(r.events, " "), err
}

func TestCCCallsUsAsWeExpect(t *testing.T) {
	for _, test := range []struct{ source, want, reliance string }{
		{"a+=1.5\n\"b c\"\n", `a += 1.5 NL "b c" NL`, "tokenWriter takes each Write for one token, space or line end"},
		{"#define A 1\n#if A\nA\n#endif\n", "1 NL", "nextLine takes it that directives write nothing"},
		{"a/*\n\n*/__LINE__\n", "a 3 NL", "skipTo advances lines inside a comment, without ending one"},
		{"#line 70\n__LINE__\n", "70 NL", "seek sets the line with #line"},
		{"#define F(x) x\nF(\na\n)\nb\n", "a NL b NL", "text writes a call on one line, since its line ends are lost"},
		{"a $$\n#pragma \x017\nb\n", "a NL pragma:MARK,7 b NL", "a marker comes back as two tokens, after the line before it and ahead of the next"},
		{"#define F(x)\nF $$\n#pragma p\n", "F NL pragma:p", "text ends a line in the macro nothing, so that the search for a parenthesis stops short of a marker"},
		{"#ifdef A\n#pragma p\n#endif\n", "", "markers tell which branches are taken"},
		{"#define A 1\n#pragma pack(A)\n", "pragma:pack,(,A,)", "runPragma takes a pragma's words unexpanded, as gcc does"},
		{"_Pragma$(\"p q\")\n", "pragma:p,q NL", "runPragma also gets each _Pragma"},
		{"#pragma skip\na\n", "pragma:skip", "pragma ends a header with SkipSource"},
		{"#pragma move\n#include \"$\"\n", "pragma:move open:/moved/$", "enter points cc at each header by changing IncludePaths just before"},
		{
			"#define A 0\n#if __has_builtin($1)+__if$(A)\na\n#elif __has_builtin($2)+__if$(1)\nb\n#elif __has_builtin($3)\n#endif\n",
			"builtin:$1 open:/empty/(0) builtin:$2 open:/empty/(1) b NL",
			"startCondition and then decide are called for each condition that is reached, and the latter settles it",
		},
		{"#define A\n#if __if$(defined A)\n#endif\n", "open:/empty/(1)", "decide gets a condition with defined worked out"},
		{"#define F(a,...) a , ##__VA_ARGS__\nF(1) F(1,2)\n", "1 1 , 2 NL", "replacement spells the comma that can vanish so"},
		{"u\"a\" U'b' u8'c' L\"d\"\n", `u "a" U 'b' u8 'c' L"d" NL`, "stream.add joins these three prefixes to their literals, and no others"},
	} {
		if got, err := record(test.source); got != test.want || err != nil {
			t.Errorf("%q gives %s (%v), want %s: %s", test.source, got, err, test.want, test.reliance)
		}
	}
}

func TestCCWordsItsErrorsAsWeExpect(t *testing.T) {
	exponential := "#define M0 a\n"
	for i := range 20 {
		exponential += fmt.Sprintf("#define M%d M%d M%[2]d\n", i+1, i)
	}
	for source, want := range map[string]string{
		"#define F(x) x\nF(1,2)\n#pragma skip\n": "too many macro arguments",
		"#define F(x) x\nF(1\n":                  `unterminated argument list invoking macro "F"`,
		"\n_Pragma$(1)\n":                        "_Pragma expects a string",
		exponential + "M20\n":                    tooMuchWork,
	} {
		_, err := record(source)
		first, _, _ := strings.Cut(fmt.Sprint(err), "\n")
		if match := ccMessage.FindStringSubmatch(first); match == nil || reword(match[3]) != want {
			t.Errorf("%.40q gives %v: explain and reword must turn that into %q", source, err, want)
		}
	}
}

func TestCCLetsOurPanicsThrough(t *testing.T) {
	err := bug.Guard(func() error {
		_, err := record("#pragma panic\n")
		return err
	})()
	if _, ok := errors.AsType[*bug.Error](err); !ok {
		t.Errorf("got %v: abort stops cc with a panic, and a fault in a callback must reach Parse", err)
	}
}

func TestOurPanicIsNoErrorInTheHeader(t *testing.T) {
	p := newPreprocessor(&Config{Target: cdecl.LinuxAMD64})
	main, err := p.openMain()
	if err != nil {
		t.Fatal(err)
	}
	main.markers = nil // so that the first one is out of range
	err = bug.Guard(func() error { return p.preprocess(main) })()
	if fault, ok := errors.AsType[*bug.Error](err); !ok || !strings.Contains(fault.Stack, "runMarker") {
		t.Errorf("got %v", err)
	}
}
