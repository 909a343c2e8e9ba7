package memdisk

import (
	"errors"
	"path"
	"time"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/proc"
	"github.com/surety/surety/internal/tree"
)

// Record leaves an attempt's logs and receipt as the recorder would, for a check on a commit whose
// command ended so, with these mishaps. A nil exit is a refusal. It returns the receipt and its SHA-256.
func (p *Process) Record(handle string, check decide.Check, exit *proc.Exit, mishaps ...func(*decide.Run)) (*receipt.Receipt, string, error) {
	dir, sum := store.Folder(handle), digest.Bytes(nil)
	log := func(name string) receipt.Log { return receipt.Log{File: name, SHA256: sum} }
	input := &tree.Snapshot{Head: check.Identity, Fingerprint: sum, IndexFingerprint: sum}
	run := decide.Run{
		Check: check, CwdFromReceipt: "../../../.." + check.Cwd, Timeout: time.Minute, Started: time.Unix(2e9, 0),
		Executable: new("/bin/" + check.Argv[0]), ExecutableSHA256: &sum, Before: input,
		Logs: receipt.Logs{Stdout: log(receipt.StdoutLog), Stderr: log(receipt.StderrLog)},
	}
	if exit == nil {
		run.Refusal = "executable-not-found"
	} else {
		run.After, run.Child = input, &proc.Supervised{PID: 41, Exit: *exit, GroupEmpty: true, EscapesObserved: true}
	}
	for _, happen := range mishaps {
		happen(&run)
	}
	sealed := decide.Seal(run)
	data, err := receipt.Encode(sealed)
	return sealed, digest.Bytes(data), errors.Join(err,
		p.Create(path.Join(dir, receipt.StdoutLog), nil), p.Create(path.Join(dir, receipt.StderrLog), nil), p.Create(path.Join(dir, receipt.File), data))
}
