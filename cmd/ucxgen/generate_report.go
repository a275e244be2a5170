package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/ucxgen/ucxgen"
	"github.com/ucxgen/ucxgen/internal/diff"
)

// summary returns the one line that each package gets.
func summary(u ucxgen.Update) string {
	bound, skipped := 0, 0
	for _, decl := range u.Package.Manifest.Decls {
		if decl.Skipped == "" {
			bound++
		} else {
			skipped++
		}
	}
	state := "up to date in"
	if u.Stale() {
		state = "written to"
	}
	return fmt.Sprintf("%s: %d bound, %d skipped; %s %s", u.Package.Name, bound, skipped, state, u.Package.Dir)
}

// staleness says in one line which files of a package are stale.
func staleness(u ucxgen.Update) string {
	if len(u.Missing) == len(u.Package.Files) {
		return u.Package.Dir + " is stale: it has not been generated"
	}
	var parts []string
	add := func(state string, names []string) {
		if len(names) > 0 {
			parts = append(parts, state+" "+strings.Join(names, ", "))
		}
	}
	add("outdated", u.Outdated)
	add("missing", u.Missing)
	add("obsolete", u.Obsolete)
	return u.Package.Dir + " is stale: " + strings.Join(parts, "; ")
}

// printChanges counts what `ucxgen diff` would list against the old output.
func printChanges(w io.Writer, u ucxgen.Update) {
	if u.Previous == nil {
		return
	}
	if changes := diff.Compare(u.Previous, u.Package.Manifest).Summary(); changes != "" {
		fmt.Fprintf(w, "  %s\n", changes)
	}
}

func printFiles(u ucxgen.Update) {
	list := func(action string, names []string) {
		for _, name := range names {
			fmt.Printf("  %s %s\n", action, name)
		}
	}
	list("created", u.Missing)
	list("replaced", u.Outdated)
	list("removed", u.Obsolete)
}

func printSkipped(p *ucxgen.Package) {
	for _, decl := range p.Manifest.Decls {
		if decl.Skipped != "" {
			fmt.Printf("  skipped %s: %s\n", decl.C, decl.Skipped)
		}
	}
}
