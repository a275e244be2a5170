package scan

import "slices"

// Stretch is the tokens in [From, To), which another compiler might not read.
type Stretch struct {
	From, To   int
	VariesWith string // the compiler's macro that decides it
}

// AddStretch records s, in place of any that it overlaps.
func (f *File) AddStretch(s Stretch) {
	first := stretchAfter(f.stretches, s.From)
	end := first
	for ; end < len(f.stretches) && f.stretches[end].From < s.To; end++ {
		s.From, s.To = min(s.From, f.stretches[end].From), max(s.To, f.stretches[end].To)
	}
	f.stretches = slices.Replace(f.stretches, first, end, s)
}

// stretchAfter returns the index of the first stretch that ends after token i.
func stretchAfter(stretches []Stretch, i int) int {
	n, _ := slices.BinarySearchFunc(stretches, i+1, func(s Stretch, to int) int { return s.To - to })
	return n
}

// VariesAt returns the VariesWith of the stretch that holds token i, or "". The
// stretches are in order, and apart.
func VariesAt(stretches []Stretch, i int) string {
	if n := stretchAfter(stretches, i); n < len(stretches) && stretches[n].From <= i {
		return stretches[n].VariesWith
	}
	return ""
}

// VariesWith returns the compiler's macro that decides whether the token is read, or "".
func (t *Token) VariesWith() string { return VariesAt(t.File.stretches, int(t.Index)) }
