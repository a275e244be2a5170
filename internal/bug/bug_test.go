package bug_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/ucxgen/ucxgen/internal/bug"
)

func culprit(list []int) error { return errors.New(strings.Repeat("x", list[3])) }

func TestAPanicIsReportedAsOurs(t *testing.T) {
	for name, work := range map[string]func() error{
		"plain": func() error { return culprit(nil) },
		"claimed": func() error {
			defer bug.Claim()
			return culprit(nil)
		},
	} {
		err := bug.Guard(work)()
		if _, ok := errors.AsType[*bug.Error](err); !ok {
			t.Fatalf("%s: got %v", name, err)
		}
		for _, want := range []string{"index out of range", "a bug in ucxgen", "report it", "bug_test.culprit"} {
			if strings.Count(err.Error(), want) != 1 {
				t.Errorf("%s: want %q once in\n%v", name, want, err)
			}
		}
	}
}

func TestAnErrorPassesThrough(t *testing.T) {
	if err := bug.Guard(func() error { return io.EOF })(); !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
}
