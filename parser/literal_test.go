package parser_test

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/parser"
)

// image returns the bytes of a literal of integers and char arrays.
func image(l *cdecl.Literal) []byte {
	all := new(big.Int)
	for _, part := range l.Parts {
		width, n := int64(part.Width), part.Value.Int
		if width == 0 {
			width = 8 * part.Value.Type.Sizeof()
		}
		if n == nil {
			text := []byte(part.Value.String)
			slices.Reverse(text)
			n = new(big.Int).SetBytes(text)
		}
		n = new(big.Int).Mod(n, new(big.Int).Lsh(big.NewInt(1), uint(width)))
		all.Or(all, n.Lsh(n, uint(8*part.Offset)+uint(part.Bit)))
	}
	data := all.FillBytes(make([]byte, l.Type.Sizeof()))
	slices.Reverse(data)
	return data
}

func TestLiterals(t *testing.T) {
	const prelude = `
		typedef struct { short x, y; } point;
		typedef struct {
			char flag;
			point corners[2];
			unsigned low : 3, : 2, high : 9;
			union { char byte; point at; struct { char a, b; }; };
			char names[2][3];
			_Bool on;
			void *cookie;
		} shape;
		int f(void);
`
	// Each list is for a shape. With nothing after it, gcc must make the same bytes.
	lists := [][2]string{
		{"{0}"}, {"{}"}, {"{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}"},
		{`{1, {{2}, {3, 4}}, 15, -1, {5}, {"ab", "cde"}, 256, (void *)7,}`},
		{`{1, 2, 3, {4}, 5, 6, 7, "ab", {'c'}, 0.5}`},
		{"{.corners[0].y = 1, 2, 3, 4}"}, {"{.corners = {[1] = {.y = 1}}, 2}"},
		{"{.at = {1, 2}, 3}"}, {"{.at.y = 1, 2}"}, {"{.a = 1, 2, 3}"}, {"{.b = 1, .a = 2}"},
		{"{.on = 1, .flag = {300}}"}, {"{.corners = {(point){1, 2}, (point){.y = 3}}}"},
		{`{.names[1] = {"xy"}, 1}`},

		{"{f()}", "calls f"}, {"{.cookie = f}", "varies: "}, {"{1, .flag = 2}", "twice"},
		{"{.at.y = 1, .a = 2}", "twice"}, {"{.corners[1].x = 1, .corners = {{2}}}", "twice"},
		{"{.corners[0] = (point){.x = 1}, .corners[0].y = 2}", "twice"},
		{"{.corners[1] = (point){.y = 1}, .corners[0] = {0}, 2}", "twice"},
		{"{.corners[0 ... 1].x = 1}", "range"}, {"{missing}", "varies: cannot be read"},
		{"{.corners = {{1, 2, 3}}}", "misfit: has more values than point holds"},
		{"{.corners[2].x = 1}", "misfit: sets element 2"}, {"{.flag.x = 1}", "misfit: sets the member x"},
	}
	source := prelude
	for i, list := range lists {
		source += fmt.Sprintf("#define M%d %s\n", i, list[0])
	}
	forEachTarget(t, func(t *testing.T, j judge) {
		options := j.options(t, source)
		options.Signatures = []*parser.SignatureRequest{{Name: "M*", Text: "shape (void)"}}
		var p probe
		for i, m := range mustParse(t, options).Macros {
			got := "varies: " + m.Literal.Varies
			if m.Literal.Misfit != "" {
				got = "misfit: " + m.Literal.Misfit
			}
			if want := lists[i][1]; (want == "") != (got == "varies: ") || !strings.Contains(got, want) {
				t.Errorf("%s: got %q, want %q", lists[i][0], got, want)
			} else if want == "" {
				p.object("shape @ = "+lists[i][0], image(m.Literal))
			}
		}
		j.confirm(t, options, &p)
	})
}
