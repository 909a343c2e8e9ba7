package switched

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"os"
)

// A tape is the file through which one run is told its mutant and reports what it reached.
// runtime.go.txt is its other end: four bytes for the active site plus one, a flag, and a
// byte for each site.
const (
	// EnvTape names the variable that holds a tape's path.
	EnvTape = "SURETY_MUTANT_TAPE"
	// None is the site of a run with no mutant on.
	None = -1

	strayedFlag, header = 4, 5
	reachedWhileOn      = 2
)

// Tape is what a run recorded.
type Tape []byte

// WriteTape makes a new tape that switches on the mutant at a site.
func (p *Program) WriteTape(path string, site int) error {
	tape := make([]byte, header+p.sites)
	binary.LittleEndian.PutUint32(tape, uint32(site+1))
	return os.WriteFile(path, tape, 0o600)
}

// TakeTape reads a tape and removes it, so that a process which outlives its run marks no other.
func (p *Program) TakeTape(path string) (Tape, error) {
	tape, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if len(tape) != header+p.sites {
		return nil, fmt.Errorf("%s was cut short", path)
	}
	return tape, os.Remove(path)
}

// Home is the linker's setting that has a binary use this tape when EnvTape is unset.
func (p *Program) Home(path string) string {
	return p.runtime.Path() + ".home=" + hex.EncodeToString([]byte(path))
}

// Strayed reports whether a process came to the tape without EnvTape.
func (t Tape) Strayed() bool { return t[strayedFlag] != 0 }

// Reached reports whether a site ran.
func (t Tape) Reached(site int) bool { return t[header+site] != 0 }

// Beyond reports whether a site ran, and not just as often as on another tape. Only statements are counted.
func (t Tape) Beyond(other Tape, site int) bool {
	return t.Reached(site) && t[header+site] != other[header+site]
}

// Proves reports whether a site ran with its mutant on.
func (t Tape) Proves(site int) bool { return t[header+site] == reachedWhileOn }
