package doxygen

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// width makes lines of 80 columns once "// " is put before them.
const width = 77

// render lays blocks out in the one form that gofmt does not change.
func render(blocks []block) []string {
	blocks = separateFromCode(expandLabels(blocks))
	var lines []string
	for i := 0; i < len(blocks); i++ {
		b := blocks[i]
		introduced := b.kind == item && i > 0 && blocks[i-1].kind == paragraph && strings.HasSuffix(lines[len(lines)-1], ":")
		if i > 0 && !introduced {
			lines = append(lines, "")
		}
		switch b.kind {
		case heading:
			lines = append(lines, "# "+b.text)
		case code:
			lines = appendCode(lines, b.text)
		case item:
			list := leadingRun(blocks[i:])
			lines = appendList(lines, list)
			i += len(list) - 1
		default:
			stop := "."
			if i+1 < len(blocks) && (blocks[i+1].kind == item || blocks[i+1].kind == code) {
				stop = ":"
			}
			lines = appendWrapped(lines, "", "", defuseStart(endSentence(b.text, stop)))
		}
	}
	for i, line := range lines {
		lines[i] = defuseGeneratedMarker(line)
	}
	return lines
}

// leadingRun returns the first block and those of the same kind that follow it.
func leadingRun(blocks []block) []block {
	n := 1
	for n < len(blocks) && blocks[n].kind == blocks[0].kind {
		n++
	}
	return blocks[:n]
}

// expandLabels leaves only the kinds of block that Go has, and no labels but the
// numbers of items.
func expandLabels(blocks []block) []block {
	out := make([]block, 0, len(blocks)+2)
	for len(blocks) > 0 {
		run := leadingRun(blocks)
		blocks = blocks[len(run):]
		switch kind := run[0].kind; {
		case kind == param:
			out = appendSection(out, "Parameters:", run)
		case kind == result && len(run) == 1 && run[0].label == "":
			out = append(out, block{text: strings.TrimSuffix("Returns: "+run[0].text, " ")})
		case kind == result:
			out = appendSection(out, "Returns:", run)
		case kind == paragraph:
			for _, b := range run {
				out = append(out, block{text: labelled(b)})
			}
		default:
			out = append(out, run...)
		}
	}
	return out
}

func appendSection(out []block, title string, entries []block) []block {
	out = append(out, block{text: title})
	for _, b := range entries {
		if text := labelled(b); text != "" {
			out = append(out, block{kind: item, text: text})
		}
	}
	return out
}

func labelled(b block) string {
	if b.label == "" || b.text == "" {
		return b.label + b.text
	}
	return b.label + ": " + b.text
}

// separateFromCode makes a paragraph of each item that touches a code block. Both
// are indented, so Go would read the two as one.
func separateFromCode(blocks []block) []block {
	for i, b := range blocks {
		touches := i > 0 && blocks[i-1].kind == code || i+1 < len(blocks) && blocks[i+1].kind == code
		switch {
		case b.kind != item || !touches:
		case b.label == "":
			blocks[i] = block{text: "- " + b.text}
		default:
			blocks[i] = block{text: b.label + ". " + b.text}
		}
	}
	return blocks
}

func appendCode(lines []string, text string) []string {
	if _, width := listMarker(text[indentOf(text):]); width > 0 {
		text = glueFirstWord(text) // or Go would take the whole block for a list
	}
	for line := range strings.SplitSeq(text, "\n") {
		if line != "" {
			indent := indentOf(line)
			line = "\t" + line[:indent] + quoteDirective(line[indent:])
		}
		lines = append(lines, line)
	}
	return lines
}

// appendList writes bullets unless every item has a number: Go cannot mix them.
func appendList(lines []string, items []block) []string {
	bulleted := slices.ContainsFunc(items, func(b block) bool { return b.label == "" })
	for _, b := range items {
		marker, text := "  - ", b.text
		if !bulleted {
			marker = " " + b.label + ". "
		} else if b.label != "" {
			text = "(" + b.label + ") " + text
		}
		lines = appendWrapped(lines, marker, "    ", text)
	}
	return lines
}

func appendWrapped(lines []string, prefix, continuation, text string) []string {
	text = defuseLinkDefinition(curlQuotes(text))
	for len(prefix)+len(text) > width {
		end := breakPoint(text, max(width-len(prefix), 0))
		if end < 0 {
			break
		}
		lines = append(lines, prefix+text[:end])
		prefix, text = continuation, text[end+1:]
	}
	return append(lines, prefix+text)
}

// breakPoint returns the last space up to limit at which text may be broken, or
// else the first one after it, or else -1.
func breakPoint(text string, limit int) int {
	limit = min(limit, len(text)-1)
	for i := limit; i > 0; i-- {
		if text[i] == ' ' && canStartLine(text[i+1:]) {
			return i
		}
	}
	for i := limit + 1; i < len(text); i++ {
		if text[i] == ' ' && canStartLine(text[i+1:]) {
			return i
		}
	}
	return -1
}

// endSentence adds stop to text that ends in a word or a link. Without it, gofmt
// makes a heading of a short paragraph.
func endSentence(text, stop string) string {
	if r, _ := utf8.DecodeLastRuneInString(text); unicode.IsLetter(r) || unicode.IsDigit(r) || r == ']' {
		return text + stop
	}
	return text
}
