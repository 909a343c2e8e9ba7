package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// patience bounds a wait for what a sound run does at once.
const patience, tick = time.Minute, 10 * time.Millisecond

// hold is a check that lasts as long as its test wants. It adds its supervisor's process id to
// $WORK/started, and exits with the code in $WORK/release once that is there.
func hold() {
	work := os.Getenv("WORK")
	fmt.Println("holding")
	started, err := os.OpenFile(filepath.Join(work, "started"), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err == nil {
		_, err = fmt.Fprintln(started, os.Getppid())
	}
	for start := time.Now(); err == nil && time.Since(start) < patience; time.Sleep(tick) {
		text, _ := os.ReadFile(filepath.Join(work, "release"))
		if code, err := strconv.Atoi(strings.TrimSpace(string(text))); err == nil {
			fmt.Fprintln(os.Stderr, "released")
			os.Exit(code)
		}
	}
	os.Exit(99)
}

// await LINES FILE waits until a file has that many lines.
func await(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: await LINES FILE")
	}
	lines, err := strconv.Atoi(args[0])
	ts.Check(err)
	for start := time.Now(); time.Since(start) < patience; time.Sleep(tick) {
		if text, _ := os.ReadFile(ts.MkAbs(args[1])); strings.Count(string(text), "\n") >= lines {
			return
		}
	}
	ts.Fatalf("%s never had %d lines", args[1], lines)
}

// commit commits all of the current folder, which becomes a repository if it is not the top of one.
func commit(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 0 {
		ts.Fatalf("usage: commit")
	}
	ts.Check(ts.Exec("sh", "-c", "git init -q && git add -A && git commit -q --allow-empty -m change"))
}

// pick NAME KEY keeps, in a variable, the first string that the JSON on stdout has under a key.
func pick(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: pick NAME KEY")
	}
	found := regexp.MustCompile(`"` + args[1] + `":"([^"]+)"`).FindStringSubmatch(ts.ReadFile("stdout"))
	if found == nil {
		ts.Fatalf("stdout has no %q", args[1])
	}
	ts.Setenv(args[0], found[1])
}
