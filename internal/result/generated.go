package result

// Generated reports whether results of the kind sum up a package's generated mutants.
func (k Kind) Generated() bool { return k == KindGenerated || k == KindReplayKills }

// Mutant is what became of one generated mutant.
type Mutant struct {
	ID     string `json:"id"`
	Line   int    `json:"line"`
	Status string `json:"status"`
	// Diff is kept for one that no test noticed.
	Diff string `json:"diff,omitempty"`
}
