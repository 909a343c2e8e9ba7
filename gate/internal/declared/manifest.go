package declared

import (
	"context"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/surety/surety/gate/internal/manifest"
	"github.com/surety/surety/gate/internal/produce"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/config"
)

// FromManifest binds a manifest's checks to the inputs that it names. It reads files only for a
// source-only check with no fingerprint or, if asked, to bind a dirty checkout as a worktree.
func FromManifest(ctx context.Context, entries []manifest.Entry, worktree bool) []Check {
	b := newBinder()
	checks := make([]Check, len(entries))
	for i, entry := range entries {
		named := Check{
			Check: entry.Check, Root: entry.Cwd, Timeout: config.DefaultCheckTimeout, Input: inputOf(entry.Check),
			Produce: produce.Spec{Producer: config.ProducerExitCode, FindingCodes: []int{1}},
		}
		now := named
		in := b.locate(ctx, &now)
		named.InputRoot, named.Place, named.located = now.InputRoot, now.Place, in
		if unnamed := named.Input.ID == ""; unnamed || worktree {
			if b.identify(ctx, &now, in); unnamed || (now.Mode == receipt.Worktree && now.Head == entry.Identity) {
				named = now
			}
		}
		checks[i] = named
	}
	return checks
}

type manifestFile struct {
	Schema string          `json:"schema"`
	Checks []manifestCheck `json:"checks"`
}

type manifestCheck struct {
	Label   string `json:"label"`
	Cwd     string `json:"cwd"`
	Command struct {
		Executable string   `json:"executable"`
		Args       []string `json:"args"`
	} `json:"command"`
	ExpectedSHA  string   `json:"expectedSha,omitempty"`
	SourceOnly   string   `json:"sourceOnly,omitempty"`
	Fingerprint  string   `json:"fingerprint,omitempty"`
	Worktree     string   `json:"worktree,omitempty"`
	Outputs      []string `json:"outputs,omitempty"`
	AllowRewrite []string `json:"allowRewrite,omitempty"`
	AllowDaemons bool     `json:"allowDaemons,omitzero"`
	Declaration  string   `json:"declaration"`
}

// Manifest writes down checks whose inputs are known, in the form that verify reads.
func Manifest(checks []Check) ([]byte, error) {
	file := manifestFile{Schema: "surety/manifest/v1"}
	for _, c := range checks {
		entry := manifestCheck{
			Label: c.Label, Cwd: c.Cwd, Fingerprint: c.Fingerprint, Declaration: c.Declaration(),
			Outputs: c.Outputs, AllowRewrite: c.AllowRewrite, AllowDaemons: c.AllowDaemons,
		}
		entry.Command.Executable, entry.Command.Args = c.Argv[0], c.Argv[1:]
		switch c.Mode {
		case receipt.SourceOnly:
			entry.SourceOnly = c.Identity
		case receipt.Worktree:
			entry.Worktree = c.Identity
		default:
			entry.ExpectedSHA = c.Identity
		}
		file.Checks = append(file.Checks, entry)
	}
	data, err := json.Marshal(file, jsontext.WithIndent("  "))
	return append(data, '\n'), err
}
