package check_test

import (
	"testing"

	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

func TestCorpus(t *testing.T) {
	for _, family := range corpus.Families {
		t.Run(family, func(t *testing.T) { checktest.Family(t, family, nil) })
	}
}
