// Engine uses the package debug as a release build would.
package main

import (
	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/check/debug"
)

func main() {
	debug.Configure(check.Options{}, debug.Log, debug.SaveTo("capture"), debug.Panic)
	debug.Check(new(bvh.Scene), fault.AfterBuild)
	_ = debug.Close()
}
