mutants:
  - id: undeclared-build-input-passes
    defect: A build from an ignored file keeps its pass.
    file: gate/internal/gobuild/judge.go
    search: 'len(undeclared) > 0'
    replace: 'len(undeclared) > 1'
    killedBy: ./gate/internal/gobuild:TestWhatIsNotTheInputDoesNotPass/outputs

  - id: first-look-at-build-forgotten
    defect: An ignored source file counts only if it outlasts the run.
    file: gate/internal/gobuild/judge.go
    search: 'r.Before.Wrapped && !needed[s.folder]'
    replace: 'true'
    killedBy: ./gate/internal/gobuild:TestWhatIsNotTheInputDoesNotPass/deleted-by-the-run

  - id: build-listed-without-its-flags
    defect: Go is asked about a build without the command's tags.
    file: gate/internal/gobuild/ask.go
    search: 'slices.Clone(a.flags)'
    replace: 'slices.Clone(a.flags[:0])'
    killedBy: ./gate/internal/gobuild:TestWhatIsNotTheInputDoesNotPass/tags-in-argv

  - id: replace-target-taken-as-pinned
    defect: A module that is replaced by a folder is taken for one in the module cache.
    file: gate/internal/gobuild/listed.go
    search: 'p.Module.versioned() && strings.HasPrefix(p.Dir, filepath.Clean(a.cache)+"/")'
    replace: 'p.Module != nil && p.Module.Version != ""'
    killedBy: ./gate/internal/gobuild:TestWhatIsNotTheInputDoesNotPass/a-replace-target

  - id: unknown-build-passes
    defect: A pass stands although Go cannot say what it built.
    file: gate/internal/gobuild/judge.go
    search: 'gap := f.gap(); gap != ""'
    replace: 'gap := f.Unread; gap != ""'
    killedBy: ./gate/internal/gobuild:TestNoAnswerFromGoIsNoPass/unlisted-package

  - id: reuse-blind-to-the-build
    defect: A pass is reused although an ignored source file has changed.
    file: gate/internal/declared/observe.go
    search: 'o.observeBuild(ctx, build)'
    replace: '_ = build'
    killedBy: ./gate/internal/gobuild:TestReuseSeesEachField

  - id: build-judgement-dropped
    defect: An attempt passes whatever is found of its build.
    file: gate/internal/attempt/supervise.go
    search: 'passed && judged.Outcome != outcome.Pass'
    replace: 'passed && judged.Outcome == outcome.Fail'
    killedBy: ./gate/internal/attempt:TestOnlyAJudgedBuildPasses

  - id: reuse-blind-to-replace-data
    defect: A pass is reused although a data file of a local replace target has changed.
    file: gate/internal/gobuild/local.go
    search: 'Source{Path: dir, Field: field, Whole: true'
    replace: 'Source{Path: dir + "/go.mod", Field: field, Whole: true'
    killedBy: ./gate/internal/gobuild:TestReuseSeesAllOfALocalModule
