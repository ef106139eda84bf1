// Libbvhcheck is the C library. include/bvhcheck.h is its reference, and "make library" builds it.
//
// With the build tag cpuonly it has no GPU backend, and links no OpenGL.
//
// No Go pointer reaches C: objects cross as handles, and results are copied to C's heap.
package main

// #include "bridge.h"
import "C"

import (
	"cmp"
	"runtime/debug"
	"sync"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/codedocs"
)

func main() {}

// release is set by the linker for an archive: -X main.release=v1.2.3.
var release string

var version = sync.OnceValue(func() *C.char {
	built := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok {
		built = cmp.Or(info.Main.Version, built)
	}
	return C.CString(cmp.Or(release, built) + " (" + backends() + ")")
})

//export bvhcheck_version
func bvhcheck_version() *C.const_char { return version() }

type codeTexts struct{ name, explanation *C.char }

// codes has an entry for each known code. Its strings are never freed.
var codes = sync.OnceValue(func() map[fault.Code]codeTexts {
	texts := map[fault.Code]codeTexts{}
	for _, code := range fault.Codes() {
		texts[code] = codeTexts{C.CString(code.String()), C.CString(codedocs.Text(code))}
	}
	return texts
})

func knownCode(code C.uint32_t) (codeTexts, error) {
	texts, ok := codes()[fault.Code(code)]
	if !ok {
		return texts, misusef("there is no code %d", code)
	}
	return texts, nil
}

//export bvhcheck_code_name
func bvhcheck_code_name(code C.uint32_t) *C.const_char {
	return orNull(func() (*C.char, error) {
		texts, err := knownCode(code)
		return texts.name, err
	})
}

//export bvhcheck_explain
func bvhcheck_explain(code C.uint32_t) *C.const_char {
	return orNull(func() (*C.char, error) {
		texts, err := knownCode(code)
		return texts.explanation, err
	})
}
