package cpp

import (
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/diag"
	"github.com/ucxgen/ucxgen/internal/bug"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
)

// stream gathers the tokens that cc writes.
type stream struct {
	tokens []scan.Token
	placed int  // how many of them have a position
	spaced bool // white space came after the last one
	steps  int
	lexed  map[string][]scan.Token

	inOperand bool
}

// tokenWriter takes cc's output, which comes as one token to a Write.
type tokenWriter struct{ p *preprocessor }

func (w tokenWriter) Write(text []byte) (int, error) {
	defer bug.Claim()
	p, s := w.p, &w.p.stream
	switch {
	case p.stopping():
	case string(text) == " ":
		s.spaced = true
	case string(text) == "\n":
		if !s.inOperand {
			p.endLine()
			p.nextLine()
		}
	case len(s.tokens) >= scan.MaxTokens:
		p.err = diag.Errorf(p.pos(), "macro expansion makes more than %d tokens", scan.MaxTokens)
		return 0, p.err
	default:
		for _, t := range s.lex(text) {
			t.Pack, t.BigEndian = p.pragmas.pack, p.pragmas.bigEndian
			s.add(t)
		}
	}
	return len(text), nil
}

// lex returns the tokens in text. There is one, unless cc pasted tokens that
// do not belong together.
func (s *stream) lex(text []byte) []scan.Token {
	tokens, known := s.lexed[string(text)]
	if !known {
		key := string(text)
		for rest := strings.TrimSpace(key); rest != ""; {
			kind, n := scan.Lex(rest)
			tokens = append(tokens, scan.Token{Text: rest[:n], Kind: kind})
			rest = strings.TrimSpace(rest[n:])
		}
		s.lexed[key] = tokens
	}
	return tokens
}

func (s *stream) add(t scan.Token) {
	last := len(s.tokens) - 1
	literal := t.Text[0] == '"' && t.Kind == scan.String || t.Text[0] == '\'' && t.Kind == scan.Char
	if literal && !s.spaced && last >= s.placed && slices.Contains([]string{"u", "U", "u8"}, s.tokens[last].Text) {
		// cc does not know these prefixes.
		t.Text = s.tokens[last].Text + t.Text
		s.tokens = s.tokens[:last]
	}
	if len(s.tokens) == cap(s.tokens) {
		// append grows a large slice by too little.
		s.tokens = append(make([]scan.Token, 0, max(2*len(s.tokens), 1024)), s.tokens...)
	}
	s.tokens, s.spaced = append(s.tokens, t), false
}

// takeOperand removes the tokens that have no position yet, and returns their text.
func (s *stream) takeOperand() string {
	var b strings.Builder
	for _, t := range s.tokens[s.placed:] {
		b.WriteString(t.Text)
	}
	s.tokens, s.inOperand = s.tokens[:s.placed], false
	return b.String()
}

func (p *preprocessor) startLine(index int) {
	f := p.current()
	f.line, f.reached = index, f.lines[index].from
	p.checkGrowth(f.File, f.lines[index])
}

// nextLine moves on, unless directives come first: a marker follows those.
func (p *preprocessor) nextLine() {
	if f := p.current(); f.line+1 < len(f.lines) && f.lines[f.line].to == f.lines[f.line+1].from {
		p.startLine(f.line + 1)
	}
}

// endLine gives the newest tokens their positions in the current line.
func (p *preprocessor) endLine() {
	s, f := &p.stream, p.current()
	if s.placed == len(s.tokens) || s.inOperand {
		return
	}
	line := tokenRange{f.reached, f.reached + 1}
	if f.line < len(f.lines) {
		line = f.lines[f.line]
	}
	p.align(s.tokens[s.placed:], f.File, line)
	s.placed = len(s.tokens)
}

// align matches tokens with the source that they came from. Both ends are
// usually untouched by macros. In between, a word is sought by its spelling,
// and anything else is put with the last thing found.
func (p *preprocessor) align(tokens []scan.Token, file *scan.File, source tokenRange) {
	for i := range tokens {
		tokens[i].File = file
	}
	last := source.to - 1
	for len(tokens) > 0 && source.from < source.to && tokens[0].Text == file.Text(source.from) {
		tokens[0].Index = int32(source.from)
		tokens, source.from = tokens[1:], source.from+1
	}
	for len(tokens) > 0 && source.from < source.to && tokens[len(tokens)-1].Text == file.Text(source.to-1) {
		source.to--
		tokens[len(tokens)-1].Index = int32(source.to)
		tokens = tokens[:len(tokens)-1]
	}
	const window = 64
	at := min(source.from, last)
	for i := range tokens {
		t := &tokens[i]
		if t.Kind == scan.Ident {
			found, ok := p.findWord(t.Text, file, tokenRange{at, min(source.to, at+window)})
			if !ok {
				found, ok = p.findWord(t.Text, file, tokenRange{max(source.from, at-window), at})
			}
			if ok {
				at, t.Renamed = found, file.Text(found) != t.Text
			}
		} else if at+1 < source.to && file.Text(at+1) == t.Text {
			at++
		}
		t.Index = int32(at)
	}
}

// findWord returns the first token in r that is word, or a macro for it alone.
func (p *preprocessor) findWord(word string, file *scan.File, r tokenRange) (int, bool) {
	const maxRenames = 8
	for i := r.from; i < r.to; i++ {
		if file.Kind(i) != scan.Ident {
			continue
		}
		for name, n := file.Text(i), 0; n < maxRenames; n++ {
			if name == word {
				return i, true
			}
			m := p.macros[name]
			if m == nil || m.FunctionLike || m.body.from == m.body.to {
				break
			}
			if name = m.Name.File.Text(m.body.from); m.body.to-m.body.from > 1 && p.wraps(m, word) {
				return i, true
			}
		}
	}
	return 0, false
}

// wraps reports whether m may make word by pasting, as VERSIONED(open) makes open_v2.
func (p *preprocessor) wraps(m *Macro, word string) bool {
	inner := p.macros[m.Name.File.Text(m.body.from)]
	return inner != nil && inner.FunctionLike && strings.Contains(word, m.Name.Text)
}
