package manifest_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/ucxgen/ucxgen/manifest"
)

func constant(name, value string) manifest.Decl {
	return manifest.Decl{Kind: manifest.Constant, C: name, Go: strings.ToLower(name), Value: value}
}

func TestEncode(t *testing.T) {
	m := &manifest.Manifest{
		Format: manifest.Format, Package: "foo", Files: []string{"types.go"}, Includes: []string{"<foo.h>"},
		CFlags: []string{"-DA"}, PkgConfig: []string{"foo"}, SearchDirs: []string{"$FOO"},
		Profile: "bar", Helpers: []manifest.Extra{{Go: "ErrUnavailable", GoType: "error"}},
		Headers: []manifest.Header{{Name: "foo.h", SHA256: "00"}},

		NewestHeaders: []manifest.Header{{Name: "foo.h", SHA256: "11"}}, OptionalIncludes: []string{"<new.h>"},
	}
	m.AddTarget("linux/amd64", []manifest.Decl{constant("A", "1"), constant("B", "2")})
	m.AddTarget("linux/arm64", []manifest.Decl{constant("A", "3")})

	// Encode names each key itself, so a new field must not go unnoticed.
	for field, value := range reflect.ValueOf(*m).Fields() {
		if value.IsZero() {
			t.Errorf("the test does not set %s", field.Name)
		}
	}

	const want = `{"format": 1,
"package": "foo",
"profile": "bar",
"targets": ["linux/amd64","linux/arm64"],
"files": ["types.go"],
"includes": ["<foo.h>"],
"optional_includes": ["<new.h>"],
"cflags": ["-DA"],
"pkg_config": ["foo"],
"search_dirs": ["$FOO"],
"helpers": [{"go":"ErrUnavailable","gotype":"error"}],
"headers": [
{"name":"foo.h","sha256":"00"}
],
"newest_headers": [
{"name":"foo.h","sha256":"11"}
],
"decls": [
{"kind":"constant","c":"A","go":"a","value":"1"},
{"kind":"constant","c":"B","go":"b","value":"2"}
],
"variants": {
"linux/arm64": {"decls": [
{"kind":"constant","c":"A","go":"a","value":"3"}
],
"absent": [
"constant B"
]}}}
`
	data, err := manifest.Encode(m)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, string(data)); diff != "" {
		t.Errorf("encoding (-want +got):\n%s", diff)
	}
	decoded, err := manifest.Decode("m", data)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(m, decoded); diff != "" {
		t.Errorf("round trip (-want +got):\n%s", diff)
	}
}

func TestTargets(t *testing.T) {
	first := []manifest.Decl{constant("SAME", "1"), constant("DIFFERS", "2"), constant("GONE", "3")}
	want := map[string][]manifest.Decl{
		"first": first,
		"equal": first,
		"other": {constant("SAME", "1"), constant("DIFFERS", "4"), constant("EXTRA", "5")},
	}
	var m manifest.Manifest
	for _, target := range []string{"first", "equal", "other"} {
		m.AddTarget(target, want[target])
	}
	if len(m.Variants) != 1 || len(m.Variants["other"].Decls) != 2 {
		t.Errorf("variants hold more than the differences: %+v", m.Variants)
	}
	for target := range want {
		got, err := m.For(target)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want[target], got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", target, diff)
		}
	}
	if _, err := m.For("unknown"); err == nil {
		t.Error("For accepts a target that the manifest lacks")
	}
}

func TestDecodeErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "m:1:1: invalid manifest: unexpected end of JSON input",
		"{\"format\": 1,\n<<<<<<< HEAD":      "m:2:1: invalid manifest: invalid character '<' looking for beginning of object key string",
		"{\"format\": 1,\n\"decls\": 7}":     `m:2:10: invalid manifest: "decls" cannot be a JSON number`,
		`[]`:                                 "m:1:1: not a ucxgen manifest: it is a JSON array",
		`{"name": "x"}`:                      `m: not a ucxgen manifest: "format" is missing`,
		`{"format": 1}`:                      `m: invalid manifest: "package" is missing`,
		`{"decls": "reshaped", "format": 2}`: "m: the manifest has format 2, and this ucxgen reads up to format 1: upgrade ucxgen",
	} {
		_, err := manifest.Decode("m", []byte(text))
		if err == nil || err.Error() != want {
			t.Errorf("%q: error is %v, want %s", text, err, want)
		}
		if _, newer := errors.AsType[*manifest.NewerFormatError](err); newer != strings.Contains(want, "upgrade") {
			t.Errorf("%q: error is a %T", text, err)
		}
	}
}

func TestLoadAndFind(t *testing.T) {
	named := func(name string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte(`{"format": 1, "package": "` + name + `", "later": true}`)}
	}
	root := t.TempDir()
	err := os.CopyFS(root, fstest.MapFS{
		"a/ucxgen.json":          named("a"),
		"deep/er/ucxgen.json":    named("b"),
		"vendor/c/ucxgen.json":   named("c"),
		".hidden/ucxgen.json":    named("d"),
		"a/testdata/ucxgen.json": named("e"),
	})
	if err != nil {
		t.Fatal(err)
	}

	for path, want := range map[string]string{".": "ab", "a": "a", "a/ucxgen.json": "a", "vendor": "c"} {
		packages, err := manifest.Find(filepath.Join(root, path))
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, pkg := range packages {
			m, err := manifest.Load(pkg.Dir)
			if err != nil {
				t.Fatal(err)
			}
			got += m.Package
		}
		if got != want {
			t.Errorf("Find(%s) gives packages %s, want %s", path, got, want)
		}
	}
	if _, err := manifest.Load(root); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("Load of a folder with no manifest: %v", err)
	}
}
