package harness

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/surety/surety/harness/internal/plan"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/propreport"
	"github.com/surety/surety/internal/result"
)

// Options say what to check. The zero value runs all of the ci profile.
type Options struct {
	Profile string
	// Seed is by default fixed in the ci profile, and fresh in the nightly one.
	Seed      string
	Selection result.Selection
	// Shard, as I/N, runs only that share of the work.
	Shard string
	// Budget is the time after which work is cut off. In the nightly profile it defaults to the config's.
	Budget time.Duration
	// Out is the output folder; "" is .surety in the root.
	Out string
	// Supervisor is as in gate.RunOptions. Only a cited feature needs it.
	Supervisor []string
	// Seeded, if set, is told of a fresh seed before any work begins.
	Seeded func(seed string)
	// Progress, if set, is called after each result, and at the start with none, one call at a time.
	Progress func(done, planned int, last result.Result)
	// Waiting, if set, is called before waiting for another check to leave the output folder.
	Waiting func(folder string)
}

// UsageError means that the options make no sense for the config. Nothing has run.
type UsageError struct{ error }

var seedForm = regexp.MustCompile(`^[\w.-]{1,128}$`)

const freshSeedLength = 12

// run is the check that the options ask for, with the plan of all its shards.
func (o Options) run(c *config.Config) (run result.Run, err error) {
	run = result.Run{State: result.Running, Profile: cmp.Or(o.Profile, config.ProfileCI), Seed: cmp.Or(o.Seed, config.DefaultSeed), Selection: o.Selection}
	if !seedForm.MatchString(run.Seed) {
		return run, fmt.Errorf("the seed %q must be up to 128 letters, digits, '.', '_' and '-'", run.Seed)
	}
	run.Multiplier = c.Multiplier(run.Profile)
	if _, set := os.LookupEnv(propreport.EnvRuns); set {
		if run.Multiplier, err = propreport.Multiplier(); err != nil {
			return run, err
		}
	}
	if o.Budget < 0 {
		return run, errors.New("the time budget is below zero")
	}
	if o.Shard != "" {
		shard, err := result.ParseShard(o.Shard)
		if err != nil {
			return run, err
		}
		run.Shard = &shard
	}
	if run.Planned, err = plan.Make(c, run.Profile, run.Selection); err != nil {
		return run, err
	}
	if err := knownFeatures(c, run.Planned); err != nil {
		return run, err
	}
	if run.Profile == config.ProfileNightly && o.Seed == "" {
		if run.Shard != nil {
			return run, errors.New("a sharded nightly needs --seed: give every shard the same one, such as the id of the CI run")
		}
		if run.Seed = strings.ToLower(rand.Text()[:freshSeedLength]); o.Seeded != nil {
			o.Seeded(run.Seed)
		}
	}
	return run, nil
}

func (o Options) budget(c *config.Config) time.Duration {
	if o.Profile == config.ProfileNightly {
		return cmp.Or(o.Budget, c.Nightly.Budget)
	}
	return o.Budget
}
