assumptions:
  - {id: one-store, statement: There is one store.}

claims:
  - id: ordered
    statement: Writes are ordered.
    area: store
    layer: model
    evidence: ["invariant:lease/ordered", "replay:lease", "mutant:stale"]
    assumptions: [one-store]
    notVerified: [Four workers.]
    fullCover: true
    sources: [{file: AGENTS.md, quote: an old token}]
    paths: [store]
    profile: nightly
    race: true
    tags: [fake]
  - {id: fast, statement: It is fast., layer: none, status: planned, reason: No benchmark., phase: 2, notVerified: [Speed.]}

guides:
  pattern: ["**/AGENTS.md"]
  heading: Guidelines
  scan: [AGENTS.md]
  exclude: [{path: vendor/, reason: Not ours.}]
  requireSources: true

rules:
  - {id: order, guide: AGENTS.md, starts: Never accept, digest: new, claims: [ordered]}
  - {id: style, guide: AGENTS.md, block: style, digest: new, exempt: It is about prose.}

assurance: {page: assurance.md, notVerified: [The Go runtime.]}
