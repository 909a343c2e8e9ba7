package result

// Sort tells properties of inputs from properties of command sequences. Each is named as the layer that it evidences.
type Sort string

// The sorts.
const (
	SortProperty Sort = "property"
	SortStateful Sort = "stateful"
)

// Property says what one property that held has really done.
type Property struct {
	// Test is the test or subtest that ran it.
	Test string `json:"test"`
	Sort Sort   `json:"sort"`
	// Oracle names the independent implementation that it compares with, if any.
	Oracle string `json:"oracle"`
	// Seed is the run's, from which the property's own derives, and Multiplier the soak's.
	Seed       string `json:"seed"`
	Multiplier int    `json:"multiplier"`
	MaxSize    int    `json:"maxSize"`
	// Cases counts the generated cases that held, and Distinct their different inputs.
	// Neither counts a discarded case, one from the corpus, or one that was shrunk.
	Cases     int `json:"cases"`
	Distinct  int `json:"distinct"`
	Discarded int `json:"discarded"`
	// Commands counts the commands that those cases ran and checked.
	Commands int `json:"commands"`
}
