package shims

import "slices"

// planFlags gives the flags that must outrank a user's own.
func (b backEnd) planFlags() {
	// Link-time optimization cannot see into assembly code, and would merge that of
	// two packages. The shims have nothing to gain from it.
	b.side.CompilerFlags = []string{"-fno-lto"}
	// In another dialect, such as a newer compiler's default, the headers may declare other things.
	if standard := b.API.Facts.Table.Unit.Standard; standard != "" {
		b.side.CompilerFlags = append(b.side.CompilerFlags, "-std="+string(standard))
	}
	if keyword := b.API.Facts.Table.Unit.Keyword; keyword != nil {
		b.side.Keyword, b.side.KeywordHeader = keyword.Word, keyword.Header
	}
	// A linker drops a library that only weak symbols are taken from.
	if !b.API.Loads() && slices.ContainsFunc(b.Funcs, isWeak) {
		b.side.LinkerFlags = []string{"-Wl,--no-as-needed"}
	}
}
