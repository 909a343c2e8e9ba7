package page

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/surety/surety/internal/config"
	md "github.com/surety/surety/internal/markdown"
	"github.com/surety/surety/internal/result"
)

// demands says what a layer asks for, beyond that all of the listed results pass.
var demands = map[config.Layer]string{
	config.LayerExample:      "a named test must run and pass",
	config.LayerProperty:     "a property must run generated cases",
	config.LayerStateful:     "generated sequences of commands must run",
	config.LayerModel:        "an invariant must hold, a defect must break it, and the model's replay must pass and kill a mutant",
	config.LayerProof:        "a theorem must be proved and be refuted for a defect, and a differential test must run cases against a named oracle",
	config.LayerDifferential: "an independent oracle must agree on generated inputs",
}

func (p *page) areas() {
	p.models = map[string]config.Model{}
	for _, m := range p.config.Models {
		p.models[result.ID(result.KindModel, m.Name)] = m
	}
	areas := map[string][]int{}
	for i, claim := range p.config.Claims {
		area := cmp.Or(md.Text(claim.Area), "No area")
		areas[area] = append(areas[area], i)
	}
	p.Block("## Claims by area")
	for _, area := range slices.Sorted(maps.Keys(areas)) {
		p.Block("### %s", area)
		for _, i := range areas[area] {
			p.claim(i)
		}
	}
}

func (p *page) status(i int) string {
	text := "**" + string(p.claims[i].Status) + "**"
	if phase := p.config.Claims[i].Phase; phase != "" {
		text += " (phase " + md.Text(string(phase)) + ")"
	}
	if reason := p.claims[i].Reason; reason != "" {
		text += ": " + md.Text(reason)
	}
	return text
}

func (p *page) claim(i int) {
	claim, needs := p.config.Claims[i], p.claims[i].Needs
	p.Block("#### %s", md.Code(claim.ID))
	p.Block("%s", md.Text(claim.Statement))
	if p.claims[i].Status != computed {
		p.Item(0, "Status: %s", p.status(i))
	}
	p.Item(0, "Layer: %s; %s.", claim.Layer, cmp.Or(demands[claim.Layer], "no result can evidence it"))
	if claim.Profile == config.ProfileNightly {
		p.Item(0, "Only the nightly profile runs it.")
	}
	if claim.FullCover {
		p.Item(0, "Each replay must take every transition of its model.")
	}
	for _, source := range claim.Sources {
		p.Item(0, "Source: %s: “%s”", md.Code(source.File), md.Text(source.Quote))
	}
	if len(needs) > 0 {
		p.Item(0, "Required evidence:")
	}
	for _, id := range needs {
		p.Item(1, "%s%s", md.Code(id), p.outcome(id))
	}
	for _, id := range needs {
		if m, ok := p.models[id]; ok {
			p.bounds(m)
		}
	}
	var paths []string
	for _, path := range claim.Paths {
		paths = append(paths, path.Text)
	}
	if len(paths) > 0 {
		p.Item(0, "See: %s", md.Codes(paths))
	}
	if len(claim.Assumptions) > 0 {
		p.Item(0, "Assumes: %s", md.Codes(claim.Assumptions))
	}
	p.Item(0, "Not verified:")
	for _, limit := range claim.NotVerified {
		p.Item(1, "%s", md.Text(limit))
	}
}

// outcome says what became of a result in the run, and how much it really did.
func (p *page) outcome(id string) string {
	r, ok := p.results[id]
	if p.results == nil {
		return ""
	} else if !ok {
		return ": no result"
	}
	var done []string
	for _, name := range slices.Sorted(maps.Keys(r.Counts)) {
		done = append(done, fmt.Sprintf("%s %d", name, r.Counts[name]))
	}
	for _, property := range r.Properties {
		done = append(done, fmt.Sprintf("%d cases in %s", property.Cases, property.Test))
	}
	text := ": " + r.Outcome.String()
	for _, more := range []string{r.Reason, strings.Join(done, ", ")} {
		if more != "" {
			text += "; " + md.Text(more)
		}
	}
	return text
}

func (p *page) bounds(m config.Model) {
	for _, profile := range config.Profiles() {
		if profile == config.ProfileNightly && m.Nightly == nil {
			continue
		}
		b := m.Bounds(profile)
		past := "inconclusive"
		if b.WhenTooLarge == config.TooLargeSample {
			past = fmt.Sprintf("only sampled, with %d samples of %d steps and %d replayed traces", b.Samples, b.Steps, b.Traces)
		}
		p.Item(0, "Bounds in %s: every reachable state of %s in %s. Past %d states it is %s.",
			profile, md.Code(cmp.Or(b.Main, m.Name)), md.Code(m.File), b.MaxStates, past)
	}
	if m.AscendingFolds {
		p.Item(0, "Sets are folded upwards only.")
	}
	if m.Apalache != nil {
		p.Item(0, "Bounds of Apalache, in nightly: paths of up to %d steps.", m.Apalache.Length)
	}
}
