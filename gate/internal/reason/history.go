package reason

// Why a declared check does not let a change through.
const (
	NoRequiredChecks   Code = "no-required-checks"
	NoAttempt          Code = "no-attempt"
	HistoryDamaged     Code = "history-damaged"
	DeclarationChanged Code = "declaration-changed"
	ReceiptAltered     Code = "receipt-altered"
	PassedAfterFailure Code = "passed-after-failure"
	WaiverNotAllowed   Code = "waiver-not-allowed"
	RecorderFailed     Code = "recorder-failed"
	AttemptsDisagree   Code = "attempts-disagree"
	ImportUnfinished   Code = "import-unfinished"
	InvalidBundle      Code = "invalid-bundle"

	AttemptRunning   Code = "attempt-running"
	AttemptFailed    Code = "attempt-failed"
	AttemptError     Code = "attempt-error"
	AttemptTimedOut  Code = "attempt-timed-out"
	AttemptCancelled Code = "attempt-cancelled"
	AttemptRefused   Code = "attempt-refused"
	AttemptLost      Code = "attempt-lost"

	AttemptUnfinished Code = "attempt-unfinished"
)

// Why a result is not reused.
const (
	ReuseNotDeclared   Code = "reuse-not-declared"
	ReuseIndependent   Code = "reuse-independent"
	ReuseNoAttempt     Code = "reuse-no-attempt"
	ReuseNotPassed     Code = "reuse-not-passed"
	ReuseIncomplete    Code = "reuse-incomplete"
	ReuseUnauthentic   Code = "reuse-unauthenticated"
	ReuseUnknown       Code = "reuse-unknown"
	ReuseDiffers       Code = "reuse-differs"
	ReuseEvidenceFault Code = "reuse-evidence-damaged"
	ReuseUnstable      Code = "reuse-unstable"
)
