package main

import (
	"encoding/binary"
	"fmt"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

// halvedTerrain saves a scene whose root box ends at x = 0, under a name that would clear a terminal.
func halvedTerrain(t *testing.T) string {
	scene := scenes.Spec{Layout: tinybvh.Binary, Triangles: 200}.Must()
	scene.Structures[0].Name = "hill\x1b[2J"
	binary.LittleEndian.PutUint32(scene.Structures[0].Nodes.Bytes()[16:], math.Float32bits(0))
	return savedScene(t, scene)
}

func TestWitnessAndPage(t *testing.T) {
	dir, html := halvedTerrain(t), filepath.Join(t.TempDir(), "page.html")
	assert.Nil(t, invoke(t, statusInvalid, "check", "--format", "json", dir).reports(t)[0].Findings[0].Witness)
	assert.NotNil(t, invoke(t, statusInvalid, "check", "--format", "json", "--witness", dir).reports(t)[0].Findings[0].Witness)

	o := invoke(t, statusInvalid, "check", dir, "--html", html)
	assert.Contains(t, o.stdout, "\n  witness: the ray from")
	assert.NotContains(t, o.stdout, "\x1b")
	page, err := os.ReadFile(html)
	require.NoError(t, err)
	assert.Contains(t, string(page), "Witness: the ray from")

	invoke(t, statusUsage, "check", "--html", html, dir, dir)
	invoke(t, statusUsage, "check", "--threads", "99999", dir)
	assert.Contains(t, invoke(t, statusFailed, "check", "--html", filepath.Join(html, "below-a-file"), dir).stderr, "below-a-file")
}

func TestInspect(t *testing.T) {
	dir := halvedTerrain(t)
	tree := invoke(t, statusValid, "inspect", dir).stdout
	assert.Contains(t, tree, `hill\x1b[2J: tinybvh`)
	assert.Greater(t, len(tree), len(invoke(t, statusValid, "inspect", dir, "--depth", "1").stdout))

	record := invoke(t, statusValid, "inspect", dir, "--at", "0x40").stdout
	assert.Contains(t, record, "node at 0x40, index 2")
	for _, same := range []string{"64", "0064", "0X40", "0x5f"} {
		assert.Equal(t, record, invoke(t, statusValid, "inspect", dir, "--at", same).stdout, same)
	}
	for _, wrong := range [][]string{{"--at", "-1"}, {"--at", "x"}, {"--at", ""}, {"--at", "0xffffff"}, {"--structure", "hill"}} {
		assert.NotContains(t, invoke(t, statusUsage, append([]string{"inspect", dir}, wrong...)...).stderr, "\x1b")
	}
}

func TestRender(t *testing.T) {
	dir, file := halvedTerrain(t), filepath.Join(t.TempDir(), "scene.png")
	o := invoke(t, statusValid, "render", dir, "-o", file, "--size", "60x40", "--from", "0,1,0")
	assert.Contains(t, o.stdout, `2400 rays through hill\x1b[2J;`)
	assert.Contains(t, o.stdout, "miss what they should hit")
	written, err := os.Open(file)
	require.NoError(t, err)
	picture, err := png.DecodeConfig(written)
	require.NoError(t, err)
	require.NoError(t, written.Close())
	assert.Equal(t, "60x40", fmt.Sprint(picture.Width, "x", picture.Height))
	assert.Contains(t, invoke(t, statusValid, "render", dir, "-o", file, "--size", "60x40", "--heat").stdout, "steps on average")

	invoke(t, statusUsage, "render", dir)
	for _, wrong := range [][]string{{"--size", "60"}, {"--size", "9000x1"}, {"--from", "0,0,0"}, {"--from", "1,2"}, {"--from", "NaN,1,1"}, {"--structure", "x"}} {
		invoke(t, statusUsage, append([]string{"render", dir, "-o", file}, wrong...)...)
	}
}
