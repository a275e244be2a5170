// Package diag holds source positions and the messages that point at them.
package diag

import "fmt"

// Pos is a place in a header or a config file. Line and Col count from 1, and
// are 0 when unknown.
type Pos struct {
	File      string
	Line, Col int
}

// String returns file:line:col, less whatever is unknown.
func (p Pos) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Col == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Col)
}

// Error is a message about a place in the input. Several are gathered with
// errors.Join, which prints one a line.
type Error struct {
	Pos     Pos
	Message string
}

// Errorf returns an Error at pos.
func Errorf(pos Pos, format string, args ...any) *Error {
	return &Error{Pos: pos, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string {
	if e.Pos.File == "" {
		return e.Message
	}
	return e.Pos.String() + ": " + e.Message
}
