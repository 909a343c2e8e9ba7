// Package specs holds a project's written rules against the tests that prove them.
//
//	report, err := specs.Status(ctx, ".", "cart")
//
// Each function takes any folder of the project, and needs no surety.yaml. The files are described
// in docs/specs.md.
package specs
