package diff_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ucxgen/ucxgen/internal/diff"
	"github.com/ucxgen/ucxgen/manifest"
)

func decode(t *testing.T, decls string) *manifest.Manifest {
	t.Helper()
	m, err := manifest.Decode("test", []byte(`{"format": 1, "package": "p", "targets": ["linux/amd64"], "decls": [`+decls+`]}`))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// lines returns each change as it prints, after a ! if it is breaking.
func lines(r *diff.Report) []string {
	var list []string
	mark := ""
	for line := range strings.Lines(r.Text()) {
		switch {
		case strings.HasPrefix(line, "Breaking"):
			mark = "! "
		case strings.HasPrefix(line, "Compatible"):
			mark = ""
		case strings.HasPrefix(line, " "):
			list = append(list, mark+strings.Join(strings.Fields(line), " "))
		}
	}
	return list
}

func TestCompare(t *testing.T) {
	const (
		f      = `{"kind": "function", "c": "f", "go": "F"`
		record = `{"kind": "record", "c": "struct s", "go": "S"`
	)
	member := func(keys string) string { return record + `, "members": [{` + keys + `}]}` }

	for name, test := range map[string]struct {
		before, after string
		want          []string
	}{
		"another header, rule or hint": {f + `, "header": "a.h"}`, f + `, "header": "b.h", "rules": ["r"]}`, nil},
		"added":                        {``, f + `}`, []string{"added f (F)"}},
		"removed":                      {f + `}`, ``, []string{"! removed f (F)"}},
		"no longer bound": {f + `}`, `{"kind": "macro", "c": "f", "skipped": "why"}`,
			[]string{"! removed f (F): skipped: why"}},
		"now bound":           {`{"kind": "macro", "c": "f", "skipped": "why"}`, f + `}`, []string{"added f (F)"}},
		"skipped and removed": {`{"kind": "macro", "c": "M", "skipped": "why"}`, ``, []string{"removed M"}},
		"deprecated":          {f + `}`, f + `, "deprecated": true}`, []string{"deprecated f (F)"}},
		"Go name": {f + `}`, `{"kind": "function", "c": "f", "go": "G"}`,
			[]string{"! renamed f (G): Go name F -> G"}},
		"C name": {record + `}`, `{"kind": "record", "c": "s_t", "go": "S"}`,
			[]string{"renamed s_t (S): C name struct s -> s_t"}},
		"signature": {f + `, "gotype": "func(a, b int)"}`, f + `, "gotype": "func(a int)"}`,
			[]string{"! retyped f (F): signature func(a, b int) -> func(a int)"}},
		"parameter names": {f + `, "gotype": "func(a, b int)"}`, f + `, "gotype": "func(x int, y int)"}`, nil},
		"const": {f + `, "ctype": "void f(char *)"}`, f + `, "ctype": "void f(const char *)"}`,
			[]string{"changed f (F): prototype void f(char *) -> void f(const char *)"}},
		"newer symbol": {f + `}`, f + `, "also": ["f_v2"]}`, []string{"changed f (F): other C names none -> f_v2"}},
		"value": {
			`{"kind": "constant", "c": "K", "go": "K", "value": "0x1p-01", "valuekind": "float"}`,
			`{"kind": "constant", "c": "K", "go": "K", "value": "0x1p-02", "valuekind": "float"}`,
			[]string{"! revalued K (K): value 0.5 -> 0.25"}},
		"size": {record + `, "size": 8, "align": 4}`, record + `, "size": 16, "align": 8}`,
			[]string{"! resized struct s (S): size 8 -> 16", "! resized struct s (S): alignment 4 -> 8"}},
		"new member": {record + `}`, member(`"c": "a", "go": "A"`), []string{"added struct s.a (S.A)"}},
		"moved member": {member(`"c": "a", "go": "A", "offset": 4`), member(`"c": "a", "go": "A", "offset": 8`),
			[]string{"! moved struct s.a (S.A): offset 4 -> 8"}},
		"bit-field": {member(`"c": "a", "get": "A", "width": 1`), member(`"c": "a", "get": "A", "bit": 2, "width": 3`),
			[]string{"! moved struct s.a (S.A): offset 0 bit 0 -> 0 bit 2", "! resized struct s.a (S.A): size 1 bit -> 3 bits"}},
		"renamed member": {member(`"c": "a", "go": "A", "size": 4`), member(`"c": "b", "go": "B", "size": 4`),
			[]string{"! renamed struct s.b (S.B): Go name A -> B"}},
		"member joins a union": {member(`"c": "a", "go": "A"`), member(`"c": "a", "get": "A", "set": "SetA"`),
			[]string{"! retyped struct s.a (S.A): access field -> methods"}},
		"lost setter": {member(`"c": "a", "go": "A", "set": "SetA"`), member(`"c": "a", "go": "A"`),
			[]string{"! changed struct s.a (S.A): setter SetA -> none"}},
	} {
		t.Run(name, func(t *testing.T) {
			got := lines(diff.Compare(decode(t, test.before), decode(t, test.after)))
			if d := cmp.Diff(test.want, got); d != "" {
				t.Errorf("changes (-want +got):\n%s", d)
			}
		})
	}
}

func TestTargets(t *testing.T) {
	build := func(values map[string][2]string) *manifest.Manifest {
		m := &manifest.Manifest{Package: "p"}
		for _, target := range []string{"x", "y", "z"} {
			if v, ok := values[target]; ok {
				m.AddTarget(target, []manifest.Decl{
					{Kind: manifest.Constant, C: "ALL", Go: "All", Value: v[0]},
					{Kind: manifest.Constant, C: "ONE", Go: "One", Value: v[1]},
				})
			}
		}
		return m
	}
	report := diff.Compare(
		build(map[string][2]string{"x": {"1", "1"}, "y": {"1", "1"}, "z": {"1", "1"}}),
		build(map[string][2]string{"x": {"2", "1"}, "y": {"2", "3"}}))
	want := []string{"! removed target z", "! revalued ALL (All): value 1 -> 2", "! revalued ONE (One) on y: value 1 -> 3"}
	if d := cmp.Diff(want, lines(report)); d != "" {
		t.Errorf("changes (-want +got):\n%s", d)
	}
	if got, want := report.Summary(), "3 changes, 3 breaking (1 removed, 2 revalued)"; got != want {
		t.Errorf("summary is %q, want %q", got, want)
	}
}
