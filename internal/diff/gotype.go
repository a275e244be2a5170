package diff

import (
	"go/ast"
	"go/parser"
	"go/types"
)

// sameGoType reports whether two types or signatures differ at most in the names
// of parameters and results, which no caller depends on.
func sameGoType(a, b string) bool {
	return a == b || withoutNames(a) == withoutNames(b)
}

func withoutNames(goType string) string {
	expr, err := parser.ParseExpr(goType)
	if err != nil {
		return goType
	}
	ast.Inspect(expr, func(node ast.Node) bool {
		if signature, ok := node.(*ast.FuncType); ok {
			dropNames(signature.Params)
			dropNames(signature.Results)
		}
		return true
	})
	return types.ExprString(expr)
}

// dropNames turns (a, b int) into (int, int).
func dropNames(fields *ast.FieldList) {
	if fields == nil {
		return
	}
	var unnamed []*ast.Field
	for _, field := range fields.List {
		for range max(1, len(field.Names)) {
			unnamed = append(unnamed, &ast.Field{Type: field.Type})
		}
	}
	fields.List = unnamed
}
