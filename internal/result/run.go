package result

import (
	"slices"
	"time"
)

// Selection narrows a check. Each list that is not empty narrows it further.
type Selection struct {
	// Only holds kinds and result ids.
	Only   []string `json:"only,omitempty"`
	Models []string `json:"models,omitempty"`
	Claims []string `json:"claims,omitempty"`
}

// Everything reports whether the selection leaves nothing out.
func (s Selection) Everything() bool { return len(s.Only)+len(s.Models)+len(s.Claims) == 0 }

// State says how far a run got. The zero value is not a valid state.
type State string

// The states of a run.
const (
	// Running is also what a killed run leaves. Nobody has looked for edits
	// since it began, so its passes are not evidence.
	Running     State = "running"
	Interrupted State = "interrupted"
	Finished    State = "finished"
)

// Input identifies what a run ran on.
type Input struct {
	// Tree is the fingerprint of the files below the root.
	Tree string `json:"tree"`
	// Config is the digest of the config, which git may ignore.
	Config string `json:"config"`
}

// Run is one check: what it set out to do, and the results so far.
type Run struct {
	State     State     `json:"state"`
	Started   time.Time `json:"started"`
	Profile   string    `json:"profile"`
	Seed      string    `json:"seed"`
	Selection Selection `json:"selection"`
	Input     Input     `json:"input"`
	// Commit is the one that was checked out, if any. The tree may differ from it.
	Commit string `json:"commit,omitempty"`
	// Multiplier is the soak multiplier that tests were given.
	Multiplier int `json:"multiplier,omitzero"`
	// Shard is nil unless the run is one of several that share a check.
	Shard *Shard `json:"shard,omitempty"`
	// Gap says why planned work was left undone: the time budget, or a shard that a merge lacks.
	Gap string `json:"gap,omitempty"`
	// Outside holds the SHA-256 of each file that results rest on and the tree's fingerprint leaves out.
	Outside map[string]string `json:"outside,omitempty"`
	// Edited names the files that were written during the run, even if they were put back.
	Edited []string `json:"edited"`
	// Planned holds the id of each result that the run was to give.
	Planned []string `json:"planned"`
	Results []Result `json:"results"`
}

// Full reports whether the run left nothing out and ran to its end.
func (r Run) Full() bool {
	return r.State == Finished && r.Selection.Everything() && r.Shard == nil && r.Gap == ""
}

// Failed reports whether any result is a finding.
func (r Run) Failed() bool {
	return slices.ContainsFunc(r.Results, func(result Result) bool { return result.Outcome == Fail })
}

// Stale reports whether the run's results speak of other files than the current ones.
func (r Run) Stale(current Input) bool {
	return len(r.Edited) > 0 || r.Input != current || current.Tree == "" ||
		slices.ContainsFunc(r.Results, func(result Result) bool { return result.Tree != current.Tree })
}

// ByID indexes the results. A missing id gives the zero Result, which is not a pass.
func (r Run) ByID() map[string]Result {
	index := make(map[string]Result, len(r.Results))
	for _, result := range r.Results {
		index[result.ID] = result
	}
	return index
}

// WithFailuresOf adds what another run found on the same input, so that a pass
// cannot hide a failure.
func (r Run) WithFailuresOf(other Run) Run {
	if other.Stale(r.Input) {
		return r
	}
	r.Results = slices.Clone(r.Results)
	for _, found := range other.Results {
		if found.Outcome != Fail {
			continue
		}
		if i := slices.IndexFunc(r.Results, func(old Result) bool { return old.ID == found.ID }); i >= 0 {
			r.Results[i] = found
		} else if slices.Contains(r.Planned, found.ID) {
			r.Results = append(r.Results, found)
		} else {
			r.Planned, r.Results = append(slices.Clip(r.Planned), found.ID), append(r.Results, found)
		}
	}
	return r
}
