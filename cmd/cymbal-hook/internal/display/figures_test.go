package display

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestFigures(t *testing.T) {
	for _, tt := range [][2]string{
		{size(0), "0 B"},
		{size(999), "999 B"},
		{size(1000), "1.0 kB"},
		{size(99_960), "100 kB"},
		{size(999_600), "1.0 MB"},
		{size(12_340_000_000), "12.3 GB"},
		{count(999), "999"},
		{count(1_234_567), "1,234,567"},
		{percent(0, 0), "0%"},
		{percent(1, 1000), "<1%"},
		{percent(2, 3), "67%"},
		{bar(0, 0, 4), ""},
		{bar(1, 1000, 4), "▏"},
		{bar(5, 8, 4), "██▌"},
		{bar(8, 8, 4), "████"},
		{list([]string{"a", "b", "c"}), "a, b and c"},
	} {
		if diff := cmp.Diff(tt[1], tt[0]); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}
