package store_test

import (
	"fmt"
	"slices"

	"github.com/surety/surety/gate/internal/history"
)

// This file is the reference that the store's commands are held to. It calls no production code.

// command is one call by one process. It names an attempt by counting back from the newest in any
// chain, so that it still means the same when shrinking drops an older one.
type command struct {
	verb        string
	chain       int    // of a start or a waiver
	declaration string // of a start or a waiver
	independent bool   // of a start
	back        int    // of a finish, a cancel, a kill or a reuse
	state       history.State
}

func (c command) String() string {
	switch c.verb {
	case "start", "waive":
		return fmt.Sprintf("%s(chain %d, %s%s)", c.verb, c.chain, c.declaration, map[bool]string{true: ", independent"}[c.independent])
	case "finish":
		return fmt.Sprintf("finish(newest-%d, %s)", c.back, c.state)
	}
	return fmt.Sprintf("%s(newest-%d)", c.verb, c.back)
}

// row is an attempt or a waiver, as a reader sees it.
type row struct {
	chain       int
	declaration string
	independent bool
	state       history.State // empty for a waiver
	asked       bool          // to stop
	source      int           // the attempt that it reused, or -1
}

// ledger is the whole store, oldest first, and the answer to the last command.
type ledger struct {
	attempts, waivers []row
	answer            string
}

// allows leaves out only what no process could do: name an attempt that never began, or act for a supervisor that is gone.
func (l ledger) allows(c command) bool {
	switch c.verb {
	case "start", "waive":
		return true
	case "finish", "kill":
		return c.back < len(l.attempts) && l.attempts[len(l.attempts)-1-c.back].state == history.Running
	}
	return c.back < len(l.attempts)
}

func (l ledger) after(c command) ledger {
	l = ledger{slices.Clone(l.attempts), slices.Clone(l.waivers), "done"}
	named := len(l.attempts) - 1 - c.back
	runs := func(a row) bool { return a.chain == c.chain && a.state == history.Running }
	switch c.verb {
	case "start":
		joined := slices.IndexFunc(l.attempts, func(a row) bool {
			return runs(a) && a.declaration == c.declaration && !a.independent && !c.independent
		})
		if joined >= 0 {
			l.answer = fmt.Sprint("joined ", joined)
		} else {
			l.attempts = append(l.attempts, row{c.chain, c.declaration, c.independent, history.Running, false, -1})
		}
	case "waive":
		if slices.ContainsFunc(l.attempts, runs) {
			l.answer = "refused"
		} else {
			l.waivers = append(l.waivers, row{chain: c.chain, declaration: c.declaration})
		}
	case "finish":
		a := &l.attempts[named]
		if a.state = c.state; a.asked && c.state == history.Passed {
			a.state = history.Cancelled
		}
	case "cancel":
		a := &l.attempts[named]
		l.answer, a.asked = "was "+string(a.state), a.asked || a.state == history.Running
	case "kill":
		l.attempts[named].state = history.Lost
	case "reuse":
		if a := l.attempts[named]; a.state == history.Passed && a.source < 0 {
			a.source = named
			l.attempts = append(l.attempts, a)
		} else {
			l.answer = "refused"
		}
	}
	return l
}
