package codeobject

import (
	"fmt"
	"slices"
)

// MesaStage is an API stage in Mesa's numbering (gl_shader_stage).
type MesaStage uint8

// The stages. A file records all ray tracing stages as [Compute].
const (
	Vertex MesaStage = iota
	TessControl
	TessEvaluation
	Geometry
	Fragment
	Compute
	Task
	Mesh
	RayGeneration
	AnyHit
	ClosestHit
	Miss
	Intersection
	Callable
)

// GalliumStage is an API stage in the numbering that Gallium had until it took
// over Mesa's (PIPE_SHADER_*). [GalliumStage.Mesa] is the only correct conversion.
type GalliumStage uint8

// The stages.
const (
	GalliumVertex GalliumStage = iota
	GalliumFragment
	GalliumGeometry
	GalliumTessControl
	GalliumTessEvaluation
	GalliumCompute
)

// Mesa returns the same stage in Mesa's numbering. For a number that Gallium
// did not have, it returns a stage that no hardware can run.
func (s GalliumStage) Mesa() MesaStage {
	if s > GalliumCompute {
		return noStage
	}
	return [...]MesaStage{Vertex, Fragment, Geometry, TessControl, TessEvaluation, Compute}[s]
}

const noStage MesaStage = 0xff

// HardwareStage is one of the GPU's shader stages, by its key in the metadata without the dot.
type HardwareStage string

// The hardware stages.
const (
	VS HardwareStage = "vs"
	LS HardwareStage = "ls"
	HS HardwareStage = "hs"
	ES HardwareStage = "es"
	GS HardwareStage = "gs"
	PS HardwareStage = "ps"
	CS HardwareStage = "cs"
)

var hardwareStages = []HardwareStage{VS, LS, HS, ES, GS, PS, CS}

var apiKeys = []string{"vertex", "hull", "domain", "geometry", "pixel", "compute", "task", "mesh"}

// runsOn includes the stages that GFX9 merged: LS into HS, and ES into GS.
var runsOn = [][]HardwareStage{
	Vertex: {VS, LS, HS, ES, GS}, TessControl: {HS}, TessEvaluation: {VS, ES, GS}, Geometry: {GS},
	Fragment: {PS}, Compute: {CS}, Task: {CS}, Mesh: {GS},
}

// recorded returns the stage that stands for s in a file.
func (s MesaStage) recorded() MesaStage {
	if s >= RayGeneration && s <= Callable {
		return Compute
	}
	return s
}

// Hardware returns the hardware stages that can run the stage.
func (s MesaStage) Hardware() []HardwareStage {
	if s > Callable {
		return nil
	}
	return slices.Clone(runsOn[s.recorded()])
}

// String returns the stage's key in the metadata without the dot, such as "pixel".
func (s MesaStage) String() string {
	if s > Callable {
		return fmt.Sprintf("MesaStage(%d)", uint8(s))
	}
	return apiKeys[s.recorded()]
}

// MarshalText implements [encoding.TextMarshaler].
func (s MesaStage) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *MesaStage) UnmarshalText(text []byte) error {
	i := slices.Index(apiKeys, string(text))
	if i < 0 {
		return fmt.Errorf("unknown API stage %q", text)
	}
	*s = MesaStage(i)
	return nil
}

// Misplaced returns the first of the shader's hardware stages that cannot run it.
func (s *Shader) Misplaced() (stage HardwareStage, found bool) {
	allowed := s.Stage.Hardware()
	if s.Stage == Geometry && slices.Contains(s.Hardware, GS) {
		allowed = append(allowed, VS) // without NGG, a copy shader on VS goes with it
	}
	for _, stage := range s.Hardware {
		if !slices.Contains(allowed, stage) {
			return stage, true
		}
	}
	return "", false
}
