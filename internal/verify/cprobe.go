package verify

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ucxgen/ucxgen/manifest"
)

//go:embed csrc
var cSupport embed.FS

// cFile has a name that a header's own diagnostics will not contain.
const cFile = "ucxgen_questions.c"

// askC builds and runs the C probe in the new folder work, and fills in the answers.
func askC(ctx context.Context, t tools, pkg manifest.Package, includeDirs []string, questions []*question, work string) error {
	flags, err := cFlags(t.target, pkg, includeDirs)
	if err != nil {
		return err
	}
	support, err := fs.Sub(cSupport, "csrc")
	if err != nil {
		return err
	}
	if err := os.CopyFS(work, support); err != nil {
		return err
	}

	object, program := filepath.Join(work, "questions.o"), filepath.Join(work, "probe")
	// Headers can tell whether they are optimized, and cgo's default is -O2.
	compile := slices.Concat(t.cc, flags, []string{
		"-w", "-O2", "-g0", "-fdiagnostics-color=never", "-ffunction-sections", "-fdata-sections",
		"-c", "-o", object, filepath.Join(work, cFile),
	})
	err = cSource(cIncludes(pkg), pkg.OptionalIncludes, questions).compile(compiler{
		file: filepath.Join(work, cFile),
		run: func() error {
			_, err := output("compiling the headers", command(ctx, compile, "LC_ALL=C"))
			return explainMissingHeader(err)
		},
		complaints: cComplaints,
		refuse:     func(q *question, complaint string) { q.refusedByC = "the C compiler says: " + complaint },
	})
	if err != nil {
		return err
	}

	// Dropping unused sections drops what the headers define, and so the need for the library.
	link := slices.Concat(t.cc, []string{"-Wl,--gc-sections", "-o", program, object, filepath.Join(work, "support.c")})
	if !t.native() {
		link = append(link, "-static") // spares the emulator a search for the C library
	}
	if _, err := output("linking the C probe", command(ctx, link)); err != nil {
		return err
	}
	answers, err := output("running the C probe", command(ctx, append(slices.Clone(t.exec), program)))
	if err != nil {
		return err
	}
	return readAnswers(string(answers), questions)
}

// cSource asks for the constants first, while every macro is still defined.
func cSource(includes, optional []string, questions []*question) *source {
	s := &source{}
	for _, include := range includes {
		s.addf("#include %s", include)
	}
	for _, include := range optional {
		s.addf("#if __has_include(%s)", include)
		s.addf("#include %s", include)
		s.addf("#endif")
	}
	s.addf(`#include "probe.h"`)

	s.addf("UCXGEN_UNOPTIMIZED static void ucxgen_ask_values(void) {")
	for n, q := range questions {
		if q.maskOf != nil {
			s.askf(q, "UCXGEN_INTEGER(%d, %s);", n, q.member.Mask)
		} else if q.isConstant() {
			s.askf(q, "%s(%d, %s);", valueMacro(q.decl.ValueKind), n, q.decl.C)
		}
	}
	s.addf("}")

	for _, name := range tagsAndMembers(questions) {
		s.addf("#undef %s", name)
	}
	s.addf("UCXGEN_UNOPTIMIZED void ucxgen_ask(void) {")
	s.addf("ucxgen_ask_values();")
	for n, q := range questions {
		switch {
		case q.maskOf != nil || q.isConstant():
		case q.member == nil:
			s.askf(q, "UCXGEN_TYPE(%d, %s);", n, cTypeName(q.decl))
		default:
			s.askf(q, "%s(%d, %s, %s);", memberMacro(q.member), n, cTypeName(q.decl), q.member.C)
		}
	}
	s.addf("}")
	return s
}

func valueMacro(kind manifest.ValueKind) string {
	if kind == manifest.IntValue {
		return "UCXGEN_INTEGER"
	}
	return "UCXGEN_" + strings.ToUpper(string(kind))
}

func memberMacro(m *manifest.Member) string {
	switch {
	case m.Width > 0:
		return "UCXGEN_BITFIELD"
	case m.Flexible:
		return "UCXGEN_FLEXIBLE"
	}
	return "UCXGEN_MEMBER"
}

var tagOrMember = regexp.MustCompile(`(?:\b(?:struct|union|enum) |->|\.)([\pL_$][\pL\d_$]*)`)

// tagsAndMembers returns the names that must not be macros while layouts are asked
// for. A header may define one after using it, as glibc does with sa_handler.
func tagsAndMembers(questions []*question) []string {
	names := map[string]bool{}
	for _, q := range questions {
		if q.member != nil {
			names[q.member.C] = true
		} else if !q.isConstant() {
			for _, match := range tagOrMember.FindAllStringSubmatch(cTypeName(q.decl), -1) {
				names[match[1]] = true
			}
		}
	}
	delete(names, "defined") // never a macro, and an error to undefine
	return slices.Sorted(maps.Keys(names))
}

var (
	cError    = regexp.MustCompile(`^\S.*?:\d+:\d+: (?:fatal )?error: (.*)`)
	cMissing  = regexp.MustCompile(`fatal error: (.*): No such file or directory`)
	cPosition = regexp.MustCompile(regexp.QuoteMeta(cFile) + `:(\d+):\d+: (?:error|note: in expansion)`)
)

// explainMissingHeader replaces gcc's message, which points into a temporary file.
func explainMissingHeader(err error) error {
	if failure, ok := errors.AsType[*commandError](err); ok {
		if match := cMissing.FindStringSubmatch(failure.stderr); match != nil {
			return fmt.Errorf("header %s not found: install it, or name its folder with -I", match[1])
		}
	}
	return err
}

// cComplaints finds the line of each error. For one inside a macro, gcc gives the
// line in a note that follows it.
func cComplaints(stderr string) map[int]string {
	complaints := map[int]string{}
	message := ""
	for text := range strings.Lines(stderr) {
		if match := cError.FindStringSubmatch(text); match != nil {
			message = strings.Replace(match[1], " (first use in this function)", "", 1)
		}
		if match := cPosition.FindStringSubmatch(text); match != nil && message != "" {
			if line, err := strconv.Atoi(match[1]); err == nil && complaints[line] == "" {
				complaints[line] = message
			}
			message = ""
		}
	}
	return complaints
}
