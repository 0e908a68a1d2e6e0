package syntax_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"

	"github.com/footwork-go/footwork/transitions/formula/internal/syntax"
)

// lacking marks what no formula can compile with, so that it need not be parsed.
const lacking = "LACKING"

func ours(n *syntax.Node) string {
	var args []string
	for _, arg := range n.Args {
		args = append(args, ours(arg))
	}
	switch n.Kind {
	case syntax.Number:
		return fmt.Sprint(n.Number, "@", n.Offset)
	case syntax.Conditional:
		return fmt.Sprint("?", args)
	case syntax.Index, syntax.Method:
		return lacking
	}
	return fmt.Sprint(n.Kind, n.Text, "@", n.Offset, args)
}

func theirs(n ast.Node) string {
	all := func(nodes ...ast.Node) (args []string) {
		for _, arg := range nodes {
			args = append(args, theirs(arg))
		}
		return args
	}
	at := n.Location().From
	node := func(kind syntax.Kind, text string, args ...ast.Node) string {
		return fmt.Sprint(kind, text, "@", at, all(args...))
	}
	switch n := n.(type) {
	case *ast.IntegerNode:
		return fmt.Sprint(float64(n.Value), "@", at)
	case *ast.FloatNode:
		return fmt.Sprint(n.Value, "@", at)
	case *ast.BoolNode:
		return node(syntax.Bool, fmt.Sprint(n.Value))
	case *ast.StringNode:
		return node(syntax.Text, n.Value)
	case *ast.IdentifierNode:
		return node(syntax.Name, n.Value)
	case *ast.ArrayNode:
		return node(syntax.List, "[", n.Nodes...)
	case *ast.UnaryNode:
		return node(syntax.Unary, n.Operator, n.Node)
	case *ast.BinaryNode:
		return node(syntax.Binary, n.Operator, n.Left, n.Right)
	case *ast.ConditionalNode:
		return fmt.Sprint("?", all(n.Cond, n.Exp1, n.Exp2))
	case *ast.VariableDeclaratorNode:
		return node(syntax.Let, n.Name, n.Value, n.Expr)
	case *ast.BuiltinNode:
		return node(syntax.Call, n.Name, n.Arguments...)
	case *ast.CallNode:
		if name, ok := n.Callee.(*ast.IdentifierNode); ok {
			return node(syntax.Call, name.Value, n.Arguments...)
		}
	case *ast.MemberNode:
		if field, ok := n.Property.(*ast.StringNode); ok && !isConstant(n.Node) {
			return node(syntax.Field, field.Value, n.Node)
		}
	}
	return lacking
}

// isConstant finds the likes of -1 .x, which expr parses and which has no type.
func isConstant(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.UnaryNode:
		return isConstant(n.Node)
	case *ast.BinaryNode:
		return isConstant(n.Right)
	case *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode:
		return true
	}
	return false
}

var (
	leaves = strings.Fields(`a é_1 1 010 1_000 0x1E 0b11 0o7 .5 2.e-3 1e999 99999999999999999999 true false 'x' "y\n" nil a.b a.in f() []`)
	signs  = strings.Fields(`+ - * / % ^ ** == != < <= > >= && || and or in .. contains startsWith`)
	forms  = []string{
		"E S E", "E S E", "E S E S E", "- E", "+ E", "! E", "not E", "( E )", "( E ) . x", "E [ 'x' ]", "E [ E ]", "[ E , E , ]", "f ( E )", "max ( E , E )", ":: f ( E )",
		"E ? E : E", "E ? : E", "E not in E", "E not endsWith E", "E | f ( )", "E | min ( E )", "let v = E ; E", "E ;", "if E { E } else { E }",
		"if E { E } else if E { E } else { E }", "a . f ( E )", "a ?. b",
	}
)

func randomWords(r *rand.Rand, depth int) (words []string) {
	if depth == 0 || r.IntN(5) == 0 {
		return []string{leaves[r.IntN(len(leaves))]}
	}
	for _, word := range strings.Fields(forms[r.IntN(len(forms))]) {
		switch word {
		case "E":
			words = append(words, randomWords(r, depth-1)...)
		case "S":
			words = append(words, signs[r.IntN(len(signs))])
		default:
			words = append(words, word)
		}
	}
	return words
}

func TestParsesAsExprDoes(t *testing.T) {
	r, alike := rand.New(rand.NewPCG(1, 2)), 0
	for range 40_000 {
		words := randomWords(r, 1+r.IntN(3))
		if r.IntN(3) == 0 {
			words[r.IntN(len(words))] = []string{"", words[r.IntN(len(words))]}[r.IntN(2)]
		}
		source := strings.Join(words, " ")
		got, err := syntax.Parse(source)
		tree, theirErr := parser.Parse(source)
		if theirErr != nil {
			if err == nil {
				t.Fatalf("%s is parsed, but expr says: %v", source, theirErr)
			}
		} else if want := theirs(tree.Node); !strings.Contains(want, lacking) {
			if alike++; err != nil || ours(got) != want {
				t.Fatalf("%s is %s (%v), want %s", source, ours(got), err, want)
			}
		}
	}
	if alike < 10_000 {
		t.Errorf("only %d trees were compared", alike)
	}
}
