// Package config loads surety.yaml and the files that it includes.
//
// A loaded Config is valid: ids are unique, every reference resolves, defaults
// are filled in, and each entry knows the file and line that declared it.
package config

import (
	"slices"
	"strings"
	"time"
)

const (
	// FileName is the name of the config at a module's root.
	FileName = "surety.yaml"
	// DefaultSeed seeds a run that was given no seed.
	DefaultSeed = "1"
)

// The profiles. Nightly does all that CI does, at deeper bounds.
const (
	ProfileCI      = "ci"
	ProfileNightly = "nightly"
)

// Profiles lists the profiles.
func Profiles() []string { return []string{ProfileCI, ProfileNightly} }

// Config is surety.yaml together with all that it includes.
type Config struct {
	// Root is the absolute folder of surety.yaml, with symlinks resolved.
	// Every other path is relative to it, cleaned, with forward slashes.
	Root string
	// Digest changes whenever the text of any config file does.
	Digest      string
	Checks      []Check
	Policy      Policy
	Models      []Model
	Proofs      []Proof
	Mutants     []Mutant
	Mutate      Mutate
	Nightly     Nightly
	Assumptions []Assumption
	Claims      []Claim
	Guides      Guides
	Rules       []Rule
	Assurance   Assurance
	Corpus      Corpus
	Specs       Specs
	// GrantsWaivers says that the policy allows waivers in so many words, and not by default.
	GrantsWaivers bool
}

// Model is a Quint model and the test that replays it.
type Model struct {
	Pos        Pos
	Name       string   `yaml:"name,required"`
	File       string   `yaml:"file,required"`
	Init       string   `yaml:"init"`
	Step       string   `yaml:"step"`
	Invariants []string `yaml:"invariants"`
	Witnesses  []string `yaml:"witnesses"`
	Defects    []Defect `yaml:"defects"`
	// AscendingFolds accepts a fold over a set whose result depends on the order, and folds upwards.
	AscendingFolds bool `yaml:"ascendingFolds"`
	// Replay is the zero Test if no code is held to the model.
	Replay Test `yaml:"replay"`
	// Concurrent is the test, if any, that has the model judge concurrent histories.
	Concurrent Test `yaml:"concurrent"`
	// Race and Tags reach every go call for the replay and for the mutants that it kills.
	Race    bool     `yaml:"race"`
	Tags    []string `yaml:"tags"`
	CI      Bounds   `yaml:"ci"`
	Nightly *Bounds  `yaml:"nightly"`
	// Apalache is nil if it is off.
	Apalache *Apalache `yaml:"apalache"`
}

// Bounds returns the model's bounds in a profile. Without nightly bounds, both
// profiles use those of CI.
func (m Model) Bounds(profile string) Bounds {
	if profile == ProfileNightly && m.Nightly != nil {
		return *m.Nightly
	}
	return m.CI
}

// Defect is a wrong step action, and the invariant that it must break.
type Defect struct {
	Step   string `yaml:"step,required"`
	Breaks string `yaml:"breaks,required"`
}

// Bounds says how far a model is checked.
type Bounds struct {
	// Main is the module to run. Empty leaves the choice to Quint.
	Main    string `yaml:"main"`
	Samples int    `yaml:"samples"`
	Steps   int    `yaml:"steps"`
	Traces  int    `yaml:"traces"`
	// An exploration is too large past either limit.
	MaxStates    int `yaml:"maxStates"`
	MaxMemoryMiB int `yaml:"maxMemoryMiB"`
	// WhenTooLarge is TooLargeInconclusive or TooLargeSample.
	WhenTooLarge string `yaml:"whenTooLarge"`
}

// The limits of an exploration that names none.
const (
	DefaultMaxStates    = 10_000_000
	DefaultMaxMemoryMiB = 4096
)

// What becomes of a model that is too large to explore.
const (
	TooLargeInconclusive = "inconclusive"
	TooLargeSample       = "sample"
)

// Mutant is a seeded wrong variant of one Go file.
type Mutant struct {
	Pos      Pos
	ID       string `yaml:"id,required"`
	Defect   string `yaml:"defect,required"`
	File     string `yaml:"file,required"`
	Search   string `yaml:"search,required"`
	Replace  string `yaml:"replace,required"`
	KilledBy Test   `yaml:"killedBy,required"`
	// Race and Tags are asked of KilledBy; see Config.BuildOf.
	Race bool     `yaml:"race"`
	Tags []string `yaml:"tags"`
	// Profile is the first profile that tries the mutant; empty is ci.
	Profile string `yaml:"profile"`
	// Timeout replaces the deadline that is derived from the clean run.
	Timeout time.Duration `yaml:"timeout"`
}

// InTestSource reports whether the mutant changes a test or its data, so that
// its death says nothing about production code.
func (m Mutant) InTestSource() bool {
	return strings.HasSuffix(m.File, "_test.go") || slices.Contains(strings.Split(m.File, "/"), "testdata")
}

// Assumption is something that claims take for granted.
type Assumption struct {
	Pos       Pos
	ID        string `yaml:"id,required"`
	Statement string `yaml:"statement,required"`
}

// Layer is the sort of evidence that a claim rests on.
type Layer string

// The layers.
const (
	LayerExample      Layer = "example"
	LayerProperty     Layer = "property"
	LayerStateful     Layer = "stateful"
	LayerModel        Layer = "model"
	LayerProof        Layer = "proof"
	LayerDifferential Layer = "differential"
	LayerReadback     Layer = "readback"
	LayerNone         Layer = "none"
)

// The statuses that a claim may declare. Every other status is computed.
const (
	StatusPlanned     = "planned"
	StatusNotVerified = "not-verified"
)

// Claim is a statement that cites results.
type Claim struct {
	Pos         Pos
	ID          string   `yaml:"id,required"`
	Statement   string   `yaml:"statement,required"`
	Area        string   `yaml:"area"`
	Layer       Layer    `yaml:"layer,required"`
	Evidence    []string `yaml:"evidence"`
	Assumptions []string `yaml:"assumptions"`
	NotVerified []string `yaml:"notVerified,required"`
	// FullCover demands that each replay which the claim needs took every transition of its model.
	FullCover bool `yaml:"fullCover"`
	// Status is empty, StatusPlanned or StatusNotVerified. The last two come with a Reason.
	Status string `yaml:"status"`
	Reason string `yaml:"reason"`
	// Phase says when a planned claim is due.
	Phase Word `yaml:"phase"`
	// Sources are the passages that the claim answers, and Paths the files or folders that a reader should see.
	Sources []Source `yaml:"sources"`
	Paths   []Placed `yaml:"paths"`
	// Profile is the first profile that runs the claim's evidence.
	Profile string `yaml:"profile"`
	// Race and Tags are asked of the cited tests; see Config.BuildOf.
	Race bool     `yaml:"race"`
	Tags []string `yaml:"tags"`
}

// InProfile reports whether a run of the profile is meant to evidence the claim.
func (c Claim) InProfile(profile string) bool {
	return c.Profile != ProfileNightly || profile == ProfileNightly
}

// Model finds a model by name.
func (c *Config) Model(name string) (Model, bool) {
	return find(c.Models, func(m Model) bool { return m.Name == name })
}

// Mutant finds a mutant by id.
func (c *Config) Mutant(id string) (Mutant, bool) {
	return find(c.Mutants, func(m Mutant) bool { return m.ID == id })
}

// Claim finds a claim by id.
func (c *Config) Claim(id string) (Claim, bool) {
	return find(c.Claims, func(claim Claim) bool { return claim.ID == id })
}

func find[T any](entries []T, match func(T) bool) (entry T, ok bool) {
	if i := slices.IndexFunc(entries, match); i >= 0 {
		return entries[i], true
	}
	return entry, false
}
