package reason

// What a producer found: a fail, or for the last a skip.
const (
	FindingExitCode Code = "finding-exit-code"
	TestsFailed     Code = "tests-failed"
	BuildFailed     Code = "build-failed"
	SkipExitCode    Code = "skip-exit-code"
)

// Output from which a producer can conclude nothing.
const (
	OutputMissing    Code = "output-missing"
	OutputUnreadable Code = "output-unreadable"
	OutputTooLarge   Code = "output-too-large"
	OutputMalformed  Code = "output-malformed"
	OutputCutShort   Code = "output-cut-short"
	ReportStale      Code = "report-stale"
	ReportShared     Code = "report-shared"
	UnknownProducer  Code = "unknown-producer"
)

// Output that was understood, and is too little for a pass.
const (
	UndeclaredExitCode   Code = "undeclared-exit-code"
	CountsContradicted   Code = "counts-contradicted"
	NoTests              Code = "no-tests"
	AllTestsSkipped      Code = "all-tests-skipped"
	TestsCached          Code = "tests-cached"
	UndeclaredGoFlag     Code = "undeclared-go-flag"
	GoFlagsUnknown       Code = "go-flags-unknown"
	GoBuildUnknown       Code = "go-build-unknown"
	UndeclaredBuildInput Code = "undeclared-build-input"
	RequiredTestMissing  Code = "required-test-missing"
	RequiredTestSkipped  Code = "required-test-skipped"
)
