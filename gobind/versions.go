package gobind

import "math/big"

// Versions is what a package needs to serve a range of its library's versions.
type Versions struct {
	// Oldest and Newest are the ends of the range. They are zero if the headers
	// do not say which version they are.
	Oldest, Newest Version

	// At most one of these tells the version of the running library: a function
	// that stores it, or the start of the name of a file that ends in it.
	VersionFunction, VersionFile string

	Features []*Feature
	Moved    []*Moved

	// Common has the names that Available knows beside those of Features.
	Common []string
}

// TellsVersion reports whether the running library can be asked for its version.
func (v *Versions) TellsVersion() bool { return v.VersionFunction != "" || v.VersionFile != "" }

// Version is a release of a library.
type Version struct {
	Major, Minor int
}

// Feature is a declaration or a member that only some versions have.
type Feature struct {
	Name string   // in Go; "Type.Member" for a member
	Also []string // its C name, and the members that come and go with it
	Kind FeatureKind

	Facts   []string // the names of those that hold of headers which have it
	Symbols []string // that it needs of the library
	Bit     *big.Int // set for a bit of a mask
}

// FeatureKind says what it takes for a Feature to be available, beside its Symbols.
type FeatureKind uint8

// The kinds of feature.
const (
	FeatureRemoved  FeatureKind = iota // nothing more
	FeatureAdded                       // a library that is not known to be from before it
	FeatureInHeader                    // headers that have it, and a library no older than they
	FeatureKnown                       // that, or a library no older than the newest
	FeatureUnstable                    // headers that have it as the oldest do, and their library
)

// Moved is a function that gives the installed value of a constant whose value
// depends on the version.
type Moved struct {
	Name string
	Doc  Doc
	Type *Type

	Oldest, Newest *Constant
	Enum           *Named // that lists the constant, if any
}

// Requirement is what a stub makes sure of before it calls C. Where that fails,
// a function with no error among its results panics.
type Requirement struct {
	Feature bool // it is itself a Feature, of its own name
	Fails   bool // it has an error among its results for that reason
	Masks   []NewBits
}

// NewBits is a mask in what a parameter points to, and those of its bits that
// only some versions know. Another version would ignore them.
type NewBits struct {
	Mask     Operand
	Bits     *big.Int
	Features []string // by name
}

// Fact is something that the C compiler finds out about the installed headers,
// for Go to ask at run time. It is absent unless If holds.
type Fact struct {
	Name       string
	If         string // a condition for the preprocessor; may be empty
	Expression string
	IsString   bool // and otherwise an integer
}

// ProbeMacro is defined after the headers if they mention a name in CSide.Probes.
func ProbeMacro(name string) string { return "UCXGEN_HAS_" + name }

// The facts that hold the version of the installed headers.
const (
	FactMajor = "major version"
	FactMinor = "minor version"
)
