package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/surety/surety/internal/result"
)

// maxFaults keeps the report on a badly broken config short.
const maxFaults = 20

var (
	// An id is safe in a result id, a file name and a command line. Its length is counted
	// apart: a counted repeat of these classes takes milliseconds to compile, in every process.
	idForm    = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN._-]*$`)
	quintName = regexp.MustCompile(`^[A-Za-z_]\w*(::[A-Za-z_]\w*)*$`)
	buildTag  = regexp.MustCompile(`^[\pL\pN_.]+$`)

	defaultBounds = Bounds{
		Samples: 1000, Steps: 20, Traces: 100,
		MaxStates: DefaultMaxStates, MaxMemoryMiB: DefaultMaxMemoryMiB, WhenTooLarge: TooLargeInconclusive,
	}
	layers = []Layer{
		LayerExample, LayerProperty, LayerStateful, LayerModel,
		LayerProof, LayerDifferential, LayerReadback, LayerNone,
	}
)

// validator checks what the schema's types cannot say. On the way it fills in
// defaults and gives each path and test one spelling.
type validator struct {
	faults []error
	// declared holds the ids of each sort of entry, and results the ids that claims may cite.
	declared map[string]map[string]Pos
	results  map[string]bool
	// nightlyOnly holds the proofs and mutants that the ci profile leaves out.
	nightlyOnly map[string]bool
	// pos and subject say which entry is being checked.
	pos     Pos
	subject string
}

func validate(c *Config, policyAt Pos) error {
	v := &validator{declared: map[string]map[string]Pos{}, results: map[string]bool{}, nightlyOnly: map[string]bool{}}
	for i := range c.Checks {
		v.check(&c.Checks[i])
	}
	v.policy(&c.Policy, policyAt)
	v.specs(c.Specs)
	for i := range c.Models {
		v.model(&c.Models[i])
	}
	for i := range c.Proofs {
		v.proof(&c.Proofs[i])
	}
	for i := range c.Mutants {
		v.mutant(&c.Mutants[i])
	}
	v.corpus(c.Corpus.Entries)
	v.mutate(&c.Mutate)
	v.nightly(c)
	for _, a := range c.Assumptions {
		v.declare("assumption", a.ID, a.Pos)
		v.text("statement", a.Statement)
	}
	for i := range c.Claims {
		v.claim(&c.Claims[i])
		v.citesGenerated(c, &c.Claims[i])
	}
	v.register(c)
	return errors.Join(v.faults...)
}

func (v *validator) require(holds bool, format string, args ...any) {
	if !holds && len(v.faults) < maxFaults {
		v.faults = append(v.faults, v.pos.errorf("%s: %s", v.subject, fmt.Sprintf(format, args...)))
	}
}

func (v *validator) declare(sort, id string, pos Pos) {
	v.enter(sort, id, pos)
	v.require(idForm.MatchString(id) && utf8.RuneCountInString(id) <= 200,
		"an id is up to 200 letters, digits, '.', '_' and '-', and starts with a letter or digit")
}

// enter begins the checks of an entry, whose id must be new.
func (v *validator) enter(sort, id string, pos Pos) {
	v.pos, v.subject = pos, fmt.Sprintf("%s %q", sort, id)
	if v.declared[sort] == nil {
		v.declared[sort] = map[string]Pos{}
	}
	first, repeated := v.declared[sort][id]
	v.require(!repeated, "already declared at %s", first)
	v.declared[sort][id] = pos
}

func (v *validator) text(key, text string) {
	v.require(strings.TrimSpace(text) != "", "%s is empty", key)
}

func (v *validator) path(path *string, extension string) {
	clean, err := localPath(*path)
	v.require(err == nil, "file: %v", err)
	v.require(strings.HasSuffix(*path, extension), "file %q must end in %s", *path, extension)
	*path = clean
}

func (v *validator) distinct(key string, words []string) {
	seen := map[string]bool{}
	for _, word := range words {
		v.require(!seen[word], "%s lists %q twice", key, word)
		seen[word] = true
	}
}

func (v *validator) names(key string, form *regexp.Regexp, names ...string) {
	for _, name := range names {
		v.require(form.MatchString(name), "%s: %q is not a valid name", key, name)
	}
	v.distinct(key, names)
}

// unknown reports a word that is not among the known ones. They are listed
// only when there is room for the fault, since a suggestion is slow to find.
func (v *validator) unknown(sort, word string, known func() []string) {
	if len(v.faults) < maxFaults {
		v.require(false, "unknown %s %q%s", sort, word, Suggest(word, known()))
	}
}

func (v *validator) model(m *Model) {
	v.declare("model", m.Name, m.Pos)
	v.path(&m.File, ".qnt")
	m.Init, m.Step = cmp.Or(m.Init, "init"), cmp.Or(m.Step, "step")
	v.names("init", quintName, m.Init)
	v.names("step", quintName, m.Step)
	v.names("invariants", quintName, m.Invariants...)
	v.names("witnesses", quintName, m.Witnesses...)
	v.names("tags", buildTag, m.Tags...)
	v.require(m.Concurrent.IsZero() || !m.Replay.IsZero(), "concurrent needs a replay, whose result it is part of")
	var steps []string
	for _, d := range m.Defects {
		steps = append(steps, d.Step)
		v.require(d.Step != m.Step, "the defect %q is the model's own step", d.Step)
		if !slices.Contains(m.Invariants, d.Breaks) {
			v.unknown("invariant", d.Breaks, func() []string { return m.Invariants })
		}
	}
	v.names("defects", quintName, steps...)
	v.bounds(&m.CI, defaultBounds)
	if m.Nightly != nil {
		v.bounds(m.Nightly, m.CI)
		v.deeper(m.CI, *m.Nightly)
	}
	v.apalache(m)
	for _, id := range m.ResultIDs() {
		v.results[id] = true
	}
}

func (v *validator) bounds(b *Bounds, base Bounds) {
	if b.Main != "" {
		v.names("main", quintName, b.Main)
	}
	*b = Bounds{
		Main:    cmp.Or(b.Main, base.Main),
		Samples: cmp.Or(b.Samples, base.Samples),
		Steps:   cmp.Or(b.Steps, base.Steps),
		Traces:  cmp.Or(b.Traces, base.Traces),

		MaxStates:    cmp.Or(b.MaxStates, base.MaxStates),
		MaxMemoryMiB: cmp.Or(b.MaxMemoryMiB, base.MaxMemoryMiB),
		WhenTooLarge: cmp.Or(b.WhenTooLarge, base.WhenTooLarge),
	}
	v.require(b.WhenTooLarge == TooLargeInconclusive || b.WhenTooLarge == TooLargeSample,
		"whenTooLarge is %q; it must be %s or %s", b.WhenTooLarge, TooLargeInconclusive, TooLargeSample)
}

func (v *validator) mutant(m *Mutant) {
	v.declare("mutant", m.ID, m.Pos)
	v.text("defect", m.Defect)
	v.path(&m.File, ".go")
	v.text("search", m.Search)
	v.require(m.Search != m.Replace, "replace is the same as search")
	v.names("tags", buildTag, m.Tags...)
	v.mutantProfile(m)
	v.results[m.ResultID()] = true
}

func (v *validator) claim(c *Claim) {
	v.declare("claim", c.ID, c.Pos)
	v.text("statement", c.Statement)
	v.require(slices.Contains(layers, c.Layer), "unknown layer %q; the layers are %v", c.Layer, layers)
	v.require(len(c.NotVerified) > 0, "notVerified is empty; say what the evidence leaves out")
	for _, limit := range c.NotVerified {
		v.text("an entry of notVerified", limit)
	}
	if c.Status == "" {
		v.require(c.Reason == "", "reason goes with a status of %s or %s", StatusPlanned, StatusNotVerified)
	} else {
		v.require(c.Status == StatusPlanned || c.Status == StatusNotVerified,
			"status may be %s or %s; every other status is computed from results", StatusPlanned, StatusNotVerified)
		v.text("reason", c.Reason)
	}
	c.Profile = cmp.Or(c.Profile, ProfileCI)
	if !slices.Contains(Profiles(), c.Profile) {
		v.unknown("profile", c.Profile, Profiles)
	}
	v.names("tags", buildTag, c.Tags...)
	assumptions := v.declared["assumption"]
	for _, id := range c.Assumptions {
		if _, ok := assumptions[id]; !ok {
			v.unknown("assumption", id, func() []string { return slices.Sorted(maps.Keys(assumptions)) })
		}
	}
	v.distinct("assumptions", c.Assumptions)
	for i := range c.Evidence {
		v.evidence(&c.Evidence[i])
	}
	v.distinct("evidence", c.Evidence)
	citesReplay := slices.ContainsFunc(c.Evidence, func(id string) bool {
		kind, _, _ := result.SplitID(id)
		return kind == result.KindReplay
	})
	v.require(!c.FullCover || c.Layer == LayerModel || citesReplay, "fullCover needs the %s layer or a cited replay", LayerModel)
	v.citesApalache(c)
	v.citesNightlyOnly(c)
}

func (v *validator) evidence(id *string) {
	if kind, address, _ := result.SplitID(*id); kind == result.KindTest {
		test, err := ParseTest(address)
		v.require(err == nil, "evidence: %v", err)
		if err == nil {
			*id = test.ResultID()
		}
	} else if named := kind == result.KindFeature && address != ""; !named && !v.results[*id] {
		// The config does not list the features. A check looks for them among the specs.
		v.unknown("evidence", *id, func() []string { return slices.Sorted(maps.Keys(v.results)) })
	}
}
