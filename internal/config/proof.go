package config

import (
	"cmp"
	"regexp"
	"time"

	"github.com/surety/surety/internal/result"
)

const defaultProofTimeout = 30 * time.Minute

var (
	leanName     = regexp.MustCompile(`^[\pL_][\pL\pN_'!?]*(\.[\pL_][\pL\pN_'!?]*)*$`)
	sha256Digest = regexp.MustCompile(`^[0-9a-f]{64}$`)
)

// Proof is a Lean project and the theorems that are audited in it, in the nightly profile.
type Proof struct {
	Pos  Pos
	Name string `yaml:"name,required"`
	// Dir holds the lakefile.
	Dir string `yaml:"dir,required"`
	// Modules are built, and imported together.
	Modules  []string  `yaml:"modules,required"`
	Theorems []Theorem `yaml:"theorems,required"`
	// Timeout is the deadline of the whole audit.
	Timeout time.Duration `yaml:"timeout"`
}

// Theorem is a theorem, and what shows that its statement can be false.
type Theorem struct {
	Pos  Pos
	Name string `yaml:"name,required"`
	// Digest is that of the statement and the definitions that it rests on. It is empty until one is recorded.
	Digest string `yaml:"digest"`
	// Refutation proves the statement false with Defect in the place of Guards.
	Guards     string `yaml:"guards,required"`
	Defect     string `yaml:"defect,required"`
	Refutation string `yaml:"refutation,required"`
}

// ResultID is the id under which claims cite the theorem.
func (p Proof) ResultID(t Theorem) string { return result.ID(result.KindProof, p.Name+"/"+t.Name) }

// ResultIDs lists the results of the project's audit in a profile.
func (p Proof) ResultIDs(profile string) []string {
	if profile != ProfileNightly {
		return nil
	}
	var ids []string
	for _, t := range p.Theorems {
		ids = append(ids, p.ResultID(t))
	}
	return ids
}

// InProfile reports whether a run of the profile tries the mutant.
func (m Mutant) InProfile(profile string) bool {
	return m.Profile != ProfileNightly || profile == ProfileNightly
}

func (v *validator) proof(p *Proof) {
	v.declare("proof", p.Name, p.Pos)
	dir, err := localPath(p.Dir)
	v.require(err == nil, "dir: %v", err)
	p.Dir, p.Timeout = dir, cmp.Or(p.Timeout, defaultProofTimeout)
	v.require(len(p.Modules) > 0, "modules is empty")
	v.require(len(p.Theorems) > 0, "theorems is empty")
	v.names("modules", leanName, p.Modules...)
	for _, t := range p.Theorems {
		v.enter("theorem", p.Name+"/"+t.Name, t.Pos)
		v.names("name, guards, defect and refutation", leanName, t.Name, t.Guards, t.Defect, t.Refutation)
		v.require(t.Digest == "" || sha256Digest.MatchString(t.Digest), "digest must be 64 lower-case hex digits; leave it out, and the audit prints it")
		v.results[p.ResultID(t)], v.nightlyOnly[p.ResultID(t)] = true, true
	}
}

func (v *validator) mutantProfile(m *Mutant) {
	if m.Profile != "" && m.Profile != ProfileCI && m.Profile != ProfileNightly {
		v.unknown("profile", m.Profile, Profiles)
	}
	v.nightlyOnly[m.ResultID()] = !m.InProfile(ProfileCI)
}

func (v *validator) citesNightlyOnly(c *Claim) {
	for _, id := range c.Evidence {
		v.require(!v.nightlyOnly[id] || c.Profile == ProfileNightly, "it cites %s, so it needs profile: %s", id, ProfileNightly)
	}
}
