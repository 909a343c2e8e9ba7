// Package replayreport is the protocol between a replay test and the harness:
// environment variables one way, and testing.T attributes the other.
package replayreport

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Attribute keys. A run of replay.Run sets at most one of them.
const (
	KeyReport  = "surety.replay"
	KeyFailure = "surety.replay.failure"
)

// Environment variables that a replay reads.
const (
	EnvProfile = "SURETY_PROFILE" // ci if unset
	EnvSeed    = "SURETY_SEED"
	EnvTrace   = "SURETY_TRACE"   // replay only this file, and give no Report
	EnvDefect  = "SURETY_DEFECT"  // DEFECT@STEP: the file in EnvTrace is its counterexample, and departs from the model there
	EnvOut     = "SURETY_OUT"     // folder for saved traces; one in the cache if unset
	EnvScripts = "SURETY_SCRIPTS" // a check's folder of cover.Script files
	EnvShorten = "SURETY_SHORTEN" // "no" reports the first divergence as it was found
)

// Report says what a replay that passed has done.
type Report struct {
	Model  string `json:"model"`
	Digest string `json:"digest"`
	// Script is the digest of the paths and counterexamples that were to be driven.
	Script  string `json:"script"`
	Profile string `json:"profile"`
	Seed    string `json:"seed"`
	// Subset is set when only a covering part of the traces was replayed.
	Subset bool `json:"subset"`
	// Samples counts the traces that Quint sampled. It is 0 if the model was explored to its end.
	Samples int `json:"samples"`
	// Transitions counts those of the model, or of its samples. Replayed counts those of them after which
	// the code's state was the model's, and Initial likewise the ways in which init can go.
	Transitions int `json:"transitions"`
	Replayed    int `json:"replayed"`
	Initial     int `json:"initial"`
	// Paths counts the drivers that ran, less those of counterexamples.
	Paths int `json:"paths"`
	// Steps counts the replayed steps after the initial states, and Actions splits that count.
	Steps   int            `json:"steps"`
	Actions map[string]int `json:"actions"`
	// Counterexamples counts the defects' traces that production diverged from.
	Counterexamples int `json:"counterexamples"`
	// Uncompared names the model's variables that the driver's state leaves out.
	Uncompared []string `json:"uncompared"`
}

// Kind says why a replay failed.
type Kind string

// The kinds of failure. Only Divergence and Panic show that production code is wrong.
const (
	Divergence    Kind = "divergence"     // the states differ
	Panic         Kind = "panic"          // production code panicked
	Hang          Kind = "hang"           // a step did not return
	Setup         Kind = "setup"          // the driver, the model or a tool is at fault
	FollowsDefect Kind = "follows-defect" // production agrees with a defect's counterexample
	Inconclusive  Kind = "inconclusive"   // a concurrent history could not be judged
)

// Failure says why a replay failed.
type Failure struct {
	Model   string `json:"model"`
	Kind    Kind   `json:"kind"`
	Message string `json:"message"`
	// Trace is the path of the saved trace and Command replays only it. Both are empty if no trace is involved.
	Trace   string `json:"trace"`
	Command string `json:"command"`
	// Step is the index of the state in Trace.
	Step int `json:"step"`
}

// maxEncoded keeps an attribute's line under 4,096 bytes, past which `go test -json` passes it on as plain output.
const maxEncoded = 3500

// Shortened returns the report cut down until it fits in an attribute: first without
// Actions, and then with the last of Uncompared counted, not named.
func (r Report) Shortened() Report {
	if len(Encode(r)) > maxEncoded {
		r.Actions = nil
	}
	all := r.Uncompared
	for kept := len(all) / 2; len(Encode(r)) > maxEncoded && len(r.Uncompared) > 1; kept /= 2 {
		r.Uncompared = slices.Concat(all[:kept], []string{fmt.Sprintf("%d more", len(all)-kept)})
	}
	return r
}

// Shortened returns the failure cut down until it fits in an attribute. The test's output has it in full.
func (f Failure) Shortened() Failure {
	for len(Encode(f)) > maxEncoded && len(f.Message) > 200 {
		f.Message = strings.ToValidUTF8(f.Message[:len(f.Message)/2], "") + "…"
	}
	if len(Encode(f)) > maxEncoded {
		f.Trace, f.Command = "", ""
	}
	return f
}

// Encode returns a report or a failure as an attribute's value, which is one line.
func Encode[T Report | Failure | History](v T) string {
	// With invalid UTF-8 allowed, nothing in these types can fail to encode.
	b, _ := json.Marshal(v, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	return string(b)
}

// ParseReport reads the value of KeyReport. It refuses a report of no work.
func ParseReport(s string) (Report, error) {
	r, err := parse[Report](s)
	if err == nil {
		err = r.check()
	}
	if err != nil {
		return Report{}, fmt.Errorf("replay report: %w", err)
	}
	return r, nil
}

func (r Report) check() error {
	switch {
	case r.Model == "" || r.Digest == "" || r.Profile == "":
		return errors.New("no model, digest or profile")
	case min(r.Paths, r.Initial, r.Replayed) < 1, r.Replayed > min(r.Transitions, r.Steps), r.Initial > r.Paths, min(r.Samples, r.Counterexamples) < 0:
		return fmt.Errorf("impossible counts: %d samples, %d of %d transitions, %d initial, %d paths, %d steps, %d counterexamples",
			r.Samples, r.Replayed, r.Transitions, r.Initial, r.Paths, r.Steps, r.Counterexamples)
	}
	return nil
}

// ParseFailure reads the value of KeyFailure.
func ParseFailure(s string) (Failure, error) {
	f, err := parse[Failure](s)
	if err != nil {
		return Failure{}, fmt.Errorf("replay failure: %w", err)
	}
	if !slices.Contains([]Kind{Divergence, Panic, Hang, Setup, FollowsDefect, Inconclusive}, f.Kind) {
		return Failure{}, fmt.Errorf("replay failure: unknown kind %q", f.Kind)
	}
	return f, nil
}

// parse demands every member that Encode writes, so that an absent or null one cannot read as zero.
func parse[T Report | Failure | History](s string) (T, error) {
	var v T
	if err := json.Unmarshal([]byte(s), &v, json.RejectUnknownMembers(true)); err != nil {
		return v, err
	}
	got, want := jsontext.Value(s), jsontext.Value(Encode(v))
	if err := errors.Join(got.Canonicalize(), want.Canonicalize()); err != nil {
		return v, err
	}
	if string(got) != string(want) {
		return v, errors.New("a member is missing or null")
	}
	return v, nil
}
