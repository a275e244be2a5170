package gobind

import (
	"fmt"
	"strings"
)

// CSide is the C code of a package.
type CSide struct {
	// Prefix starts every symbol, and keeps packages apart in one program.
	Prefix string

	// Digest changes when the headers do. Go's build cache does not watch them,
	// so it has to appear in a file that the cache does watch.
	Digest string

	// CompilerFlags come after the user's, and LinkerFlags before the libraries.
	CompilerFlags, LinkerFlags []string

	// Keyword is a keyword of C23 that the compiler must have, or "". KeywordHeader
	// is the header that would define it for an older one, if there is one.
	Keyword, KeywordHeader string

	Mirrors     []*Mirror
	Shims       []*Shim
	Dispatchers []*Shim // C functions that pass their arguments to a Go func

	// Assertions hold for the headers as they were when the package was
	// generated. LayoutAssertions name members, so they come after Undefine.
	Assertions       []Assertion
	Undefine         []string
	LayoutAssertions []Assertion

	// These are for a package with Versions. Probes are the names for whose
	// [ProbeMacro] some condition asks.
	OptionalIncludes []string
	Probes           []string
	Facts            []Fact
}

// Assertion is a set of C constant expressions that must all be true.
type Assertion struct {
	Subject    string
	Conditions []string
	If         string // a condition for the preprocessor, without which it is not made

	// Tags are the structs and unions to declare before the headers, such as "struct point".
	Tags []string

	// OnlyGCC12 is set if the headers may declare the subject only for the compiler that ucxgen imitates.
	OnlyGCC12 bool
}

// Mirror is a C record that is passed as another one is, for a package that
// cannot include the header of the original. For struct point { coord_t x, y; }
// it is a struct of two plain ints.
type Mirror struct {
	Spelling string   // "struct name" or "union name"
	Members  []string // declarations
}

// SlotKind is the sort of a Slot.
type SlotKind uint8

// The kinds of slot.
const (
	SlotVoid SlotKind = iota
	SlotBool
	SlotSigned
	SlotUnsigned
	SlotFloat
	SlotHandle  // a C pointer that Go holds as an integer
	SlotPointer // a char pointer, which cgo does not check
	SlotWords   // anything else, copied into whole words
)

// Slot is the form in which a value crosses between Go and C. Slots are scalars
// or plain words so that cgo never has to read the library's headers.
type Slot struct {
	Kind SlotKind
	Size int64
}

// Shim is a C function that converts slots to C's own types and back.
type Shim struct {
	Name string // without the package's prefix

	// Target is the C expression to call. If it is empty, the shim takes an
	// address before its other parameters, and calls that.
	Target string
	NoCall bool // the result is the target itself

	Needs  []Need // what the target refers to
	Guards []Guard

	// Instructions is the target attribute with which to compile it, such as "avx".
	Instructions string

	// If is a condition for the preprocessor, without which its body would not compile.
	If string

	Params []ShimValue
	Result ShimValue
	Errno  bool // returns errno too

	// Variadic is how many parameters come before the "...", if there is one.
	Variadic int

	// Inline marks a shim that needs nothing from the C file. It is defined in
	// cgo's preamble, where gcc folds it into cgo's own wrapper.
	Inline bool
}

// IsAddress reports whether s would only give back the address that it takes. No C
// is written for such a shim, and Go does not enter C for it.
func (s *Shim) IsAddress() bool { return s.NoCall && s.Target == "" }

// ShimValue is a parameter or result of a shim.
type ShimValue struct {
	Slot  Slot
	CType string // what the C function takes or returns, if the slot alone does not say

	// Out marks a pointer to a local of the shim, which is returned. Align is
	// what that local needs. It starts as zero, or with In as Go gives it.
	Out, In bool
	Align   int64
}

// QuoteC returns s as a C string literal of printable ASCII, with no trigraphs.
func QuoteC(s string) string {
	var b strings.Builder
	b.WriteByte('"')
	for _, c := range []byte(s) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' || c == '?' {
			fmt.Fprintf(&b, `\%03o`, c)
		} else {
			b.WriteByte(c)
		}
	}
	b.WriteByte('"')
	return b.String()
}
