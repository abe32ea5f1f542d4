package nudge_test

import (
	"bytes"
	"flag"
	"os"
	"testing"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

var corpus = flag.String("corpus", "testdata/cases.jsonl", "hook payloads for BenchmarkAnalyze, one on each line")

// BenchmarkAnalyze is for profiling. The figures in the docs come from tools/bench.
func BenchmarkAnalyze(b *testing.B) {
	data, err := os.ReadFile(*corpus)
	if err != nil {
		b.Fatal(err)
	}
	var calls []nudge.Call
	for line := range bytes.Lines(data) {
		p, _ := formats.Reader{}.Read(bytes.NewReader(line))
		calls = append(calls, p.Calls...)
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		nudge.Analyze(calls[i%len(calls)])
	}
}
