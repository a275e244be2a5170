package cpp

import (
	"slices"
	"strconv"
	"strings"

	"modernc.org/cc/v4"

	"github.com/ucxgen/ucxgen/diag"
)

// pragmaState is what the pragmas so far say about the layout of records.
type pragmaState struct {
	pack      uint8
	saved     []savedPack
	bigEndian bool
}

type savedPack struct {
	label string
	pack  uint8
}

// runPragma obeys a pragma of the header's own.
func (p *preprocessor) runPragma(tokens []cc.Token) error {
	words := make([]string, len(tokens))
	for i := range tokens {
		words[i] = tokens[i].SrcStr()
	}
	switch operands := words[1:]; {
	case words[0] == "once":
		p.current().once = true
	case len(operands) == 0:
	case words[0] == "pack":
		p.pragmas.setPack(strings.Join(operands, ""))
	case words[0] == "scalar_storage_order":
		p.pragmas.bigEndian = operands[0] == "big"
	case words[0] == "redefine_extname" && len(operands) == 2:
		p.result.Symbols[operands[0]] = operands[1]
	case words[0] == "weak":
		p.result.Weak[operands[0]] = true
	case words[0] == "GCC" && operands[0] == "error":
		return diag.Errorf(p.pos(), "#pragma %s", strings.Join(words, " "))
	}
	return nil
}

// setPack obeys the operand of #pragma pack. Like gcc, it ignores a malformed one.
func (s *pragmaState) setPack(operand string) {
	operand, opened := strings.CutPrefix(operand, "(")
	operand, _, closed := strings.Cut(operand, ")")
	if !opened || !closed {
		return
	}
	args := strings.Split(operand, ",")
	label, pack, sized := "", s.pack, false
	for i, arg := range args {
		switch n, err := strconv.ParseUint(strings.TrimRight(arg, "uUlL"), 0, 64); {
		case err == nil && (n > 16 || n&(n-1) != 0):
			return
		case err == nil:
			pack, sized = uint8(n), true
		case i > 0:
			label = arg
		}
	}
	switch {
	case operand == "":
		s.pack = 0
	case args[0] == "push":
		s.saved = append(s.saved, savedPack{label, s.pack})
		s.pack = pack
	case args[0] == "pop" && !sized:
		s.pop(label)
	case args[0] != "pop" && len(args) == 1:
		s.pack = pack
	}
}

// pop returns to the last state saved with the label, or else to the last of all.
func (s *pragmaState) pop(label string) {
	top := len(s.saved) - 1
	for i, saved := range slices.Backward(s.saved) {
		if label == "" || saved.label == label {
			top = i
			break
		}
	}
	if top >= 0 {
		s.pack, s.saved = s.saved[top].pack, s.saved[:top]
	}
}
