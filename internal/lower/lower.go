// Package lower decides what Go to write for a C translation unit. It is a list
// of small passes over one set of declarations.
package lower

import (
	"errors"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/diag"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/naming"
	"github.com/ucxgen/ucxgen/manifest"
)

// Input is one package to lower, for one target.
type Input struct {
	Config     *config.Package
	Unit       *cdecl.Unit // which Package may change
	ImportPath string
	Imports    []*Output // for the same target
	Build      gobind.Build
	Signatures map[*config.Function]Signature
}

// Signature is what the parser made of a rule's signature.
type Signature struct {
	Type *cdecl.Signature
	Err  error
}

// Output is a lowered package.
type Output struct {
	Package  *gobind.Package
	Decls    []manifest.Decl
	Warnings []*diag.Error

	// Idle lists the keys of a profile that matched nothing in these headers.
	Idle []*diag.Error

	// For the packages that import this one.
	types          map[string]*typeDecl // by each C spelling
	statusPointers map[string]*typeDecl // by the pointer's typedef
	links          map[string]string    // Go names by C name
}

// lowering is the state that the passes share.
type lowering struct {
	Input
	out   *Output
	pkg   *gobind.Package
	style *naming.Style
	errs  []error

	typeTable
	functions []*function // variables too, which Go reaches through a function
	constants []*constant
	hidden    []*entry // types and variables that a macro hides

	ledger
	unplanned []*typeDecl // bound records and callbacks that have no plan yet
	shims     map[string]*gobind.Shim
	mirrors   map[*cdecl.Record]*cdecl.Record
}

var passes = []func(*lowering){
	(*lowering).forgetHiddenNames,
	(*lowering).mergeTypes,
	(*lowering).mergeValues,
	(*lowering).nameUnnamedTypes,
	(*lowering).applyTypeRules,
	(*lowering).applyFunctionRules,
	(*lowering).classifyEnums,
	(*lowering).selectRoots,
	(*lowering).planCalls,
	(*lowering).planTypes,
	(*lowering).nameEverything,
	(*lowering).planPrinting,
	(*lowering).reportIdleRules,
	(*lowering).writeDocs,
	(*lowering).planAssertions,
	(*lowering).listDeclarations,
}

// Package lowers one package. Its error joins every fault in the user's rules.
func Package(in Input) (*Output, error) {
	prefixes := in.Config.Prefixes
	if prefixes == nil {
		prefixes = []string{in.Config.Name}
	}
	pkg := &gobind.Package{Name: in.Config.Name, ImportPath: in.ImportPath, Build: in.Build, Load: in.Config.Load}
	l := &lowering{
		Input:   in,
		out:     &Output{Package: pkg, types: map[string]*typeDecl{}, statusPointers: map[string]*typeDecl{}, links: map[string]string{}},
		pkg:     pkg,
		style:   naming.NewStyle(prefixes, in.Config.Suffixes, in.Config.Words),
		ledger:  ledger{used: map[ruleKey]bool{}, reported: map[string]bool{}},
		shims:   map[string]*gobind.Shim{},
		mirrors: map[*cdecl.Record]*cdecl.Record{},
	}
	for _, pass := range passes {
		pass(l)
	}
	if err := errors.Join(l.errs...); err != nil {
		return nil, err
	}
	return l.out, nil
}

// loads reports whether the package does without headers and linking.
func (l *lowering) loads() bool { return len(l.Config.Load) > 0 }

// entries returns every declaration: types, then constants, functions and the hidden.
func (l *lowering) entries() []*entry {
	all := make([]*entry, 0, len(l.types)+len(l.constants)+len(l.functions)+len(l.hidden))
	for _, d := range l.types {
		if d.imported == nil {
			all = append(all, &d.entry)
		}
	}
	for _, c := range l.constants {
		all = append(all, &c.entry)
	}
	for _, f := range l.functions {
		all = append(all, &f.entry)
	}
	return append(all, l.hidden...)
}
