package main

import (
	"bytes"
	"context"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/check/page"
	"github.com/bvhcheck/bvhcheck/internal/atomicfile"
)

// writePage draws the page in memory, so that only the short write cannot be interrupted.
func writePage(ctx context.Context, path string, scene *bvh.Scene, report *check.Report) error {
	var html bytes.Buffer
	if err := page.Write(ctx, &html, scene, report); err != nil {
		return err
	}
	return uninterrupted(func() error { return atomicfile.WriteFile(path, html.Bytes()) })
}
