// Package hollow finds Go tests that cannot fail, other than by a crash or a hang of the code that they call.
//
// It errs one way: a test that does anything which it cannot follow is not hollow.
package hollow

import (
	"fmt"
	"go/token"
	"slices"
	"strings"
)

// Why a test cannot fail.
const (
	noAssertion = "the test has no assertion"
	constantly  = "the assertion is constant"
	mirrored    = "both sides of the assertion are the same call or value"
	unreachable = "the test returns before its assertion"
	swallowed   = "a recover swallows the panic, and nothing else can fail the test"
)

// Verdict is what a test's source shows.
type Verdict struct {
	// Hollow says why the test cannot fail. It is empty if it may.
	Hollow string
	// Place is what makes it hollow, or else the test.
	Place token.Position
	// Spawns says that it starts another program.
	Spawns bool
}

// Judge reads a test or subtest that is known to pass, named as go test prints it. A subtest is
// judged without its siblings and without the assertions of its parents.
func (t *Tests) Judge(name string) (Verdict, error) {
	function, rest, _ := strings.Cut(name, "/")
	for _, u := range t.own {
		declared := u.functions[u.path+"."+function]
		if declared == nil || !u.inTest(declared.Pos()) {
			continue
		}
		fuel := maxCalls
		w := &walker{tests: t, seeking: rest, start: declared.Pos(), fuel: &fuel}
		w.visit(declared.Body, spot{frame: newFrame(u)})
		found := w.conclude()
		if strings.HasPrefix(function, "Example") { // Its output is its assertion.
			found.why = ""
		}
		return Verdict{Hollow: found.why, Place: t.fset.PositionFor(found.at, false), Spawns: w.spawned()}, nil
	}
	return Verdict{}, fmt.Errorf("its package has no function %s", function)
}

// flaw is why something cannot fail, and where. Without a why, it may.
type flaw struct {
	why string
	at  token.Pos
}

// candidates returns the subtests that may be the one that is sought, or hold it.
func (w *walker) candidates() []*walker {
	if len(w.named) > 0 {
		return w.named
	}
	return w.possible
}

func (w *walker) conclude() flaw {
	switch candidates := w.candidates(); {
	case w.seeking == "" && w.fails, w.unsure && len(w.named) == 0:
		return flaw{at: w.start}
	case w.seeking == "" && w.void.why != "":
		return w.void
	case w.seeking == "":
		return flaw{noAssertion, w.start}
	case len(candidates) == 1:
		return candidates[0].conclude()
	case len(candidates) == 0 || slices.ContainsFunc(candidates, func(c *walker) bool { return c.conclude().why == "" }):
		return flaw{at: w.start}
	default:
		return candidates[0].conclude()
	}
}

func (w *walker) spawned() bool {
	return w.spawns || slices.ContainsFunc(w.candidates(), (*walker).spawned)
}
