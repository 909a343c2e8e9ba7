package specs

import "github.com/surety/surety/claims/specs/internal/quality"

type (
	// Quality is what the proofs are worth. It changes no status and no vhash.
	Quality = quality.Report
	// Grade is what one proof is worth.
	Grade = quality.Grade
)

// The grades of a proof.
const (
	NotAssessed = quality.NotAssessed
	Hollow      = quality.Hollow
	Structural  = quality.Structural
	Weak        = quality.Weak
	Strong      = quality.Strong
	Stamped     = quality.Manual
)
