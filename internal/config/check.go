package config

import "time"

// Check is a declared command. Its paths and globs are relative to the root.
type Check struct {
	Pos   Pos
	Label string `yaml:"label,required"`
	Run   []Word `yaml:"run,required"`
	// Cwd is "." by default.
	Cwd string          `yaml:"cwd"`
	Env map[string]Word `yaml:"env"`
	// SourceOnly, if set, describes the files below Cwd, which are then bound as they are.
	SourceOnly   string   `yaml:"sourceOnly"`
	AllowRewrite []string `yaml:"allowRewrite"`
	AllowDaemons bool     `yaml:"allowDaemons"`
	// Outputs are globs of files that are no part of this check's input nor, as a rule, of another's.
	Outputs []string `yaml:"outputs"`
	// Timeout is DefaultCheckTimeout by default.
	Timeout time.Duration `yaml:"timeout"`

	// Producer is ProducerExitCode by default.
	Producer string `yaml:"producer"`
	// FindingCodes are the exit codes of a completed assessment that found something; 1 by default.
	FindingCodes []int `yaml:"findingCodes"`
	// SkipCodes are the exit codes with which the command says that it assessed nothing.
	SkipCodes []int `yaml:"skipCodes"`
	// Reports are globs of the files that the junit or json producer reads. They are outputs too.
	Reports       []string   `yaml:"reports"`
	JSON          *JSONPaths `yaml:"json"`
	RequiredTests []string   `yaml:"requiredTests"`
	// BuildInputs are globs of files that are no part of the input, and that a go-test check may
	// build from. They alone may lead out of the root.
	BuildInputs []string `yaml:"buildInputs"`

	// An Informational check never changes the verdict. An Empirical one is never reused or joined.
	Informational bool `yaml:"informational"`
	Empirical     bool `yaml:"empirical"`
	// Reuse is nil for a check that is never reused.
	Reuse *Reuse `yaml:"reuse"`
}

// Word is a scalar exactly as it was written, so that 30 and true need no quotes.
type Word string

// DefaultCheckTimeout is the timeout of a check that declares none.
const DefaultCheckTimeout = 15 * time.Minute

// The producers.
const (
	ProducerExitCode = "exit-code"
	ProducerGoTest   = "go-test"
	ProducerJUnit    = "junit"
	ProducerJSON     = "json"
)

// JSONPaths are gjson paths into a json producer's document.
type JSONPaths struct {
	// Pass leads to a boolean, and Tests to the number of tests or a list of them.
	Pass  string `yaml:"pass,required"`
	Tests string `yaml:"tests,required"`
	// Skipped leads to the number of those tests that were skipped, or a list of them.
	Skipped string `yaml:"skipped"`
	// Passed leads to the names of the tests that passed. RequiredTests needs it.
	Passed string `yaml:"passed"`
}

// Reuse is all that a check's result depends on, beyond its declaration and its input.
type Reuse struct {
	Env   []string `yaml:"env"`
	Tools []string `yaml:"tools"`
	// Inputs are globs of files that git ignores.
	Inputs []string `yaml:"inputs"`
	Probes [][]Word `yaml:"probes"`
}

// Policy is what the verdict demands beyond a pass for each required check.
type Policy struct {
	// PassAfterFailure and Waivers are each PolicyAllow, the default, or PolicyBlock.
	PassAfterFailure string `yaml:"passAfterFailure"`
	Waivers          string `yaml:"waivers"`
}

// The values of a Policy.
const (
	PolicyAllow = "allow"
	PolicyBlock = "block"
)
