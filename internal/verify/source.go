package verify

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// source is a generated file in which each question has a line of its own, so that
// a compiler's complaint can be laid at the door of one declaration.
type source struct {
	lines     []string
	questions map[int]*question // by line, from 1
}

// addf adds one line.
func (s *source) addf(format string, args ...any) {
	s.lines = append(s.lines, fmt.Sprintf(format, args...))
}

// askf adds the line of a question.
func (s *source) askf(q *question, format string, args ...any) {
	s.addf(format, args...)
	if s.questions == nil {
		s.questions = map[int]*question{}
	}
	s.questions[len(s.lines)] = q
}

// compiler builds one probe.
type compiler struct {
	file       string
	run        func() error
	complaints func(stderr string) map[int]string // by line of file
	refuse     func(q *question, complaint string)
}

// compile builds s. It takes out the questions that the compiler refuses, as it
// will when a name has gone from a header, so that the rest are still answered.
func (s *source) compile(c compiler) error {
	for {
		if err := writeFile(c.file, []byte(strings.Join(s.lines, "\n")+"\n")); err != nil {
			return err
		}
		err := c.run()
		failure, ok := errors.AsType[*commandError](err)
		if !ok {
			return err
		}
		progress := false
		for line, complaint := range c.complaints(failure.stderr) {
			if q := s.questions[line]; q != nil {
				c.refuse(q, complaint)
				s.lines[line-1] = ""
				delete(s.questions, line)
				progress = true
			}
		}
		if !progress {
			return err
		}
	}
}

func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}
