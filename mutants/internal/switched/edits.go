package switched

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/surety/surety/mutants/internal/generate"
	"github.com/surety/surety/mutants/internal/source"
)

// alias is what rewritten files call the runtime. In a template, $ stands for it and # for the site.
const alias = "surety_on_"

var helpers = map[token.Token]string{
	token.LSS: "Lss", token.LEQ: "Leq", token.GTR: "Gtr", token.GEQ: "Geq",
	token.ADD: "Add", token.SUB: "Sub", token.MUL: "Mul", token.QUO: "Quo", token.REM: "Rem",
}

// rewrite collects a file's edits. They only wrap code where it stands, so each operand is still
// evaluated once, in its own function, and on its own line.
type rewrite struct {
	pkg   *source.Package
	file  *source.File
	edits []edit
}

type edit struct {
	generate.Edit
	// rank orders the edits at one place: inner closings, outer closings, outer openings, inner openings.
	rank int
}

func expand(template string, site int) string {
	return strings.NewReplacer("$", " "+alias, "#", fmt.Sprint(site)).Replace(template)
}

func (r *rewrite) put(from, to token.Pos, text string) {
	r.edits = append(r.edits, edit{generate.Edit{From: from, To: to, Text: text}, len(r.edits) + 1})
}

// wrap must be called for an outer node before an inner one.
func (r *rewrite) wrap(node ast.Node, before, after string) {
	r.put(node.Pos(), node.Pos(), before)
	r.edits = append(r.edits, edit{generate.Edit{From: node.End(), To: node.End(), Text: after}, -len(r.edits)})
}

// probe marks a site before a statement, or with none, when the package starts.
func (r *rewrite) probe(s ast.Stmt, site int) {
	if s == nil {
		at := r.file.Syntax.Name.End()
		for _, decl := range r.file.Syntax.Decls {
			if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.IMPORT {
				at = group.End()
			}
		}
		r.put(at, at, expand("; var _ = $.At(#)", site))
		return
	}
	r.before(s, expand("$.At(#); ", site))
}

func (r *rewrite) before(s ast.Stmt, text string) {
	at := s.Pos()
	switch s.(type) {
	case *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
		at = r.labelled(s).Pos() // A break names them by a label, which must stay next to them.
	}
	r.put(at, at, text)
}

func (r *rewrite) labelled(s ast.Stmt) ast.Stmt {
	found := s
	ast.Inspect(r.file.Syntax, func(node ast.Node) bool {
		if label, ok := node.(*ast.LabeledStmt); ok && label.Stmt == s {
			found = label
		}
		return node != nil && node.Pos() <= s.Pos() && s.End() <= node.End()
	})
	return found
}

// swap adds the switch for a mutant. Each boolean form ends in a comparison, whose result fits any boolean type.
func (r *rewrite) swap(m *generate.Mutant, site int) {
	wrap := func(before, after string) { r.wrap(m.Node, expand(before, site), expand(after, site)) }
	binary, _ := m.Node.(*ast.BinaryExpr)
	between := func(text string) {
		r.put(binary.OpPos, binary.OpPos+token.Pos(len(binary.Op.String())), expand(text, site))
	}
	switch {
	case m.Operator == generate.Negate:
		wrap("($.At(#) != $.Bool(", "))")
	case m.Operator == generate.ForceTrue:
		wrap("(($.At(#) || $.Bool(", ")) == $.True)")
	case m.Operator == generate.ForceFalse:
		wrap("((!$.At(#) && $.Bool(", ")) == $.True)")
	case m.Operator == generate.Logic:
		// By De Morgan's law, negating both operands and the result swaps the operator, short circuit included.
		wrap("($.At(#) != ($.At(#) != $.Bool(", ")))")
		between(") " + binary.Op.String() + " $.At(#) != $.Bool(")
	case m.Operator == generate.Boundary:
		wrap("($."+helpers[binary.Op]+"(#, ", ") == $.True)")
		between(",")
	case binary != nil:
		wrap("$."+helpers[binary.Op]+"(#, ", ")")
		between(",")
	case m.Operator == generate.Drop:
		wrap("if !$.At(#) { ", " }")
	default:
		r.branch(m, site)
	}
}

// branch chooses between a statement and a changed copy of it.
func (r *rewrite) branch(m *generate.Mutant, site int) {
	changed := r.file.Slice(m.Node.Pos(), m.Shown.From) + m.Shown.Text + r.file.Slice(m.Shown.To, m.Node.End())
	before, after := expand("if $.At(#) { ", site)+changed+" } else { ", " }"
	if strings.Contains(changed, "\n") {
		before += fmt.Sprintf("/*line :%d:1*/", r.pkg.Fset.Position(m.Node.Pos()).Line)
	}
	if !generate.InBlock(m.Node, m.Parent) {
		before, after = " func() { "+before, after+" }()"
	}
	r.wrap(m.Node, before, after)
}

func (r *rewrite) apply(runtimePath string) []byte {
	clause := r.file.Syntax.Name.End()
	edits := append(slices.Clone(r.edits), edit{Edit: generate.Edit{From: clause, To: clause, Text: fmt.Sprintf("; import %s %q", alias, runtimePath)}})
	slices.SortFunc(edits, func(a, b edit) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.rank, b.rank)) })
	var out []byte
	done := 0
	for _, e := range edits {
		out = append(append(out, r.file.Text[done:r.file.Offset(e.From)]...), e.Text...)
		done = r.file.Offset(e.To)
	}
	return append(out, r.file.Text[done:]...)
}
