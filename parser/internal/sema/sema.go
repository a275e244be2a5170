// Package sema gives declarations and macros their meaning: types, layouts and
// constant values, by the rules of gcc 12.
package sema

import (
	"cmp"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/diag"
	"github.com/ucxgen/ucxgen/internal/layout"
	"github.com/ucxgen/ucxgen/parser/internal/cpp"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
	"github.com/ucxgen/ucxgen/parser/internal/syntax"
)

// Checker builds a unit. Its methods abandon their work by calling fail, and
// try turns that into an error.
type Checker struct {
	Unit *cdecl.Unit

	source   *cpp.Result
	expander *cpp.Expander
	model    *layout.Model
	parser   *syntax.Parser
	file     *scope
	mode

	// About the declaration at hand.
	includedBy string    // the compiler's macro that decides whether its header is included
	misplaced  *obstacle // an attribute that might apply to any part of it
	found      findings

	needsC23    bool
	nullptrType *cdecl.Type

	// What gcc knows of a declaration, and cdecl has no need of.
	depths         map[*cdecl.Typedef]int
	constexprs     map[*cdecl.Variable]bool
	unreadTags     map[*cdecl.Decl]*obstacle
	inlinings      map[*cdecl.Function]inlining
	versions       map[string]*cdecl.SymbolVersion // by symbol
	weakSymbols    map[string]bool
	knownAlike     map[[2]*cdecl.Signature]bool
	memberAligns   map[*cdecl.Member]int64
	userAligned    map[*cdecl.Record]bool
	variableAligns map[*cdecl.Variable]int64
	defining       map[*cdecl.Decl]bool
	earlyAligned   map[*cdecl.Record][]*cdecl.Typedef // aligned before the record was defined
}

// mode is what try and attempt put back when work is abandoned.
type mode struct {
	scope *scope

	// readsConstants lets a const variable stand for its value, as it may in an
	// initializer or a function but not in a constant expression.
	readsConstants bool

	// inOffsetof puts a compound literal at address 0.
	inOffsetof bool
}

func (c *Checker) restore(m mode) { c.mode = m }

// NewChecker returns a checker with nothing declared but gcc's built-in types.
func NewChecker(target cdecl.Target, standard cdecl.Standard, source *cpp.Result) *Checker {
	c := &Checker{
		Unit:           &cdecl.Unit{Target: target, Files: source.Files, Standard: standard},
		source:         source,
		model:          layout.NewModel(target),
		file:           &scope{},
		depths:         map[*cdecl.Typedef]int{},
		constexprs:     map[*cdecl.Variable]bool{},
		unreadTags:     map[*cdecl.Decl]*obstacle{},
		inlinings:      map[*cdecl.Function]inlining{},
		versions:       map[string]*cdecl.SymbolVersion{},
		weakSymbols:    map[string]bool{},
		knownAlike:     map[[2]*cdecl.Signature]bool{},
		memberAligns:   map[*cdecl.Member]int64{},
		userAligned:    map[*cdecl.Record]bool{},
		variableAligns: map[*cdecl.Variable]int64{},
		defining:       map[*cdecl.Decl]bool{},
		earlyAligned:   map[*cdecl.Record][]*cdecl.Typedef{},
	}
	c.scope = c.file
	c.parser = syntax.NewParser(c.isTypedef)
	c.expander = source.Expander(c.fold)
	c.declareBuiltinTypes()
	if standard == cdecl.GNU23 {
		c.declareC23Constants()
	}
	return c
}

// Declare adds the declarations of the headers to the unit. It stops at the first
// error, since most that follow one are only its consequences.
func (c *Checker) Declare() error {
	tokens := c.source.Tokens
	if err := syntax.CheckLimits(tokens); err != nil {
		return err
	}
	for len(tokens) > 0 {
		c.includedBy = c.source.IncludedBy(len(c.source.Tokens) - len(tokens))
		d, n, err := c.parser.Declaration(tokens)
		if err == nil {
			err = c.try(func() { c.declaration(d) })
		}
		if err != nil {
			c.noteC23Keywords(syntax.Extent(tokens))
			return err
		}
		tokens = tokens[n:]
	}
	c.includedBy, c.misplaced = "", nil
	c.settleSymbols()
	return nil
}

func fail(at *scan.Token, format string, args ...any) { panic(at.Errorf(format, args...)) }

// try runs work, and then undoes any change of scope or mode.
func (c *Checker) try(work func()) (err *diag.Error) {
	defer c.restore(c.mode)
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *diag.Error:
			err = cause
		case *obstacle:
			err = cause.asError()
		default:
			panic(cause)
		}
	}()
	work()
	return nil
}

// parse parses an expression that the syntax package left as tokens.
func (c *Checker) parse(at *scan.Token, tokens []scan.Token) *syntax.Expr {
	if len(tokens) == 0 {
		fail(at, "syntax error: an expression is missing")
	}
	e, err := c.parser.Expression(tokens)
	if err != nil {
		panic(err)
	}
	return e
}

// newDecl starts the declaration of name, which is nil if it has none.
func (c *Checker) newDecl(name, fallback *scan.Token) cdecl.Decl {
	at, text := fallback, ""
	if name != nil {
		at, text = name, name.Text
	}
	return cdecl.Decl{Name: text, File: at.File.Header, Pos: at.Pos(), VariesWith: cmp.Or(at.VariesWith(), c.includedBy)}
}

// document gives decl the comment on the tokens from first to last, unless it has one.
func (c *Checker) document(decl *cdecl.Decl, first, last *scan.Token) {
	if decl.Comment != "" || !decl.File.Own || !first.File.Header.Own {
		return
	}
	if last.File != first.File {
		last = first
	}
	decl.Comment = first.File.Doc(int(first.Index), int(last.Index))
}
