claims:
  - id: apalache-confirms-the-models
    statement: The pinned Apalache finds no violation of the gate's invariants within a length, and finds each defect.
    area: harness
    layer: model
    profile: nightly
    status: not-verified
    reason: The real release cannot be had in this project's CI, so it has never run and our models leave it off.
    notVerified:
      - That the pinned addresses serve archives with the pinned digests, sizes and layout.
      - That Apalache accepts the compiled models, and writes its log and traces as Surety reads them.
