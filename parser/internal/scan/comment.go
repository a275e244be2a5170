package scan

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// comment is a block comment or a run of line comments.
type comment struct {
	start, end int32
	next       int32 // the token that follows it
	column     int32 // for line comments, how far into its line the run starts
	trails     bool  // a token comes before it on its line
}

// commentLen returns the length of the comment that s starts with, or -1 if it
// has no end.
func commentLen(s string) int {
	if s[1] == '/' {
		line, _, _ := strings.Cut(s, "\n")
		return len(line)
	}
	if end := strings.Index(s[2:], "*/"); end >= 0 {
		return end + len("/**/")
	}
	return -1
}

func (f *File) addComment(start, end int32) {
	c := comment{start: start, end: end, next: int32(len(f.spans))}
	lineStart := f.lineStarts[f.lineAt(start)-1]
	if f.text[start+1] == '/' {
		c.column = int32(utf8.RuneCountInString(f.text[lineStart:start]))
	}
	c.trails = c.next > 0 && f.spans[c.next-1].end > lineStart
	if n := len(f.comments); n > 0 && f.continues(f.comments[n-1], c) {
		f.comments[n-1].end = end
		return
	}
	f.comments = append(f.comments, c)
}

// continues reports whether c is a further line of the run of line comments.
func (f *File) continues(run, c comment) bool {
	return run.next == c.next && f.text[run.start+1] == '/' && f.text[c.start+1] == '/' &&
		strings.Count(f.text[run.end:c.start], "\n") == 1 &&
		(run.column == c.column || !run.trails) &&
		f.pointsBack(run) == f.pointsBack(c)
}

// Doc returns the comment that documents the tokens from first to last, or "".
// In order of preference, that is a Doxygen comment after them, one before
// them, a plain comment after them and one before them. After a declaration of
// several lines, a plain comment more often marks its end than describes it.
func (f *File) Doc(first, last int) string {
	before, hasBefore := f.commentBefore(first)
	after, hasAfter := f.commentAfter(last)
	switch {
	case hasAfter && (!hasBefore || f.pointsBack(after)):
		return f.commentText(after)
	case !hasBefore:
		return ""
	case hasAfter && !f.isDoxygen(before) && f.Line(first) == f.Line(last):
		return f.commentText(after)
	default:
		return f.commentText(before)
	}
}

// commentsAt returns the comments between token i and the one before it.
func (f *File) commentsAt(i int) []comment {
	byNext := func(c comment, i int) int { return int(c.next) - i }
	from, found := slices.BinarySearchFunc(f.comments, i, byNext)
	if !found {
		return nil
	}
	to, _ := slices.BinarySearchFunc(f.comments, i+1, byNext)
	return f.comments[from:to]
}

func (f *File) commentBefore(first int) (comment, bool) {
	// A declaration may open with macros that leave no token behind.
	const maxVanished = 16
	for n := 0; n < maxVanished && len(f.commentsAt(first)) == 0 && f.joinsPrevious(first); n++ {
		first--
	}
	comments := f.commentsAt(first)
	if len(comments) == 0 {
		return comment{}, false
	}
	c := comments[len(comments)-1]
	gap := f.Line(first) - f.lineAt(c.end-1)
	switch {
	case f.pointsBack(c), f.isHeading(c):
		return c, false
	case c.trails:
		return c, gap == 0 && f.Text(first-1) == "{"
	default:
		return c, gap <= 1 || gap == 2 && f.isDoxygen(c) && first > 0
	}
}

// joinsPrevious reports whether token i continues what the one before it began.
func (f *File) joinsPrevious(i int) bool {
	return i > 0 && !f.InDirective(i) && !f.InDirective(i-1) &&
		(f.Kind(i-1) != Punct || f.Text(i-1) == "(" || f.Text(i-1) == ")") && f.Line(i)-f.Line(i-1) <= 1
}

func (f *File) commentAfter(last int) (comment, bool) {
	separated := last+1 < f.Len() && !f.InDirective(last) && (f.Text(last+1) == "," || f.Text(last+1) == ";")
	if separated && len(f.commentsAt(last+1)) == 0 {
		last++
	}
	comments := f.commentsAt(last + 1)
	if len(comments) == 0 {
		return comment{}, false
	}
	return comments[0], comments[0].trails || f.pointsBack(comments[0])
}

// isDoxygen reports whether c opens with /**, /*!, /// or //!, and is no ruler.
func (f *File) isDoxygen(c comment) bool {
	s := f.text[c.start:c.end]
	return len(s) > 4 && (s[2] == '!' || s[2] == s[1] && s[3] != s[1])
}

// pointsBack reports whether c is marked, as in /**<, to describe what precedes it.
func (f *File) pointsBack(c comment) bool { return f.isDoxygen(c) && f.text[c.start+3] == '<' }

// isHeading reports whether c is about a file or a group of declarations.
func (f *File) isHeading(c comment) bool {
	for s := f.text[c.start:c.end]; ; {
		at := strings.IndexAny(s, `@\`)
		if at < 0 {
			return false
		}
		s = s[at+1:]
		for _, command := range [...]string{"file ", "file\n", "defgroup ", "addtogroup ", "mainpage", "{", "}"} {
			if strings.HasPrefix(s, command) && f.isDoxygen(c) {
				return true
			}
		}
	}
}

func (f *File) commentText(c comment) string {
	return toUTF8(strings.ReplaceAll(f.text[c.start:c.end], "\x00", " "))
}

// toUTF8 reads each byte of s that is not part of a UTF-8 sequence as Latin-1.
func toUTF8(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	var b strings.Builder
	for len(s) > 0 {
		r, n := utf8.DecodeRuneInString(s)
		if r == utf8.RuneError && n == 1 {
			r = rune(s[0])
		}
		b.WriteRune(r)
		s = s[n:]
	}
	return b.String()
}
