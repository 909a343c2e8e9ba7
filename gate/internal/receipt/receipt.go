// Package receipt defines the record of one run, writes it, and reads it back strictly. It reads
// two closed schemas: Surety's own, and the verified-handoff schema that Surety's extends.
package receipt

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/internal/proc"
)

// The schemas.
const (
	Schema        = "surety/receipt/v1"
	HandoffSchema = "verified-handoff/evidence-receipt/v1"
)

// The files in a run's folder.
const (
	File      = "result.json"
	StdoutLog = "stdout.log"
	StderrLog = "stderr.log"
)

// MaxBytes is the receipt limit.
const MaxBytes = 4 << 20

// TimeLayout is the only form of a timestamp.
const TimeLayout = "2006-01-02T15:04:05.000Z"

// Mode is what identifies a run's input.
type Mode string

// The modes.
const (
	Committed  Mode = "committed"
	SourceOnly Mode = "source-only"
	// Worktree is a checkout with changes that are in no commit.
	Worktree Mode = "worktree"
)

// Outcome is the recorder's own conclusion. A verifier never rests on it alone.
type Outcome string

// The outcomes.
const (
	Pass    Outcome = "pass"
	Fail    Outcome = "fail"
	Refused Outcome = "refused"
)

// Receipt is the record of what one run did. The fields that only Surety's schema has are zero in
// a verified-handoff receipt, and zero is what a clean run gives them.
type Receipt struct {
	Schema string `json:"schema"`
	Label  string `json:"label"`
	Cwd    string `json:"cwd"`
	// CwdFromReceipt leads from the receipt's folder to Cwd, so that the two can move together.
	CwdFromReceipt  string   `json:"cwdFromReceipt"`
	Mode            Mode     `json:"mode"`
	ExpectedSHA     *string  `json:"expectedSha"`
	SourceOnly      *string  `json:"sourceOnly"`
	Worktree        *string  `json:"worktree"`
	Command         Command  `json:"command"`
	Outputs         []string `json:"outputs"`
	AllowRewrite    []string `json:"allowRewrite"`
	AllowDaemons    bool     `json:"allowDaemons"`
	TimeoutSeconds  float64  `json:"timeoutSeconds"`
	DurationSeconds float64  `json:"durationSeconds"`
	StartedAt       string   `json:"startedAt"`
	EndedAt         string   `json:"endedAt"`
	Limitations     []string `json:"limitations"`
	Child           Child    `json:"child"`
	Logs            Logs     `json:"logs"`
	Input           Input    `json:"input"`
	Gate            Gate     `json:"gate"`
}

// Command is the argv as given, and the file that it named.
type Command struct {
	Executable         string   `json:"executable"`
	Args               []string `json:"args"`
	ResolvedExecutable *string  `json:"resolvedExecutable"`
	ExecutableSHA256   *string  `json:"executableSha256"`
}

// Argv is the executable followed by its arguments.
func (c Command) Argv() []string { return append([]string{c.Executable}, c.Args...) }

// Child is what became of the command's processes.
type Child struct {
	Launched                     bool           `json:"launched"`
	PID                          *int           `json:"pid"`
	ExitCode                     *int           `json:"exitCode"`
	Signal                       *string        `json:"signal"`
	TimedOut                     bool           `json:"timedOut"`
	Interrupted                  bool           `json:"interrupted"`
	SignalsSent                  []string       `json:"signalsSent"`
	DescendantsObservedAfterExit bool           `json:"descendantsObservedAfterExit"`
	DescendantsOutlivedDeadline  bool           `json:"descendantsOutlivedDeadline"`
	GroupEmptyAtReceipt          bool           `json:"groupEmptyAtReceipt"`
	EscapesObserved              bool           `json:"escapesObserved"`
	Escaped                      []proc.Process `json:"escaped"`
}

// Logs binds the two log files.
type Logs struct {
	Stdout Log `json:"stdout"`
	Stderr Log `json:"stderr"`
	// Incomplete says that some output could not be written.
	Incomplete bool `json:"incomplete"`
}

// Log binds one log file.
type Log struct {
	File   string `json:"file"`
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"`
}

// Input is the input on both sides of the run. A side that was not reached is nil.
type Input struct {
	Before *State `json:"before"`
	After  *State `json:"after"`
	// Touched are the first few files that were written during the run although they ended
	// identical, less those that AllowRewrite covers.
	Touched []string `json:"touched"`
}

// State is the input at one moment. Exactly one of its parts is set.
type State struct {
	*Checkout
	*Source
	Error reason.Code `json:"error,omitzero"`
}

// Checkout is the state of a git checkout.
type Checkout struct {
	Head                  string `json:"head"`
	TrackedChanges        int    `json:"trackedChanges"`
	UntrackedFiles        int    `json:"untrackedFiles"`
	FlaggedIndexEntries   int    `json:"flaggedIndexEntries"`
	HeadContentMismatches int    `json:"headContentMismatches"`
	Gitlinks              int    `json:"gitlinks"`
	TrackedCount          int    `json:"trackedCount"`
	IndexFingerprint      string `json:"indexFingerprint"`
	TrackedFingerprint    string `json:"trackedFingerprint"`
}

// Source is the state of a plain folder.
type Source struct {
	FileCount   int    `json:"fileCount"`
	Fingerprint string `json:"fingerprint"`
}

// Gate is the recorder's conclusion.
type Gate struct {
	Outcome Outcome       `json:"outcome"`
	Reasons []reason.Code `json:"reasons"`
}

// Encode writes a receipt in Surety's schema.
func Encode(r *Receipt) ([]byte, error) {
	data, err := json.Marshal(r, jsontext.WithIndent("  "))
	return append(data, '\n'), err
}
