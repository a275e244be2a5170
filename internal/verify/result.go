package verify

import (
	"errors"
	"fmt"
	"strings"

	"github.com/ucxgen/ucxgen/internal/verify/probe"
)

// Mismatch is a disagreement with C. It prints as both names and both values.
type Mismatch = probe.Mismatch

// Result is what verification found in one package.
type Result struct {
	Package, Target string

	// These count what was compared. BitFields are among Members.
	Types, Members, BitFields, Constants int

	// Unchecked lists the types with a layout that no C expression leads to.
	Unchecked []string

	// OtherVersions lists what a package of many versions binds for other headers than these.
	OtherVersions []string

	Mismatches []Mismatch
}

// Err returns the mismatches as one error, a line each, or nil if there are none.
func (r *Result) Err() error {
	errs := make([]error, len(r.Mismatches))
	for i, m := range r.Mismatches {
		errs[i] = fmt.Errorf("%s: %s", r.Package, m)
	}
	return errors.Join(errs...)
}

// Text lists the mismatches and what went unchecked, and ends with the counts.
func (r *Result) Text() string {
	var text strings.Builder
	if err := r.Err(); err != nil {
		fmt.Fprintln(&text, err)
	}
	for _, name := range r.Unchecked {
		fmt.Fprintf(&text, "%s: %s: not checked, because C cannot name it\n", r.Package, name)
	}
	if n := len(r.OtherVersions); n > 0 {
		fmt.Fprintf(&text, "%s: %s for other versions of the headers: not checked\n", r.Package, count(n, "name is", "names are"))
	}
	verdict := "ok"
	if len(r.Mismatches) > 0 {
		verdict = count(len(r.Mismatches), "mismatch", "mismatches")
	}
	fmt.Fprintf(&text, "%s: %s on %s: compared %s, %s and %s\n", r.Package, verdict, r.Target,
		count(r.Types, "type", "types"), count(r.Members, "member", "members"), count(r.Constants, "constant", "constants"))
	return text.String()
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
