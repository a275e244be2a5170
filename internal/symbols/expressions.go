package symbols

import (
	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/internal/layout"
)

// inferSignatures makes a function of each object-like macro that is an expression
// and has no signature from a rule. It comes after the other symbols have named
// their unnamed types, so that it changes none of those names.
func (b builder) inferSignatures() {
	declared := map[string]bool{}
	for _, f := range b.Unit.Functions {
		declared[f.Name] = true
	}
	for _, f := range b.Functions {
		if f.Macro == nil || f.Macro.Operand == nil || f.Signature != nil || declared[f.C] {
			continue
		}
		f.Operand, f.Yields = f.Macro.Operand, true
		f.Signature = &cdecl.Signature{Result: f.Operand.Type}
		if f.GivesAddress() {
			f.Signature.Result = layout.Pointer(f.Operand.Type)
		}
		b.visitSignature(f.Signature, site{parent: &f.Symbol, source: f.Source})
	}
}

// GivesAddress reports whether t is a macro that stands for an object, as errno
// does. Go then gets that object's address, as it does a variable's.
func (t Target) GivesAddress() bool {
	return t.Operand != nil && t.Operand.Lvalue && !t.Operand.BitField
}

// Address returns what t gives if the linker settles that, or else nil.
func (t Target) Address() *cdecl.Address {
	if t.Macro == nil || t.Macro.Operand == nil || t.Signature == nil || t.Signature.Result.Underlying().Kind != cdecl.KindPointer {
		return nil
	}
	if operand := t.Macro.Operand; !operand.Effects && operand.Lvalue == t.GivesAddress() {
		return operand.Address
	}
	return nil
}

// Literal returns what t gives if it is a list in braces, or else nil.
func (t Target) Literal() *cdecl.Literal {
	if t.Macro == nil || t.Macro.Literal == nil || t.Signature == nil {
		return nil
	}
	// The parser may have read the list for the signature of another rule.
	read, result := t.Macro.Literal.Type.Underlying(), t.Signature.Result.Underlying()
	if read.Record == result.Record && (read.Record != nil || read.String() == result.String()) {
		return t.Macro.Literal
	}
	return nil
}
