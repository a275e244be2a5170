package support

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// ucxgenEnum names the values of one enum type. A value is its low size bytes.
type ucxgenEnum struct {
	name          string
	size          uint
	signed, flags bool
	values        []ucxgenEnumValue
	choices       []ucxgenChoice
}

type ucxgenEnumValue struct {
	value uint64
	name  string
}

func (e *ucxgenEnum) truncate(v uint64) uint64 { return v << (64 - 8*e.size) >> (64 - 8*e.size) }

func (e *ucxgenEnum) nameOf(v uint64) string {
	for _, known := range e.values {
		if known.value == v {
			return known.name
		}
	}
	return ""
}

func (e *ucxgenEnum) format(v uint64) string {
	bits := e.truncate(v)
	switch name := e.nameOf(bits); {
	case name != "":
		return name
	case e.flags:
		return e.formatFlags(bits)
	case e.signed:
		return e.name + "(" + strconv.FormatInt(int64(v), 10) + ")"
	}
	return e.name + "(" + strconv.FormatUint(v, 10) + ")"
}

func (e *ucxgenEnum) formatFlags(v uint64) string {
	var parts []string
	var unknown uint64
	for bit := range ucxgenParts(e, v) {
		if name := e.nameOf(bit); name != "" {
			parts = append(parts, name)
		} else {
			unknown |= bit
		}
	}
	if unknown != 0 {
		parts = append(parts, "0x"+strconv.FormatUint(unknown, 16))
	}
	if len(parts) == 0 {
		return "0"
	}
	return strings.Join(parts, "|")
}

//go:noinline // a copy in every enum would only slow the build
func (e *ucxgenEnum) isValid(v uint64) bool {
	v = e.truncate(v)
	if !e.flags {
		return e.nameOf(v) != ""
	}
	unknown := v
	for _, c := range e.choices {
		if held := v & c.mask; held != 0 && !slices.Contains(c.values, held) {
			return e.nameOf(v) != "" // such as the choice's own mask
		}
	}
	for _, known := range e.values {
		if v&known.value == known.value {
			unknown &^= known.value
		}
	}
	return unknown == 0
}

// parse reads whatever format writes, and plain numbers.
func (e *ucxgenEnum) parse(text string) (uint64, error) {
	parts := []string{text}
	if e.flags {
		parts = strings.Split(text, "|")
	}
	var v uint64
	for _, part := range parts {
		bits, ok := e.parseOne(strings.TrimSpace(part))
		if !ok {
			return 0, fmt.Errorf("%q is not a value of %s", part, e.name)
		}
		v |= bits
	}
	return v, nil
}

func (e *ucxgenEnum) parseOne(text string) (uint64, bool) {
	if i := slices.IndexFunc(e.values, func(known ucxgenEnumValue) bool { return known.name == text }); i >= 0 {
		return e.values[i].value, true
	}
	if number, ok := strings.CutPrefix(text, e.name+"("); ok && strings.HasSuffix(number, ")") {
		text = strings.TrimSuffix(number, ")")
	}
	if e.signed && !e.flags {
		v, err := strconv.ParseInt(text, 0, int(8*e.size))
		return uint64(v), err == nil
	}
	v, err := strconv.ParseUint(text, 0, int(8*e.size))
	return v, err == nil
}

type ucxgenInteger interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~int | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uint | ~uintptr
}

// ucxgenBits yields the set bits of v, lowest first.
func ucxgenBits[T ucxgenInteger](v T) iter.Seq[T] {
	return func(yield func(T) bool) {
		rest := v
		for rest != 0 && yield(rest&-rest) {
			rest &= rest - 1
		}
	}
}

// ucxgenChoice is some bits of a set of flags that hold one of several values.
type ucxgenChoice struct {
	mask   uint64
	values []uint64
}

// chosen returns the bits of the choices for which v holds a value other than zero.
func (e *ucxgenEnum) chosen(v uint64) (mask uint64) {
	for _, c := range e.choices {
		if held := v & c.mask; held != 0 && slices.Contains(c.values, held) {
			mask |= c.mask
		}
	}
	return mask
}

// ucxgenParts is ucxgenBits, but keeps the bits of each choice together.
func ucxgenParts[T ucxgenInteger](e *ucxgenEnum, v T) iter.Seq[T] {
	return func(yield func(T) bool) {
		chosen := e.chosen(uint64(v))
		for rest := v; rest != 0; {
			part := rest & -rest
			for _, c := range e.choices {
				if uint64(part)&c.mask&chosen != 0 {
					part = rest & T(c.mask)
				}
			}
			if rest &^= part; !yield(part) {
				return
			}
		}
	}
}

// ucxgenHas takes zero for the constant of that value, if just one choice has one.
func ucxgenHas[T ucxgenInteger](e *ucxgenEnum, v, flags T) bool {
	if flags != 0 {
		return v&(flags|T(e.chosen(uint64(flags)))) == flags
	}
	var mask T
	for _, c := range e.choices {
		if slices.Contains(c.values, 0) {
			if mask != 0 {
				return true
			}
			mask = T(c.mask)
		}
	}
	return v&mask == 0
}

func ucxgenHasAny[T ucxgenInteger](e *ucxgenEnum, v, flags T) bool {
	return ucxgenWithout(e, v, flags) != v
}

func ucxgenWith[T ucxgenInteger](e *ucxgenEnum, v, flags T) T {
	return v&^T(e.chosen(uint64(flags))) | flags
}

func ucxgenWithout[T ucxgenInteger](e *ucxgenEnum, v, flags T) T {
	chosen := e.chosen(uint64(flags))
	for _, c := range e.choices {
		if mask := T(c.mask & chosen); v&mask != flags&mask {
			flags &^= mask
		}
	}
	return v &^ flags
}

// ucxgenFailed reports whether err, or any of the errors joined in it, is not one of the harmless.
func ucxgenFailed(err error, harmless ...error) bool {
	for inner := err; inner != nil; inner = errors.Unwrap(inner) {
		if joined, ok := inner.(interface{ Unwrap() []error }); ok {
			return slices.ContainsFunc(joined.Unwrap(), func(part error) bool { return ucxgenFailed(part, harmless...) })
		}
	}
	return err != nil && !slices.ContainsFunc(harmless, func(status error) bool { return errors.Is(err, status) })
}
