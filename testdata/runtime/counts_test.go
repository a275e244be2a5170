package runtimetest

import (
	"fmt"
	"testing"

	"example.com/golden/counts"
)

func TestChangedParameterCountsAResult(t *testing.T) {
	if got := fmt.Sprint(counts.Named()); got != "[2 3 5]p" {
		t.Errorf("got %s", got)
	}
	if got := fmt.Sprint(counts.First(true), counts.First(false)); got != "[2] []" {
		t.Errorf("got %s", got)
	}
}
