package amd

import _ "embed" // for the decoders' twins

//go:embed amd.glsl
var glsl string
