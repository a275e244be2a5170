package gobind

// This file has the decisions that follow from the rest of the model.

// NamesResults reports whether the Go results have names: if there are several
// to tell apart, or if the one is a count that its type does not explain.
func (f *Func) NamesResults() bool {
	results := f.Results()
	return len(results) > 1 || len(results) == 1 && len(results[0].Counts) > 0
}

// HidesPointers reports whether v crosses to C as plain words that hold pointers.
// The collector cannot see those, so v must be kept alive until the call returns.
func (v *Value) HidesPointers() bool { return v.Slot.Kind == SlotWords && v.Type.HasPointers() }

// NeedsAligning reports whether no field gives r its alignment.
func (r *Record) NeedsAligning() bool {
	align := int64(1)
	for _, field := range r.Fields {
		align = max(align, field.Type.Align())
	}
	return align < r.Align
}

// CostlyErrors returns, one for each value, the constants of a status that Go
// would allocate to make an error of. It does not for values below 256.
func (n *Named) CostlyErrors() []*Constant {
	var costly []*Constant
	seen := map[string]bool{}
	for _, c := range n.Enum.Constants {
		if value := c.Int.String(); !seen[value] && n.Underlying.Size() > 1 && (c.Int.Sign() < 0 || c.Int.BitLen() > 8) {
			seen[value], costly = true, append(costly, c)
		}
	}
	return costly
}
