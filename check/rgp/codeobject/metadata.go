package codeobject

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// PAL metadata 2.x from LLVM has a compute shader's LDS size only in the
// register COMPUTE_PGM_RSRC2, as a number of blocks.
const (
	computeResources = "11795"
	ldsBlock         = 512
)

func (o *Object) readMetadata(note []byte) error {
	if len(note) > maxMetadata {
		return fmt.Errorf("the code object's metadata has %d bytes, more than the limit of %d MiB", len(note), maxMetadata>>20)
	}
	value, err := decodeFirst(note)
	f := &fields{err: err}
	root := as[table](f, value, "the root", "a map")
	pipelines, kernels := f.list(root, "amdpal.pipelines"), f.list(root, "amdhsa.kernels")
	if n := len(pipelines) + len(kernels); n > maxPrograms {
		return fmt.Errorf("the code object has %d kernels and pipelines, more than the limit of %d", n, maxPrograms)
	}
	for _, pipeline := range pipelines {
		o.readPipeline(f, as[table](f, pipeline, "amdpal.pipelines", "an array of maps"))
	}
	for _, kernel := range kernels {
		o.readKernel(f, as[table](f, kernel, "amdhsa.kernels", "an array of maps"))
	}
	switch {
	case f.err != nil:
		return fmt.Errorf("the code object's metadata is damaged: %w", f.err)
	case root["amdpal.pipelines"] == nil && root["amdhsa.kernels"] == nil:
		return ErrNoMetadata
	}
	return nil
}

func (o *Object) readPipeline(f *fields, pipeline table) {
	o.Hash = f.hash(pipeline, ".internal_pipeline_hash")

	shaders := f.table(pipeline, ".shaders")
	for stage, key := range apiKeys {
		entry := f.table(shaders, "."+key)
		if entry == nil {
			continue
		}
		shader := Shader{Stage: MesaStage(stage), Hardware: []HardwareStage{}, Hash: f.hash(entry, ".api_shader_hash")}
		for _, name := range f.list(entry, ".hardware_mapping") {
			shader.Hardware = append(shader.Hardware, hardwareOf(as[string](f, name, ".hardware_mapping", "an array of strings")))
		}
		o.Shaders = append(o.Shaders, shader)
	}

	stages := f.table(pipeline, ".hardware_stages")
	for _, key := range slices.SortedFunc(maps.Keys(stages), inPipelineOrder) {
		entry := f.table(stages, key)
		stage := Stage{
			Hardware: hardwareOf(key), EntryPoint: f.text(entry, ".entry_point"),
			Resources: readResources(f, entry), WavefrontSize: f.number(entry, ".wavefront_size"),
		}
		if stage.LDS == nil && stage.Hardware == CS {
			if register := f.optional(f.table(pipeline, ".registers"), computeResources); register != nil {
				stage.LDS = new(*register >> 15 & 0x1ff * ldsBlock)
			}
		}
		o.Stages = append(o.Stages, stage)
	}

	functions := f.table(pipeline, ".shader_functions")
	for _, name := range slices.Sorted(maps.Keys(functions)) {
		entry := f.table(functions, name)
		o.Functions = append(o.Functions, Function{
			Name: name, Subtype: f.text(entry, ".shader_subtype"), Hash: f.hash(entry, ".api_shader_hash"),
			Resources: readResources(f, entry), StackSize: f.number(entry, ".stack_frame_size_in_bytes"),
		})
	}
}

func readResources(f *fields, entry table) Resources {
	return Resources{
		SGPRs: f.number(entry, ".sgpr_count"), VGPRs: f.number(entry, ".vgpr_count"),
		Scratch: f.number(entry, ".scratch_memory_size"), LDS: f.optional(entry, ".lds_size"),
	}
}

func (o *Object) readKernel(f *fields, kernel table) {
	o.Stages = append(o.Stages, Stage{
		Hardware: CS, EntryPoint: f.text(kernel, ".name"), WavefrontSize: f.number(kernel, ".wavefront_size"),
		Resources: Resources{
			SGPRs: f.number(kernel, ".sgpr_count"), VGPRs: f.number(kernel, ".vgpr_count"),
			Scratch: f.number(kernel, ".private_segment_fixed_size"), LDS: f.optional(kernel, ".group_segment_fixed_size"),
		},
	})
}

func hardwareOf(key string) HardwareStage { return HardwareStage(strings.TrimPrefix(key, ".")) }

func inPipelineOrder(a, b string) int {
	if order := slices.Index(hardwareStages, hardwareOf(a)) - slices.Index(hardwareStages, hardwareOf(b)); order != 0 {
		return order
	}
	return strings.Compare(a, b)
}
