package locate

import (
	"errors"
	"slices"
	"strings"
	"unicode"
)

// CFlags are the C compiler's flags that decide what a header means.
type CFlags struct {
	IncludeDirs []string // -I
	SystemDirs  []string // -isystem, which gcc searches after every -I
	Defines     []string // -D, less those that a later -D or -U undoes
	Forced      []string // -include and -imacros: headers that are read before all others
}

// Add notes the flags in args, and ignores those that mean nothing to a header.
func (f *CFlags) Add(args []string) {
	for i := 0; i < len(args); i++ {
		if forPreprocessor, ok := strings.CutPrefix(args[i], "-Wp,"); ok {
			f.Add(strings.Split(forPreprocessor, ","))
			continue
		}
		for _, option := range []string{"-I", "-isystem", "-D", "-U", "-include", "-imacros"} {
			value, ok := strings.CutPrefix(args[i], option)
			if !ok {
				continue
			}
			if value == "" && i+1 < len(args) {
				i++
				value = args[i]
			}
			if value != "" {
				f.set(option, value)
			}
			break
		}
	}
}

func (f *CFlags) set(option, value string) {
	switch option {
	case "-I":
		f.IncludeDirs = append(f.IncludeDirs, value)
	case "-isystem":
		f.SystemDirs = append(f.SystemDirs, value)
	case "-include", "-imacros":
		if !slices.Contains(f.Forced, value) {
			f.Forced = append(f.Forced, value)
		}
	default:
		f.Defines = slices.DeleteFunc(f.Defines, func(define string) bool { return macroName(define) == macroName(value) })
		if option == "-D" {
			f.Defines = append(f.Defines, value)
		}
	}
}

func macroName(define string) string {
	name, _, _ := strings.Cut(define, "=")
	return name
}

// SplitFlags splits flags at white space as the go command splits CGO_CFLAGS:
// quotes count only around a whole flag, and a backslash is itself.
func SplitFlags(s string) ([]string, error) {
	var flags []string
	for s = strings.TrimSpace(s); s != ""; s = strings.TrimSpace(s) {
		flag := s
		if quote := s[:1]; quote == `"` || quote == "'" {
			var closed bool
			if flag, s, closed = strings.Cut(s[1:], quote); !closed {
				return nil, errors.New("a quote is not closed")
			}
		} else if end := strings.IndexFunc(s, unicode.IsSpace); end >= 0 {
			flag, s = s[:end], s[end:]
		} else {
			s = ""
		}
		flags = append(flags, flag)
	}
	return flags, nil
}

// SplitShell splits words as a shell does, with its quotes and backslashes.
func SplitShell(s string) ([]string, error) {
	var (
		words   []string
		word    strings.Builder
		quote   rune
		escaped bool
	)
	for _, r := range s + " " {
		switch {
		case escaped:
			word.WriteRune(r)
			escaped = false
		case r == '\\' && quote != '\'':
			escaped = true
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		case quote != 0 || !unicode.IsSpace(r):
			word.WriteRune(r)
		case word.Len() > 0:
			words = append(words, word.String())
			word.Reset()
		}
	}
	if quote != 0 || word.Len() > 0 {
		return nil, errors.New("a quote or escape is not finished")
	}
	return words, nil
}
