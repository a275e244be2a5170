package runtimetest

import (
	"testing"

	"example.com/golden/verdict"
)

func TestBoolAsStatus(t *testing.T) {
	if verdict.Judge(9) != nil || verdict.IsEven(2) != nil {
		t.Error("true is an error")
	}
	if verdict.Judge(1) != verdict.Verdict(0) || verdict.IsEven(3) != verdict.Verdict(0) {
		t.Error("false is not the status 0")
	}
}
