package pins

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/surety/surety/internal/proc"
)

// LeanVersion is the only Lean that Surety runs. Surety never installs it.
const LeanVersion = "4.33.0"

// GetLean says how to get the pinned Lean.
const GetLean = "run `micromamba create -p DIR -c conda-forge lean4=" + LeanVersion + "`, and put DIR/bin on PATH"

// Wrong is the state of a tool on PATH that is not the pinned one, or does not say what it is.
const Wrong State = "wrong"

var leanVersion = regexp.MustCompile(`^Lean \(version ([^,\s]+),`)

// Lean asks the lean on PATH what it is. The error is nil exactly if that is the pinned one, and the
// tool's Path is then the folder that holds its bin and lib.
func Lean(ctx context.Context) (Tool, error) {
	tool := Tool{Name: "lean", Version: LeanVersion, State: Missing}
	program, err := proc.LookPath("lean")
	if err != nil {
		return tool, fmt.Errorf("lean %s is not on PATH: %s", LeanVersion, GetLean)
	}
	tool.State, tool.Path = Wrong, program
	ask := func(flag string) (string, error) {
		answer, err := proc.Output(ctx, proc.Spec{Args: []string{program, flag}, Timeout: time.Minute})
		if err != nil {
			return "", fmt.Errorf("%w: %s", err, GetLean)
		}
		return strings.TrimSpace(string(answer)), nil
	}
	banner, err := ask("--version")
	if err != nil {
		return tool, err
	}
	if found := leanVersion.FindStringSubmatch(banner); found == nil || found[1] != LeanVersion {
		return tool, fmt.Errorf("%s says %.100q, but the pin is %s: %s", program, banner, LeanVersion, GetLean)
	}
	prefix, err := ask("--print-prefix")
	if err != nil {
		return tool, err
	}
	tool.State, tool.Path = Installed, prefix
	return tool, nil
}
