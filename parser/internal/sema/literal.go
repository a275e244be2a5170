package sema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
	"github.com/ucxgen/ucxgen/parser/internal/syntax"
)

// literal works out the value that a list in braces gives to a t.
func (c *Checker) literal(t *cdecl.Type, tokens []scan.Token) *cdecl.Literal {
	f := filler{c, &cdecl.Literal{Type: t}, map[unionAt]int64{}, new(int64), map[subobject]bool{}}
	if err := c.try(func() {
		c.openScratch()
		f.fill(subobject{typ: t}, tokens)
	}); err != nil {
		f.vary("cannot be read: " + err.Message)
	}
	if f.Varies != "" || f.Misfit != "" {
		f.Parts = nil
	}
	return f.Literal
}

// filler is a literal in the making.
type filler struct {
	*Checker
	*cdecl.Literal
	chosen map[unionAt]int64 // the member of each union that has been set
	end    *int64            // in bits, of the part that ends last

	// copied has what a compound literal has set as a whole. If a part of one is set
	// later, gcc clears the rest of it and clang keeps that.
	copied map[subobject]bool
}

type unionAt struct {
	record *cdecl.Record
	offset int64
}

// subobject is the literal, or a member or an element at any depth within it.
type subobject struct {
	typ        *cdecl.Type
	path       string
	offset     int64
	bit, width int
}

// cursor is at one member or element of an aggregate.
type cursor struct {
	subobject
	index int64
}

func (f filler) vary(why string) { f.Varies = cmp.Or(f.Varies, why) }

func (f filler) misfit(at *scan.Token, format string, args ...any) {
	f.Misfit = fmt.Sprintf(format, args...)
	fail(at, "%s", f.Misfit)
}

// fill initializes s from a list in braces.
func (f filler) fill(s subobject, tokens []scan.Token) {
	f.requireUnset(s)
	items, _ := initializerItems(tokens)
	if len(items) == 1 && isStringFor(s.typ, items[0]) {
		f.set(s, f.evaluate(f.parse(&tokens[0], items[0])))
		return
	}
	// Where inner braces are left out, the list carries on within an inner aggregate.
	path := []cursor{{subobject: s}}
	for _, item := range items {
		if item[0].Text == "." || item[0].Text == "[" {
			path, item = f.follow(s, item)
		}
		if len(item) == 0 {
			fail(&tokens[0], "an expression is missing")
		}
		for done := false; !done; {
			inner, found := f.at(&path[len(path)-1])
			switch {
			case !found && len(path) == 1:
				f.misfit(&item[0], "has more values than %s holds", s.typ)
			case !found:
				path = path[:len(path)-1]
			default:
				if done = f.take(inner, item); !done {
					path = append(path, cursor{subobject: inner})
					continue
				}
			}
			path[len(path)-1].advance()
		}
	}
}

// take initializes s from one item, and reports whether it could. If not, the item
// is for the first part of s.
func (f filler) take(s subobject, item []scan.Token) bool {
	if _, braced := initializerItems(item); braced {
		f.fill(s, item)
		return true
	}
	e := f.parse(&item[0], item)
	switch x, kind := f.evaluate(e), s.typ.Underlying().Kind; {
	case kind != cdecl.KindArray && kind != cdecl.KindRecord && kind != cdecl.KindVector, isStringFor(s.typ, item):
		f.set(s, x)
	case kind == cdecl.KindArray || !f.alike(s.typ, x.typ):
		return false
	case e.Op == syntax.Compound && e.Literals != nil:
		f.fill(s, e.Literals)
		f.copied[s] = true
	default:
		f.vary(unknown(x.typ, x).why)
	}
	return true
}

func (f filler) set(s subobject, x operand) {
	f.requireUnset(s)
	if x.text == nil || s.typ.Underlying().Elem == nil {
		x = f.convert(f.decay(x), unqualified(s.typ), x.at)
	} else if x.typ.Underlying().Elem.Sizeof() != 1 {
		f.vary("holds a wide string")
	}
	value, why := f.constant(x)
	if value == nil {
		f.vary(why)
		return
	}
	value.Type = s.typ
	f.Parts = append(f.Parts, &cdecl.Part{Path: strings.TrimPrefix(s.path, "."), Offset: s.offset, Bit: s.bit, Width: s.width, Value: *value})
	_, end := bitRange(s.typ, s.offset, s.bit, s.width)
	*f.end = max(*f.end, end)
}

func bitRange(t *cdecl.Type, offset int64, bit, width int) (start, end int64) {
	start = 8*offset + int64(bit)
	return start, start + cmp.Or(int64(width), 8*t.Sizeof())
}

const setsTwice = "sets a member twice"

// requireUnset leaves it to C to say what is left of a value that is overridden.
func (f filler) requireUnset(s subobject) {
	start, end := bitRange(s.typ, s.offset, s.bit, s.width)
	if start < *f.end && f.Varies == "" && slices.ContainsFunc(f.Parts, func(p *cdecl.Part) bool {
		from, to := bitRange(p.Value.Type, p.Offset, p.Bit, p.Width)
		return from < end && start < to
	}) {
		f.vary(setsTwice)
	}
}

// at returns what c is at, once past any bit-fields that only pad.
func (f filler) at(c *cursor) (subobject, bool) {
	if f.copied[c.subobject] {
		f.vary(setsTwice)
	}
	switch u := c.typ.Underlying(); u.Kind {
	case cdecl.KindArray, cdecl.KindVector:
		return subobject{typ: u.Elem, path: fmt.Sprintf("%s[%d]", c.path, c.index), offset: c.offset + c.index*u.Elem.Sizeof()}, c.index < u.Len
	case cdecl.KindRecord:
		for ; c.index < int64(len(u.Record.Members)); c.index++ {
			if m := u.Record.Members[c.index]; m.Name != "" || !m.BitField {
				f.choose(c)
				return subobject{m.Type, strings.TrimSuffix(c.path+"."+m.Name, "."), c.offset + m.Offset, m.Bit, m.Width}, true
			}
		}
		return subobject{}, false
	default: // a scalar in braces
		return c.subobject, c.index == 0
	}
}

func (f filler) choose(c *cursor) {
	if r := c.typ.Underlying().Record; r.Union {
		if earlier, ok := f.chosen[unionAt{r, c.offset}]; ok && earlier != c.index {
			f.vary(setsTwice)
		}
		f.chosen[unionAt{r, c.offset}] = c.index
	}
}

func (c *cursor) advance() {
	if c.index++; isUnion(c.typ) {
		c.index = int64(len(c.typ.Underlying().Record.Members))
	}
}

// follow returns the path from s that the designators of an item spell, and the rest of the item.
func (f filler) follow(s subobject, item []scan.Token) (path []cursor, rest []scan.Token) {
	for len(item) > 1 && (item[0].Text == "." || item[0].Text == "[") {
		c, u, at := cursor{subobject: s}, s.typ.Underlying(), &item[0]
		if at.Text == "[" {
			if slices.ContainsFunc(item[:max(syntax.Closing(item, 0), 0)], func(t scan.Token) bool { return t.Text == "..." }) {
				f.vary("sets a range of elements")
			}
			if c.index, item = f.designator(item); u.Kind != cdecl.KindArray || c.index >= u.Len {
				f.misfit(at, "sets element %d, which %s lacks", c.index, s.typ)
			}
		} else if c.index = memberHolding(u.Record, &item[1]); c.index < 0 {
			f.misfit(at, "sets the member %s, which %s lacks", item[1].Text, s.typ)
		} else if u.Record.Members[c.index].Name != "" { // or it lies within an anonymous one
			item = item[2:]
		}
		s, _ = f.at(&c)
		path = append(path, c)
	}
	if len(path) == 0 {
		fail(&item[0], "a designator is incomplete")
	}
	if len(item) > 0 && item[0].Text == "=" {
		item = item[1:]
	}
	return path, item
}

// memberHolding returns the index of the member that is or holds name, or -1. r may be nil.
func memberHolding(r *cdecl.Record, name *scan.Token) int64 {
	if r == nil {
		return -1
	}
	return int64(slices.IndexFunc(r.Members, func(m *cdecl.Member) bool {
		return m.Name == name.Text || m.Name == "" && !m.BitField && memberHolding(m.Type.Underlying().Record, name) >= 0
	}))
}
