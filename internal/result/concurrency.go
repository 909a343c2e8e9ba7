package result

// Concurrency says whether a replay's model has judged calls that were made at the same time.
type Concurrency string

// The values of Concurrency.
const (
	Sequential Concurrency = "sequential replay"
	Concurrent Concurrency = "concurrent histories judged"
)
