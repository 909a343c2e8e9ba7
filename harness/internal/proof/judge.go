package proof

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/lean"
	"github.com/surety/surety/internal/proc"
)

// finding is a broken rule. Any other error leaves a result inconclusive.
type finding struct{ error }

func findingf(format string, args ...any) error { return finding{fmt.Errorf(format, args...)} }

// unfinished is the error of a step that neither succeeded nor found anything.
func unfinished(step string, exit proc.Exit, log string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", step, err)
	}
	return fmt.Errorf("%s: %s\n%s", step, exit, log)
}

// allowedAxioms is a list of what may be used, because native_decide makes an axiom with a new name each time.
var allowedAxioms = []string{"propext", "Quot.sound", "Classical.choice"}

// escapes let a program compute something else than the definition that a theorem speaks of.
var escapes = regexp.MustCompile(`(?:^|[^A-Za-z_])(unsafe|implemented_by|extern|csimp)\b`)

// scan reads comments and strings too: a project can extend Lean's syntax, so only Lean can tell where they end.
func scan(dir string, sources lean.Sources) error {
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		if path.Ext(name) != ".lean" {
			continue
		}
		for i, line := range strings.Split(string(sources[name]), "\n") {
			if found := escapes.FindStringSubmatch(line); found != nil {
				return findingf("%s:%d has the word %s, which is refused even in a comment", path.Join(dir, name), i+1, found[1])
			}
		}
	}
	return nil
}

var diagnostic = regexp.MustCompile(`(?m)^(?:error|warning): (.+\.lean):\d+:\d+: .*`)

// judgeBuild takes only Lean's own word on a source for a finding. Lake also exits 1 if Lean was killed.
func judgeBuild(exit proc.Exit, log string, err error) error {
	switch first := diagnostic.FindStringSubmatch(log); {
	case err == nil && exit.Is(0) && first == nil:
		return nil
	case err == nil && (exit.Is(0) || exit.Is(1)) && first != nil && path.Base(first[1]) != "lakefile.lean":
		return findingf("the build is not clean: %s\n%s", first[0], log)
	}
	return unfinished("lake build", exit, log, err)
}

// judgeRecheck reads the outcome of leanchecker, which gives the kernel each declaration again.
func judgeRecheck(exit proc.Exit, log string, err error) error {
	switch {
	case err == nil && exit.Is(0):
		return nil
	case err == nil && exit.Is(1) && strings.Contains(log, "(kernel)"):
		return findingf("the kernel rejects a declaration that the build let through\n%s", log)
	}
	return unfinished("leanchecker", exit, log, err)
}

// proved is the rule for a theorem and for its refutation alike.
func proved(name string, d declaration) error {
	if err := declared(name, d, "theorem"); err != nil {
		return err
	}
	for _, axiom := range d.Axioms {
		if !slices.Contains(allowedAxioms, axiom) {
			return findingf("%s rests on the axiom %s; only %s are allowed", name, axiom, strings.Join(allowedAxioms, ", "))
		}
	}
	return nil
}

func declared(name string, d declaration, kind string) error {
	switch {
	case d.Kind == "":
		return findingf("the %s %s does not exist; give its full name, and list its module", kind, name)
	case d.Kind != kind:
		return findingf("%s is no %s: its kind is %s", name, kind, d.Kind)
	case !d.Own:
		return findingf("%s is Lean's own, and not the project's", name)
	}
	return nil
}

// judge returns the first rule that a theorem breaks.
func judge(t config.Theorem, f facts) error {
	for _, err := range []error{
		proved(t.Name, f.Theorem), declared(t.Guards, f.Guards, "definition"),
		declared(t.Defect, f.Defect, "definition"), proved(t.Refutation, f.Refutation),
	} {
		if err != nil {
			return err
		}
	}
	covers := "The digest covers the statement and " + strings.Join(slices.Sorted(slices.Values(f.Definitions)), ", ")
	switch sum := digest.Of(f.Statement...); {
	case !f.MentionsGuarded:
		return findingf("the statement of %s does not itself mention %s", t.Name, t.Guards)
	case !f.SameType:
		return findingf("the defect %s does not have the type of %s", t.Defect, t.Guards)
	case !f.Refutes:
		return findingf("%s does not state the negation of %s with %s in the place of %s", t.Refutation, t.Name, t.Defect, t.Guards)
	case t.Digest == "":
		return findingf("no digest is recorded; read the statement, then add at %s digest: %s\n%s", t.Pos, sum, covers)
	case t.Digest != sum:
		return findingf("the statement, or a definition that it rests on, has changed; read it, then put at %s digest: %s\n%s", t.Pos, sum, covers)
	}
	return nil
}
