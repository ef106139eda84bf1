package main

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/spf13/cobra"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/gpu"
	"github.com/bvhcheck/bvhcheck/internal/plain"
	"github.com/bvhcheck/bvhcheck/internal/plan"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

func init() { subcommands = append(subcommands, demoCommand) }

func demoCommand() *cobra.Command {
	var html string
	var backend backendFlag
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Build a scene, check it, damage it, and check it again",
		Long: `Build a scene, check it, damage it, and check it again: on the CPU, and on the GPU
if there is one. The exit status is 0 when the damage is found, and nothing else is.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return demo(cmd, backend, html) },
	}
	backend = addBackendFlag(cmd)
	cmd.Flags().Lookup("backend").Usage = "auto compares with a real GPU if there is one; gpu demands a device, and takes a software renderer too"
	cmd.Flags().StringVar(&html, "html", "", "write a page that draws the damage to `FILE`")
	return cmd
}

func demo(cmd *cobra.Command, backend backendFlag, html string) error {
	out := cmd.OutOrStdout()
	fmt.Fprintf(out, "1. Building a terrain of %d triangles, a knot of %d, and %d instances of them, in xe-rtas.\n",
		scenes.DemoTerrain, scenes.DemoKnot, scenes.DemoInstances)
	scene, err := scenes.Demo(cmd.Context())
	if err != nil {
		return err
	}

	fmt.Fprint(out, "\n2. Checking it.\n")
	sound, err := demoCheck(cmd, scene)
	if err != nil {
		return err
	}

	fmt.Fprint(out, "\n3. Damaging it.\n")
	for _, damage := range scenes.DamageDemo(scene) {
		fmt.Fprintln(out, damage)
	}

	fmt.Fprint(out, "\n4. Checking it again.\n")
	damaged, err := demoCheck(cmd, scene)
	if err != nil {
		return err
	}
	if !sound.Valid || damaged.Valid {
		return errors.New("the demo's verdicts are wrong, so this build must not be trusted")
	}

	if html != "" {
		witnessed, err := check.Scene(cmd.Context(), scene, check.Options{Backend: check.CPU, Witness: true})
		if err == nil {
			err = writePage(cmd.Context(), html, scene, witnessed)
		}
		if err != nil {
			return err
		}
		fmt.Fprintln(out, "drawn in", plain.Text(html))
	}

	fmt.Fprint(out, "\n5. Checking it on the GPU.\n")
	if err := demoOnGPU(cmd, backend, scene, *damaged); err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "\nNext: bvhcheck explain %s\n", damaged.Findings[0].Code)
	return err
}

func demoCheck(cmd *cobra.Command, scene *bvh.Scene) (*check.Report, error) {
	report, err := check.Scene(cmd.Context(), scene, check.Options{Backend: check.CPU})
	if err != nil {
		return nil, err
	}
	return report, report.WriteText(cmd.OutOrStdout())
}

// demoOnGPU compares the GPU's report with the CPU's. Having no GPU that works is a failure only if one was demanded.
func demoOnGPU(cmd *cobra.Command, backend backendFlag, scene *bvh.Scene, want check.Report) error {
	report, err := checkOnGPU(cmd, backend, scene)
	if err != nil && backend.value != check.GPU.String() {
		fmt.Fprintln(cmd.OutOrStdout(), "skipped:", plain.Text(err.Error()))
		return cmd.Context().Err()
	}
	if err != nil {
		return err
	}
	if want.Run = report.Run; !reflect.DeepEqual(*report, want) {
		return errors.Join(report.WriteText(cmd.OutOrStdout()), errors.New("the GPU's report differs from the CPU's"))
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "the same report, bit for bit (%.2f ms on %s)\n", report.Run.Seconds*1e3, plain.Text(report.Run.Device))
	return err
}

func checkOnGPU(cmd *cobra.Command, backend backendFlag, scene *bvh.Scene) (*check.Report, error) {
	if backend.value == check.CPU.String() {
		return nil, errors.New("the backend is cpu")
	}
	progress := startProgress(cmd, "compiling and running the kernels")
	defer progress.stop()
	device, err := gpu.Open()
	if err != nil {
		return nil, err
	}
	defer device.Close()
	// A device that auto would never choose is a software renderer, which is slow to compile the kernels.
	if _, err := device.Estimate(new(plan.Plan), 0); err != nil && backend.value == check.Auto.String() {
		return nil, fmt.Errorf("%w; 'bvhcheck demo --backend gpu' uses it all the same", err)
	}
	return check.Scene(cmd.Context(), scene, check.Options{Backend: check.GPU, Device: device})
}
