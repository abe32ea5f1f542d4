package main

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// analysis times the library on a corpus's shell lines, against only parsing them.
func analysis(corpus string) error {
	data, err := os.ReadFile(corpus)
	if err != nil {
		return err
	}
	var calls []nudge.Call
	for line := range bytes.Lines(data) {
		if p, _ := (formats.Reader{}).Read(bytes.NewReader(line)); len(p.Calls) == 1 && p.Calls[0].Line != "" {
			calls = append(calls, p.Calls[0])
		}
	}
	each := func(task func(nudge.Call)) func() {
		return func() {
			for _, call := range calls {
				task(call)
			}
		}
	}
	parser := syntax.NewParser()
	times := race(31,
		each(func(c nudge.Call) { nudge.Analyze(c) }),
		each(func(c nudge.Call) { _, _ = parser.Parse(strings.NewReader(c.Line), "") }),
		each(func(c nudge.Call) { _, _ = syntax.NewParser().Parse(strings.NewReader(c.Line), "") }),
	)
	fmt.Println()
	row(fmt.Sprintf("analysis of %d lines", len(calls)), "%.1f µs each", times[0]*1e6/float64(len(calls)))
	row("  /parse, with one parser for all", "%.2f", times[0]/times[1])
	row("  /parse, with a new parser for each", "%.2f", times[0]/times[2])
	return nil
}

// scaling compares lines with others ten times as long.
func scaling() {
	fmt.Println()
	row("ten times the", "%8s %10s", "time", "memory")
	for _, shape := range []struct {
		name, start, unit, end string
		n                      int // ten times this is within the limits
	}{
		{"  searches", "", "rg -n 'func.*Open' src; ", "", 6},
		{"  stages of a pipeline", "rg FindUser", " | cut -c1-80", "", 90},
		{"  paths", "rg FindUser", " a/b c/d e/f g/h", "", 25},
		{"  lines of a heredoc", "cat <<E\n", strings.Repeat("some text ", 20) + "\n", "E", 60},
	} {
		var tasks []func()
		for _, n := range []int{shape.n, 10 * shape.n} {
			call := nudge.Call{Dir: "/p", Line: shape.start + strings.Repeat(shape.unit, n) + shape.end}
			tasks = append(tasks, func() { nudge.Analyze(call) })
		}
		// The short line runs ten times, so that both meet as many collections.
		times := race(201, func() {
			for range 10 {
				tasks[0]()
			}
		}, tasks[1])
		row(shape.name, "%8.1f %10.1f", 10*times[1]/times[0], allocated(tasks[1])/allocated(tasks[0]))
	}
}

func allocated(task func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range 20 {
		task()
	}
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}
