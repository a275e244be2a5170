package verify

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/ucxgen/ucxgen/internal/verify/probe"
)

// readAnswers parses what csrc/support.c prints. Every question that the compiler
// accepted must have its answer.
func readAnswers(text string, questions []*question) error {
	answered := make([]bool, len(questions))
	for line := range strings.Lines(text) {
		number, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		n, err := strconv.Atoi(number)
		if err != nil || n < 0 || n >= len(questions) {
			return fmt.Errorf("the C probe printed %q", line)
		}
		if err := questions[n].read(rest); err != nil {
			return fmt.Errorf("the C probe printed %q: %w", line, err)
		}
		answered[n] = true
	}
	for n, q := range questions {
		if !answered[n] && q.refusedByC == "" {
			return fmt.Errorf("the C probe said nothing of %s", q.names().C)
		}
	}
	return nil
}

func (q *question) read(text string) error {
	var err error
	a := &q.answer
	switch kind, args, _ := strings.Cut(text, " "); kind {
	case "type":
		_, err = fmt.Sscan(args, &a.size, &a.align, &a.class)
	case "member":
		_, err = fmt.Sscan(args, &a.place.First, &a.place.Width, &a.class)
	case "integer":
		n := new(big.Int)
		_, err = fmt.Sscanf(args, "%x", n)
		a.value = probe.IntegerValue(n)
		if q.maskOf != nil {
			q.maskOf.answer.mask = lowWord(n)
		}
	case "pointer":
		var address uint64
		_, err = fmt.Sscanf(args, "%x", &address)
		a.value = probe.PointerValue(address)
	case "float":
		a.value, err = readFloat(args)
	case "string":
		a.value, err = readString(args)
	default:
		err = errors.New("unknown kind of answer")
	}
	return err
}

// lowWord returns the low 64 bits of n in two's complement.
func lowWord(n *big.Int) uint64 {
	return new(big.Int).And(n, new(big.Int).SetUint64(math.MaxUint64)).Uint64()
}

func readFloat(args string) (probe.Value, error) {
	var (
		bits  uint64
		exact bool
	)
	_, err := fmt.Sscanf(args, "%x %t", &bits, &exact)
	value := probe.FloatValue(math.Float64frombits(bits))
	if !exact {
		value.Text = "a long double near " + value.Text
	}
	return value, err
}

// readString takes the size of a character and then each character, all in
// hexadecimal. Go holds a wide string as UTF-8.
func readString(args string) (probe.Value, error) {
	width, characters, _ := strings.Cut(args, " ")
	var (
		narrow []byte
		half   []uint16
		wide   []rune
	)
	for field := range strings.FieldsSeq(characters) {
		c, err := strconv.ParseUint(field, 16, 32)
		if err != nil {
			return probe.Value{}, err
		}
		narrow, half, wide = append(narrow, byte(c)), append(half, uint16(c)), append(wide, rune(c))
	}
	switch width {
	case "1":
		return probe.StringValue(string(narrow)), nil
	case "2":
		return probe.StringValue(string(utf16.Decode(half))), nil
	}
	return probe.StringValue(string(wide)), nil
}
