package result

// Fault says where a result's trace goes wrong: the step at which a replay failed, or the
// first step of a defect's counterexample that the model disallows.
type Fault struct {
	// Step is the index of a state in the trace.
	Step        int          `json:"step"`
	Differences []Difference `json:"differences,omitempty"`
}

// Difference is one place where the code's state is not the model's, with values in Quint's syntax.
type Difference struct {
	Path  string `json:"path"`
	Model string `json:"model"`
	Code  string `json:"code"`
}
