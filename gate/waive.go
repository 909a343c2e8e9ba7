package gate

import (
	"cmp"
	"context"
	"os/user"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/git"
)

const maxWaiverText = 2000

// Waive excuses a check on the input as it is now. An empty author is git's user.name, else the login name.
func (p Project) Waive(ctx context.Context, label, reason, author string) (Waiver, error) {
	d, err := p.declare(ctx)
	if err == nil {
		err = cmp.Or(requireLabels([]string{label}, d.labels()), d.requireOutside())
	}
	if err != nil {
		return Waiver{}, err
	}
	check := d.checks[slices.Index(d.labels(), label)]
	if author == "" {
		author = whoAmI(ctx, check.Cwd)
	}
	for _, text := range []string{reason, author} {
		if strings.TrimSpace(text) == "" || !utf8.ValidString(text) || utf8.RuneCountInString(text) > maxWaiverText {
			return Waiver{}, usage("a waiver needs a --reason and an --author, each of 1 to %d characters", maxWaiverText)
		}
	}
	switch {
	case d.policy.Waivers == config.PolicyBlock:
		return Waiver{}, usage("the policy in surety.yaml allows no waivers")
	case check.Fault != nil:
		return Waiver{}, check.Fault
	}
	waiver, err := store.Open(d.evidence).Waive(ctx, check.Subject(), history.Waive{Declaration: check.Declaration(), Reason: reason, Author: author})
	if err != nil {
		return Waiver{}, inEvidence(d.evidence, err)
	}
	return viewWaiver(check.Subject(), waiver), nil
}

func whoAmI(ctx context.Context, dir string) string {
	if repo, err := git.Open(ctx, dir); err == nil {
		if name, err := repo.Output(ctx, "config", "user.name"); err == nil {
			return strings.TrimSpace(string(name))
		}
	}
	if login, err := user.Current(); err == nil {
		return login.Username
	}
	return ""
}
