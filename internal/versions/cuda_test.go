package versions_test

import (
	"debug/elf"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/internal/testenv"
	"github.com/ucxgen/ucxgen/internal/versions"
	"github.com/ucxgen/ucxgen/manifest"
	"github.com/ucxgen/ucxgen/parser"
)

// TestCUDA13BindingsSuitA12Driver shows why generated/cuda needs no range. Each
// symbol that it looks up is either missing from a CUDA 12.0 driver, as far as the
// stub library tells, or has there the prototype and the records that it expects.
func TestCUDA13BindingsSuitA12Driver(t *testing.T) {
	parse := func(toolkit testenv.Library) *cdecl.Unit {
		unit, err := parser.Parse(parser.Options{Target: "linux/amd64", IncludeDirs: []string{toolkit.IncludeDir}, Headers: []parser.Header{{Name: "cuda.h"}}})
		if err != nil {
			t.Fatal(err)
		}
		return unit
	}
	// A tensor map comes to be aligned more strictly, and a pool's new members must be zero in 12.0.
	promises := config.Promises{Grows: config.Patterns{"CUtensorMap"}, Reserved: config.Patterns{"CUmemPoolProps.reserved"}}
	span := versions.Merge(parse(testenv.CUDA120(t)), parse(testenv.CUDA132(t)), promises, nil)

	exported, added := exportedBy(t, filepath.Join(testenv.CUDA120(t).LibDir, "libcuda.so")), 0
	for _, f := range span.Unit.Functions {
		if span.Of(&f.Decl).Only == manifest.Newest && f.File.Own {
			if added++; exported[f.Symbol] {
				t.Errorf("12.0 exports %s, and does not say what it takes", f.Symbol)
			}
		}
	}
	if added < 100 || !exported["cuInit"] {
		t.Errorf("found %d new functions and %d symbols", added, len(exported))
	}
	for _, r := range span.Unit.Records {
		if change := span.Of(&r.Decl); change.Unsafe != "" || change.Smallest != 0 && change.Smallest != r.Size {
			t.Errorf("%s changes: %+v", r.Spelling(), change)
		}
	}
	for _, e := range span.Unit.Enums {
		if unsafe := span.Of(&e.Decl).Unsafe; unsafe != "" {
			t.Errorf("%s: %s", e.Spelling(), unsafe)
		}
	}
	// These count or sum up the others, and no call takes one.
	moving := []string{"CUDA_VERSION", "CU_CTX_FLAGS_MASK", "CU_DEVICE_ATTRIBUTE_MAX", "CU_JIT_NUM_OPTIONS", "CU_LIMIT_MAX"}
	for name, change := range span.ByName() {
		if change.Unsafe != "" || change.Value != nil && !slices.Contains(moving, name) {
			t.Errorf("%s changes: %+v", name, change)
		}
	}
}

func exportedBy(t *testing.T, library string) map[string]bool {
	t.Helper()
	file, err := elf.Open(library)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	symbols, err := file.DynamicSymbols()
	if err != nil {
		t.Fatal(err)
	}
	exported := map[string]bool{}
	for _, s := range symbols {
		exported[s.Name] = s.Section != elf.SHN_UNDEF
	}
	return exported
}
