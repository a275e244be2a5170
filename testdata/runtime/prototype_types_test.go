package runtimetest

import (
	"testing"

	prototypes "example.com/golden/prototype_types"
)

func TestTypesInPrototypes(t *testing.T) {
	want(t, prototypes.Area(&prototypes.AreaBox{Width: 3, Height: 4}), 12)
	want(t, prototypes.Turn(1), 90)
	want(t, prototypes.Right, 5)
	want(t, prototypes.Box{Lid: 1}.Lid, 1)
}
