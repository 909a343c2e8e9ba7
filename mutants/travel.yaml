mutants:
  - id: imported-pass-outvotes-failure
    defect: Only the first origin that speaks is heard.
    file: gate/internal/ready/origins.go
    search: 'voices := c.Chain.Voices(c.Declaration)'
    replace: 'voices := c.Chain.Voices(c.Declaration); voices = voices[:min(1, len(voices))]'
    killedBy: ./gate/internal/store:TestEachOriginSpeaksForItself

  - id: other-declaration-hides-imported-failure
    defect: An origin's failure is silenced by its later attempt under another declaration.
    file: gate/internal/history/foreign.go
    search: 'last.State != Passed || last == origin.Latest()'
    replace: 'last == origin.Latest()'
    killedBy: ./gate/internal/store:TestEachOriginSpeaksForItself

  - id: imported-pass-of-other-declaration
    defect: An imported pass counts under any declaration.
    file: gate/internal/history/foreign.go
    search: 'declaration == "" || a.Declaration == declaration'
    replace: 'true'
    killedBy: ./gate/internal/store:TestEachOriginSpeaksForItself

  - id: waiver-outlasts-import
    defect: A waiver covers a failure that was imported after it.
    file: gate/internal/ready/origins.go
    search: 'f.Order > waiver.Order'
    replace: 'false'
    killedBy: ./gate/internal/store:TestEachOriginSpeaksForItself

  - id: imported-evidence-unchecked
    defect: An imported pass counts without its receipt and logs.
    file: gate/internal/ready/origins.go
    search: 'return c.Imported[a]'
    replace: 'return decide.Judgement{Status: decide.Verified}'
    killedBy: ./gate/internal/store:TestLosingWhatWasImportedBlocks

  - id: half-an-import-counts
    defect: One check's imported pass counts although the import died before another's failure.
    file: gate/internal/store/travel.go
    search: 'news.Call = call'
    replace: '_ = call'
    killedBy: ./gate/internal/store:TestImportCutShortIsNeverReady

  - id: carried-file-unchecked
    defect: A log that differs from its receipt is imported.
    file: gate/internal/store/cargo.go
    search: 'return n, errAltered'
    replace: 'return n, err'
    killedBy: ./gate/internal/store:TestBadCargoChangesNothing

  - id: carried-imports-unmissed
    defect: A bundle may leave out the failure that its history had imported.
    file: gate/internal/store/cargo.go
    search: 'in.sums[carriedRecord(chain.Subject.Name(), f.Head)] == ""'
    replace: 'false'
    killedBy: ./gate/internal/store:TestBadCargoChangesNothing

  - id: reuse-over-imported-failure
    defect: A local pass is reused although an imported attempt failed.
    file: gate/internal/reuse/reuse.go
    search: ', disputed(chain, source):'
    replace: ':'
    killedBy: ./gate/internal/store:TestImportsAreNeverJoinedOrReused
