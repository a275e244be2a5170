package cpp

import (
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/diag"
	"github.com/ucxgen/ucxgen/internal/bug"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
)

// cc sees each header as the file slotName in a folder of its own. Every
// #include asks for that name, just after we have pointed cc at the folder.
const (
	slotName    = "$"
	emptyFolder = "/empty"
)

// header is a file that has been read.
type header struct {
	*scan.File
	id     int
	source string
	once   bool

	normalized string
	lines      []tokenRange // the lines of text that cc sees
	markers    [][]step     // what to do at each marker
	renumbered map[int]int  // the true numbers of lines that follow a #line
	endifs     map[int]int  // from where each branch of a conditional starts to its #endif
}

func (h *header) ccFolder() string { return "/" + strconv.Itoa(h.id) }
func (h *header) ccName() string   { return h.ccFolder() + "/" + slotName }

// frame is one inclusion of a header.
type frame struct {
	*header
	location location
	line     int          // the index in lines of what cc writes next
	reached  int          // the last token known to have been read
	inherits bool         // it is only included by some compilers, and its includer is not
	varying  scan.Stretch // the latest that depends on the compiler
}

// include records that one header includes another.
type include struct {
	from, to *cdecl.File
	beside   bool
}

func (p *preprocessor) current() *frame { return p.stack[len(p.stack)-1] }

// openMain starts on a made-up header that defines the predefined macros and
// then includes the roots.
func (p *preprocessor) openMain() (*header, error) {
	source, err := predefinedMacros(p.config.Target, p.config.Defines)
	if err != nil {
		return nil, err
	}
	at := location{path: "<command line>", folder: -1}
	main, err := p.addHeader(&cdecl.File{Path: at.path, Name: at.path}, source)
	if err != nil {
		return nil, err
	}
	// gcc includes the C library's own predefined macros before anything else.
	for i := -1; i < len(p.config.Roots); i++ {
		main.normalized += main.addMarker([]step{{action: includeRoot, index: i}}) + includeSlot
	}
	p.stack = []*frame{{header: main, location: at}}
	return main, p.defineStandardMacros()
}

// defineStandardMacros tells us of the macros that reach cc with no markers.
func (p *preprocessor) defineStandardMacros() error {
	h, err := p.addHeader(&cdecl.File{Path: builtinFolder, Name: builtinFolder}, standardMacros(p.config.Standard))
	for _, s := range slices.Concat(h.markers...) {
		p.macros[s.macro.Name.Text] = s.macro
	}
	return err
}

func (p *preprocessor) addHeader(file *cdecl.File, source string) (*header, error) {
	scanned, err := scan.NewFile(file, source)
	if err != nil {
		return nil, err
	}
	h := &header{File: scanned, id: len(p.headers), source: source, renumbered: map[int]int{}, endifs: map[int]int{}}
	p.headers = append(p.headers, h)
	return h, normalize(h)
}

func (p *preprocessor) includeRoot(index int) error {
	root := Root{Name: "stdc-predef.h", Optional: true}
	if index >= 0 {
		root = p.config.Roots[index]
	}
	r, from := request{name: root.Name}, p.current().location
	at, found := p.folders.find(r, from)
	if root.Path != "" {
		r.name = filepath.Base(root.Path)
		at, found = location{path: filepath.Clean(root.Path), folder: -1}, p.folders.exists(root.Path)
	}
	switch {
	case found:
		h, err := p.enter(at, includeName(r, at, nil), diag.Pos{})
		if err == nil && index >= 0 && !root.Forced {
			h.Header.Own = true
		}
		return err
	case root.Optional:
		p.cc.IncludePaths[0] = emptyFolder
		return nil
	case root.Path != "":
		return &NotFoundError{Header: r.name, Searched: []string{filepath.Dir(root.Path)}}
	default:
		return &NotFoundError{Header: r.name, Searched: p.folders.searched(r, from)}
	}
}

func (p *preprocessor) include(operand string, next bool, pos diag.Pos) error {
	r, ok := newRequest(operand, next)
	if !ok {
		return diag.Errorf(pos, `#include expects "name" or <name>`)
	}
	if slices.Contains(p.config.Ignore, r.name) {
		p.cc.IncludePaths[0] = emptyFolder
		return nil
	}
	from := p.current()
	at, found := p.folders.find(r, from.location)
	if !found && !r.quoted && isCPlusPlusHeader(r.name) {
		return diag.Errorf(pos, "<%s> is a C++ header, and only C is supported", r.name)
	}
	if !found {
		return &NotFoundError{Header: r.name, Pos: pos, Searched: p.folders.searched(r, from.location)}
	}
	h, err := p.enter(at, includeName(r, at, from.Header), pos)
	if err == nil {
		inc := include{from: from.Header, to: h.Header, beside: at.beside}
		p.includes = append(p.includes, inc)
		p.inheritVariance(from, from.reached, inc)
	}
	return err
}

// isCPlusPlusHeader recognises the standard ones, which have no extension.
func isCPlusPlusHeader(name string) bool { return !strings.ContainsAny(name, "./") }

func includeName(r request, at location, from *cdecl.File) string {
	switch {
	case filepath.IsAbs(r.name):
		return filepath.Base(r.name)
	case at.beside:
		return path.Join(path.Dir(from.Name), r.name)
	default:
		return path.Clean(r.name)
	}
}

// enter makes the header at the location the one that cc includes next.
func (p *preprocessor) enter(at location, name string, pos diag.Pos) (*header, error) {
	p.inclusions++
	switch {
	case len(p.stack) > maxIncludeDepth:
		return nil, diag.Errorf(pos, "#include is nested more than %d deep: %s may be recursive", maxIncludeDepth, name)
	case p.inclusions > maxInclusions:
		return nil, diag.Errorf(pos, "headers are included more than %d times", maxInclusions)
	}
	h := p.byPath[at.path]
	if h == nil {
		source, err := p.folders.read(at.path)
		if err != nil {
			return nil, diag.Errorf(pos, "%v", err)
		}
		if h = p.sameHeader(at.path, source); h == nil {
			if h, err = p.addHeader(&cdecl.File{Path: at.path, Name: name}, source); err != nil {
				return nil, err
			}
			h.normalized += h.addMarker([]step{{action: leave}})
			p.result.Files = append(p.result.Files, h.Header)
		}
		p.byPath[at.path] = h
	}
	p.cc.IncludePaths[0] = emptyFolder
	if !h.once {
		p.cc.IncludePaths[0] = h.ccFolder()
		p.stack = append(p.stack, &frame{header: h, location: at})
	}
	return h, nil
}

// sameHeader returns the header at path if it has been read under another path.
func (p *preprocessor) sameHeader(path, source string) *header {
	i := slices.IndexFunc(p.headers, func(h *header) bool {
		return h.source == source && sameFile(h.Header.Path, path)
	})
	if i < 0 {
		return nil
	}
	return p.headers[i]
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// headerByName returns the header that cc knows by name, or nil.
func (p *preprocessor) headerByName(name string) *header {
	id, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(name, "/"), "/"+slotName))
	if err != nil || id < 0 || id >= len(p.headers) {
		return nil
	}
	return p.headers[id]
}

// headerFS is all that cc sees of the file system.
type headerFS struct{ p *preprocessor }

func (f headerFS) Open(name string) (fs.File, error) {
	defer bug.Claim()
	if h := f.p.headerByName(name); h != nil {
		return textFile{strings.NewReader(h.normalized)}, nil
	}
	// Anything else is the empty slot, or a condition that exists if it is true.
	if _, text, _ := strings.Cut(name[1:], "/"); text != slotName && !f.p.decide(strings.TrimSuffix(strings.TrimPrefix(text, "("), ")")) {
		return nil, fs.ErrNotExist
	}
	return textFile{strings.NewReader("")}, nil
}

// textFile is an fs.File, and its own fs.FileInfo.
type textFile struct{ io.Reader }

func (f textFile) Stat() (fs.FileInfo, error) { return f, nil }
func (textFile) Close() error                 { return nil }
func (textFile) Name() string                 { return slotName }
func (textFile) Size() int64                  { return 0 }
func (textFile) Mode() fs.FileMode            { return 0 }
func (textFile) ModTime() time.Time           { return time.Time{} }
func (textFile) IsDir() bool                  { return false }
func (textFile) Sys() any                     { return nil }
