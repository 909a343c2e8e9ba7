package decide

import (
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
)

// Evidence is what was found in a run's folder.
type Evidence struct {
	Dir                     string // absolute, symlinks resolved
	Receipt, Stdout, Stderr File
	Bytes                   []byte // the receipt's
}

// Fault is why a path holds no usable file. It ends a reason code.
type Fault string

// The faults.
const (
	Missing          Fault = "missing"
	Unreadable       Fault = "unreadable"
	Symlink          Fault = "symlink"
	Directory        Fault = "directory"
	NotRegular       Fault = "not-regular"
	PathSymlink      Fault = "path-symlink"
	PathNotDirectory Fault = "path-not-directory"
	TooLarge         Fault = "too-large"
	aliased          Fault = "aliased"
	altered          Fault = "altered"
)

// File is what was found at a path. Unless it has a Fault, it is a regular file.
type File struct {
	Fault  Fault
	Links  uint64
	ID     [2]uint64 // device and inode
	Size   int64
	SHA256 string
}

// fault also refuses a file with a second name, through which something else may write it.
func (f File) fault() Fault {
	if f.Fault == "" && f.Links != 1 {
		return aliased
	}
	return f.Fault
}

func wrongLogs(logs receipt.Logs, found Evidence) reasons {
	var codes reasons
	if fault := logFault(logs.Stdout, receipt.StdoutLog, found.Stdout); fault != "" {
		codes.add(true, "stdout-log-"+reason.Code(fault))
	}
	if fault := logFault(logs.Stderr, receipt.StderrLog, found.Stderr); fault != "" {
		codes.add(true, "stderr-log-"+reason.Code(fault))
	}
	oneFile := found.Stdout.Fault == "" && found.Stdout.ID == found.Stderr.ID
	codes.add(oneFile || logs.Stdout.File == logs.Stderr.File, reason.LogsAliased)
	return codes
}

func logFault(log receipt.Log, name string, file File) Fault {
	if file.fault() == "" && log != (receipt.Log{File: name, Bytes: file.Size, SHA256: file.SHA256}) {
		return altered
	}
	return file.fault()
}
