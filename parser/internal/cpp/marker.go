package cpp

import (
	"strconv"

	"modernc.org/cc/v4"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/diag"
	"github.com/ucxgen/ucxgen/internal/bug"
)

// markerName is the first word of our pragmas. No header can spell it, because
// the normaliser turns a control character into a stray.
const markerName = "\x01"

type action uint8

const (
	resume        action = iota // text goes on with the line at index
	reach                       // the token at index comes next
	testName                    // the #ifdef or #ifndef at index comes next
	define                      // macro
	undefine                    // the macro named text, at index
	saveMacro                   // likewise
	restoreMacro                // likewise
	startOperand                // the text that follows is the operand of the #include at index
	includeHeader               // the directive at index, whose operand is text if that is set
	includeRoot                 // the root at index
	needC23                     // a literal of C23 has been read
	leave                       // the header has ended
	fail                        // with the message text, at the token at index
)

// step is something to do when cc reaches a marker.
type step struct {
	action action
	index  int
	text   string
	macro  *Macro
}

// addMarker returns the line that makes cc hand the steps back.
func (h *header) addMarker(steps []step) string {
	h.markers = append(h.markers, steps)
	return "#pragma " + markerName + strconv.Itoa(len(h.markers)-1) + "\n"
}

// stopping reports whether we have found an error. We then have cc skip to the
// end of the input, because to stop it outright would lose the errors that it has found.
func (p *preprocessor) stopping() bool { return p.err != nil }

// pragma is cc's PragmaHandler.
func (p *preprocessor) pragma(tokens []cc.Token) error {
	defer bug.Claim()
	switch {
	case p.stopping(), len(tokens) == 0:
	case p.undecided:
		p.err = diag.Errorf(p.pos(), "invalid condition")
	case tokens[0].SrcStr() == markerName:
		p.err = p.runMarker(tokens[1].SrcStr())
	default:
		p.err = p.runPragma(tokens)
	}
	if p.stopping() {
		return cc.SkipSource
	}
	return nil
}

func (p *preprocessor) runMarker(number string) error {
	index, err := strconv.Atoi(number)
	if err != nil {
		return err
	}
	p.endLine()
	for _, s := range p.current().markers[index] {
		if err := p.runStep(s); err != nil {
			return err
		}
	}
	return nil
}

func (p *preprocessor) runStep(s step) error {
	f := p.current()
	if p.stream.steps++; p.stream.steps > maxWork {
		return diag.Errorf(p.pos(), "the headers run more than %d directives", maxWork)
	}
	switch s.action {
	case resume:
		p.startLine(s.index)
	case reach:
		f.reached = s.index
	case testName:
		p.noteCondition(s.index)
	case define:
		p.macros[s.macro.Name.Text] = s.macro
		p.definitions = append(p.definitions, s.macro)
		p.noteChoice(s.macro.Name.Text, f.variesAt(int(s.macro.Name.Index)))
		p.generation++
	case undefine:
		delete(p.macros, s.text)
		p.noteChoice(s.text, f.variesAt(s.index))
		p.generation++
	case saveMacro:
		p.savedMacros[s.text] = append(p.savedMacros[s.text], p.macros[s.text])
	case restoreMacro:
		if saved := p.savedMacros[s.text]; len(saved) > 0 {
			p.macros[s.text], p.savedMacros[s.text] = saved[len(saved)-1], saved[:len(saved)-1]
			p.generation++
		}
	case startOperand:
		p.stream.inOperand = true
		p.checkGrowth(f.File, tokenRange{s.index, f.LineEnd(s.index)})
	case includeHeader:
		f.reached = s.index
		if p.stream.inOperand {
			s.text = p.stream.takeOperand()
		}
		return p.include(s.text, f.Text(s.index+1) == "include_next", f.Pos(s.index))
	case includeRoot:
		return p.includeRoot(s.index)
	case needC23:
		p.result.NeedsC23 = true
	case leave:
		p.leaveVariance()
		p.stack = p.stack[:len(p.stack)-1]
	case fail:
		err := diag.Errorf(f.Pos(s.index), "%s", s.text)
		if f.variesAt(s.index) == standardVersion && p.config.Standard != cdecl.GNU23 {
			return &VersionError{err}
		}
		return err
	}
	return nil
}

// pos returns roughly how far cc has read.
func (p *preprocessor) pos() diag.Pos { return p.current().Pos(p.current().reached) }
