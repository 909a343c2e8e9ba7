// Package promised has no code. Its tests hold the module to the two promises of a release: what it
// exported stays, as api.txt lists it, and what it stored still opens.
package promised
