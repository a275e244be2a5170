package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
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

// staleness says which files of a package are stale.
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
	add("outdated", slices.DeleteFunc(slices.Clone(u.Outdated), func(name string) bool { return slices.Contains(u.CRLF, name) }))
	add("missing", u.Missing)
	add("obsolete", u.Obsolete)
	add("CRLF line ends in", u.CRLF)
	text := u.Package.Dir + " is stale: " + strings.Join(parts, "; ")
	if len(u.CRLF) > 0 {
		text += "\n  to stop git converting them, add this line to .gitattributes: ucxgen* text eol=lf"
	}
	return text
}

func warnOfUnlisted(updates []ucxgen.Update) {
	for _, u := range updates {
		for _, name := range u.Unlisted {
			fmt.Fprintf(os.Stderr, "%s: warning: this file says that ucxgen wrote it, but no manifest lists it: remove it unless it is yours\n",
				filepath.Join(u.Package.Dir, name))
		}
	}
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
