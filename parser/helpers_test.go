package parser_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/internal/testenv"
	"github.com/ucxgen/ucxgen/parser"
)

// tester is what testing.T and rapid.T have in common.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

// writeFiles writes files, given by relative path, into dir.
func writeFiles(t tester, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatalf("%v", err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatalf("%v", err)
		}
	}
}

// optionsFor writes source as c.h in dir, and returns the options that parse it.
func optionsFor(t tester, dir, source string) parser.Options {
	t.Helper()
	writeFiles(t, dir, map[string]string{"c.h": source})
	return parser.Options{Target: cdecl.LinuxAMD64, Headers: []parser.Header{{Name: "c.h", Path: filepath.Join(dir, "c.h")}}}
}

func mustParse(t tester, options parser.Options) *cdecl.Unit {
	t.Helper()
	unit, err := parser.Parse(options)
	if err != nil {
		t.Fatalf("Parse: %v", err)
	}
	return unit
}

func parseSource(t *testing.T, source string) *cdecl.Unit {
	t.Helper()
	return mustParse(t, optionsFor(t, t.TempDir(), source))
}

// declsOf returns the unit's named declarations. A member is "tag.member", a
// tag "tag name" and a macro "#name".
func declsOf(unit *cdecl.Unit) map[string]*cdecl.Decl {
	decls := map[string]*cdecl.Decl{}
	for _, r := range unit.Records {
		decls["tag "+r.Name] = &r.Decl
		for _, m := range r.Members {
			decls[r.Name+"."+m.Name] = &m.Decl
		}
	}
	for _, e := range unit.Enums {
		decls["tag "+e.Name] = &e.Decl
		for _, enumerator := range e.Enumerators {
			decls[enumerator.Name] = &enumerator.Decl
		}
	}
	for _, d := range unit.Typedefs {
		decls[d.Name] = &d.Decl
	}
	for _, d := range unit.Functions {
		decls[d.Name] = &d.Decl
	}
	for _, d := range unit.Variables {
		decls[d.Name] = &d.Decl
	}
	for _, d := range unit.Macros {
		decls["#"+d.Name] = &d.Decl
	}
	return decls
}

func last[T any](list []T) T { return list[len(list)-1] }

func hostTarget(t testing.TB) cdecl.Target {
	target, err := cdecl.ParseTarget(runtime.GOOS + "/" + runtime.GOARCH)
	if err != nil {
		testenv.Missing(t, "a machine that is a target", testenv.Debian12)
	}
	return target
}
