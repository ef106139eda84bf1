package xe

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/internal/corpus"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// BenchmarkDecode decodes a small tree that stays in the cache, and checks nothing.
func BenchmarkDecode(b *testing.B) {
	nodes, err := os.ReadFile(corpus.Testdata(b, "layouts", "xe-rtas-mixed", "gaps.rtas"))
	require.NoError(b, err)
	s := &kernel.Structure{Nodes: kernel.NewSpan(nodes, 0), Decoder: rtas{}}
	s.DecodeHeader(kernel.Header{})
	node, slot, item := new(kernel.Node), new(kernel.Slot), new(kernel.Item)
	inner, leaves := []kernel.Link{s.Header.Root.Link}, []kernel.Link{}
	for k := 0; k < len(inner); k++ {
		s.DecodeNode(inner[k], node)
		for i := range uint32(width) {
			s.DecodeSlot(inner[k], node, i, slot)
			switch slot.Link.Kind {
			case kernel.NodeLink:
				inner = append(inner, slot.Link)
			case kernel.ListLink:
				leaves = append(leaves, slot.Link)
			}
		}
	}

	b.Run("node", func(b *testing.B) {
		for b.Loop() {
			for _, link := range inner {
				s.DecodeNode(link, node)
				for i := range uint32(width) {
					s.DecodeSlot(link, node, i, slot)
				}
			}
		}
		b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(inner)), "ns/node")
	})
	b.Run("leaf", func(b *testing.B) {
		for b.Loop() {
			for _, link := range leaves {
				s.DecodeItem(link, item)
			}
		}
		b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(leaves)), "ns/leaf")
	})
}
