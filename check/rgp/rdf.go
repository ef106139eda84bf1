package rgp

import (
	"errors"
	"fmt"

	"github.com/bvhcheck/bvhcheck/check/rgp/sqtt"
	"github.com/bvhcheck/bvhcheck/internal/rdf"
)

// The chunks of the newer container, as PAL's trace sources write them. Their
// records are those of the older one, behind a PCI id.
const (
	rdfTokens    = "SqttData"
	rdfCode      = "CodeObject"
	rdfLoads     = "COLoadEvent"
	rdfPipelines = "PsoCorrelation"

	rdfTableVersion = 3
	rdfPipelineSize = 96
)

func parseRDF(file []byte) (*Capture, error) {
	chunks, err := rdf.Read(file, rdfTokens, rdfCode, rdfLoads, rdfPipelines)
	if err != nil {
		return nil, err
	}
	if len(chunks) == 0 {
		return nil, errors.New("the RDF file has no thread trace and no code object: if it is an .rra trace, it holds trees and not a profile")
	}
	c := new(Capture)
	for _, chunk := range chunks {
		if err := c.readRDF(chunk); errors.Is(err, errTooManyRecords) || c.room() < 0 {
			return nil, errTooManyRecords
		} else if err != nil {
			return nil, fmt.Errorf("the capture is damaged: a %s chunk: %w", chunk.Name, err)
		}
	}
	return c, nil
}

func (c *Capture) readRDF(chunk rdf.Chunk) error {
	if needed := map[string]int{rdfTokens: 12, rdfLoads: 4, rdfPipelines: 4}[chunk.Name]; len(chunk.Header) < needed {
		return fmt.Errorf("its header has %d bytes, and needs %d", len(chunk.Header), needed)
	}
	switch {
	case chunk.Name == rdfCode:
		c.CodeObjects = append(c.CodeObjects, chunk.Data)
	case chunk.Name == rdfTokens:
		stream := Stream{Generation: sqtt.Generation(le.Uint32(chunk.Header[8:])), Tokens: chunk.Data}
		layout{{4, &stream.ShaderEngine}, {20, &stream.ComputeUnit}}.read(chunk.Header)
		c.Streams = append(c.Streams, stream)
	case chunk.Version != rdfTableVersion:
		// The records of other versions are not known, and no check needs them.
	case chunk.Name == rdfLoads:
		loads, err := readTable(c, chunk.Data, le.Uint32(chunk.Header), loadSize, loadSize, func(l *Load) layout {
			return layout{{4, &l.Type}, {8, &l.Address}, {16, &l.Hash}, {32, &l.CPUTime}}
		})
		c.Loads = append(c.Loads, loads...)
		return err
	case chunk.Name == rdfPipelines:
		pipelines, err := readTable(c, chunk.Data, le.Uint32(chunk.Header), rdfPipelineSize, rdfPipelineSize, func(p *Pipeline) layout {
			return layout{{8, &p.APIHash}, {16, &p.Hash}, {32, text{&p.Name, 64}}}
		})
		c.Pipelines = append(c.Pipelines, pipelines...)
		return err
	}
	return nil
}
