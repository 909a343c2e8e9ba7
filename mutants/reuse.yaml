mutants:
  - id: reuse-ignores-context
    defect: A result is reused although a field differs.
    file: gate/internal/reuse/reuse.go
    search: 'return hasA == hasB && inA == inB'
    replace: 'return hasA == hasB && (inA == inB || true)'
    killedBy: ./gate/internal/reuse:TestReuseConforms

  - id: reuse-ignores-new-field
    defect: A field that the earlier run did not have is not compared.
    file: gate/internal/reuse/reuse.go
    search: 'slices.DeleteFunc(fieldsOf(a, b),'
    replace: 'slices.DeleteFunc(fieldsOf(a),'
    killedBy: ./gate/internal/reuse:TestReuseConforms

  - id: reuse-hashes-names-only
    defect: The stored context holds the names of the fields, and not their values.
    file: gate/internal/reuse/reuse.go
    search: 'key.Of("context", field, value)'
    replace: 'key.Of("context", field, value[:0])'
    killedBy: ./gate/internal/reuse:TestReuseConforms

  - id: reuse-overlooks-undone-change
    defect: A file that was changed and put back counts as stable.
    file: gate/internal/reuse/reuse.go
    search: 'len(tree.Touched(was, is)) > 0'
    replace: 'len(tree.Touched(was, is)) < 0'
    killedBy: ./gate/internal/reuse:TestReuseConforms

  - id: reuse-keeps-disturbed-context
    defect: A run's context is kept although it changed during the run.
    file: gate/internal/attempt/supervise.go
    search: 'reuse.Stable(before, after)'
    replace: 'reuse.Stable(before, before)'
    killedBy: ./gate/internal/reuse:TestReuseConforms

  - id: reuse-looks-once
    defect: The context is not read again after the earlier result was.
    file: gate/internal/attempt/reuse.go
    search: 'reuse.Stable(before, observe())'
    replace: 'reuse.Stable(before, before)'
    killedBy: ./gate/internal/reuse:TestReuseConforms

  - id: reuse-beside-running-attempt
    defect: A result is reused while an attempt that began before it still runs.
    file: gate/internal/reuse/reuse.go
    search: 'a.State == history.Running || '
    replace: ''
    killedBy: ./gate/internal/reuse:TestReuseConforms

  - id: reuse-overlooks-later-failure
    defect: A pass is reused although an overlapping attempt failed after it.
    file: gate/internal/reuse/reuse.go
    search: 'a == latest || a.Ended > source.Ended'
    replace: 'a == latest'
    killedBy: ./gate/internal/reuse:TestReuseConforms

  - id: reuse-appends-blindly
    defect: The history is not judged again once the store is locked.
    file: gate/internal/attempt/reuse.go
    search: 'return refusal == nil'
    replace: 'refusal = nil; return true'
    killedBy: ./gate/internal/reuse:TestReuseConforms

  - id: reuse-skips-evidence
    defect: A result whose logs were altered is reused.
    file: gate/internal/attempt/reuse.go
    search: '.Status != decide.Verified'
    replace: '.Status == decide.Pending'
    killedBy: ./gate/internal/reuse:TestReuseConforms

  - id: reuse-accepts-any-key
    defect: A record is not checked against this store's key.
    file: gate/internal/reuse/reuse.go
    search: '!latest.Authentic(key)'
    replace: 'false'
    killedBy: ./gate/internal/reuse:TestReuseConforms

  - id: reuse-takes-independent-run
    defect: An independent run's result is reused.
    file: gate/internal/reuse/reuse.go
    search: 'case source.Independent:'
    replace: 'case false:'
    killedBy: ./gate/internal/reuse:TestReuseConforms

  - id: reuse-answers-independent-call
    defect: A call for an independent run is given an earlier result.
    file: gate/internal/reuse/reuse.go
    search: 'case req.Independent:'
    replace: 'case false:'
    killedBy: ./gate/internal/reuse:TestReuseConforms

  - id: reuse-only-once
    defect: A result that was reused once is not reused again.
    file: gate/internal/reuse/reuse.go
    search: 'case source.Independent:'
    replace: 'case source.Independent || source != latest:'
    killedBy: ./gate/internal/reuse:TestReuseConforms

  - id: reuse-trusts-commit-for-bytes
    defect: Two checkouts of a commit with other line endings count as one input.
    file: gate/internal/declared/observe.go
    search: 'now.Input.ID, snapshot.Fingerprint)'
    replace: 'now.Input.ID)'
    killedBy: ./gate/internal/declared:TestObserveSeesChanges

  - id: reuse-overlooks-symlinks
    defect: A symlink that is pointed elsewhere and back counts as stable.
    file: gate/internal/declared/observe_files.go
    search: "r.files = append(r.files, target)\n\t\tif !filepath.IsAbs(text) {"
    replace: 'if !filepath.IsAbs(text) {'
    killedBy: ./gate/internal/declared:TestObserveSeesUndoneChanges
