package syntax

// class is the part that a keyword plays.
type class uint8

const (
	notKeyword class = iota
	plain
	basicType
	qualifier
	ignored // is kept from cc, and makes no difference to a type
	lifted  // is kept from cc, with the parentheses that follow it
	statement
)

type keyword struct {
	class    class
	spelling string // the standard one
}

var keywords = func() map[string]keyword {
	table := map[string]keyword{}
	add := func(c class, spellings ...string) {
		for _, s := range spellings {
			table[s] = keyword{c, s}
		}
	}
	add(plain, "typedef", "extern", "static", "_Thread_local", "struct", "union", "enum", "typeof",
		"sizeof", "_Alignof", "_Generic", "default", "__real__", "__imag__")
	add(basicType, "void", "_Bool", "char", "short", "int", "long", "signed", "unsigned", "__int128", "float", "double", "_Complex",
		"_Float16", "_Float32", "_Float64", "_Float128", "_Float32x", "_Float64x", "_Decimal32", "_Decimal64", "_Decimal128")
	add(qualifier, "const", "volatile", "restrict", "_Atomic")
	add(ignored, "inline", "_Noreturn", "register", "auto", "__auto_type", "__constexpr", "__extension__")
	add(lifted, "__attribute__", "asm", Alignas, "_Static_assert")
	add(statement, "if", "else", "for", "while", "do", "switch", "case", "break", "continue", "goto", "return", "__label__")
	for _, s := range []string{"const", "volatile", "signed", "restrict", "inline", "typeof", "asm"} {
		table["__"+s], table["__"+s+"__"] = table[s], table[s]
	}
	for alias, s := range map[string]string{
		"__thread": "_Thread_local", "__alignof": "_Alignof", "__alignof__": "_Alignof", "__attribute": "__attribute__",
		"__complex": "_Complex", "__complex__": "_Complex", "__real": "__real__", "__imag": "__imag__", "__int128__": "__int128",
		"__typeof_unqual__": "typeof", "__typeof_unqual": "typeof",
	} {
		table[alias] = table[s]
	}
	return table
}()

// IsKeyword reports whether word is a keyword of GNU C.
func IsKeyword(word string) bool { return keywords[word].class != notKeyword }

// Spelling returns the standard spelling of a keyword, or "" if word is none.
func Spelling(word string) string { return keywords[word].spelling }

// IsStatementKeyword reports whether word can only appear in a function's body.
func IsStatementKeyword(word string) bool { return keywords[word].class == statement }

// IsTypeKeyword reports whether a type name can start with word.
func IsTypeKeyword(word string) bool {
	k := keywords[word]
	return k.class == basicType || k.class == qualifier ||
		k.spelling == "struct" || k.spelling == "union" || k.spelling == "enum" || k.spelling == "typeof"
}

// IsTypeSpecifier reports whether word is a keyword that a name can follow to
// make a declaration or a tag.
func IsTypeSpecifier(word string) bool {
	return IsTypeKeyword(word) && keywords[word].class != qualifier
}

// IsAttributeKeyword reports whether word starts an attribute or the like.
func IsAttributeKeyword(word string) bool { return keywords[word].class == lifted }
