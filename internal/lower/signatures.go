package lower

import (
	"cmp"
	"math/big"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/gobind"
)

// direction is the way in which a value travels.
type direction bool

const (
	towardsC  direction = false
	towardsGo direction = true
)

// planSignature gives each parameter and the result a role. The arguments
// travel towards C in a call, and towards Go in a callback.
func (l *lowering) planSignature(cName string, s *shape, arguments direction) *gobind.Func {
	f := &gobind.Func{CName: cName}
	values := map[*valueShape]*gobind.Value{}
	for i, p := range s.signature.Params {
		// A count behind a pointer goes in as the slice's length, and comes back as C leaves it.
		param, u := s.params[i], p.Type.Underlying()
		if slice := s.inputCountedBy(&s.params[i]); slice != nil && arguments == towardsC && u.Kind == cdecl.KindPointer && u.Elem.Integer() != nil {
			param.out, param.at, param.retype = true, slice.at, retype{ctype: goTypesInRules["int"], at: slice.at}
		}
		if param.out && p.Array {
			l.complain(param.at, "%s of %s is an array, not one value", paramName(p, i), cName)
			param.out = false
		}
		v := l.planValue(p.Type, &param, arguments, paramName(p, i)+" of "+cName)
		values[&s.params[i]], f.Args = v, append(f.Args, v)
	}
	dropped := arguments == towardsC && s.result.retype.ctype != nil && s.result.retype.ctype.Kind == cdecl.KindVoid &&
		slotKind(s.signature.Result) != gobind.SlotWords // for those, the caller must make room
	if t := s.signature.Result; t.Underlying().Kind != cdecl.KindVoid && !dropped {
		result := valueShape{retype: s.result.retype}
		if arguments == towardsC {
			result = s.result
		}
		if result.out {
			l.complain(result.at, "the result of %s is not a parameter", cName)
			result.out = false
		}
		f.Result = l.planValue(t, &result, !arguments, "the result of "+cName)
		values[&s.result] = f.Result
	} else if at := cmp.Or(s.result.at, s.result.retype.at); at.origin != nil && !dropped {
		l.missing(at, "%s returns nothing", cName)
	}
	if arguments == towardsGo && s.result.at.origin != nil {
		l.complain(s.result.at, "the result of the callback %s can only change its type", cName)
	}
	for i := range s.params {
		l.planCount(f, &s.params[i], values, direction(s.params[i].out) || arguments, arguments)
	}
	l.planCount(f, &s.result, values, towardsGo, arguments)
	return f
}

func (l *lowering) planValue(t *cdecl.Type, s *valueShape, travels direction, what string) *gobind.Value {
	u := t.Underlying()
	out := s.out
	if out && (u.Kind != cdecl.KindPointer || !u.Elem.IsComplete() || u.Elem.IsConst() || s.keeps != "") {
		l.complain(s.at, "%s is a C %s, which is no place to store one value for the length of the call", what, t)
		out = false
	}
	if out {
		t, u, travels = u.Elem, u.Elem.Underlying(), towardsGo
	}
	pointsToBytes := u.Kind == cdecl.KindPointer && u.Elem.Underlying().Kind == cdecl.KindInt && u.Elem.Sizeof() == 1
	pointsToVoid := u.Kind == cdecl.KindPointer && u.Elem.Underlying().Kind == cdecl.KindVoid
	text := s.text || s.maybeText && pointsToBytes && isChar(u.Elem) && u.Elem.IsConst() && s.keeps == "" && s.retype.ctype == nil

	v := &gobind.Value{Slot: gobind.Slot{Kind: gobind.SlotPointer, Size: gobind.WordSize}}
	switch {
	case s.buffer.Size > 0 && pointsToBytes && travels == towardsC:
		v.Role, v.Type, v.Size = gobind.RoleBuffer, gobind.String, s.buffer.Size
	case s.slice && travels == towardsGo && s.count == nil:
		l.complain(s.at, "%s comes from C, so a slice of it needs a count", what)
		v = l.plainValue(t, retype{}, what)
	case s.slice && u.Kind == cdecl.KindPointer && !u.Elem.IsComplete() && s.retype.ctype != nil && s.retype.ctype.IsComplete():
		v.Role, v.Type = gobind.RoleSlice, gobind.SliceOf(l.elementType(s.retype.ctype))
	case s.slice && pointsToVoid:
		v.Role, v.Type = gobind.RoleSlice, gobind.SliceOf(gobind.Byte)
	case s.slice && u.Kind == cdecl.KindPointer && u.Elem.IsComplete():
		v.Role, v.Type = gobind.RoleSlice, gobind.SliceOf(l.retypedElement(u.Elem, s.retype, what))
	case text && (pointsToBytes || pointsToVoid) && s.keeps == "":
		v.Role, v.Type = gobind.RoleString, gobind.String
	case s.buffer.Size > 0 || s.slice || s.text:
		l.complain(s.at, "%s is a C %s, to which this rule does not apply", what, t)
		v = l.plainValue(t, retype{}, what)
	default:
		v = l.plainValue(t, s.retype, what)
		if s.retype.ctype != nil && t.Integer() != nil && !l.losesNothing(v, travels, s.retype, what) {
			v = l.plainValue(t, retype{}, what)
		}
	}
	if s.retype.ctype != nil && (v.Role == gobind.RoleString || v.Role == gobind.RoleBuffer) {
		l.complain(s.retype.at, "%s is a string, so it cannot take a type too", what)
	}
	if s.nullable && v.Role != gobind.RoleString && v.Role != gobind.RoleSlice {
		l.complain(s.nullableAt, "%s is neither a string nor a slice", what)
	}
	v.Out, v.Nullable = out, s.nullable
	if v.Kept = s.keeps != "" && v.Slot.Kind == gobind.SlotPointer; s.keeps != "" && u.Kind != cdecl.KindPointer && u.Size != gobind.WordSize {
		l.complain(s.keepsAt, "%s is a C %s, which C cannot keep", what, t)
	}
	return v
}

// losesNothing reports whether an integer with a rule's type arrives whole. An
// enum that comes from C is taken to be one of its values.
func (l *lowering) losesNothing(v *gobind.Value, travels direction, r retype, what string) bool {
	if travels == towardsC {
		return l.holdsEveryValue(8*v.Slot.Size, v.Type, r, what)
	}
	if v.Type.IsInteger() && v.Type.Size() < v.Slot.Size && (v.Type.Named == nil || v.Type.Named.Enum == nil) {
		l.complain(r.at, "%s is wider than this type, so reading it would lose bits", what)
		return false
	}
	return true
}

func (l *lowering) plainValue(t *cdecl.Type, r retype, what string) *gobind.Value {
	v := &gobind.Value{Type: l.retyped(t, r, what), Slot: gobind.Slot{Kind: slotKind(t), Size: t.Sizeof()}}
	if v.Slot.Kind == gobind.SlotPointer && !v.Type.IsPointer() {
		v.Slot.Kind = gobind.SlotHandle
	}
	return v
}

// planCount ties a slice or a buffer to the value that gives its length. That
// value leaves the signature if it travels the same way.
func (l *lowering) planCount(f *gobind.Func, s *valueShape, values map[*valueShape]*gobind.Value, travels, arguments direction) {
	v, counter := values[s], s.count
	if v != nil && v.Role == gobind.RoleBuffer {
		counter = s.bufferSize
	} else if v == nil || v.Role != gobind.RoleSlice {
		return
	}
	if counter == nil {
		return
	}
	count := values[counter]
	isInteger := count != nil && (count.Slot.Kind == gobind.SlotSigned || count.Slot.Kind == gobind.SlotUnsigned)
	switch {
	case !isInteger || travels == towardsC && (count == f.Result || count.Out && v.Role == gobind.RoleBuffer):
		l.complain(s.at, "the count for this pointer of %s is not an integer that travels with it", f.CName)
		v.Role, v.Type = gobind.RolePlain, gobind.UnsafePointer
	case v.Role == gobind.RoleBuffer && (count.Role == gobind.RoleBufferSize && count.Size != v.Size ||
		!fits(big.NewInt(int64(v.Size)), gobind.Integer(count.Slot.Size, count.Slot.Kind == gobind.SlotSigned))):
		l.complain(s.at, "the count for this buffer of %s cannot be %d: it is too narrow, or counts one of another size", f.CName, v.Size)
		v.Role, v.Type = gobind.RolePlain, gobind.UnsafePointer
	case v.Role == gobind.RoleBuffer:
		count.Role, count.Size = gobind.RoleBufferSize, v.Size
	case travels == towardsC:
		count.Role, count.Counts = gobind.RoleCount, append(count.Counts, v)
	default:
		if v.Count = count; count.Out || arguments == towardsGo {
			count.Role = gobind.RoleCount
		}
	}
}

// planFailure decides how the result of f becomes an error.
func (l *lowering) planFailure(f *gobind.Func, s *shape) {
	result := f.Result
	if s.failure == config.ErrorNone || s.failure == config.ErrorDefault && result == nil {
		return
	}
	if s.failure == config.ErrorDefault {
		if holds := l.statusIn(s.signature.Result); holds != nil {
			f.Failure, f.Status, f.Lowest = gobind.FailPointer, holds.named, holds.lowest()
			result.Slot.Kind = gobind.SlotHandle // only an address may become a Go pointer
		} else if named := result.Type.Named; named != nil && named.Status != nil {
			f.Failure, f.Status = gobind.FailStatus, named
		}
		return
	}
	var slot gobind.SlotKind
	if result != nil {
		slot = result.Slot.Kind
	}
	isInteger := slot == gobind.SlotSigned || slot == gobind.SlotUnsigned
	switch {
	case s.failure == config.ErrorCode && isInteger:
		f.Failure = gobind.FailCode
	case s.failure == config.ErrorErrno && isInteger:
		f.Failure = gobind.FailErrno
	case s.failure == config.ErrorValueErrno && (isInteger || slot == gobind.SlotPointer || slot == gobind.SlotHandle):
		f.Failure = gobind.FailValueErrno
	case s.failure == config.ErrorValueOrCode && slot == gobind.SlotSigned:
		if named := result.Type.Named; named != nil && named.Status != nil {
			f.Status = named
		}
		if f.Failure = gobind.FailValueCode; s.result.retype.ctype == nil || f.Status != nil {
			result.Type = gobind.Int
		}
	default:
		l.complain(s.failureAt, "%s returns %s, which cannot report an error as %q", f.CName, s.signature.Result, s.failure)
	}
}

// statusIn returns the status that a pointer of type t may hold, or nil.
func (l *lowering) statusIn(t *cdecl.Type) *typeDecl {
	for ; t.Kind == cdecl.KindTypedef; t = t.Typedef.Type {
		if d := l.statusPointers[t.Typedef]; d != nil {
			l.need(d)
			return d.home()
		}
		for _, imported := range l.Imports {
			if d := imported.statusPointers[t.Typedef.Name]; d != nil {
				return d
			}
		}
	}
	return nil
}
