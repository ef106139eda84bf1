//go:build !amd64 || purego

package xe

import "github.com/bvhcheck/bvhcheck/internal/screen"

func expandAVX2(*screen.Batch, *byte, region, region) { panic("no assembly") }
