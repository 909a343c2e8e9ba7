// Package pins names the exact tools that Surety runs, and installs them into the user's cache.
package pins

import (
	"errors"
	"os"

	"github.com/surety/surety/internal/proc"
)

// QuintVersion is the only Quint that Surety runs.
const QuintVersion = "0.35.0"

// The errors for a missing prerequisite are one line that says how to get it.
var (
	ErrNoNode = errors.New("the pinned Quint needs Node.js, and node is not on PATH: install Node.js 18 or later, with npm, from nodejs.org or your package manager")
	ErrNoNPM  = errors.New("installing the pinned Quint needs npm, which is not on PATH: install it with Node.js, from nodejs.org or your package manager")
)

// State says how much of a pinned tool is in the cache.
type State string

// A Quint that is missing or damaged is installed on its next use, and Apalache only on request.
const (
	Installed State = "installed"
	Missing   State = "missing"
	Damaged   State = "damaged"
	// Unsupported is the state of a tool that cannot be had on this platform. It has no path.
	Unsupported State = "unsupported"
)

// Tool is a pin and its state on this machine.
type Tool struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	State   State  `json:"state"`
	Path    string `json:"path"`
}

// Tools lists the pins. It starts no process and writes nothing.
func Tools() ([]Tool, error) {
	dir, err := quintDir()
	if err != nil {
		return nil, err
	}
	others, err := Apalache.tools()
	if err != nil {
		return nil, err
	}
	quint := Tool{Name: "quint", Version: QuintVersion, State: stateOf(dir, complete), Path: dir}
	return append([]Tool{quint}, others...), nil
}

func stateOf(dir string, intact func(dir string) bool) State {
	if _, err := os.Lstat(dir); err != nil {
		return Missing
	}
	if !intact(dir) {
		return Damaged
	}
	return Installed
}

// Node returns the path of the user's Node.js, or [ErrNoNode].
func Node() (string, error) {
	path, err := proc.LookPath("node")
	if err != nil {
		return "", ErrNoNode
	}
	return path, nil
}
