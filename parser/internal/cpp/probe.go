package cpp

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
)

// probeSource is cc's name for the text that follows the headers. Each of its
// lines expands one macro or snippet.
const probeSource = "<probes>"

// Expansion is the result of expanding a macro or snippet.
type Expansion struct {
	Tokens []scan.Token

	// Problem says why there are no Tokens, in words that finish "it ...".
	Problem string

	// Warning is the text of a #pragma GCC warning in it, which deprecates a macro.
	Warning string
}

type probe struct {
	at     scan.Token // gives its position to the whole expansion
	result *Expansion
}

// Placeholder returns the identifier that stands for a macro's argument i.
func Placeholder(i int) string { return "$" + strconv.Itoa(i) + "$" }

// writeProbes returns the text of probeSource. cc asks for it after the last
// header, when it is known which macros are left and which are the library's.
func (p *preprocessor) writeProbes() string {
	if p.err != nil {
		return ""
	}
	p.endLine()
	p.markOwnFiles()
	p.probes = []probe{}
	hazards := p.hazards()
	var out strings.Builder
	add := func(text string, at scan.Token, result *Expansion) {
		p.probes = append(p.probes, probe{at, result})
		out.WriteString(markerName + text + " " + nothing + "\n")
	}
	p.listMacros(hazards)
	for _, m := range p.result.Macros {
		if m.Expansion.Problem != "" {
			continue
		}
		p.checkGrowth(m.Name.File, tokenRange{int(m.Name.Index), m.body.from})
		if p.choosePlan(m) != spliced {
			add(m.call(), m.Name, &m.Expansion)
		}
	}
	p.result.Snippets = make([]Expansion, len(p.config.Snippets))
	for i, snippet := range p.config.Snippets {
		result := &p.result.Snippets[i]
		file, err := scan.NewFile(&cdecl.File{Path: snippet.Pos.File, Name: "<rule>"}, snippet.Text)
		if err != nil || file.Len() == 0 {
			result.Problem = "is incomplete"
			continue
		}
		file.Origin = snippet.Pos
		var text string
		if text, result.Problem = snippetText(file, hazards); result.Problem == "" {
			p.checkGrowth(file, tokenRange{0, file.Len()})
			add(text, file.Token(0), result)
		}
	}
	return out.String()
}

func (p *preprocessor) listMacros(hazards map[string]string) {
	for _, m := range p.definitions {
		if m.Name.File.Header.Own && m.plan == unlisted && p.isLive(m) {
			// Make it the live one, so that no other definition is listed.
			p.macros[m.Name.Text] = m
			m.plan, m.Expansion.Problem = undecided, hazards[m.Name.Text]
			p.result.Macros = append(p.result.Macros, m)
		}
	}
}

// isLive reports whether m is in force, or another library has only repeated it.
func (p *preprocessor) isLive(m *Macro) bool {
	live := p.macros[m.Name.Text]
	return live == m || live != nil && !live.Name.File.Header.Own && live.call() == m.call() && live.text() == m.text()
}

func (m *Macro) call() string {
	if !m.FunctionLike {
		return rename(m.Name.Text)
	}
	args := make([]string, len(m.Params))
	for i := range args {
		args[i] = Placeholder(i)
	}
	return rename(m.Name.Text) + "(" + strings.Join(args, ",") + ")"
}

func snippetText(file *scan.File, hazards map[string]string) (text, problem string) {
	if !balanced(file, tokenRange{0, file.Len()}) {
		return "", unbalanced
	}
	var b strings.Builder
	for i := range file.Len() {
		if problem := hazards[file.Text(i)]; problem != "" {
			return "", problem
		}
		b.WriteString(" " + safeSpelling(file.Kind(i), file.Text(i)))
	}
	return b.String(), ""
}

const unbalanced = "has unbalanced parentheses"

// hazards says, by name, why a macro must not be probed: it would swallow the
// probes that follow it, or its value depends on where or when it is used.
func (p *preprocessor) hazards() map[string]string {
	hazards := map[string]string{}
	queue := []string{"__LINE__", "__FILE__", "__FILE_NAME__", "__BASE_FILE__", "__INCLUDE_LEVEL__", "__COUNTER__", "__DATE__", "__TIME__", "__TIMESTAMP__"}
	for _, name := range queue {
		hazards[name] = "depends on " + name
	}
	users := map[string][]string{}
	seen := map[*Macro]bool{}
	for _, m := range p.definitions {
		name, file := m.Name.Text, m.Name.File
		if p.macros[name] != m || seen[m] {
			continue
		}
		seen[m] = true
		if !balanced(file, m.body) {
			hazards[name] = unbalanced
			queue = append(queue, name)
		}
		for i := m.body.from; i < m.body.to; i++ {
			if word := file.Text(i); file.Kind(i) == scan.Ident && (p.macros[word] != nil || hazards[word] != "") && !slices.Contains(m.Params, word) {
				users[word] = append(users[word], name)
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, user := range users[queue[0]] {
			if hazards[user] == "" {
				hazards[user] = hazards[queue[0]]
				queue = append(queue, user)
			}
		}
	}
	return hazards
}

func balanced(file *scan.File, r tokenRange) bool {
	depth := 0
	for i := r.from; i < r.to && depth >= 0; i++ {
		switch file.Text(i) {
		case "(":
			depth++
		case ")":
			depth--
		}
	}
	return depth == 0
}

// readProbes divides the tokens between the headers and the probes.
func (p *preprocessor) readProbes() {
	s := &p.stream
	p.result.Tokens = s.tokens[:s.placed]
	bounds := append(slices.Clip(s.probeStarts), len(s.tokens))
	for i, probe := range p.probes {
		if len(s.probeStarts) != len(p.probes) {
			probe.result.Problem = "cannot be expanded"
		}
		if probe.result.Problem != "" {
			continue
		}
		probe.result.Tokens = placeAt(probe.at, s.tokens[bounds[i]:bounds[i+1]])
	}
}
