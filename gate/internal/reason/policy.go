package reason

// How a change loosens a check that the revision of the policy requires.
const (
	CheckRemoved     Code = "check-removed"
	CheckNotRequired Code = "check-not-required"
	CheckRedeclared  Code = "check-redeclared"
)
