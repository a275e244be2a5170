package syntax

import (
	"errors"
	"testing"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/internal/bug"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
)

func TestOurPanicIsNoSyntaxError(t *testing.T) {
	file, err := scan.NewFile(&cdecl.File{Path: "c.h"}, "int a;")
	if err != nil {
		t.Fatal(err)
	}
	p := NewParser(func(string) bool { panic("ours") })
	err = bug.Guard(func() error {
		_, _, err := p.Declaration([]scan.Token{file.Token(0), file.Token(1), file.Token(2)})
		return err
	})()
	if fault, ok := errors.AsType[*bug.Error](err); !ok || fault.Cause != "ours" {
		t.Errorf("got %v", err)
	}
}
