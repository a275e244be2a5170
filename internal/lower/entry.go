package lower

import (
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/manifest"
)

// entry is what all declarations share: a line of the manifest in the making.
type entry struct {
	manifest.Decl
	source *cdecl.Decl // nil for a type that a rule made

	spellings []string // what patterns match
	stem      string   // the identifier that the Go name comes from
	kind      nameKind
	given     string   // a Go name from a rule
	givenAt   ruleKey  // which rule
	notes     []string // paragraphs for the doc comment

	bound bool
}

func newEntry(kind manifest.Kind, name nameKind, c string, source *cdecl.Decl) entry {
	return entry{Decl: manifest.Decl{Kind: kind, C: c}, source: source, spellings: []string{c}, stem: c, kind: name}
}

func (e *entry) base() *entry { return e }

// own reports whether the library itself declares e.
func (e *entry) own() bool { return e.source == nil || e.source.File.Own }

func (e *entry) alsoSpelled(c string) {
	e.Also = append(e.Also, c)
	e.spellings = append(e.spellings, c)
}

func (e *entry) skip(reason, hint string) {
	e.bound, e.Skipped, e.Hint = false, reason, hint
}

// note adds paragraphs to the doc comment.
func (e *entry) note(text string) {
	if text != "" {
		e.notes = append(e.notes, strings.Split(text, "\n\n")...)
	}
}

// class is what a C type becomes in Go.
type class uint8

const (
	classRecord   class = iota
	classHandle         // a uintptr that stands for a pointer
	classCallback       // likewise, for a function pointer
	classEnum
	classDefined // any other new type
	classAlias
)

// typeDecl is a C type with all its spellings.
type typeDecl struct {
	entry
	class    class
	ctype    *cdecl.Type      // by its main spelling
	typedefs []*cdecl.Typedef // of the type; for a handle or callback, of pointers to it too
	named    *gobind.Named
	imported *typeDecl // the same type, as an imported package binds it

	// A type that C does not name is named after what declares it.
	parent     *entry
	parentPath []string // members and parameters from the parent on

	// For a record.
	retypes map[string]retype
	texts   map[string]ruleKey
	masks   []mask
	members []*member
	planned bool

	// For an enum.
	constants []*constant
	flags     *bool
	status    *status

	// For a callback.
	shape *shape
}

// status is a Status rule with its constants found.
type status struct {
	ok      *constant
	pending []*constant
}

// mask is a Mask rule with its enum found.
type mask struct {
	*config.Mask
	enum *typeDecl
	at   ruleKey
}

// retype is a type that a rule puts in place of another.
type retype struct {
	ctype *cdecl.Type // nil if no rule does
	at    ruleKey
}

// constant is an enumerator, a macro with a value, or a static const object.
type constant struct {
	entry
	value   cdecl.Value
	enum    *typeDecl // lists it
	like    *constant // the enumerator that a macro is another name for
	shifted bool      // written with <<
	object  bool      // so it is no constant expression in C
	out     *gobind.Constant
}

// function is something that Go reaches by calling: a C function, a macro or a variable.
type function struct {
	entry
	signature *cdecl.Signature // nil for a macro that has none
	callee    *cdecl.Function  // the function that a C call reaches, if no macro comes between
	macro     *cdecl.Macro
	variable  *cdecl.Variable
	body      *cdecl.Expr
	shape     *shape
	out       *gobind.Func
}
