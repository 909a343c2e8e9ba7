guides:
  pattern: ["**/{CONTRIBUTING,AGENTS,CLAUDE}.md"]
  scan: [CONTRIBUTING.md]

rules:
  - id: exact-success
    guide: CONTRIBUTING.md
    starts: Only an exact success
    digest: 8107b68480efc33ebbca9e8b39baa999eaf78fe15e5710415e64fe5c0adea91d
    claims: [harness-passes-only-on-success, producers-pass-only-on-evidence]

  - id: checkers-can-fail
    guide: CONTRIBUTING.md
    starts: Show that every checker can fail
    digest: 9ed04a0d2d8aa515d28f98538b731ac3e915086066099d0a8e492ff86129fe3d
    claims: [model-claims-show-failure]

  - id: pure-decisions
    guide: CONTRIBUTING.md
    starts: Decide in pure functions
    digest: e1b4095010d5cba37b00109bf6477b803ab977cb2ce4a22f7badfdf7690d57d5
    exempt: A rule of design. No check tells a pure function from another; the linter holds only the direction of imports.

  - id: never-weaken
    guide: CONTRIBUTING.md
    starts: Never weaken
    digest: a6cf9161e6df5e8f107d3223e51dea20eafe398ba4dc4007da168eaf2ef3b8fb
    exempt: It is about the motive of a change. A check sees one tree, so a claim that is removed with its evidence is noticed only by a reader of the diff.

  - id: say-the-limits
    guide: CONTRIBUTING.md
    starts: Say what was not checked
    digest: 891fa7ab9cc1c9f84373d9277a622eb6ffe3cac1cba45903923f5b32924cdbb6
    claims: [limits-are-stated]

  - id: tools-are-required
    guide: CONTRIBUTING.md
    starts: A test that needs a tool
    digest: 47e08dd767e394cbee13731123066915ba64a28a4a1293535794f6cdf60120b1
    claims: [missing-tool-is-no-pass]

  - id: releases-keep-working
    guide: CONTRIBUTING.md
    starts: What a release exported or stored
    digest: 6762499daf8910b86f2dfce12a94a6e4e289a0d5f1b9024500627931802cf377
    claims: [stored-history-keeps-opening, stored-files-keep-opening, exported-api-stays]

  - id: no-timed-tests
    guide: CONTRIBUTING.md
    starts: Measure speed in a benchmark
    digest: da10d63ffffc2ca4859e22fbde0c64d94f74d31d655dacef49a0631632d41ba5
    exempt: It says how to measure, and states no property of the product. No check looks for timed tests.

  - id: one-job
    guide: CONTRIBUTING.md
    starts: Keep each file to one job
    digest: 5063c41699095310a4f8080a3518bb6ef962c20b1108f64bcc73ad4e168f55b5
    exempt: An editorial rule, which no check can judge.

  - id: register-follows-the-guide
    guide: CONTRIBUTING.md
    starts: Give each guideline a rule
    digest: 38b666c14247fea880827a9abc9e57191e37713eef2edc6eede6e09aaac264d2
    claims: [register-holds-to-its-guides, review-changes-only-the-digest]

claims:
  - id: harness-passes-only-on-success
    statement: A test passes only on its own success, a replay only with a report of this run's paths, and a check only if something ran and nothing is missing, inconclusive or stale.
    area: harness
    layer: example
    sources:
      - {file: CONTRIBUTING.md, quote: Only an exact success is a pass.}
    evidence:
      - test:./internal/gotest:TestOnlyTheNamedTestsOwnSuccessIsAPass
      - test:./internal/gotest:TestNoPrefixOfAStreamIsWhole
      - test:./internal/gotest:TestALineThatIsNoEventIsRefused
      - test:./harness:TestAReplayPassesOnlyWithAReportOfThisRunsTraces
      - test:./claims:TestTheFirstStatusThatFitsAndTheOutcome
      - test:./harness/internal/publish:TestJUnitIsGreenOnlyForAPass
      - mutant:inconclusive-result-evidences
      - mutant:junit-hides-inconclusive
    notVerified:
      - Ways for a test to end that the examples do not list.
      - A test that forges the lines by which Go or a replay reports.

  - id: model-claims-show-failure
    statement: A model claim is evidenced only if a defect breaks each invariant that it cites, and the model's replay kills a mutant of production code.
    area: harness
    layer: example
    sources:
      - {file: CONTRIBUTING.md, quote: "a defect for each invariant, a mutant for each replay"}
    evidence:
      - test:./claims:TestAModelClaimRestsOnEveryResultOfItsLayerCitedOrNot
      - test:./claims:TestAClaimThatLacksWhatItsLayerRequiresIsIncomplete
      - test:./harness:TestAPackageThatImportsTestingIsNoProductionCode
      - mutant:model-claim-needs-no-defect
    notVerified:
      - Invariants and replays that no claim cites.
      - That each test of a checker has a failing fixture.

  - id: limits-are-stated
    statement: A claim without limits is invalid config, and the result of a model that was only sampled carries the bounds of its sampling.
    area: harness
    layer: example
    sources:
      - {file: CONTRIBUTING.md, quote: "Every result carries its bounds, and every claim its limits."}
    evidence:
      - test:./internal/config:TestEachFaultIsNamedWithItsLine
      - test:./quint:TestAModelThatIsTooLarge
    notVerified:
      - That the limits which a claim states are all of them.
      - The bounds of other results. An example test has none.

  - id: missing-tool-is-no-pass
    statement: Without Go every result is inconclusive, and without Node a model cannot be opened, so its replay fails and names what is missing.
    area: harness
    layer: example
    sources:
      - {file: CONTRIBUTING.md, quote: A test that needs a tool fails without it}
    evidence:
      - test:./harness:TestWithoutGoEveryResultIsInconclusive
      - test:./quint:TestOpenWithoutNode
      - test:./replay:TestScripts/run
    notVerified:
      - Tests that need other tools, and that no test skips. A cited test that skips leaves its claim incomplete.

  - id: register-holds-to-its-guides
    statement: A check or a merge fails, with file and line, on a new, changed or removed guideline, a lost quote or path, an unlisted guide, an unused assumption, a plan without a phase, or a stale page.
    area: register
    layer: example
    sources:
      - {file: CONTRIBUTING.md, quote: Give each guideline a rule}
    evidence:
      - test:./internal/guide:TestNoTextOfTheSectionEscapes
      - test:./harness/internal/register:TestEachFaultIsFoundAtItsLine
      - test:./harness/internal/register:TestEveryWayOfSavingAGuideReadsTheSame
      - test:./cmd/surety:TestScripts/claims_rules
      - mutant:changed-guideline-unnoticed
      - mutant:rule-lists-silent-claim
      - mutant:register-finding-passes
      - mutant:managed-heading-ends-section
    paths: [docs/claims.md]
    assumptions: [sha256]
    notVerified:
      - Rules that stand outside the guidelines section, or in a heading.
      - That anybody read the guideline whose digest they recorded.

  - id: review-changes-only-the-digest
    statement: A review changes a rule's digest and no other byte of its file, in any layout and encoding, or refuses.
    area: register
    layer: example
    sources:
      - {file: CONTRIBUTING.md, quote: surety claims review}
    evidence:
      - test:./harness/internal/register:TestRecordingADigestChangesNoOtherByte
      - mutant:digest-written-anywhere
    notVerified:
      - An edit by somebody else between the review's reading of the file and its writing.

  - id: users-text-stays-text
    statement: Text from a config or a test is never markup in the Markdown or XML that a check writes, nor a command to GitHub Actions.
    area: register
    layer: differential
    evidence:
      - test:./internal/markdown:TestUsersTextRendersAsItself
      - test:./harness/internal/publish:TestUsersTextStaysText
      - test:./cmd/surety:TestScripts/claims_github
      - mutant:markdown-links-users-text
    notVerified:
      - GitHub's own renderer and runner. Goldmark stands in for the one, and fixed examples for the other.
      - The links and emoji that GitHub adds to plain text after it has rendered it.
