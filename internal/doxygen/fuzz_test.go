package doxygen

import (
	"go/build/constraint"
	"go/format"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

func FuzzConvert(f *testing.F) {
	for _, group := range [][]example{plainExamples, doxygenExamples, htmlExamples, kernelDocExamples, hostileExamples} {
		for _, e := range group {
			f.Add(e.comment)
		}
	}
	f.Fuzz(func(t *testing.T, comment string) {
		checkDoc(t, Convert(comment, testOptions))
		checkDoc(t, Convert(comment, Options{}))
	})
}

// Random bytes seldom spell markup, so this mixes whole pieces of it.
func TestRandomMarkupKeepsThePromises(t *testing.T) {
	pieces := strings.Split("\n~\n~\n\n~\n * ~\n      ~ ~ ~\t~Word~a~box_open~()~.~:~::~- ~* ~1. ~• ~# ~## ~{~}~\\~[~]~]: ~http://a.b~"+
		"`~```~'~\"~|a|~+--~+build~go:build~#cgo~export ~line ~Deprecated:~Return:~Code generated x DO NOT EDIT~"+
		"@code~@endcode~@li ~@param ~@return ~@retval ~@see ~@ref ~@a ~@x:~@par ~@note~@deprecated ~\\n~"+
		"<ol>~</ol>~<li>~<dd>~<table>~<tr>~<td>~<pre>~</pre>~<h2>~<b>~<br>~<a href=x://>~</a>~&nbsp;~&#10;~&#9;~"+
		strings.Repeat("long ", 14), "~")
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var comment strings.Builder
		comment.WriteString("/** ")
		for range random.IntN(24) {
			comment.WriteString(pieces[random.IntN(len(pieces))])
		}
		if checkDoc(t, Convert(comment.String()+" */", testOptions)); t.Failed() {
			t.Fatalf("from %q", comment.String())
		}
	}
}

var (
	// Code lines are exempt from the last two: after a tab they are just words.
	directive       = regexp.MustCompile(`^\s*(\+build|go:|#cgo|Deprecated:)|^(export|line) `)
	generatedMarker = regexp.MustCompile(`Code generated .* DO NOT EDIT`)
)

// checkDoc checks what Convert promises of any output.
func checkDoc(t *testing.T, doc Doc) {
	t.Helper()
	var source strings.Builder
	source.WriteString("package p\n\n// F is a function.\n//\n")
	for _, line := range doc.Lines {
		comment := "// " + line
		if line == "" || line[0] == '\t' {
			comment = "//" + line
		}
		source.WriteString(comment + "\n")
		checkText(t, strings.TrimPrefix(line, "\t"))
		if directive.MatchString(line) || constraint.IsPlusBuild(comment) || constraint.IsGoBuild(comment) {
			t.Errorf("line %q is a directive", line)
		}
	}
	if len(doc.Lines) > 0 {
		source.WriteString("//\n")
	}
	checkText(t, doc.Deprecation)
	source.WriteString(strings.TrimSpace("// Deprecated: "+doc.Deprecation) + "\nfunc F() {}\n")

	formatted, err := format.Source([]byte(source.String()))
	if err != nil {
		t.Fatalf("%v in\n%s", err, source.String())
	}
	if diff := cmp.Diff(source.String(), string(formatted)); diff != "" {
		t.Errorf("gofmt changes the comment (-ours +gofmt):\n%s", diff)
	}
}

func checkText(t *testing.T, text string) {
	t.Helper()
	hidden := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) }
	if !utf8.ValidString(text) || strings.ContainsFunc(text, hidden) {
		t.Errorf("%q is not printable UTF-8", text)
	}
	if generatedMarker.MatchString(text) {
		t.Errorf("%q marks the file as generated", text)
	}
}
