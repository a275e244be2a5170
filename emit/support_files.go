package emit

import (
	"embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ucxgen/ucxgen/gobind"
)

//go:embed support/enum.go support/memory.go support/call.go support/check.go support/load.go support/library.go
//go:embed support/scanned.go support/callback.go support/callback.c
//go:embed support/format.go support/sentinel.go
//go:embed support/versions.go
var supportSource embed.FS

// supportFiles returns the fixed code that the printed code calls, on any architecture.
func supportFiles(pkg *gobind.Package) []File {
	pkg = joined(pkg)
	var hasEnums, hasRecords, hasScanned bool
	for _, t := range pkg.Types {
		hasEnums = hasEnums || t.Enum != nil
		hasRecords = hasRecords || t.Record != nil || t.New != nil
		hasScanned = hasScanned || t.New != nil && t.New.Scanned
	}
	hasCalls := len(pkg.C.Shims) > 0
	var files []File
	for _, file := range []struct {
		name   string
		needed bool
	}{
		{"enum.go", hasEnums},
		{"memory.go", hasVersions(pkg) || hasRecords || hasCalls || len(pkg.Funcs) > 0 || len(pkg.Load) > 0},
		{"scanned.go", hasScanned},
		{"call.go", hasCalls},
		{"check.go", hasCalls},
		{"versions.go", hasVersions(pkg)},
		{"library.go", len(pkg.Load) > 0},
		{"load.go", len(pkg.Load) > 0},
		{"callback.go", pkg.CallbackSlots > 0},
		{"format.go", slices.ContainsFunc(pkg.Types, func(t *gobind.Named) bool { return t.Callback != nil && t.Callback.Formats() })},
		{"sentinel.go", hasSentinels(pkg)},
	} {
		if file.needed {
			files = append(files, File{"support_" + file.name, []byte(support(pkg, file.name))})
		}
	}
	return files
}

func hasSentinels(pkg *gobind.Package) bool {
	needs := func(fn *gobind.Func) bool {
		return fn.Body != nil && fn.Body.Type.IsPointer() || slices.ContainsFunc(fn.Args, func(v *gobind.Value) bool { return v.TakesStandIn })
	}
	return slices.ContainsFunc(pkg.Funcs, needs) ||
		slices.ContainsFunc(pkg.Types, func(t *gobind.Named) bool { return t.Callback != nil && needs(t.Callback.Call) })
}

// support returns a file of the support package as pkg has it.
func support(pkg *gobind.Package, name string) string {
	source, err := supportSource.ReadFile("support/" + name)
	if err != nil {
		panic(err) // the names are constants
	}
	return strings.NewReplacer(
		"package support\n", "package "+pkg.Name+"\n",
		"ucxgen_package_", pkg.C.Prefix,
		`[]string{"libexample.so"}`, fmt.Sprintf("%#v", pkg.Load),
		"UCXGEN_SLOTS 4096", "UCXGEN_SLOTS "+strconv.Itoa(pkg.CallbackSlots),
	).Replace(string(source))
}
