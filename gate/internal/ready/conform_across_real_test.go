package ready_test

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate"
	"github.com/surety/surety/gate/internal/bundle"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/internal/gittest"
	"github.com/surety/surety/replay"
)

// TestAcrossConformsForReal gives each store a checkout and an evidence folder of its own, carries
// attempts between them in exported files, and takes the base's config from a commit.
func TestAcrossConformsForReal(t *testing.T) {
	input := newInput(t, 0)
	for !lintFirst(input.Head()) {
		input.Commit()
	}
	commit := input.Head()
	replay.Run(t, "across", func(t testing.TB) replay.Driver[acrossRealState] {
		const most = 8 // stores, with the relays
		n := &realNetwork{realWorld: newRealWorld(t, slices.Repeat([]*gittest.Repo{input}, most), slices.Repeat([]string{commit}, most))}
		j := newJourney(n)
		return replay.Driver[acrossRealState]{Actions: j.actions(), State: func() (acrossRealState, error) { return n.survey(j) }}
	}, replay.Covering("reply.outcome", "reply.wrote", "verdict.ready", "store", "relayed", "at", "harm", "edit"))
}

type acrossRealState struct {
	Reply    acrossReply
	Listed   []listing
	Verdict  ruling
	Reusable []int
}

// realNetwork takes each store for another input of the same commit.
type realNetwork struct {
	*realWorld
	stores []string
	files  int
}

func (n *realNetwork) visit(store string, declaration int) {
	if !slices.Contains(n.stores, store) {
		n.stores = append(n.stores, store)
	}
	n.project.Evidence = n.home + "/evidence-" + store
	n.set(setting{input: slices.Index(n.stores, store) + 1, declaration: declaration, lineup: bothChecks})
}

func (n *realNetwork) contents() map[string][]byte {
	files := map[string][]byte{}
	err := filepath.WalkDir(n.project.Evidence, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path], err = os.ReadFile(path)
		}
		return err
	})
	if exists(n.project.Evidence) {
		require.NoError(n.t, err)
	}
	return files
}

func (n *realNetwork) newFile() string {
	n.files++
	return fmt.Sprintf("%s/bundle%d.zip", n.home, n.files)
}

func (n *realNetwork) export() (parcel, error) {
	file := n.newFile()
	_, err := n.project.Export(n.t.Context(), file)
	return parcel{file: file}, err
}

func (n *realNetwork) repack(p parcel, change func(store.Cargo) store.Cargo) parcel {
	cargo, opened, err := bundle.Open(p.file)
	require.NoError(n.t, err)
	defer opened.Close()
	out := must(os.Create(n.newFile()))
	require.NoError(n.t, errors.Join(bundle.Write(n.t.Context(), out, change(cargo)), out.Close()))
	return parcel{file: out.Name()}
}

func (n *realNetwork) importAll(f fault, bundles ...parcel) (int, error) {
	var files []string
	for _, p := range bundles {
		files = append(files, p.file)
	}
	if f != (fault{}) {
		_, err := n.send(errand{Call: "import", Files: files, Fault: f})
		return 0, err
	}
	transfer, err := n.project.Import(n.t.Context(), files...)
	if bad, ok := errors.AsType[*gate.InputError](err); ok && bad.Reason == string(reason.InvalidBundle) {
		err = store.ErrBadCargo
	}
	return transfer.Attempts, err
}

func (n *realNetwork) configure(r *rules) {
	var checks, policy []string
	for _, label := range slices.Sorted(maps.Keys(r.checks)) {
		checks = append(checks, n.declare(member{label, r.checks[label].Required}, r.checks[label].Declaration))
	}
	if r.waivers != "" {
		policy = append(policy, "waivers: "+r.waivers)
	}
	if r.blocksRetries {
		policy = append(policy, "passAfterFailure: block")
	}
	text := fmt.Sprintf("checks: [%s]\npolicy: {%s}\n", strings.Join(checks, ", "), strings.Join(policy, ", "))
	require.NoError(n.t, os.WriteFile(n.project.Dir+"/surety.yaml", []byte(text), 0o600))
}

// commit returns a commit that holds this config, and leaves HEAD and the index as they were.
func (n *realNetwork) commit(r *rules) string {
	n.configure(r)
	repo := gittest.At(n.t, n.project.Dir)
	repo.Git("add", "--force", "surety.yaml")
	defer repo.Git("rm", "--quiet", "--cached", "surety.yaml")
	return repo.Git("commit-tree", "-m", "base", repo.Git("write-tree"))
}

func (n *realNetwork) survey(j *journey) (acrossRealState, error) {
	seen, _ := n.list() // damage shows in what is listed
	var opts gate.ReadyOptions
	if j.base != nil {
		opts.PolicyFrom = n.commit(j.base)
	}
	n.configure(j.change)
	v, err := n.project.Ready(n.t.Context(), opts)
	r := ruling{Ready: v.Outcome == "ready", Finding: v.Finding, Reasons: v.Reasons, Checks: map[string]standing{}}
	for _, c := range v.Checks {
		r.add(c.Label, j.reported(c), c.Differs)
	}
	state := acrossRealState{Reply: j.last, Listed: j.listed(seen), Verdict: r}
	chains, _ := j.store().All()
	for _, chain := range chains {
		state.Reusable = append(state.Reusable, j.reusable(chain)...)
	}
	return state, err
}
