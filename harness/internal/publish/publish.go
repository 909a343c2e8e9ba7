// Package publish writes a check's answer in the forms that people and CI systems read.
package publish

import (
	"fmt"
	"path/filepath"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/renameio/v2"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/harness/internal/outdir"
	"github.com/surety/surety/harness/internal/page"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

// Write puts every form in the output folder.
func Write(folder string, c *config.Config, a claims.Assessment) error {
	register, err := claimsJSON(c, a)
	if err != nil {
		return err
	}
	cases, err := junit(a)
	if err != nil {
		return err
	}
	for name, data := range map[string][]byte{
		outdir.PageName: []byte(page.WithStatuses(c, a)), outdir.SummaryName: []byte(Summary(a)),
		outdir.ClaimsName: append(register, '\n'), outdir.JUnitName: append(cases, '\n'),
	} {
		if err := renameio.WriteFile(filepath.Join(folder, name), data, 0o644, renameio.WithTempDir(folder)); err != nil {
			return fmt.Errorf("writing %s: %w", name, err)
		}
	}
	return nil
}

type register struct {
	Schema  string         `json:"schema"`
	Version int            `json:"version"`
	Outcome result.Outcome `json:"outcome"`
	Reason  string         `json:"reason,omitempty"`
	// Full is false for a run that was narrowed, cut short or one shard of several.
	Full        bool             `json:"full"`
	Profile     string           `json:"profile"`
	Seed        string           `json:"seed"`
	Input       result.Input     `json:"input"`
	Findings    []claims.Finding `json:"findings"`
	Claims      []claim          `json:"claims"`
	Rules       []rule           `json:"rules"`
	Excluded    []exclusion      `json:"excluded"`
	Assumptions []assumption     `json:"assumptions"`
	NotVerified []string         `json:"notVerified"`
}

type claim struct {
	claims.Claim
	Phase   string   `json:"phase,omitempty"`
	Sources []source `json:"sources"`
	Paths   []string `json:"paths"`
}

type source struct {
	File  string `json:"file"`
	Quote string `json:"quote"`
}

type rule struct {
	ID     string   `json:"id"`
	Guide  string   `json:"guide"`
	Starts string   `json:"starts,omitempty"`
	Block  string   `json:"block,omitempty"`
	Digest string   `json:"digest"`
	Claims []string `json:"claims"`
	Exempt string   `json:"exempt,omitempty"`
}

type exclusion struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

type assumption struct {
	ID        string `json:"id"`
	Statement string `json:"statement"`
}

func claimsJSON(c *config.Config, a claims.Assessment) ([]byte, error) {
	r := register{
		Schema: "surety.claims", Version: 1, Outcome: a.Outcome, Reason: a.Reason, Full: a.Full(),
		Profile: a.Profile, Seed: a.Seed, Input: a.Input, Findings: a.Findings, NotVerified: c.Assurance.NotVerified,
	}
	for i, declared := range c.Claims {
		entry := claim{Claim: a.Claims[i], Phase: string(declared.Phase)}
		for _, s := range declared.Sources {
			entry.Sources = append(entry.Sources, source{s.File, s.Quote})
		}
		for _, path := range declared.Paths {
			entry.Paths = append(entry.Paths, path.Text)
		}
		r.Claims = append(r.Claims, entry)
	}
	for _, e := range c.Rules {
		r.Rules = append(r.Rules, rule{e.ID, e.Guide, e.Starts, e.Block, e.Digest.Text, e.Claims, e.Exempt})
	}
	for _, e := range c.Guides.Exclude {
		r.Excluded = append(r.Excluded, exclusion{e.Path, e.Reason})
	}
	for _, e := range c.Assumptions {
		r.Assumptions = append(r.Assumptions, assumption{e.ID, e.Statement})
	}
	return json.Marshal(r, jsontext.AllowInvalidUTF8(true), jsontext.WithIndent("  "))
}
