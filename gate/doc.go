// Package gate records checks as receipts and judges those receipts.
//
//	verification, err := gate.Verify(ctx, "evidence/manifest.json")
//	if err != nil || verification.Outcome != "verified" {
//		// The checks are not known to have passed.
//	}
//
// Outcomes, statuses and reasons are the strings that the surety command prints. An empty one is
// never a pass.
package gate
