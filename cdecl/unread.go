package cdecl

// Unread is a name that the headers declare with something the parser does not
// support, or with another Unread. Nothing else is known of it, and it is in no
// other list of the Unit.
//
// A struct or union is not listed here, because a pointer to it is still exact:
// see [Record.Unread].
type Unread struct {
	Decl
	Kind UnreadKind

	// Reason finishes the sentence "skipped: ...", as in "cannot be read: _BitInt
	// is not supported".
	Reason string
}

// UnreadKind is the sort of thing that an Unread names.
type UnreadKind uint8

// The kinds of Unread.
const (
	UnreadTypedef UnreadKind = iota
	UnreadFunction
	UnreadVariable
	UnreadEnum // by its tag; if an earlier line mentions it, it is also an Enum that is never defined
	UnreadEnumerator
)
