package ucxgen

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/diag"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/locate"
	"github.com/ucxgen/ucxgen/internal/rules"
	"github.com/ucxgen/ucxgen/internal/stages"
	"github.com/ucxgen/ucxgen/internal/versions"
	"github.com/ucxgen/ucxgen/parser"
)

// read parses the package's headers, or merges those of its oldest and newest versions.
func (t *task) read() (stages.Input, error) {
	wanted := t.job.config.Versions
	if wanted == nil {
		return t.parse()
	}
	if !t.job.links() {
		return stages.Input{}, diag.Errorf(wanted.Origin.Pos, "package %s loads its library, and so builds without any headers: "+
			"leave out versions, and generate it from the newest", t.job.config.Name)
	}
	input, oldest, err := t.parseVersion("oldest", wanted.Oldest)
	if err != nil {
		return input, err
	}
	other := &task{job: t.job, target: t.target}
	newer, newest, err := other.parseVersion("newest", wanted.Newest)
	if err != nil {
		return input, err
	}
	if newest.Major < oldest.Major || newest.Major == oldest.Major && newest.Minor < oldest.Minor {
		return input, diag.Errorf(wanted.Origin.At("newest"), "the newest headers are of version %d.%d, and the oldest of %d.%d",
			newest.Major, newest.Minor, oldest.Major, oldest.Minor)
	}

	promises := t.job.promises()
	isBetter := func(old, s *cdecl.Signature) bool {
		return s != nil && (old == nil || versions.MakesUpATag(old, input.Unit) && !versions.MakesUpATag(s, newer.Unit))
	}
	borrowed := slices.Concat(
		borrowSignatures(input.Signatures, newer.Signatures, isBetter),
		borrowSignatures(input.CallbackSignatures, newer.CallbackSignatures, isBetter))
	input.Span = versions.Merge(input.Unit, newer.Unit, promises, borrowed)
	input.Span.Oldest, input.Span.Newest = oldest, newest
	if err := input.Span.Vet(t.job.config.Promises); err != nil {
		return input, err
	}

	var common, optional []string
	for _, include := range slices.Concat(t.includes, other.includes) {
		switch {
		case slices.Contains(common, include):
		case slices.Contains(t.includes, include) && slices.Contains(other.includes, include):
			common = append(common, include)
		default:
			optional = append(optional, include)
		}
	}
	input.Build, input.Span.OptionalIncludes = t.job.build(common), optional
	t.includes, t.optionalIncludes, t.newestHeaders = common, optional, other.headers
	return input, nil
}

// parseVersion parses the headers in the folders that key gives.
func (t *task) parseVersion(key string, folders []string) (input stages.Input, version gobind.Version, err error) {
	at := t.job.config.Versions.Origin.At(key)
	t.folders = locate.Request{Target: t.target, SearchDirs: folders, Dir: t.job.base}.ExpandSearchDirs()
	if len(t.folders) == 0 {
		return input, version, diag.Errorf(at, "there is no folder for the %s headers: a variable in %s is not set", key, strings.Join(folders, ", "))
	}
	for _, h := range t.job.headers {
		if h.Path != "" {
			return input, version, diag.Errorf(at, "with versions, name the header %s as #include <...> would, and not by its path", h.Name)
		}
		if !h.Optional && !t.hasHeader(h.Name) {
			return input, version, diag.Errorf(at, "header %s not found in %s%s", h.Name, strings.Join(t.folders, ", "), t.job.installHint())
		}
	}
	if input, err = t.parse(); err != nil {
		return input, version, err
	}
	// A system folder is searched last, wherever it is listed, so another version may come first.
	for _, file := range input.Unit.Files {
		isFile := func(folder string) bool { return sameFile(filepath.Join(folder, file.Name), file.Path) }
		if file.Own && t.hasHeader(file.Name) && !slices.ContainsFunc(t.folders, isFile) {
			return input, version, diag.Errorf(at, "%s hides the %s version's %s: take its folder out of the search, as from CGO_CFLAGS or PKG_CONFIG_PATH",
				file.Path, key, file.Name)
		}
	}
	version, err = t.versionOf(input.Unit)
	if err != nil {
		err = diag.Errorf(at, "%v", err)
	}
	return input, version, err
}

// hasHeader reports whether a header belongs to the version that t reads, if it reads one of several.
func (t *task) hasHeader(name string) bool {
	return t.folders == nil || slices.ContainsFunc(t.folders, func(folder string) bool {
		_, err := os.Stat(filepath.Join(folder, name))
		return err == nil
	})
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// versionOf reads the version macros, if the library has them.
func (t *task) versionOf(unit *cdecl.Unit) (version gobind.Version, err error) {
	promises := t.job.promises()
	if promises.VersionHeader != "" {
		unit, err = parser.Parse(parser.Options{Target: t.target, IncludeDirs: t.folders, Headers: []parser.Header{{Name: promises.VersionHeader}}})
		if err != nil {
			return version, err
		}
	}
	numbers := []*int{&version.Major, &version.Minor}
	for i, name := range promises.VersionMacros {
		found := slices.IndexFunc(unit.Macros, func(m *cdecl.Macro) bool { return m.Name == name && m.Value != nil && m.Value.Kind == cdecl.ValueInt })
		if found < 0 {
			return version, fmt.Errorf("these headers do not define the version macro %s as a number", name)
		}
		*numbers[i] = int(unit.Macros[found].Value.Int.Int64())
	}
	return version, nil
}

// promises has the patterns of j's imports too, so that their types merge alike.
func (j *job) promises() config.Promises {
	var all config.Promises
	if j.config.Promises != nil {
		all = *j.config.Promises
	}
	for _, imported := range j.imports {
		more := imported.promises()
		all.Grows, all.Reserved = slices.Concat(all.Grows, more.Grows), slices.Concat(all.Reserved, more.Reserved)
		all.Unstable = slices.Concat(all.Unstable, more.Unstable)
	}
	return all
}

// borrowSignatures takes from newest those that the oldest headers cannot spell, and returns them.
func borrowSignatures[Rule comparable](oldest, newest map[Rule]rules.Signature, isBetter func(old, s *cdecl.Signature) bool) []*cdecl.Signature {
	var borrowed []*cdecl.Signature
	for rule, signature := range newest {
		if isBetter(oldest[rule].Type, signature.Type) {
			oldest[rule], borrowed = signature, append(borrowed, signature.Type)
		}
	}
	return borrowed
}
