//go:build !purego

package xe

import "github.com/bvhcheck/bvhcheck/internal/screen"

//go:noescape
func expandAVX2(b *screen.Batch, nodes *byte, inner, quads region)
