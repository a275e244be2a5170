package gobind

import "math/big"

// Refusal is a value of an integer parameter with which a stub does not call C,
// in any build. It returns an error if it can, and otherwise panics.
type Refusal struct {
	Param  *Value
	Value  *big.Int
	Reason string // follows the parameter's name
}
