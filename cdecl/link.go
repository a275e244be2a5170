package cdecl

import "slices"

// Inline says whether a function's body in a header gives the linker a copy.
type Inline uint8

// The kinds of inline function. A call of either of the last two that the
// compiler does not inline, as at -O0, needs a copy that no library may have.
const (
	// InlineNone is any function that has no body, is static, or is compiled into
	// each file that includes it.
	InlineNone Inline = iota

	// InlineC99 is a function whose every declaration says inline, and none extern.
	// Declaring it once more with extern makes the compiler write a copy.
	InlineC99

	// InlineGNU is extern inline with the gnu_inline attribute. The compiler never
	// writes a copy.
	InlineGNU
)

// SymbolVersion is the version of a library's symbol that a header picks with
//
//	__asm__(".symver demo_open, demo_open@DEMO_1");
//
// It is what dlvsym takes. Code that refers to the symbol without including the
// header has to repeat that line, or it gets the default version.
type SymbolVersion struct {
	Symbol  string // before the @: the library's name for it, which may be another
	Version string
}

// Uses lists the functions and variables that a body, an initializer or a
// macro's expansion names, each once, in order of first mention. One on a path
// that never runs counts, but not an operand of sizeof or typeof. One that only
// a block declares, with extern, is in no list of the Unit.
//
// A nil *Uses is empty.
type Uses struct {
	Functions []*Function
	Variables []*Variable

	// Addressed are those of Functions that it may do more with than call.
	// All may repeat one.
	Addressed []*Function
}

// All returns u together with what its members use, and so on.
func (u *Uses) All() Uses {
	var all Uses
	seen := map[*Decl]bool{}
	for queue := []*Uses{u}; len(queue) > 0; queue = queue[1:] {
		if queue[0] == nil {
			continue
		}
		all.Addressed = append(all.Addressed, queue[0].Addressed...)
		for _, f := range queue[0].Functions {
			if !seen[&f.Decl] {
				seen[&f.Decl], all.Functions, queue = true, append(all.Functions, f), append(queue, f.Uses)
			}
		}
		for _, v := range queue[0].Variables {
			if !seen[&v.Decl] {
				seen[&v.Decl], all.Variables, queue = true, append(all.Variables, v), append(queue, v.Uses)
			}
		}
	}
	return all
}

// External returns the part of All that the headers do not define, which a
// library must then supply. Look in All for functions whose Inline is set: they
// may be needed too.
func (u *Uses) External() Uses {
	all := u.All()
	return Uses{
		Functions: slices.DeleteFunc(all.Functions, func(f *Function) bool { return f.Defined }),
		Variables: slices.DeleteFunc(all.Variables, func(v *Variable) bool { return v.Defined }),
	}
}
