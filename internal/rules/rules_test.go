package rules_test

import (
	"fmt"
	"testing"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/internal/layout"
	"github.com/ucxgen/ucxgen/internal/naming"
	"github.com/ucxgen/ucxgen/internal/rules"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

// tableOfWrite returns the table of a header that has only: int write(char *data, int size).
func tableOfWrite() *symbols.Table {
	integer := &cdecl.Type{Kind: cdecl.KindInt, Name: "int", Size: 4, Align: 4, Signed: true}
	char := &cdecl.Type{Kind: cdecl.KindInt, Name: "char", Size: 1, Align: 1}
	unit := &cdecl.Unit{Functions: []*cdecl.Function{{
		Decl:      cdecl.Decl{Name: "write", File: &cdecl.File{Own: true}},
		Signature: &cdecl.Signature{Result: integer, Params: []*cdecl.Param{{Name: "data", Type: layout.Pointer(char)}, {Name: "size", Type: integer}}},
	}}}
	return symbols.Build(unit, symbols.Options{Package: "p", Style: naming.NewStyle(nil, nil, nil)})
}

func TestTheLaterRuleWinsAndKeepsItsLine(t *testing.T) {
	cfg, err := config.Parse("c.toml", []byte(`[[package]]
name = "p"
headers = ["p.h"]
function = [
	{ match = "write", strings = ["data"], error = "code", params = { size = "n" } },
	{ match = "write", name = "WriteString" },
	{ match = "w*", slices = { 1 = "size" }, error = "value-errno" },
]
enum = [{ name = "Mode", constants = "NOTHING" }]`))
	if err != nil {
		t.Fatal(err)
	}
	table := tableOfWrite()
	facts := rules.Apply(rules.Input{Config: cfg.Packages[0], Table: table})

	for i, want := range []string{
		"[params size:5 error value-errno:7 slices 1:7]",
		"[error code:5 strings data:5 params size:5]", // a variant has only the rules before it
	} {
		var said []string
		for _, fact := range facts.Of(facts.Functions[i].Symbol).Said {
			said = append(said, fmt.Sprint(fact.Text, ":", fact.At.Pos().Line))
		}
		if got := fmt.Sprint(said); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if call := facts.Functions[0].Call; call.Params[0].Form != rules.FormSlice || call.Params[0].Count != &call.Params[1] {
		t.Errorf("got %+v", call.Params[0])
	}
	if got := fmt.Sprint(facts.Problems.Judge().Errors); got != `[c.toml:9:38: constants: "NOTHING" matches no constant]` {
		t.Errorf("got %s", got)
	}
	if len(table.Functions) != 1 {
		t.Errorf("the table now has %d functions", len(table.Functions))
	}
}
