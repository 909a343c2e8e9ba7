assumptions:
  - id: lean-is-sound
    statement: Lean's kernel accepts only true theorems, and its compiler keeps the meaning of a definition.

claims:
  - id: framing-injective
    statement: Different lists of fields, different files in a fingerprint and different reuse contexts are never framed as the same bytes, while each field is shorter than 2^64 bytes.
    area: gate
    layer: proof
    profile: nightly
    tags: [lean]
    evidence:
      - proof:gate/Framing.encode_injective
      - proof:gate/Framing.fingerprint_injective
      - proof:gate/Framing.reuseKey_injective
      - test:./internal/digest:TestFramingAgreesWithLean
      - test:./internal/tree:TestFingerprintsAgreeWithLean
      - test:./gate/internal/reuse:TestReuseKeysAgreeWithLean
      - mutant:frame-length-wraps
      - mutant:fingerprint-fields-joined
      - mutant:reuse-key-fields-joined
    assumptions: [lean-is-sound, sha256]
    notVerified:
      - That the Go agrees with Lean on inputs that were not drawn, such as a field much over 64 KiB.
      - The fingerprint of git's index, and the key of a context with an unknown field. Both use the same framing.

  - id: readiness-exact
    statement: For any checks, policy and histories without imports, the verdict is ready exactly when some check is required and each required one has passed or is validly waived. The order of the checks and the informational ones change nothing.
    area: gate
    layer: proof
    profile: nightly
    tags: [lean]
    evidence:
      - proof:gate/Ready.verdict_exact
      - proof:gate/Ready.verdict_ignores_order
      - proof:gate/Ready.verdict_ignores_informational
      - test:./gate/internal/ready:TestDecideAgreesWithLean
      - mutant:one-satisfied-check-suffices
      - mutant:waiver-holds-on-a-tie
    assumptions: [lean-is-sound]
    notVerified:
      - That the Go agrees with Lean on inputs that were not drawn, such as more than five checks or four attempts of one.
      - A check with imported attempts. The theorems and the comparison are about histories without any.
      - Reason codes, how a history is read from its events, and how a receipt is judged.

  - id: proof-audit-can-fail
    statement: The audit of a Lean project refuses a warning, a missing or changed theorem, an axiom that is not allowed, an escape from the logic, a defect that is not refuted, and a build that lets sorry through.
    area: harness
    layer: example
    profile: nightly
    tags: [lean]
    evidence:
      - test:./harness/internal/proof:TestEachRuleOfATheoremCanFail
      - test:./harness/internal/proof:TestEachRuleOfAProjectCanFail
      - test:./harness/internal/proof:TestTheScanRefusesEachEscape
      - test:./harness/internal/proof:TestSourcesOutsideTheProjectAreRefused
      - test:./harness/internal/proof:TestAnAuditThatRunsOutOfTimeIsInconclusive
      - mutant:any-refutation-accepted
    assumptions: [lean-is-sound]
    notVerified:
      - A project that sets out to deceive. Building it runs its code.
      - That a statement says what its claim says.

  - id: snapshots-agree-with-git
    statement: Two snapshots have one fingerprint exactly when git hashes their files to one tree, and they name the same changed, mismatched and untracked paths as git does, in SHA-1 and SHA-256 repositories.
    area: gate
    layer: differential
    evidence:
      - test:./internal/tree:TestSnapshotsAgreeWithGit
      - mutant:long-file-hashed-in-part
    assumptions: [sha256]
    notVerified:
      - Trees of more than a dozen files, or files much over 128 KiB.
      - Ignore rules, attributes, submodules and special files, which only example tests cover.

  - id: receipt-parser-agrees-with-schema
    statement: The receipt parser accepts a receipt exactly when one of the two published JSON Schemas does.
    area: gate
    layer: differential
    evidence:
      - test:./gate/internal/receipt:TestParserAgreesWithTheSchemasOnGeneratedReceipts
      - mutant:receipt-pattern-unanchored
    notVerified:
      - Receipts more than four edits away from one of six stored ones.
      - What JSON Schema cannot express and the parser refuses, which is a repeated key, invalid UTF-8, and an integer with a sign, fraction or exponent.
