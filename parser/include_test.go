package parser_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/internal/testenv"
	"github.com/ucxgen/ucxgen/parser"
)

func ownFiles(unit *cdecl.Unit) []string {
	var names []string
	for _, f := range unit.Files {
		if f.Own {
			names = append(names, f.Name)
		}
	}
	return names
}

func TestOwnFiles(t *testing.T) {
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{
		"lib/api/api.h":    "#include <dep/dep.h>\n#include \"types.h\"\n#include <lib/version.h>\n#include <stddef.h>",
		"lib/api/types.h":  `#include "../common.h"`,
		"lib/common.h":     "",
		"lib/version.h":    "",
		"dep/dep.h":        "#include <lib/api/types.h>\n#include \"detail.h\"",
		"dep/detail.h":     "",
		"flat.h":           "#include <flat_types.h>",
		"flat_types.h":     "",
		"sys/poller.h":     "#include <bits/events.h>\n#include <bits/types.h>\n#include <asm/poller.h>\n#include <asm/other.h>",
		"bits/events.h":    "",
		"bits/types.h":     "",
		"asm/poller.h":     "",
		"asm/other.h":      "",
		"given/by_path.h":  `#include "sub/near.h"`,
		"given/sub/near.h": "",
	})
	tests := []struct {
		header      parser.Header
		scope, want []string
	}{
		{parser.Header{Name: "lib/api/api.h"}, nil, []string{"lib/api/api.h", "lib/api/types.h", "lib/common.h", "lib/version.h"}},
		{parser.Header{Name: "lib/api/api.h"}, []string{"d*l.h", "*/types.h"}, []string{"lib/api/api.h", "lib/api/types.h", "dep/detail.h"}},
		{parser.Header{Name: "flat.h"}, nil, []string{"flat.h", "flat_types.h"}},
		{parser.Header{Name: "sys/poller.h"}, nil, []string{"sys/poller.h", "bits/events.h", "asm/poller.h"}},
		{parser.Header{Name: "by_path.h", Path: filepath.Join(dir, "given/by_path.h")}, nil, []string{"by_path.h", "sub/near.h"}},
		{parser.Header{Name: "absent.h", Optional: true}, nil, nil},
	}
	for _, test := range tests {
		unit := mustParse(t, parser.Options{Target: cdecl.LinuxAMD64, Headers: []parser.Header{test.header}, IncludeDirs: []string{dir}, Scope: test.scope})
		if got := ownFiles(unit); !slices.Equal(got, test.want) {
			t.Errorf("%s with scope %q owns %q, want %q", test.header.Name, test.scope, got, test.want)
		}
	}
}

func TestSystemHeaderOwnsOnlyItsBits(t *testing.T) {
	testenv.Header(t, "stdio.h")
	t.Setenv("PATH", "")
	unit := mustParse(t, parser.Options{Target: hostTarget(t), Headers: []parser.Header{{Name: "sys/epoll.h"}}})
	if got, want := ownFiles(unit), []string{"sys/epoll.h", "bits/epoll.h"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSearchOrder(t *testing.T) {
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{
		"first/stddef.h":  "int first;\n#include_next <stddef.h>",
		"second/stddef.h": "int second;\n#include_next <stddef.h>",
		"second/near.h":   "int far;",
		"near.h":          "#pragma once\nstruct once { int a; }; int near;",
	})
	if err := os.Symlink("near.h", filepath.Join(dir, "link.h")); err != nil {
		t.Fatal(err)
	}
	options := optionsFor(t, dir, "#include <stddef.h>\n#include \"near.h\"\n#include \"link.h\"\n#include \""+dir+"/near.h\"\n#include <near.h>\nsize_t n;")
	options.IncludeDirs = []string{"/usr/include", filepath.Join(dir, "first"), filepath.Join(dir, "second")}
	var got []string
	for _, v := range mustParse(t, options).Variables {
		got = append(got, v.Name)
	}
	if want := []string{"first", "second", "near", "far", "n"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNotFound(t *testing.T) {
	dir := t.TempDir()
	options := optionsFor(t, dir, "\n  #include \"absent.h\"\n#error not reached")
	options.IncludeDirs = []string{"/opt/absent"}
	_, err := parser.Parse(options)
	missing, ok := errors.AsType[*parser.NotFoundError](err)
	if !ok || missing.Header != "absent.h" || missing.Pos.Line != 2 || missing.Pos.Col != 3 || !slices.Equal(missing.Searched[:2], []string{dir, "/opt/absent"}) {
		t.Errorf("an include: %#v", err)
	}
	options.Headers = []parser.Header{{Name: "lib/absent.h"}}
	_, err = parser.Parse(options)
	if missing, ok = errors.AsType[*parser.NotFoundError](err); !ok || missing.Header != "lib/absent.h" || missing.Pos.File != "" {
		t.Errorf("a given header: %#v", err)
	}
}

func TestConcurrentParses(t *testing.T) {
	options := optionsFor(t, t.TempDir(), "#include <stddef.h>\nstruct s { size_t a[3]; };\n#define SIZE sizeof(struct s)")
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if unit, err := parser.Parse(options); err != nil || showMacro(unit.Macros[0]) != "unsigned long 24" {
				t.Errorf("Parse: %v, %v", unit, err)
			}
		})
	}
	group.Wait()
}
