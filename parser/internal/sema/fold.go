package sema

import (
	"cmp"
	"fmt"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
	"github.com/ucxgen/ucxgen/parser/internal/syntax"
)

// namedValue is an expression that has been evaluated and has a name: a keyword
// such as true, or a macro's expansion.
type namedValue struct {
	operand
	found findings
	uses  *cdecl.Uses
	fault string // why it is not valid, if it is not
}

// fold is the expander's cpp.Fold.
func (c *Checker) fold(tokens []scan.Token) (name string, ok bool) {
	if syntax.CheckLimits(tokens) != nil {
		return "", false
	}
	e, err := c.parser.Expression(tokens)
	if err != nil || e.Op == syntax.Sequence { // a type, or a list of arguments
		return "", false
	}
	v := &namedValue{}
	declaresTypes := false
	if err := c.try(func() {
		c.openScratch()
		c.found = findings{}
		v.operand = c.evaluate(e)
		v.found = c.found
		declaresTypes = len(c.scope.records)+len(c.scope.enums) > 0
	}); err != nil {
		v.fault = cmp.Or(c.missingMacro(tokens), err.Message)
	}
	if declaresTypes || v.text != nil { // each macro's copy of a string counts against the limits
		return "", false
	}
	v.uses = c.usesOf(tokens, nil)
	name = fmt.Sprint("value ", len(c.file.names)) // no header can spell it
	c.file.declare(name, entity{value: v})
	return name, true
}

// unfold has the effect of evaluating v again.
func (c *Checker) unfold(v *namedValue, at *scan.Token) operand {
	if v.fault != "" {
		fail(at, "%s", v.fault)
	}
	f := &c.found
	f.effects, f.temporary, f.flawed = f.effects || v.found.effects, f.temporary || v.found.temporary, f.flawed || v.found.flawed
	f.variesWith = cmp.Or(f.variesWith, v.found.variesWith)
	return v.operand
}
