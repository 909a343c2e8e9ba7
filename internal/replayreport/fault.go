package replayreport

import (
	"regexp"

	"github.com/surety/surety/internal/result"
)

// An attribute has no room to say the differences twice, so they are read from the message.
// Paths and values are in Quint's syntax, which keeps each on one line.
var difference = regexp.MustCompile(`\n  (.+)\n    model: (.*)\n    code:  (.*)`)

// Fault says where the failure's trace goes wrong, and is nil if it has none.
func (f Failure) Fault() *result.Fault {
	if f.Trace == "" {
		return nil
	}
	fault := &result.Fault{Step: f.Step}
	if f.Kind == Divergence {
		for _, m := range difference.FindAllStringSubmatch(f.Message, -1) {
			fault.Differences = append(fault.Differences, result.Difference{Path: m[1], Model: m[2], Code: m[3]})
		}
	}
	return fault
}
