package config

import (
	"fmt"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

func TestPausesEnd(t *testing.T) {
	now := time.Now()
	var never time.Time
	soon, later := now.Add(time.Hour), now.Add(2*time.Hour)
	tests := []struct {
		name                 string
		here, everywhere, at time.Time
		source               string
	}{
		{"here ends last", later, soon, now, "`cymbal-hook off`, until " + Clock(later)},
		{"everywhere ends last", soon, later, now, "`cymbal-hook off --everywhere`, until " + Clock(later)},
		{"here has no end", never, soon, later, "`cymbal-hook off`"},
		{"everywhere has no end", soon, never, now, "`cymbal-hook off --everywhere`"},
		{"both are over", soon, later, later, ""},
	}
	for _, tt := range tests {
		root := scratch(t)
		var c Config
		for _, err := range []error{TurnOff(root, tt.here), TurnOff(Everywhere, tt.everywhere), c.applyOff(root, tt.at)} {
			if err != nil {
				t.Fatal(err)
			}
		}
		if c.ModeSource != tt.source || (c.Mode == Off) != (tt.source != "") {
			t.Errorf("%s: the mode is %q, set by %q; want it set by %q", tt.name, c.Mode, c.ModeSource, tt.source)
		}
	}
}

func TestParallelOffsAreAllKept(t *testing.T) {
	parent := scratch(t)
	var roots []string
	var group sync.WaitGroup
	for i := range 8 {
		root := filepath.Join(parent, fmt.Sprint("not UTF-8 \xff", i))
		roots = append(roots, root)
		group.Go(func() {
			if err := TurnOff(root, time.Time{}); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	for _, root := range roots {
		if c, _ := Load(root); c.Mode != Off {
			t.Errorf("the mode in %q is %s", root, c.Mode)
		}
	}
}
