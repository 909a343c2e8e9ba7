package gate

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/record"
)

// Command is one command to record.
type Command struct {
	Label string
	Cwd   string
	Argv  []string // run as it is, with no shell
	// Exactly one of these is set: the commit that the checkout must hold, or a description of
	// files that are not bound to a commit.
	ExpectedSHA, SourceOnly *string
	OutDir                  string // must not exist
	Timeout                 time.Duration
	AllowRewrite            []string // globs of files that may be written, if they end identical
	AllowDaemons            bool
	// Stdout and Stderr, if set, also get the command's output as it comes.
	Stdout, Stderr io.Writer
}

// Recorded is how a command ended.
type Recorded struct {
	Outcome  string   `json:"outcome"` // pass, fail or refused
	Reasons  []string `json:"reasons"`
	ExitCode *int     `json:"exitCode"`
	Signal   *string  `json:"signal"`
	OutDir   string   `json:"outDir"`
	// Explanations say, for people, what lies behind each reason and what to do about it, and then any warning.
	Explanations []string `json:"-"`
}

// InputError is wrong usage or an invalid manifest. Nothing was run or written.
type InputError struct {
	Reason     string // a reason code, such as invalid-arguments
	CheckIndex *int   // of the manifest's check at fault, if it is one check
	message    string
}

// Error names the cause, for people.
func (e *InputError) Error() string { return e.message }

// Record runs a command and leaves its logs and receipt in OutDir. Ending the context interrupts
// the command, and the receipt says so. The error is an [*InputError], or says why there is no
// receipt.
//
// To see descendants that escape, Record adopts and reaps all of this process's children. Nothing
// else in the process may run a subprocess meanwhile.
func Record(ctx context.Context, c Command) (Recorded, error) {
	check := decide.Check{Label: c.Label, Cwd: c.Cwd, Argv: c.Argv, AllowRewrite: c.AllowRewrite, AllowDaemons: c.AllowDaemons}
	switch {
	case (c.ExpectedSHA == nil) == (c.SourceOnly == nil):
		return Recorded{}, inputError(&reason.Error{Code: reason.InvalidArguments, Detail: "give exactly one of --expected-sha and --source-only"})
	case c.ExpectedSHA != nil:
		check.Mode, check.Identity = receipt.Committed, *c.ExpectedSHA
	default:
		check.Mode, check.Identity = receipt.SourceOnly, *c.SourceOnly
	}
	result, err := record.Run(ctx, record.Request{Check: check, OutDir: c.OutDir, Timeout: c.Timeout, Stdout: c.Stdout, Stderr: c.Stderr})
	if err != nil {
		return Recorded{}, inputError(err)
	}
	r := result.Receipt
	return Recorded{
		Outcome: string(r.Gate.Outcome), Reasons: codes(r.Gate.Reasons), ExitCode: r.Child.ExitCode, Signal: r.Child.Signal,
		OutDir: result.OutDir, Explanations: append(result.Explanations, result.Warnings...),
	}, nil
}

// inputError gives wrong usage its exported type, and leaves other errors as they are.
func inputError(err error) error {
	if usage, ok := errors.AsType[*reason.Error](err); ok {
		return &InputError{Reason: string(usage.Code), message: usage.Error()}
	}
	return err
}

func codes(reasons []reason.Code) []string {
	texts := make([]string, len(reasons))
	for i, code := range reasons {
		texts[i] = string(code)
	}
	return texts
}
