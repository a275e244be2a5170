package sema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/diag"
	"github.com/ucxgen/ucxgen/parser/internal/cpp"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
	"github.com/ucxgen/ucxgen/parser/internal/syntax"
)

// Signature reads a function type in the scope of everything declared.
func (c *Checker) Signature(spelling string, pos diag.Pos) (*cdecl.Signature, error) {
	text := c.expander.Text(spelling, pos)
	if len(text.Tokens) == 0 {
		return nil, diag.Errorf(pos, "the signature %s", cmp.Or(text.Problem, "is empty"))
	}
	if err := syntax.CheckLimits(text.Tokens); err != nil {
		return nil, err
	}
	d, err := c.parser.TypeName(text.Tokens)
	if err != nil {
		return nil, err
	}
	var signature *cdecl.Signature
	if err := c.try(func() {
		c.openScratch()
		signature = c.typeName(d).Underlying().Signature
		if signature == nil || slices.ContainsFunc(d.Declarators[0].Derivations, func(d syntax.Derivation) bool { return d.OldStyle }) {
			fail(d.First, `the signature is not a function type, such as "int (size_t n)"`)
		}
		c.keep()
	}); err != nil {
		return nil, err
	}
	return signature, nil
}

// AddMacro adds a macro to the unit. The signature may be nil.
func (c *Checker) AddMacro(source *cpp.Macro, signature *cdecl.Signature) {
	expansion := c.expander.Macro(source)
	if err := syntax.CheckLimits(expansion.Tokens); err != nil {
		expansion = cpp.Expansion{Problem: "is too large: " + err.Message}
	}
	tokens := expansion.Tokens
	m := &cdecl.Macro{
		Decl:         c.newDecl(&source.Name, nil),
		FunctionLike: source.FunctionLike,
		Params:       source.Params,
		Variadic:     source.Variadic,
	}
	m.Deprecated, m.Deprecation = expansion.Warning != "", expansion.Warning
	m.Comment = source.Doc()
	m.VariesWith = expansion.VariesWith
	m.Reason = cmp.Or(expansion.Problem, c.shapeProblem(tokens))
	m.Initializer = m.Reason == expandsToInitializer && tokens[0].Text == "{" && syntax.Closing(tokens, 0) == len(tokens)-1
	switch m.Expression = m.Reason == ""; {
	case !m.Expression:
	case m.FunctionLike:
		if m.Cast = c.castOf(tokens); signature == nil {
			c.inferSignature(m, tokens)
		}
	default:
		c.evaluateMacro(m, tokens)
	}
	if m.Value == nil {
		m.Uses = c.usesOf(tokens, nil)
	}
	if signature != nil {
		c.giveSignature(m, signature, tokens)
	}
	c.Unit.Macros = append(c.Unit.Macros, m)
}

const expandsToInitializer = "expands to an initializer"

// shapeProblem says what an expansion is if it is plainly no expression.
func (c *Checker) shapeProblem(tokens []scan.Token) string {
	if len(tokens) == 0 {
		return "expands to nothing"
	}
	first, last := tokens[0].Text, tokens[len(tokens)-1].Text
	has := func(is func(text string) bool) bool {
		return slices.ContainsFunc(tokens, func(t scan.Token) bool { return is(t.Text) })
	}
	switch {
	case len(tokens) == 1 && c.isTypedef(first):
		return "" // an alias
	case syntax.IsAttributeKeyword(first) && last == ")":
		return "expands to an attribute or assembly code"
	case c.startsType(first) && last != ";" && last != "}":
		return "expands to a type"
	case c.startsType(first), first == "typedef", first == "static", first == "extern", first == "__constexpr":
		return "expands to a declaration"
	case has(syntax.IsStatementKeyword), has(func(text string) bool { return text == ";" }):
		return "expands to a statement"
	case first == "{", first == ".":
		return expandsToInitializer
	case len(tokens) == 1 && syntax.IsKeyword(first):
		return "expands to a keyword"
	default:
		return ""
	}
}

func (c *Checker) evaluateMacro(m *cdecl.Macro, tokens []scan.Token) {
	if inner := syntax.Unwrap(tokens); len(inner) == 1 && inner[0].Kind == scan.Ident && !syntax.IsKeyword(inner[0].Text) && c.lookup(inner[0].Text).value == nil {
		if m.Alias = inner[0].Text; c.lookup(m.Alias).enumerator == nil && !c.constexprs[c.lookup(m.Alias).variable] {
			m.Reason = "is another name for " + m.Alias
			if m.Alias == m.Name {
				m.Reason = "expands to its own name"
			}
			if e := c.lookup(m.Alias); e.function == nil && e.variable == nil {
				return
			}
		}
	}
	err := c.try(func() {
		c.openScratch()
		c.found = findings{}
		e := c.parse(&tokens[0], tokens)
		x := c.evaluate(e)
		if e.Op == syntax.Cast || e.Op == syntax.Compound {
			m.Cast = x.typ
		}
		m.VariesWith = cmp.Or(m.VariesWith, c.found.variesWith)
		var why string
		if m.Value, why = c.constant(x); m.Value == nil {
			if c.found.flawed && c.found.readsState {
				why += ", and a compiler may refuse it or warn of it"
			}
			m.Reason = cmp.Or(m.Reason, "has no constant value: it "+why)
			if _, rest := syntax.Cut(tokens); rest == nil { // or it is a list of arguments
				m.Operand = c.describe(x)
			}
		}
		if m.Operand != nil && e.Op == syntax.Compound && e.Literals != nil {
			m.Literal = c.literal(m.Operand.Type, e.Literals)
		}
		if m.Operand != nil || m.Value != nil && (isPointer(x.typ) || x.typ.Enum != nil) {
			c.keep()
		}
	})
	if err != nil {
		m.Reason = "is not a constant expression: " + cmp.Or(c.missingMacro(tokens), err.Message)
	}
}

// castOf returns the type that a function-like macro's expansion is cast to, or nil.
func (c *Checker) castOf(tokens []scan.Token) (t *cdecl.Type) {
	if tokens = syntax.Unwrap(tokens); len(tokens) < 4 || tokens[0].Text != "(" || !c.startsType(tokens[1].Text) {
		return nil
	}
	// A parameter may stand for a type, and nothing is known then.
	_ = c.try(func() {
		c.openScratch()
		if e := c.parse(&tokens[0], tokens); e.Op == syntax.Cast || e.Op == syntax.Compound {
			t = unqualified(c.typeName(e.Type))
		}
	})
	return t
}

// missingMacro names the first thing called that is not declared. A macro from a
// header that was not included, such as _IOR, would otherwise be a syntax error.
func (c *Checker) missingMacro(tokens []scan.Token) string {
	for i, t := range tokens[:len(tokens)-1] {
		called := t.Kind == scan.Ident && tokens[i+1].Text == "(" && !syntax.IsKeyword(t.Text)
		if called && !strings.HasPrefix(t.Text, "__builtin_") && c.lookup(t.Text) == (entity{}) {
			return t.Text + " is not declared"
		}
	}
	return ""
}

// inferSignature gives a macro that only passes its parameters on to a function
// the types that they have there.
func (c *Checker) inferSignature(m *cdecl.Macro, tokens []scan.Token) {
	m.Reason = "is a function-like macro with no signature"
	tokens = syntax.Unwrap(tokens)
	if m.Variadic || len(tokens) < 3 || tokens[len(tokens)-1].Text != ")" || tokens[0].Text != "(" && c.lookup(tokens[0].Text).function == nil {
		return
	}
	// If the call does not make sense, the macro keeps its reason.
	_ = c.try(func() {
		call := c.parse(&tokens[0], tokens)
		if call.Op != syntax.Call || call.Args[0].Op != syntax.Name {
			return
		}
		f := c.lookup(call.Args[0].At.Text).function
		if f == nil || f.Unavailable != "" {
			return
		}
		signature := &cdecl.Signature{Result: f.Signature.Result}
		for i, name := range m.Params {
			at := slices.IndexFunc(call.Args[1:], func(arg *syntax.Expr) bool { return arg.Op == syntax.Name && arg.At.Text == cpp.Placeholder(i) })
			if at < 0 || at >= len(f.Signature.Params) {
				return
			}
			signature.Params = append(signature.Params, &cdecl.Param{Name: name, Type: f.Signature.Params[at].Type})
		}
		c.openScratch()
		c.scope.signature = withPlaceholders(signature)
		c.evaluate(call)
		m.Signature, m.Reason = signature, ""
	})
}

func (c *Checker) giveSignature(m *cdecl.Macro, signature *cdecl.Signature, tokens []scan.Token) {
	given := len(signature.Params)
	if m.FunctionLike && (given < len(m.Params) || given > len(m.Params) && !m.Variadic) {
		m.Reason = fmt.Sprintf("takes %d arguments, but its signature has %d", len(m.Params), given)
		return
	}
	m.Signature, m.Reason = signature, ""
	if m.Initializer && !m.FunctionLike && signature.Result.IsComplete() {
		m.Literal = c.literal(signature.Result, tokens)
	}
	if given == len(m.Params) {
		m.Body = c.body(tokens, withPlaceholders(signature))
	}
}

// withPlaceholders returns s with its parameters named as in a macro's expansion.
func withPlaceholders(s *cdecl.Signature) *cdecl.Signature {
	renamed := &cdecl.Signature{Result: s.Result, Variadic: s.Variadic}
	for i, param := range s.Params {
		renamed.Params = append(renamed.Params, &cdecl.Param{Name: cpp.Placeholder(i), Type: param.Type})
	}
	return renamed
}
