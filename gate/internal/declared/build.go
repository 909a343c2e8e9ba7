package declared

import (
	"context"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/gobuild"
	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/reuse"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/tree"
)

// BuildsGo reports whether the check answers for what Go builds.
func (c Check) BuildsGo() bool { return c.Produce.Producer == config.ProducerGoTest }

func (c Check) goSetting() gobuild.Setting {
	return gobuild.Setting{Cwd: c.Cwd, Argv: c.Argv, Env: c.Environ()}
}

// WithBuild is the check with a look at its Go build, which is taken now unless it has one.
// [Check.Observe] then takes no other.
func (c Check) WithBuild(ctx context.Context) Check {
	if c.BuildsGo() && c.build == nil {
		c.build = new(c.goSetting().Look(ctx))
	}
	return c
}

// Built is what became of a check's Go build.
type Built struct {
	// Result has the build's record, and is no pass unless the build allows it.
	Result outcome.Result
	// Check is the check to observe after the run. Foreseen says that this covers the whole build.
	Check    Check
	Foreseen bool
}

// JudgeBuild takes the second look at a check that had [Check.WithBuild] before it ran on this input.
func (c Check) JudgeBuild(ctx context.Context, key digest.Key, input *tree.Snapshot, packages []string, result outcome.Result) Built {
	run := gobuild.Run{Before: *c.build, Packages: packages}
	if c.build = nil; run.Before.Wrapped && len(packages) > 0 {
		run.After = c.goSetting().LookFor(ctx, packages, c.filesOf(input))
	} else {
		c = c.WithBuild(ctx)
		run.After = *c.build
	}
	o := c.newObserver()
	facts := gobuild.Facts{Run: run, Root: fspath.Real("", c.Root), Declared: c.BuildInputs}
	if c.Reuse != nil {
		facts.Declared = slices.Concat(c.BuildInputs, c.Reuse.Inputs)
	}
	facts.Files = o.noteBuild(ctx, run.After.Env, append(run.Sources(), run.Before.Hiders(c.filesOf(input))...), input)
	if len(o.Unknown) > 0 {
		field := slices.Min(slices.Collect(maps.Keys(o.Unknown)))
		facts.Unread = plain.Line(field + " cannot be read (" + o.Unknown[field] + ")")
	}
	result.GoBuild = run.After.Record(o.Hashes(key))
	return Built{Result: gobuild.Judge(result, facts), Check: c, Foreseen: run.Foreseen()}
}

// observeBuild adds the build's fields to a context that has its snapshot.
func (o observer) observeBuild(ctx context.Context, look *gobuild.Look) {
	if input := o.Files[reuse.Snapshot]; look == nil || input == nil {
		return
	} else if gap := look.Gap(); gap != "" {
		o.Unknown[gobuild.WholeField] = gap
	} else {
		o.noteBuild(ctx, look.Env, slices.Concat(look.Sources, look.Hiders(o.check.filesOf(input))), input)
	}
}

func (o observer) noteBuild(ctx context.Context, env map[string]string, sources []gobuild.Source, input *tree.Snapshot) []gobuild.File {
	for name, value := range env {
		o.Values[gobuild.Prefix+name] = value
	}
	files, err := o.check.place(sources, input)
	if err != nil {
		o.Unknown[gobuild.WholeField] = err.Error()
	}
	for field, held := range gobuild.Fields(files) {
		var paths []string
		bound := true
		for _, file := range held {
			paths, bound = append(paths, file.Path), bound && file.Bound
		}
		o.note(field, func(field string) error { return o.files(ctx, field, paths, o.check.besideModule) })
		if bound {
			delete(o.Files, field) // whether those may be touched is judged with the input
		}
	}
	return files
}

// besideModule reports whether something in a local module's folder is none of its content.
func (c Check) besideModule(path string, entry fs.DirEntry) bool {
	return entry.Name() == ".git" || path == c.InputRoot || entry.Type()&^(fs.ModeDir|fs.ModeSymlink) != 0
}

func (c Check) filesOf(input *tree.Snapshot) []string {
	paths := input.Paths()
	for i, path := range paths {
		paths[i] = filepath.Join(c.InputRoot, path)
	}
	return paths
}

// place finds where each source really lies. A link within the input is a file of the build too.
func (c Check) place(sources []gobuild.Source, input *tree.Snapshot) (files []gobuild.File, err error) {
	root, r, seen := fspath.Real("", c.Root), reach{targets: map[string]string{"/": "/"}}, map[string]bool{}
	for _, source := range sources {
		// A file that is passed over as a header may yet be a package's own.
		if included, was := seen[source.Path]; was && (!included || source.Included) {
			continue
		}
		seen[source.Path], r.files = source.Included, nil
		target, err := r.resolve(source.Path, 0)
		if err != nil {
			return files, err
		}
		if goMod, _ := filepath.Rel(c.InputRoot, filepath.Join(target, "go.mod")); source.Whole && input.Covers(goMod) {
			continue // the input stands for a module of its own
		}
		for _, real := range append(r.files, target) {
			// All of these paths are absolute.
			inInput, _ := filepath.Rel(c.InputRoot, real)
			file := gobuild.File{Source: source, Real: real, Bound: input.Covers(inInput), Output: decide.Matches(c.Outputs, inInput), Outside: !filepath.IsLocal(inInput)}
			file.Name, _ = filepath.Rel(root, real)
			file.Spelled, _ = filepath.Rel(root, source.Path)
			if real == target && !source.Included || !file.Outside {
				files = append(files, file)
			}
		}
	}
	return files, nil
}
