// Package emit prints a gobind.Package as Go and C source. It decides nothing,
// and is the only importer of jennifer.
package emit

import (
	"embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/output"
)

// File is a generated file.
type File struct {
	Name    string
	Content []byte
}

const (
	header     = output.Marker + "\n\n"
	filePrefix = "ucxgen_" // keeps clear of hand-written files in the same folder
)

// Files returns the source files of a package. None has a build constraint.
func Files(pkg *gobind.Package) ([]File, error) {
	printers := []struct {
		name  string
		print func(*goFile)
	}{
		{"calls.go", (*goFile).calls},
		{"types.go", (*goFile).types},
		{"enums.go", (*goFile).enums},
		{"assert.go", (*goFile).assertions},
		{"constants.go", (*goFile).constants},
		{"checks.go", (*goFile).inspectors},
		{"inline.go", (*goFile).inlines},
	}
	files := make([]File, len(printers))
	var group errgroup.Group
	for i, printer := range printers {
		group.Go(func() (err error) {
			file := newGoFile(pkg)
			printer.print(file)
			files[i].Name = printer.name
			if files[i].Content, err = file.render(); err != nil {
				return fmt.Errorf("printing %s of package %s: %w", printer.name, pkg.Name, err)
			}
			return nil
		})
	}
	shims := File{"shims.c", shimsFile(pkg)}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	doc := File{"doc.go", fmt.Appendf(appendDoc(nil, "", pkg.Doc), "package %s\n", pkg.Name)}
	var all []File
	for _, file := range append(append(files, doc, shims, File{"startup.c", startupFile(pkg)}), supportFiles(pkg)...) {
		if file.Content != nil {
			all = append(all, File{filePrefix + file.Name, append([]byte(header), file.Content...)})
		}
	}
	return all, nil
}

//go:embed support/enum.go support/memory.go support/call.go support/check.go support/load.go
//go:embed support/scanned.go support/callback.go support/callback.c
//go:embed support/format.go support/sentinel.go
var supportSource embed.FS

func supportFiles(pkg *gobind.Package) []File {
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
		{"memory.go", hasRecords || hasCalls || len(pkg.Funcs) > 0 || len(pkg.Load) > 0},
		{"scanned.go", hasScanned},
		{"call.go", hasCalls},
		{"check.go", hasCalls},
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
