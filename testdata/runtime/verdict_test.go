package runtimetest

import (
	"errors"
	"testing"

	"example.com/golden/verdict"
)

func TestBoolAsStatus(t *testing.T) {
	if verdict.Judge(9) != nil || verdict.IsEven(2) != nil {
		t.Error("true is an error")
	}
	if !errors.Is(verdict.Judge(1), verdict.Verdict(0)) || !errors.Is(verdict.IsEven(3), verdict.Verdict(0)) {
		t.Error("false is not the status 0")
	}
}
