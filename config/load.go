package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/ucxgen/ucxgen/diag"
)

// FileName is the config file that ucxgen reads by default.
const FileName = "ucxgen.toml"

// Load reads a config file. Its error lists every mistake, one a line, as
// file:line:col: message.
func Load(file string) (*Config, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, errors.Unwrap(err)) // without the "open"
	}
	return Parse(file, text)
}

// Parse is like Load, for a file whose text is at hand.
func Parse(file string, text []byte) (*Config, error) {
	c, err := parse(file, text, false)
	if err != nil {
		return nil, err
	}
	c.Dir = filepath.Dir(file)
	return c, nil
}

func parse(file string, text []byte, isProfile bool) (*Config, error) {
	root, err := readText(file, text)
	if err != nil {
		return nil, err
	}

	c := new(Config)
	d := decoder{isProfile: isProfile}
	top := d.newOrigin(diag.Pos{File: file})
	d.fields(root, reflect.ValueOf(c).Elem(), "", top)
	c.Origin = top

	// Keys that this release does not know are no mistake in a newer format.
	if c.Format > Format {
		return nil, newerFormat(top, c.Format)
	}
	found := d.problems
	for _, p := range c.validate(top) {
		// A key of the wrong type was left empty, which is not a second mistake.
		if !d.incomplete[p.Pos] {
			found = append(found, p)
		}
	}
	if len(found) > 0 {
		return nil, found.err()
	}
	return c, nil
}

func newerFormat(top Origin, format int) *diag.Error {
	return diag.Errorf(top.At("format"), "format %d is newer than this ucxgen, which reads format %d: upgrade ucxgen", format, Format)
}

// problems gathers mistakes, so that one run reports them all.
type problems []*diag.Error

func (p *problems) addf(pos diag.Pos, format string, args ...any) {
	*p = append(*p, diag.Errorf(pos, format, args...))
}

// err joins the problems in the order of the file.
func (p *problems) err() error {
	slices.SortStableFunc(*p, func(a, b *diag.Error) int {
		return cmp.Or(a.Pos.Line-b.Pos.Line, a.Pos.Col-b.Pos.Col, cmp.Compare(a.Message, b.Message))
	})
	errs := make([]error, len(*p))
	for i, problem := range *p {
		errs[i] = problem
	}
	return errors.Join(errs...)
}
