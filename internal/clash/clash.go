// Package clash refuses the unexported names, given by rules, that would break a
// generated package or change what it means. A function called len hides Go's; a
// constant called v is hidden by the receiver in "if v == v".
//
// Whether a name does harm depends on what else the package holds, and one such as
// close is useful beneath a hand-written wrapper. So there is no list of bad names.
// The package is printed with a placeholder for each, and Go's rules of scope say
// whether the real name can take its place.
package clash

import (
	"errors"
	"fmt"
	"go/token"
	"slices"

	"github.com/ucxgen/ucxgen/emit"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/lower"
	"github.com/ucxgen/ucxgen/internal/reach"
	"github.com/ucxgen/ucxgen/internal/rules"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

// name is an unexported name at the top level of a package.
type name struct {
	*lower.Decl
	at      rules.Line // the rule that gave it
	inModel *string
}

// Check refuses the rules whose names cannot be used in set, which is ready to
// print. imports are the packages that it imports.
func Check(set *reach.Set, imports []*reach.Set) error {
	names := unexportedNames(set)
	if len(names) == 0 && !slices.ContainsFunc(imports, hidesSomething) {
		return nil
	}
	files, err := printWithPlaceholders(set.API.Package, names)
	if err != nil {
		return err
	}
	var packages []*gobind.Package
	for _, imported := range imports {
		packages = append(packages, imported.API.Package)
	}
	code, err := read(files, packages)
	if err != nil {
		return err
	}
	var problems rules.Problems
	for i, n := range names {
		if reason := code.whyNot(n.Go, placeholder(i)); reason != "" {
			problems.Refuse(n.at, "%s cannot be called %s: %s", n.C, n.Go, reason)
		}
	}
	for _, imported := range imports {
		pkg, user := imported.API.Package, set.API.Package.Name
		used := code.usedOf(pkg)
		if pkg.Name == "main" && len(used) > 0 {
			problems.Refuse(imported.API.Facts.PackageLine("name"), "package %s cannot import a package called main", user)
		}
		for _, n := range unexportedNames(imported) {
			if used[n.Go] {
				problems.Refuse(n.at, "%s cannot be called %s: package %s uses it, so it must be exported", n.C, n.Go, user)
			}
		}
	}
	verdict := problems.Judge()
	for _, inProfile := range verdict.Warnings { // the package would not build all the same
		verdict.Errors = append(verdict.Errors, inProfile)
	}
	return errors.Join(verdict.Errors...)
}

func hidesSomething(imported *reach.Set) bool {
	return imported.API.Package.Name == "main" || len(unexportedNames(imported)) > 0
}

func unexportedNames(set *reach.Set) []name {
	var names []name
	add := func(d *lower.Decl, inModel *string) {
		if !token.IsExported(d.Go) {
			names = append(names, name{d, namedAt(set, d.Symbol), inModel})
		}
	}
	for _, t := range set.Types {
		add(&t.Decl, &t.Named.Name)
	}
	for _, c := range set.Constants {
		add(&c.Decl, &c.Out.Name)
	}
	for _, f := range set.Funcs {
		add(&f.Decl, &f.Out.Name)
	}
	return names
}

// namedAt returns the rule that named s, or the parent that s is called after.
func namedAt(set *reach.Set, s *symbols.Symbol) rules.Line {
	if given := set.API.Facts.Of(s).Name; given.Go != "" {
		return given.At
	}
	for _, t := range set.API.Types {
		if t.Symbol == s && t.Origin.Parent != nil {
			return namedAt(set, t.Origin.Parent)
		}
	}
	return set.API.Facts.PackageLine("name")
}

func placeholder(i int) string { return fmt.Sprint("ucxgenPlaceholder", i) }

func printWithPlaceholders(pkg *gobind.Package, names []name) ([]emit.File, error) {
	for i, n := range names {
		*n.inModel = placeholder(i)
	}
	files, err := emit.Files(pkg)
	for _, n := range names {
		*n.inModel = n.Go
	}
	return files, err
}
