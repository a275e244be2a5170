package ucxgen

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ucxgen/ucxgen/emit"
	"github.com/ucxgen/ucxgen/internal/output"
)

func TestMergeTargets(t *testing.T) {
	const head = output.Marker + "\n\n"
	file := func(name, body string) emit.File { return emit.File{Name: name, Content: []byte(head + body)} }
	merged, err := mergeTargets(map[string][]emit.File{
		"amd64": {file("same.go", "s"), file("shims.c", "x"), file("only.go", "o")},
		"arm64": {file("same.go", "s"), file("shims.c", "y")},
	})
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for name, content := range merged {
		got[name] = string(content)
	}
	want := map[string]string{
		"same.go":             head + "//go:build linux && (amd64 || arm64)\n\ns",
		"only_linux_amd64.go": head + "//go:build linux && amd64\n\no",
		"shims_linux_amd64.c": head + "//go:build linux && amd64\n\nx",
		"shims_linux_arm64.c": head + "//go:build linux && arm64\n\ny",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
