package xe

import _ "embed" // for the decoders' twins

//go:embed xe.glsl
var glsl string
