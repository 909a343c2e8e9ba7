package reason

// Why a signed verdict does not let a commit through.
const (
	VerdictMalformed     Code = "verdict-malformed"
	VerdictUnknownSigner Code = "verdict-unknown-signer"
	VerdictBadSignature  Code = "verdict-bad-signature"
	VerdictInconsistent  Code = "verdict-inconsistent"
	VerdictOtherCommit   Code = "verdict-other-commit"
	VerdictBlocked       Code = "verdict-blocked"
)
