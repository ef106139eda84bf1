package tinybvh

import _ "embed" // for the decoders' twins

//go:embed tinybvh.glsl
var glsl string
