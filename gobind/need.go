package gobind

// Need is a symbol that a shim's target refers to by name, as a static inline
// does to the library function that it wraps.
//
// Every shim is linked into a program, used or not, and so would every Need be.
// The linker does drop unused Go code, so that is what refers to the symbol.
type Need struct {
	Symbol string
	Kind   NeedKind

	// Optional marks one that some versions of the library lack. Go does not refer to it.
	Optional bool
}

// NeedKind says how the C file avoids a reference of its own to a symbol.
type NeedKind uint8

// The kinds of need.
const (
	// NeedForwarded is a function that is only ever called. Within the C file its
	// name is that of a jump to an address, which Go supplies before the call.
	NeedForwarded NeedKind = iota

	// NeedWeak is a variable, or a function whose own address matters. The C file
	// refers to it weakly, so that the library may lack it.
	NeedWeak

	// NeedCopied is a C99 inline function, which no library may have. The C file
	// has a copy under a name of its own, for any call that is not inlined.
	NeedCopied
)

// Guard is something that a call depends on, and that only building or starting
// the program settles. Go panics with Problem rather than make a call that would go wrong.
type Guard struct {
	Condition string // a C constant or address, which must not be 0
	Problem   string
}
