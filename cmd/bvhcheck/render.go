package main

import (
	"errors"
	"fmt"
	"image/png"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/cpu/trace"
	"github.com/bvhcheck/bvhcheck/internal/atomicfile"
	"github.com/bvhcheck/bvhcheck/internal/plain"
	"github.com/bvhcheck/bvhcheck/internal/render"
	"github.com/bvhcheck/bvhcheck/internal/shapes"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

func init() { subcommands = append(subcommands, renderCommand) }

const maxPictureSide = 8192

func renderCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "render CAPTURE -o FILE.png",
		Short: "Draw a scene through its tree, with wrong pixels marked",
		Long: `Draw a scene through its tree, and compare each ray with the inputs.

Red pixels miss what they should hit, blue ones hit what is not there, and magenta
ones run into a cycle. For yellow ones the right answer is not known.`,
		Example: "  bvhcheck render capture -o scene.png\n  bvhcheck render capture --heat --from 0,1,0 -o steps.png",
		Args:    oneArgument("CAPTURE"),
	}
	var opts render.Options
	files := addOpenFlags(cmd)
	output := cmd.Flags().StringP("output", "o", "", "the PNG `FILE` to write")
	name := cmd.Flags().String("structure", "", "draw the structure with this `NAME`, not the top one")
	size := cmd.Flags().String("size", "960x640", "the picture's `WIDTHxHEIGHT`")
	from := cmd.Flags().Float64Slice("from", nil, "the direction `X,Y,Z` from the scene to the camera")
	cmd.Flags().Lookup("from").DefValue = "" // or the help gives "[]"
	cmd.Flags().BoolVar(&opts.Heat, "heat", false, "draw a heat map of traversal steps")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if *output == "" {
			return usagef("render needs -o")
		}
		width, height, _ := strings.Cut(*size, "x")
		opts.Width, _ = strconv.Atoi(width)
		opts.Height, _ = strconv.Atoi(height)
		if min(opts.Width, opts.Height) < 1 || max(opts.Width, opts.Height) > maxPictureSide {
			return usagef("--size takes two numbers from 1 to %d, such as 960x640, not %q", maxPictureSide, *size)
		}
		copy(opts.From[:], *from)
		if length := opts.From.Length(); len(*from) > 0 && (len(*from) != 3 || !(length > 0 && length < math.Inf(1))) {
			return usagef("--from takes a direction such as 0,1,0")
		}
		if err := spareInputs(*output, pictureMark, args[0], files.layout, files.mesh); err != nil {
			return err
		}
		opened, err := files.open(args[0])
		if err != nil {
			return err
		}
		defer closeInput(opened, args[0], &err)
		return renderScene(cmd, opened.Scene, *name, *output, opts)
	}
	return cmd
}

func renderScene(cmd *cobra.Command, scene *bvh.Scene, name, output string, opts render.Options) error {
	p, err := tree.Open(scene)
	if err != nil {
		return err
	}
	tracer, err := trace.New(scene)
	if err != nil {
		return err
	}
	if cmd.Flags().Changed("structure") {
		row, err := structureNamed(scene, name)
		if err != nil {
			return err
		}
		opts.Structure = int(row)
	} else if opts.Structure = tracer.Top(); opts.Structure < 0 {
		return errors.New("the scene has no structure to draw")
	}
	progress := startProgress(cmd, "tracing")
	defer progress.stop()
	picture, err := render.Draw(cmd.Context(), shapes.New(p), tracer, opts)
	if err != nil {
		return err
	}
	if err := uninterrupted(func() error {
		return atomicfile.Write(output, func(w io.Writer) error { return png.Encode(w, picture.Image) })
	}); err != nil {
		return err
	}
	progress.stop()
	summary := summarise(picture, &scene.Structures[opts.Structure], opts.Heat)
	_, err = fmt.Fprintln(cmd.OutOrStdout(), plain.Text(output+": "+summary))
	return err
}

func summarise(p *render.Picture, s *bvh.Structure, heat bool) string {
	text := fmt.Sprintf("%d rays through %s", p.Rays, s.Name)
	switch {
	case heat:
		text += fmt.Sprintf(", %.1f steps on average, from black for 0 to pale yellow for %d", p.MeanSteps, p.MostSteps)
	case s.Geometries == nil:
		text += ", which has no inputs to compare with"
	case !s.Nodes.Present():
		text += ", which has no tree to compare with"
	case p.Lost+p.Stray+p.Tangled == 0:
		text += ", none wrong"
	}
	for _, kind := range []struct {
		count int
		what  string
	}{
		{p.Lost, "miss what they should hit (red)"},
		{p.Stray, "hit what is not there (blue)"},
		{p.Tangled, "run into a cycle (magenta)"},
		{p.Unknown, "cannot be judged (yellow)"},
	} {
		if kind.count > 0 {
			text += fmt.Sprintf("; %d %s", kind.count, kind.what)
		}
	}
	if p.Block > 1 {
		text += fmt.Sprintf("; rays are so slow that each stands for %d by %d pixels", p.Block, p.Block)
	}
	return text
}
