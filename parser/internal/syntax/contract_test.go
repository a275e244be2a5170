package syntax

import (
	"strings"
	"testing"

	"modernc.org/cc/v4"
)

// These tests pin what this package relies on in cc's parser, and cc does not
// document. Each message says what has to change if an upgrade breaks it.

func ccParse(text string) (*cc.Declaration, error) {
	ast, err := cc.Parse(ccConfig, []cc.Source{{Name: "c", Value: text + endOfText}})
	if err != nil {
		return nil, err
	}
	return ast.TranslationUnit.ExternalDeclaration.Declaration, nil
}

func mustCCParse(t *testing.T, text, reliance string) *cc.Declaration {
	t.Helper()
	d, err := ccParse(text)
	if err != nil {
		t.Fatalf("cc rejects %s, but %s: %v", text, reliance, err)
	}
	return d
}

func initializerOf(d *cc.Declaration) cc.ExpressionNode {
	return d.InitDeclaratorList.InitDeclarator.Initializer.AssignmentExpression
}

func TestCCNumbersTokensFromOneWithoutSpaces(t *testing.T) {
	list := mustCCParse(t, "int  A , B;", "an empty Config must do").InitDeclaratorList
	if name := list.InitDeclarator.Declarator.DirectDeclarator.Token; name.Seq() != 2 {
		t.Errorf("the second token has Seq %d: index maps cc's tokens to items by it", name.Seq())
	}
	if list.Token.Ch != 0 || list.InitDeclaratorList.Token.Seq() != 3 {
		t.Error("a list's Token is not the comma before its element, or else zero: the conversions find their ranges of items by it")
	}
}

func TestCCErrorsStartWithTheColumnOfTheCulprit(t *testing.T) {
	if _, err := ccParse("int A B;"); err == nil || !strings.HasPrefix(err.Error(), "c:1:7:") {
		t.Errorf("got %v: tryParse reads the position of a syntax error from there", err)
	}
}

func TestCCLeavesOutNodesThatOnlyWrapAnother(t *testing.T) {
	outer, ok := initializerOf(mustCCParse(t, "int x=(A);", "Expression wraps its tokens so")).(*cc.PrimaryExpression)
	if ok {
		_, ok = outer.ExpressionList.(*cc.PrimaryExpression)
	}
	if !ok {
		t.Error("(A) is not two primary expressions: expr takes every other node to have its operator")
	}
}

func TestCCAcceptsWhatWeRewriteTo(t *testing.T) {
	for text, reliance := range map[string]string{
		"int int int A;":                       "word spells every basic type as int, and sema checks the combination",
		"struct A;":                            "a tag need not be declared",
		"int x=(A(B[0].C));":                   "names need not be declared, since we give cc one declaration at a time",
		"int x=(A((int){}.B,(int){}));":        "openBracket passes a type to a built-in function as an empty compound literal",
		"typeof((const int){})A;":              "openBracket does the same for typeof of a qualified type",
		"struct{enum A _Nonnull :0;};":         "punctuator keeps a bit-field's width apart from an enum's tag with that qualifier",
		"struct{int A};":                       "record allows for a missing last semicolon",
		"struct{};":                            "GNU C has empty structs",
		"int x=(0?:0);":                        "GNU C lets ?: leave out its second operand",
		"int A(B,C);":                          "derive recognises an old-style parameter list",
		"int A(int((*(*_)(int)))(int));":       "repairParams rewrites nested pointers to this",
		"int x=(_Generic(0,int:0,default:0));": "generic converts this",
	} {
		mustCCParse(t, text, reliance)
	}
}

func TestCCStillNeedsOurRewrites(t *testing.T) {
	for text, rewrite := range map[string]string{
		"int A(int(*(*)(int))(int));": "repairParams",
		"typeof(const int)A;":         "the compound literal that openBracket puts in typeof",
		"int x=(A(int,B));":           "the compound literal that openBracket gives a built-in function",
		"struct{enum A:0;};":          "the _Nonnull in punctuator",
	} {
		if d, _ := parseWithCC([]byte(text + endOfText)); d != nil {
			t.Errorf("cc now accepts %s: check its tree, and remove %s", text, rewrite)
		}
	}
}

func TestCCInsistsOnItsPredefinedDeclarator(t *testing.T) {
	defer func() { _ = recover() }() // a panic insists as well
	if _, err := cc.Parse(ccConfig, []cc.Source{{Name: "c", Value: "int A;"}}); err == nil {
		t.Error("cc parses without it: endOfText can go, if cc also stops at the end of the input after an error")
	}
}
