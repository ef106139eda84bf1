//go:build !unix

package screen_test

import (
	"slices"
	"testing"
)

func fenced(_ *testing.T, data []byte) []byte { return slices.Clone(data) }
