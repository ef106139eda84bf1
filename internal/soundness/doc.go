// Package soundness has only tests. They hold the checker's "valid" to the reference
// tracer on damaged trees, and its "invalid" to sound trees at every scale.
//
// They run a quick seeded sample. For the long run that docs/trust.md reports:
//
//	go test ./internal/soundness -timeout 0 -v -trials 1000000 -trees 20000
package soundness
