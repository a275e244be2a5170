package sema

import (
	"fmt"
	"slices"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/diag"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
	"github.com/ucxgen/ucxgen/parser/internal/syntax"
)

// A header that is not valid C is an error, since no package could include it.
// But where a compiler accepts what we do not, we only lose the names which that
// declares, and then whatever needs to know what they mean.

// obstacle is why something valid cannot be read. It abandons work by a panic,
// as far as the nearest attempt or try.
type obstacle struct {
	at      *scan.Token
	message string
	through string // the unread name that was needed, if the message is about that
}

func unsupported(at *scan.Token, format string, args ...any) {
	panic(&obstacle{at: at, message: fmt.Sprintf(format, args...)})
}

// blocks abandons work that needs name, which o kept from being read.
func (o *obstacle) blocks(at *scan.Token, name string) {
	panic(&obstacle{at: at, message: o.message, through: name})
}

// reason finishes the sentence "skipped: ...".
func (o *obstacle) reason() string {
	if o.through != "" {
		return "depends on " + o.through + ", which cannot be read: " + o.message
	}
	return "cannot be read: " + o.message
}

func (o *obstacle) asError() *diag.Error {
	if o.through != "" {
		return o.at.Errorf("%s cannot be read: %s", o.through, o.message)
	}
	return o.at.Errorf("%s", o.message)
}

// attempt runs work, and returns the obstacle that stopped it, if any.
func (c *Checker) attempt(work func()) (o *obstacle) {
	defer c.restore(c.mode)
	defer func() {
		if cause := recover(); cause != nil {
			var blocked bool
			if o, blocked = cause.(*obstacle); !blocked {
				panic(cause)
			}
		}
	}()
	work()
	return nil
}

// checkReadable is for each type or name that the current declaration defines.
func (c *Checker) checkReadable() {
	if c.misplaced != nil {
		panic(c.misplaced)
	}
}

// needLayout is for work that needs the size or the members of t.
func (c *Checker) needLayout(t *cdecl.Type, at *scan.Token) {
	if r := t.Underlying().Record; r != nil && r.Unread != "" {
		c.unreadTags[&r.Decl].blocks(at, t.String())
	}
}

// listUnread adds a name to the unit's, unless it is only a macro that declares it.
func (c *Checker) listUnread(decl cdecl.Decl, kind cdecl.UnreadKind, o *obstacle) {
	if !c.owner().scratch {
		c.Unit.Unread = append(c.Unit.Unread, &cdecl.Unread{Decl: decl, Kind: kind, Reason: o.reason()})
	}
}

// skipDeclarator records that a name at file scope cannot be read.
func (c *Checker) skipDeclarator(d *syntax.Declaration, declarator *syntax.Declarator, o *obstacle) {
	name, kind := declarator.Name, cdecl.UnreadVariable
	derivations := slices.DeleteFunc(slices.Clone(declarator.Derivations), func(d syntax.Derivation) bool { return d.Kind == syntax.Attributed })
	if n := len(derivations); d.Typedef {
		kind = cdecl.UnreadTypedef
	} else if n > 0 && derivations[n-1].Kind == syntax.Function {
		kind = cdecl.UnreadFunction
	}
	// A second declaration may change the symbol, but never what a typedef means.
	switch old := c.file.names[name.Text]; {
	case old.unread != nil, old.typeName != nil:
		return
	case old.function != nil:
		old.function.Unavailable = o.reason()
		return
	case old.variable != nil:
		c.Unit.Variables = slices.DeleteFunc(c.Unit.Variables, func(v *cdecl.Variable) bool { return v == old.variable })
	}
	c.file.declare(name.Text, entity{unread: o, unreadType: d.Typedef})
	c.listUnread(c.newDecl(name, nil), kind, o)
}

// skipEnum records that an enum's definition cannot be read. Its size depends on
// every enumerator, and theirs on its, so none is kept.
func (c *Checker) skipEnum(s *syntax.Enum, e *cdecl.Enum, isNew bool, o *obstacle) {
	e.Int, e.Enumerators, c.unreadTags[&e.Decl] = nil, nil, o
	if isNew {
		c.Unit.Enums = slices.DeleteFunc(c.Unit.Enums, func(other *cdecl.Enum) bool { return other == e })
	}
	if e.Name != "" {
		c.listUnread(e.Decl, cdecl.UnreadEnum, o)
	}
	for _, enumerator := range s.Enumerators {
		c.scope.declare(enumerator.Name.Text, entity{unread: o})
		c.listUnread(c.newDecl(enumerator.Name, nil), cdecl.UnreadEnumerator, o)
	}
}
