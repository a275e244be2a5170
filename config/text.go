package config

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"github.com/ucxgen/ucxgen/diag"
)

const (
	notUTF8     = "this is not UTF-8 text: save the file as UTF-8"
	badBytes    = "\uFFFD" // what stands for bytes that are not UTF-8
	curlyQuotes = "“”„‘’‚"
)

// readText returns the top-level table of a file as an editor saved it: perhaps
// with a BOM, CRLF line ends, or comments that are not UTF-8, which TOML forbids.
func readText(file string, text []byte) (*node, error) {
	text = bytes.TrimPrefix(text, []byte("\uFEFF"))
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	root, err := readDocument(file, bytes.ToValidUTF8(text, []byte(badBytes)))
	if err != nil || utf8.Valid(text) {
		return root, err
	}
	var found problems
	found.addMangled(root)
	return root, found.err()
}

// addMangled adds each key and value under n that lost some of its bytes.
func (p *problems) addMangled(n *node) {
	if strings.Contains(n.key, badBytes) {
		p.addf(n.keyPos, notUTF8)
	} else if strings.Contains(n.text, badBytes) {
		p.addf(n.pos, notUTF8)
	}
	for _, child := range n.children {
		p.addMangled(child)
	}
}

// syntaxError rewords go-toml's error, which shows only a character's first byte.
func syntaxError(file string, text []byte, err error) *diag.Error {
	result := &diag.Error{Pos: diag.Pos{File: file}, Message: strings.TrimPrefix(err.Error(), "toml: ")}
	bad, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return result
	}
	result.Pos.Line, result.Pos.Col = bad.Position()
	lines := strings.Split(string(text), "\n")
	line := lines[min(result.Pos.Line, len(lines))-1]
	at := min(result.Pos.Col-1, len(line))

	switch char, _ := utf8.DecodeRuneInString(line[at:]); {
	case strings.HasPrefix(line[at:], badBytes) || strings.Contains(line, "\x00"): // UTF-16 is full of NULs
		result.Message = notUTF8
	case at < len(line) && strings.ContainsRune(curlyQuotes, char):
		result.Message = fmt.Sprintf(`%c is a curly quote: use a straight one, " or '`, char)
	case at < len(line) && char >= utf8.RuneSelf:
		result.Message = fmt.Sprintf("unexpected character %#U", char)
	case strings.ContainsAny(line[:at], curlyQuotes):
		result.Message += ": does a curly quote on this line stand for a straight one?"
	}
	if _, escaped, ok := strings.Cut(result.Message, "invalid escape character "); ok && at+1 < len(line) {
		char, _ := utf8.DecodeRuneInString(line[at+1:])
		result.Message = strings.Replace(result.Message, escaped, fmt.Sprintf("%#U", char), 1)
	}
	return result
}
