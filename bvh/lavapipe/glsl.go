package lavapipe

import _ "embed" // for the decoders' twins

//go:embed lavapipe.glsl
var glsl string
