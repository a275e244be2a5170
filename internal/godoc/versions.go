package godoc

import (
	"strconv"
	"strings"

	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/reach"
)

// WriteVersions adds to the doc comments what depends on the library's version.
func WriteVersions(set *reach.Set) {
	versions, notes := set.API.Package.Versions, map[string]string{}
	for _, feature := range versions.Features {
		note := "Not every version of the library has it: ask [Available]."
		if feature.Kind == gobind.FeatureUnstable {
			note = "It suits only the versions of the library that have it as the oldest does: ask [Available]."
		}
		notes[feature.Name] = note
		for _, name := range feature.Also {
			if !strings.HasPrefix(name, feature.Name+".") { // which would repeat the type's
				notes[name] = note
			}
		}
	}
	add := func(doc *gobind.Doc, note string) { *doc = joinDocs(*doc, prose(note)) }
	for _, t := range set.Types {
		add(&t.Named.Doc, notes[t.Go])
		for _, m := range t.Members {
			if field := m.Place.Field; field != nil {
				add(&field.Doc, notes[t.Go+"."+m.Go])
			}
		}
	}
	for _, f := range set.Funcs {
		note := notes[f.Go]
		if needs := f.Out.Requires; needs != nil {
			note += " " + consequence(f.Out, needs)
		}
		add(&f.Out.Doc, note)
	}
	movedOf := map[*gobind.Constant]*gobind.Moved{}
	for _, moved := range versions.Moved {
		movedOf[moved.Oldest] = moved
		moved.Doc = prose(moved.Name + " returns " + moved.Oldest.CName + " as the installed library has it. It fails only if " +
			"that is neither the oldest version, nor the newest, nor the one whose headers the program was built with.")
	}
	for _, c := range set.Constants {
		add(&c.Out.Doc, notes[c.Go])
		if moved := movedOf[c.Out]; moved != nil {
			c.Deprecated = true
			add(&c.Out.Doc, "Deprecated: this is its value in the oldest version of the library. The newest has "+spellValue(moved.Newest)+". Use ["+moved.Name+"].")
		}
	}
}

func consequence(f *gobind.Func, needs *gobind.Requirement) string {
	outcome := "panics with"
	if f.ReturnsError() {
		outcome = "returns"
	}
	outcome += " an error that wraps [ErrUnavailable]."
	if needs.Feature {
		return "Where it is unavailable, it " + outcome
	}
	return "Given a member that the library does not know, it " + outcome
}

func spellValue(c *gobind.Constant) string {
	if c.String != nil {
		return strconv.Quote(*c.String)
	}
	return c.Int.String()
}
