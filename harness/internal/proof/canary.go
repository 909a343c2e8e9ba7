package proof

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/lean"
)

// The canary keeps every rule but one, as its proof is sorry. It must be compiled for the audit to see
// it, so it turns off the option that would stop Lean before Lake does.
const canarySource = `set_option warningAsError false
namespace SuretyCanary
def right : Bool := true
def wrong : Bool := false
theorem unproved : right = true := sorry
theorem refuted : ¬ wrong = true := nofun
end SuretyCanary
`

var canary = config.Theorem{
	Name: "SuretyCanary.unproved", Guards: "SuretyCanary.right", Defect: "SuretyCanary.wrong", Refutation: "SuretyCanary.refuted",
}

// buildCanary puts the canary below one of the project's modules, so that it is built with the
// project's own options, and returns its module.
func buildCanary(ctx context.Context, w *lean.Workspace, sources lean.Sources, parent string) (string, error) {
	file, _ := sources.FileOf(parent)
	module := parent + ".SuretyCanary"
	if err := w.Add(lean.Sources{strings.TrimSuffix(file, ".lean") + "/SuretyCanary.lean": []byte(canarySource)}); err != nil {
		return "", err
	}
	exit, log, err := w.Build(ctx, "+"+module)
	if err == nil && exit.Is(0) {
		return "", errors.New("the sorry canary passed the build, so a clean build shows nothing; is warn.sorry turned off?")
	}
	if _, found := errors.AsType[finding](judgeBuild(exit, log, err)); !found || !strings.Contains(log, "sorry") {
		return "", unfinished("building the sorry canary as "+module, exit, log, err)
	}
	return module, nil
}

// judgeCanary is nil only if the canary is refused, and for its sorry.
func judgeCanary(f facts) error {
	if err := judge(canary, f); err == nil || !strings.Contains(err.Error(), "the axiom sorryAx") {
		return fmt.Errorf("the audit did not see the sorry in its canary, but said: %s", fmt.Sprint(err))
	}
	return nil
}
