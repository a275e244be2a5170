// Package cpp preprocesses headers with cc, and makes the result gcc's.
//
// cc never reads a header as it is. It reads a normalised copy that avoids what
// cc rejects or gets wrong, and that is strewn with markers: pragmas which cc
// hands back as it reaches them. They tell us which definitions take effect and
// which line comes next, and let us find each included header ourselves.
//
// Afterwards an Expander gives the meaning of each macro that is left.
package cpp

import (
	"errors"

	"modernc.org/cc/v4"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/internal/bug"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
)

// The limits on input, which docs/c-support.md lists.
const (
	maxFileSize     = 64 << 20
	maxIncludeDepth = 200
	maxInclusions   = 100_000
	maxNesting      = 1000      // of conditionals, and within a condition
	maxWork         = 8_000_000 // in cc's steps of macro expansion
)

// Config says what to preprocess.
type Config struct {
	Target      cdecl.Target
	Standard    cdecl.Standard
	Roots       []Root
	IncludeDirs []string
	Defines     []string
	Scope       []string
	Ignore      []string
}

// Root is a header that the caller names, by Path if that is set.
type Root struct {
	Name, Path string
	Optional   bool
	Forced     bool // not Own for being a root
}

// Result is a preprocessed translation unit.
type Result struct {
	Files   []*cdecl.File
	Tokens  []scan.Token
	Macros  []*Macro          // of Own files, still defined at the end, in source order
	Symbols map[string]string // the names that #pragma redefine_extname changes
	Weak    map[string]bool   // the names in a #pragma weak

	// NeedsC23 is set if the headers have literals that only C23 has.
	NeedsC23 bool

	standard  cdecl.Standard
	inherited []scan.Stretch // of Tokens: from headers that only some compilers include
	pragmas   pragmaState    // in force at the end
	variance  *variance
}

// preprocessor is the state of one run.
type preprocessor struct {
	config  *Config
	cc      *cc.Config
	result  Result
	folders searchPath

	headers    []*header // by id
	byPath     map[string]*header
	stack      []*frame // the headers being read, innermost last
	inclusions int
	includes   []include

	macros      map[string]*Macro
	definitions []*Macro
	savedMacros map[string][]*Macro
	generation  int  // changes whenever macros does
	undecided   bool // a condition has started, and not come to decide

	stream   stream
	pragmas  pragmaState
	variance *variance

	err     error // the first error that we found, rather than cc
	aborted bool  // we have panicked to stop cc
}

func newPreprocessor(config *Config) *preprocessor {
	p := &preprocessor{
		config:      config,
		folders:     newSearchPath(config.Target, config.IncludeDirs),
		byPath:      map[string]*header{},
		macros:      map[string]*Macro{},
		savedMacros: map[string][]*Macro{},
		stream:      stream{lexed: map[string][]scan.Token{}},
		result:      Result{Symbols: map[string]string{}, Weak: map[string]bool{}},
	}
	p.variance = &variance{macros: p.macros, chosen: map[string]string{}}
	p.cc = &cc.Config{
		FS:             headerFS{p},
		FSOnly:         true,
		IncludePaths:   []string{emptyFolder},
		PragmaHandler:  p.pragma,
		HasBuiltin:     p.startCondition,
		ExpansionLimit: maxWork,
	}
	return p
}

// Run preprocesses the roots.
func Run(config *Config) (*Result, error) {
	p := newPreprocessor(config)
	main, err := p.openMain()
	if err != nil {
		return nil, err
	}
	if err := p.preprocess(main); err != nil {
		return nil, err
	}
	p.endLine()
	p.markOwnFiles()
	p.listMacros()
	p.result.Tokens, p.result.pragmas, p.result.variance = p.stream.tokens, p.pragmas, p.variance
	if p.result.standard = config.Standard; config.Standard == cdecl.GNU23 {
		respellC23Keywords(p.result.Tokens)
	}
	return &p.result, nil
}

func (p *preprocessor) preprocess(main *header) (err error) {
	defer func() {
		// Each of our callbacks claims its panics, so any other is cc's, at bad input.
		cause := recover()
		switch _, ours := cause.(*bug.Error); {
		case p.aborted:
			err = p.err
		case ours:
			panic(cause)
		case cause != nil:
			err = p.explainPanic()
		}
	}()
	ccErr := cc.Preprocess(p.cc, []cc.Source{
		{Name: "<predefined>", Value: standardMacros(p.config.Standard) + supportMacros},
		{Name: main.ccName(), Value: main.normalized},
	}, tokenWriter{p})
	if ccErr != nil && !errors.Is(ccErr, p.err) {
		// We stop at our own first error, so cc's came before it.
		return p.explain(ccErr.Error())
	}
	return p.err
}
