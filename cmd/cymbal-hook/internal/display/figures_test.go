package display

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestFigures(t *testing.T) {
	for _, tt := range [][2]string{
		{size(1000), "1.0 kB"},
		{tokens(999), "999"},
		{tokens(4_700_000), "4.7M"},
		{tokens(1_200_000_000), "1.2B"},
		{percent(0, 0), "0%"},
		{percent(1, 1000), "<1%"},
		{percent(2, 3), "67%"},
		{bar(0, 0, 4), ""},
		{bar(1, 1000, 4), " ▏"},
		{bar(5, 8, 4), " ██▌"},
		{bar(8, 8, 4), " ████"},
		{list([]string{"a", "b", "c"}), "a, b and c"},
	} {
		if diff := cmp.Diff(tt[1], tt[0]); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}
