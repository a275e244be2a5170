package syntax

// nameTable gives the identifiers of one declaration the names that cc sees: A,
// B and so on. cc reads those faster, and mistakes none for a keyword.
type nameTable struct {
	isTypedef func(name string) bool
	given     map[string]string
	typedefs  []string // those of the short names that stand for one
}

func (t *nameTable) reset() {
	const large = 64 // names, beyond which a new map is cheaper than a cleared one
	if t.given == nil || len(t.given) > large {
		t.given = map[string]string{}
	}
	clear(t.given)
	t.typedefs = t.typedefs[:0]
}

func (t *nameTable) short(name string) string {
	short, known := t.given[name]
	if known {
		return short
	}
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	for n := len(t.given); n > 0 || short == ""; n /= len(letters) {
		short += letters[n%len(letters):][:1]
	}
	t.given[name] = short
	if t.isTypedef(name) {
		t.typedefs = append(t.typedefs, short)
	}
	return short
}
