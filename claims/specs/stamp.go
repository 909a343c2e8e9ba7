package specs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/surety/surety/claims/specs/internal/commit"
	"github.com/surety/surety/claims/specs/internal/scope"
	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/claims/specs/internal/stamp"
	"github.com/surety/surety/internal/config"
)

// StampReport is a stamp that was written.
type StampReport struct {
	File  string   `json:"file"`
	Line  int      `json:"line"`
	Rules []string `json:"rules"`
	// Stamp is the tag that now ends the line.
	Stamp string `json:"stamp"`
	// Commit is the commit that was made, if one was.
	Commit string `json:"commit,omitzero"`
}

// Stamp records in a spec that git's user has carried out one of its proofs by hand, at HEAD. It
// refuses, and changes nothing, if the stamp would be stale at once. With andCommit it commits the
// spec, and nothing else.
func Stamp(ctx context.Context, dir, feature, proofID string, andCommit bool) (StampReport, error) {
	t, err := spec.Load(spec.FindRoot(dir))
	if err != nil {
		return StampReport{}, err
	}
	s, err := named(t, feature)
	if err != nil {
		return StampReport{}, err
	}
	proof, err := proofToStamp(s, proofID)
	if err != nil {
		return StampReport{}, err
	}
	made, err := newStamp(ctx, t, s, proof)
	if err != nil {
		return StampReport{}, err
	}
	if err := stamp.Write(t, s, proof, made); err != nil {
		return StampReport{}, err
	}
	report := StampReport{File: s.Path, Line: proof.Line, Rules: proof.Rules, Stamp: made.String()}
	if andCommit {
		subject := fmt.Sprintf("verify(%s): manual stamp %s", s.Name, proof.ID)
		if report.Commit, err = commit.Paths(ctx, t.Root, subject, []string{s.Path}); err != nil {
			return report, fmt.Errorf("%s is stamped, but not committed: %w", s.Path, err)
		}
	}
	return report, nil
}

func proofToStamp(s *spec.Spec, id string) (spec.Proof, error) {
	var ids []string
	for _, proof := range s.Proofs {
		ids = append(ids, proof.ID)
	}
	at := slices.Index(ids, id)
	if at < 0 {
		return spec.Proof{}, spec.Fault(s.Path, 0, "no line under \"## Proof\" is %q%s", id, config.Suggest(id, ids))
	}
	proof := s.Proofs[at]
	if again := slices.Index(ids[at+1:], id); again >= 0 {
		return spec.Proof{}, spec.Fault(s.Path, s.Proofs[at+1+again].Line, "%s is repeated from line %d; give each proof its own number", id, proof.Line)
	}
	for _, rule := range proof.Rules {
		if _, ok := s.Rule(rule); !ok {
			return spec.Proof{}, spec.Fault(s.Path, proof.Line, "%s names %s, which this spec does not have", id, rule)
		}
	}
	return proof, nil
}

// newStamp makes the stamp of this user, day and commit, if it would hold.
func newStamp(ctx context.Context, t *spec.Tree, s *spec.Spec, proof spec.Proof) (spec.Stamp, error) {
	files, err := scope.List(ctx, t.Root)
	if err != nil {
		return spec.Stamp{}, err
	}
	made := spec.Stamp{Date: time.Now().Format(time.DateOnly)}
	if files.Repo != nil {
		if made.Commit, err = files.Repo.Head(ctx); err != nil {
			return spec.Stamp{}, err
		}
	}
	if made.Commit == "" {
		return spec.Stamp{}, errors.New("not stamped: a stamp names a commit, and this project has none")
	}
	reason, err := stamp.Refusal(ctx, files, s, proof, made)
	if err != nil {
		return spec.Stamp{}, err
	}
	if reason != "" {
		next := "Commit the change, carry out the proof, and stamp again."
		if inScope, _ := files.Match(s); len(inScope) == 0 {
			next = "Name the files that the proof is about in a line '> Scope: PATH, ...'."
		}
		return spec.Stamp{}, fmt.Errorf("%s:%d: not stamped, as the stamp would be stale at once: %s\n%s", s.Path, proof.Line, reason, next)
	}
	email, err := files.Repo.Output(ctx, "config", "--default=", "--get", "user.email")
	if made.Email = strings.TrimSpace(string(email)); err == nil && made.Email == "" {
		err = errors.New("not stamped: git does not know who you are\nRun: git config user.email ADDRESS")
	}
	return made, err
}
