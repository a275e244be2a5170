package ucxgen

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/diag"
	"github.com/ucxgen/ucxgen/internal/locate"
	"github.com/ucxgen/ucxgen/parser"
)

// explainParseError adds to an error of the parser what only the job knows.
func (j *job) explainParseError(err error) error {
	if notFound, ok := errors.AsType[*parser.NotFoundError](err); ok {
		return j.explainNotFound(notFound)
	}
	if fault, ok := errors.AsType[*diag.Error](err); ok && !isUTF8At(fault.Pos) {
		return diag.Errorf(fault.Pos, "this is not UTF-8 text: save the file as UTF-8")
	}
	return err
}

func (j *job) explainNotFound(notFound *parser.NotFoundError) error {
	if notFound.Pos == (diag.Pos{}) {
		if !slices.ContainsFunc(j.headers, func(h header) bool { return h.Name == notFound.Header }) {
			return fmt.Errorf("%w\n\tit is named by -include or -imacros, in pkg-config's flags, CGO_CPPFLAGS or CGO_CFLAGS", notFound)
		}
		notFound.Pos = j.config.Origin.Keys["headers."+notFound.Header]
		for _, dir := range append([]string{j.base}, notFound.Searched...) {
			if path := locate.Join(dir, notFound.Header); isFolder(path) {
				return diag.Errorf(notFound.Pos, "%v", folderForHeader(path))
			}
		}
	}
	hints := j.installHint()
	for _, warning := range j.missingFolders {
		hints += "\n\t" + warning.Message
	}
	return fmt.Errorf("%w%s", notFound, hints)
}

func folderForHeader(path string) error {
	return fmt.Errorf("%s is a folder, not a header: name each header in it to bind, and give the folder to -I or include_dirs if they include one another", path)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

var commentStart = regexp.MustCompile(`/[/*]`)

// isUTF8At reports whether the code at pos is UTF-8. Comments need not be.
func isUTF8At(pos diag.Pos) bool {
	text, _ := os.ReadFile(pos.File) // a header that is built in has no file
	lines := strings.Split(string(text), "\n")
	if pos.Line < 1 || pos.Line > len(lines) {
		return true
	}
	line := lines[pos.Line-1]
	code := commentStart.Split(line[min(max(pos.Col-1, 0), len(line)):], 2)[0]
	return utf8.ValidString(code) && !strings.Contains(line, "\x00") // UTF-16 is full of NULs
}

// checkIncludeDirs warns of each include folder that is none, which gcc accepts.
func (j *job) checkIncludeDirs(top config.Origin) []*diag.Error {
	var warnings []*diag.Error
	for _, dir := range j.config.IncludeDirs {
		path := locate.Join(j.base, dir)
		pos, ok := j.config.Origin.Keys["include_dirs."+dir]
		if !ok {
			pos = top.Keys["include_dirs."+dir]
		}
		if info, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
			warnings = append(warnings, diag.Errorf(pos, "the include folder %s does not exist", path))
		} else if err == nil && !info.IsDir() {
			warnings = append(warnings, diag.Errorf(pos, "the include folder %s is a file: give its folder, %s", path, filepath.Dir(path)))
		}
	}
	return warnings
}

// checkScope warns of each pattern of the user's that takes in no header.
func (j *job) checkScope(unit *cdecl.Unit) []*diag.Error {
	var warnings []*diag.Error
	for _, pattern := range j.config.Scope {
		matcher := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(pattern, "*")), `\*`, ".*") + "$")
		matches := func(file *cdecl.File) bool { return matcher.MatchString(file.Name) }
		if key := "scope." + pattern; j.userWrote(key) && !slices.ContainsFunc(unit.Files, matches) {
			warnings = append(warnings, diag.Errorf(j.config.Origin.At(key),
				"scope %q matches no included header: it is compared with names as #include spells them, such as \"sys/*.h\"", pattern))
		}
	}
	return warnings
}
