// Command bench measures what the hook costs. Run it from the repository's root:
//
//	go run ./tools/bench
//
// Machines differ and drift, so rivals take shuffled turns within one run, and the
// results are ratios of medians.
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"time"
)

func main() {
	rounds := flag.Int("rounds", 500, "turns for each process")
	corpus := flag.String("corpus", "nudge/testdata/cases.jsonl", "a file of hook payloads, one on each line")
	peer := flag.String("peer", "", "a cymbal binary, whose own hook is then measured too")
	flag.Parse()
	if err := processes(*rounds, *peer); err != nil {
		log.Fatal(err)
	}
	if err := analysis(*corpus); err != nil {
		log.Fatal(err)
	}
	scaling()
}

// race runs the tasks in shuffled turns, and returns each one's median time in seconds.
func race(rounds int, tasks ...func()) []float64 {
	times := make([][]float64, len(tasks))
	for range rounds {
		for _, i := range rand.Perm(len(tasks)) {
			start := time.Now()
			tasks[i]()
			times[i] = append(times[i], time.Since(start).Seconds())
		}
	}
	medians := make([]float64, len(tasks))
	for i, all := range times {
		slices.Sort(all)
		medians[i] = all[len(all)/2]
	}
	return medians
}

func row(name, format string, args ...any) {
	fmt.Printf("%-40s"+format+"\n", append([]any{name}, args...)...)
}
