package replay

import (
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/internal/value"
)

// failure is why a replay failed.
type failure struct {
	kind    replayreport.Kind
	message string
	// path has no Trace if the failure belongs to none. Otherwise step is the index of the state.
	path       path
	step       int
	stack, log string
}

func setupFailure(err error) *failure {
	return &failure{kind: replayreport.Setup, message: err.Error()}
}

func divergence(differences []value.Difference) *failure {
	const shown = 20
	var b strings.Builder
	b.WriteString("the code's state is not the model's")
	for _, d := range differences[:min(shown, len(differences))] {
		fmt.Fprintf(&b, "\n  %s\n    model: %s\n    code:  %s", d.Path, d.Want, d.Got)
	}
	if len(differences) > shown {
		fmt.Fprintf(&b, "\n  and %d more", len(differences)-shown)
	}
	return &failure{kind: replayreport.Divergence, message: b.String()}
}

func followsDefect(defect string, step int, uncompared []string) *failure {
	message := fmt.Sprintf("the code follows a counterexample of the defect %s to its end: "+
		"either it has that defect, or the driver's state does not show it", defect)
	if len(uncompared) > 0 {
		message += " (not compared: " + strings.Join(uncompared, ", ") + ")"
	}
	return &failure{kind: replayreport.FollowsDefect, message: message, step: step}
}

// hangFailure shows where the drivers are: the one that hangs, and any that run beside it.
func hangFailure(what string, timeout time.Duration) *failure {
	f := &failure{
		kind:    replayreport.Hang,
		message: fmt.Sprintf("%s did not return within %s (see replay.StepTimeout)", what, timeout),
	}
	dump := make([]byte, 1<<20)
	for goroutine := range strings.SplitSeq(string(dump[:runtime.Stack(dump, true)]), "\n\n") {
		if strings.Contains(goroutine, ".supervise.func") {
			f.stack += goroutine + "\n"
		}
	}
	return f
}
