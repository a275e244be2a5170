package runtimetest

import (
	"testing"

	"example.com/golden/precedence"
)

func TestLaterSignatureWins(t *testing.T) {
	want(t, precedence.Twice(300), 600)
	want(t, precedence.Thrice(100), 44)
	want(t, precedence.Double(-300), -600)
}
