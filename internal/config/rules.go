package config

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Placed is a text, and where it was written.
type Placed struct {
	Pos  Pos
	Text string
}

// Guides names the Markdown files whose guidelines the rules must cover.
type Guides struct {
	// Pos is the zero Pos if the config has no guides.
	Pos Pos
	// Pattern holds globs. Each file that matches one must be scanned or excluded.
	Pattern []string    `yaml:"pattern,required"`
	Heading string      `yaml:"heading"`
	Scan    []Placed    `yaml:"scan,required"`
	Exclude []Exclusion `yaml:"exclude"`
	// RequireSources makes every claim quote something.
	RequireSources bool `yaml:"requireSources"`
}

// Exclusion leaves the guides that match a glob unscanned.
type Exclusion struct {
	Pos    Pos
	Path   string `yaml:"path,required"`
	Reason string `yaml:"reason,required"`
}

// Rule pins one guideline, found by the words that it Starts with, or one managed Block.
type Rule struct {
	Pos    Pos
	ID     string `yaml:"id,required"`
	Guide  string `yaml:"guide,required"`
	Starts string `yaml:"starts"`
	Block  string `yaml:"block"`
	Digest Placed `yaml:"digest,required"`
	// A rule has Claims, or is Exempt for this reason.
	Claims []string `yaml:"claims"`
	Exempt string   `yaml:"exempt"`
}

// Source is a passage that a claim answers.
type Source struct {
	Pos   Pos
	File  string `yaml:"file,required"`
	Quote string `yaml:"quote,required"`
}

// Assurance holds the settings of the generated page.
type Assurance struct {
	Pos Pos
	// Page is the file that must hold it, or "" if none must.
	Page string `yaml:"page"`
	// NotVerified lists what the register as a whole leaves out.
	NotVerified []string `yaml:"notVerified"`
}

func (l *loader) readRegister(doc document) error {
	c := l.config
	if g := doc.Guides; g != nil {
		if c.Guides.Pos != (Pos{}) {
			return g.Pos.errorf("guides: already declared at %s", c.Guides.Pos)
		}
		c.Guides = *g
	}
	if a := doc.Assurance; a != nil {
		if c.Assurance.Pos != (Pos{}) {
			return a.Pos.errorf("assurance: already declared at %s", c.Assurance.Pos)
		}
		c.Assurance = *a
	}
	c.Rules = append(c.Rules, doc.Rules...)
	return nil
}

// register runs after the claims are declared.
func (v *validator) register(c *Config) {
	scanned := v.guides(&c.Guides)
	for i := range c.Rules {
		v.rule(&c.Rules[i], scanned)
	}
	for i := range c.Claims {
		v.provenance(&c.Claims[i])
	}
	a := &c.Assurance
	v.pos, v.subject = a.Pos, "assurance"
	if a.Page != "" {
		v.path(&a.Page, ".md")
		v.require(!scanned[a.Page], "the page %s is a scanned guide", a.Page)
	}
	for _, limit := range a.NotVerified {
		v.text("an entry of notVerified", limit)
	}
}

func (v *validator) guides(g *Guides) (scanned map[string]bool) {
	if g.Pos == (Pos{}) {
		return nil
	}
	v.pos, v.subject = g.Pos, "guides"
	g.Heading = cmp.Or(g.Heading, "Guidelines")
	v.text("heading", g.Heading)
	v.require(len(g.Pattern) > 0, "pattern is empty")
	v.require(len(g.Scan) > 0, "scan is empty")
	v.globs("pattern", g.Pattern)
	scanned = map[string]bool{}
	for i := range g.Scan {
		file := &g.Scan[i]
		v.pos = file.Pos
		v.path(&file.Text, "")
		v.require(!scanned[file.Text], "scan lists %q twice", file.Text)
		scanned[file.Text] = true
	}
	for i := range g.Exclude {
		e := &g.Exclude[i]
		v.pos = e.Pos
		glob := []string{e.Path}
		v.globs("exclude", glob)
		e.Path = glob[0]
		v.text("reason", e.Reason)
	}
	return scanned
}

func (v *validator) rule(r *Rule, scanned map[string]bool) {
	v.declare("rule", r.ID, r.Pos)
	v.path(&r.Guide, "")
	v.require(scanned[r.Guide], "the guide %s is not listed under guides.scan", r.Guide)
	r.Starts = strings.TrimSpace(r.Starts)
	v.require((r.Starts == "") != (r.Block == ""), "give either starts, the guideline's first words, or block, a managed block's name")
	v.require(r.Digest.Text != "", "digest is empty; write `digest: new`, and run surety claims review")
	r.Exempt = strings.TrimSpace(r.Exempt)
	v.require((len(r.Claims) == 0) != (r.Exempt == ""), "give either claims, or exempt with the reason")
	v.distinct("claims", r.Claims)
	claims := v.declared["claim"]
	for _, id := range r.Claims {
		if _, ok := claims[id]; !ok {
			v.unknown("claim", id, func() []string { return slices.Sorted(maps.Keys(claims)) })
		}
	}
}

func (v *validator) provenance(c *Claim) {
	v.pos, v.subject = c.Pos, `claim "`+c.ID+`"`
	c.Phase = Word(strings.TrimSpace(string(c.Phase)))
	v.require(c.Phase == "" || c.Status == StatusPlanned, "phase goes with a status of %s", StatusPlanned)
	v.require(c.Sources == nil || len(c.Sources) > 0, "sources is empty")
	for i := range c.Sources {
		s := &c.Sources[i]
		v.pos = s.Pos
		v.path(&s.File, "")
		v.text("quote", s.Quote)
	}
	for i := range c.Paths {
		v.pos = c.Paths[i].Pos
		v.path(&c.Paths[i].Text, "")
	}
}
