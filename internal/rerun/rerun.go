// Package rerun holds what the commands that repeat a failed test have in common.
package rerun

import (
	"cmp"
	"os"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/propreport"
	"github.com/surety/surety/internal/replayreport"
)

// Settings spells the seed and the multiplier for a shell, each after a space, unless they are the defaults.
// A command that repeats a failure needs them: a case or a trace fixes only the input, and not what
// seeds.Seed, Count and Duration give the test.
func Settings() string {
	var text string
	for _, setting := range [][2]string{{replayreport.EnvSeed, config.DefaultSeed}, {propreport.EnvRuns, "1"}} {
		name, usual := setting[0], setting[1]
		if value := cmp.Or(os.Getenv(name), usual); value != usual {
			text += " " + name + "=" + plain.Command(value)
		}
	}
	return text
}
