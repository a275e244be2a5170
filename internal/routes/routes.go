// Package routes is the purego back end. It does what a C compiler would for each
// shim: it decides in which register or stack word every value travels. purego then
// sees nothing but words and doubles, so its own ways with Go's structs do not matter.
package routes

import (
	"maps"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/reach"
)

// Plan gives the package of set a route for each of its shims and dispatchers.
// A function that can have none gets the reason in NeedsCgo.
func Plan(set *reach.Set) {
	pkg := set.API.Package
	if !pkg.Purego {
		return
	}
	abi := conventions[pkg.Arches[0]]
	routes := map[string]*gobind.Route{}
	plan := func(fn *gobind.Func, signature *cdecl.Signature, dispatch bool) {
		route, problem := abi.route(fn.Shim, signature, dispatch)
		if fn.NeedsCgo = problem; problem == "" {
			routes[fn.Shim.Name] = route
		}
	}
	for _, f := range set.Funcs {
		if shim := f.Out.Shim; shim != nil && !shim.IsAddress() {
			plan(f.Out, f.Origin.Signature, false)
		}
	}
	for _, t := range set.Types {
		if callback := t.Named.Callback; callback != nil {
			plan(callback.Call, t.Call.Signature, false)
			plan(callback.New, t.Call.Signature, true)
		}
	}
	pkg.Routes = slices.SortedFunc(maps.Values(routes), func(a, b *gobind.Route) int { return strings.Compare(a.Shim.Name, b.Shim.Name) })
}

const (
	maxWords       = 32 // that purego passes, in integer registers and on the stack together
	floatRegisters = 8

	// commonWords is how many words a dispatcher takes at least. Most then have
	// one Go type, and so can use the same callbacks of purego's.
	commonWords = 6
)

// route places the values of a shim whose C function has the given signature, or says why it cannot.
func (c convention) route(shim *gobind.Shim, signature *cdecl.Signature, dispatch bool) (_ *gobind.Route, problem string) {
	if signature.Convention != "" {
		return nil, "has the calling convention " + signature.Convention
	}
	route := &gobind.Route{Shim: shim, Dispatch: dispatch}
	a := allocator{convention: c, integersLeft: c.integerRegisters, floatsLeft: floatRegisters}
	limit := maxWords

	result, problem := c.classify(shim.Result.Slot, signature.Result)
	if problem != "" {
		return nil, "returns " + problem
	}
	route.Result, route.ResultInMemory = result.pieces, result.inMemory
	if result.inMemory && c.resultTakesRegister { // purego fills it
		a.integersLeft, limit = a.integersLeft-1, limit-1
	}

	for i, p := range shim.Params {
		form := form{pieces: []gobind.Piece{{Kind: gobind.PieceAddress}}}
		if !p.Out {
			if form, problem = c.classify(p.Slot, signature.Params[i].Type); problem != "" {
				return nil, "takes " + problem
			}
		}
		isVariadic := shim.Variadic > 0 && i >= shim.Variadic
		if isVariadic && form.floats() > 0 && c.countsVariadicFloats {
			return nil, "takes floating-point numbers in place of \"...\""
		}
		if isVariadic && !p.Out && p.Slot == (gobind.Slot{Kind: gobind.SlotFloat, Size: 4}) {
			form.pieces[0].Kind = gobind.PiecePromoted
		}
		a.place(i, p.Slot, form)
	}

	route.Words, route.Floats = a.words(), a.floats
	if len(route.Words) > limit {
		return nil, "takes more on the stack than purego can pass"
	}
	if dispatch && route.OnlyWords() {
		route.Words = append(route.Words, make([]gobind.Piece, max(0, commonWords-len(route.Words)))...)
	}
	return route, ""
}

// allocator hands out registers and stack words to one parameter after another.
type allocator struct {
	convention
	integersLeft, floatsLeft int
	integers, floats, stack  []gobind.Piece
}

func (a *allocator) place(param int, slot gobind.Slot, f form) {
	if f.inMemory && a.passesCopies {
		f = form{pieces: []gobind.Piece{{Kind: gobind.PieceAddress}}}
	}
	floats := f.floats()
	integers := len(f.pieces) - floats
	if !f.inMemory && integers <= a.integersLeft && floats <= a.floatsLeft {
		a.integersLeft, a.floatsLeft = a.integersLeft-integers, a.floatsLeft-floats
		for _, piece := range f.pieces {
			if piece.Param = param; piece.Float {
				a.floats = append(a.floats, piece)
			} else {
				a.integers = append(a.integers, piece)
			}
		}
		return
	}

	// A value is never split between registers and the stack.
	if a.closesRegisters && floats > 0 {
		a.floatsLeft = 0
	} else if a.closesRegisters {
		a.integers, a.integersLeft = append(a.integers, make([]gobind.Piece, a.integersLeft)...), 0
	}
	pieces := f.pieces
	if f.inMemory || len(pieces) > 1 {
		pieces = cut(min(slot.Size, maxWords*gobind.WordSize), gobind.WordSize, false) // more is too much anyway
	}
	for _, piece := range pieces {
		piece.Param, piece.Float = param, false
		a.stack = append(a.stack, piece)
	}
}

// words returns the integer registers and the stack as one list, as purego takes them.
func (a *allocator) words() []gobind.Piece {
	if len(a.stack) == 0 {
		return a.integers
	}
	return slices.Concat(a.integers, make([]gobind.Piece, a.integersLeft), a.stack)
}
