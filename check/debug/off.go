//go:build !bvhcheck

package debug

import (
	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/check"
)

// Enabled tells whether the build has the tag bvhcheck. Go evaluates the arguments of an
// empty function too, so put the making of a scene under "if debug.Enabled".
const Enabled = false

func run(*bvh.Scene, uint32)             {}
func configure(check.Options, []Handler) {}
func release() error                     { return nil }
func describe(*Failure) string           { return "" }
func logFailure(*Failure)                {}
func saver(string) Handler               { return func(*Failure) {} }
