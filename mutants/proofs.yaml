mutants:
  - id: frame-length-wraps
    defect: A field's length wraps at 64 KiB, so a long field can read as several.
    file: internal/digest/digest.go
    search: 'uint64(len(field))'
    replace: 'uint64(uint16(len(field)))'
    killedBy: ./internal/digest:TestFramingAgreesWithLean
    tags: [lean]
    profile: nightly

  - id: fingerprint-fields-joined
    defect: A file's path and kind share one frame.
    file: internal/tree/tree.go
    search: 'f.path, string(f.kind)'
    replace: 'f.path+string(f.kind)'
    killedBy: ./internal/tree:TestFingerprintsAgreeWithLean
    tags: [lean]
    profile: nightly

  - id: reuse-key-fields-joined
    defect: A context field's name and value share one frame.
    file: gate/internal/reuse/reuse.go
    search: 'append(parts, field, c.Values[field])'
    replace: 'append(parts, field+c.Values[field])'
    killedBy: ./gate/internal/reuse:TestReuseKeysAgreeWithLean
    tags: [lean]
    profile: nightly

  - id: one-satisfied-check-suffices
    defect: The verdict is ready as soon as one required check is satisfied.
    file: gate/internal/ready/ready.go
    search: 'satisfied == required'
    replace: 'satisfied > 0'
    killedBy: ./gate/internal/ready:TestDecideAgreesWithLean
    tags: [lean]
    profile: nightly

  - id: waiver-holds-on-a-tie
    defect: A waiver holds although it did not come after the latest attempt began.
    file: gate/internal/ready/ready.go
    search: 'latest.Began < waiver.Sequence'
    replace: 'latest.Began <= waiver.Sequence'
    killedBy: ./gate/internal/ready:TestDecideAgreesWithLean
    tags: [lean]
    profile: nightly

  - id: any-refutation-accepted
    defect: The audit takes the refutation of another statement.
    file: harness/internal/proof/judge.go
    search: 'case !f.Refutes:'
    replace: 'case false:'
    killedBy: ./harness/internal/proof:TestAPassNeedsEveryFact

  - id: long-file-hashed-in-part
    defect: A snapshot reads only the first 64 KiB of a file.
    file: internal/tree/hash.go
    search: 'n == 0 || offset >= size'
    replace: 'n == 0 || offset >= min(size, bufferSize)'
    killedBy: ./internal/tree:TestSnapshotsAgreeWithGit

  - id: receipt-pattern-unanchored
    defect: A digest, a time or a code in a receipt may have anything after it.
    file: gate/internal/receipt/shape.go
    search: '")$"'
    replace: '")"'
    killedBy: ./gate/internal/receipt:TestParserAgreesWithTheSchemasOnGeneratedReceipts
